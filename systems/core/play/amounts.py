"""Read so much damage or healing from a line: `2d6+3 fire`, `5`, `1d6 + 2 cold damage`."""

import re
from collections.abc import Callable

from systems.core.dice.notation import parse_damage
from systems.core.dice.throws import Dice
from systems.core.errors import Illegal, Malformed
from systems.core.play.words import Words
from systems.core.wording.language import _
from systems.core.wording.text import fold

_STARTS_AMOUNT = re.compile(r"[+−-]?\(*(?:[0-9]|[dw][0-9%f])", re.IGNORECASE)
#: Words that a GM puts after an amount, and that are no type of damage. English and French, as `fold` leaves them.
UNITS = frozenset(("hp", "pv", "health", "sante", "vitality", "vitalite", "point", "points", "pts"))
_FILLERS = UNITS | {"damage", "dmg", "degat", "degats", "of", "de", "hit"}
#: These would change the amount, so taking them for a type would misread the line.
_NOT_TYPES = re.compile(
    "doubled?|twice|crit|critical|critique|max|maximum|quart|quarter|temp|temporary|temporaires?|each|every|per|par|"
    "chaque|rounds?|turns?|tours?|minutes?|to|on|from|ongoing|save|and|et|heal|healing|soins?"
)


def is_amount(word: str) -> bool:
    return bool(_STARTS_AMOUNT.match(word))


def words_after_amount(words: Words) -> int:
    """How many words the line ends with that must be left to an amount, so that a name does not take its number."""
    places = (place for place in reversed(range(len(words))) if is_amount(words.peek(place)))
    return len(words) - next(places, len(words) - 1)


def read_amount(
    words: Words, ends: Callable[[], object] = lambda: False, typed: bool = True, unsigned: bool = False
) -> Dice:
    """Read dice, and if `typed` their types, up to the line's end or to where `ends` says."""
    if not is_amount(words.peek()):
        missing = _("Expected a number or dice, such as 2d6+3, not “{word}”.", word=words.peek())
        raise Malformed(missing if words else _("A number is missing."))
    parts = [words.word().lstrip("+-−" if unsigned else "")]
    while words and not ends():
        quoted, word = words.quoted, words.word()
        if not quoted and _NOT_TYPES.fullmatch(fold(word)):
            raise Malformed(_("“{word}” does not fit after an amount. Give dice, then any type: 2d6+3 fire", word=word))
        if quoted or fold(word) not in _FILLERS:
            parts.append(re.sub("^d['’]", "", word))
    dice = parse_damage(" ".join(parts))
    if not typed and (label := next((label for label, _part in dice.parts() if label), "")):
        raise Malformed(_("“{words}” was not understood.", words=label))
    if dice.bounds[1] + dice.flat < 0:
        raise Illegal(_("Give the amount without its minus sign: {amount}", amount=str(dice).removeprefix("-")))
    return dice
