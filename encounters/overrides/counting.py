"""`counter`: potions, arrows and whatever else is counted."""

from copy import copy

from systems.core.errors import Illegal, Malformed
from systems.core.play import counters
from systems.core.play.commands import Override
from systems.core.play.fight import Fight
from systems.core.play.prompts import Prompt
from systems.core.play.words import Words
from systems.core.sheets.abilities import MOST_IN_A_COUNTER, Counter
from systems.core.sheets.kinds import MOST_ITEMS
from systems.core.sheets.schema import Reading, common_keys, open_key
from systems.core.sheets.sheet import counters_of
from systems.core.state import common_events as common
from systems.core.state.fighter import Fighter
from systems.core.wording.language import N_, _
from systems.core.wording.spelling import hint
from systems.core.wording.text import nearest

#: “potions - 1”, “potions-1” and “potions = 1”.
_RESPELT = {r" ?([+−-]) ?([0-9]+)$": r" \1\2", r"(?<![+-])= ?([0-9]+)$": r" \1"}


def counter(fight: Fight, words: Words, interrupted: Prompt) -> None:
    fighters, parts, is_new = words.fighters(leave=2), [], words.quoted
    words.respell(_RESPELT)
    while words and not ((words.sees_number() and not words.sees_number(1)) or words.peek() in ("+=", "-=")):
        is_new = words.quoted
        parts.append(words.word())
    if not (parts and words):
        raise Malformed(_("Name the counter, then +1, -1 or what is left: counter NAME potions -1"))
    sign = words.accept("+=", "-=") or ""
    is_change = bool(sign) or words.peek()[:1] in ("+", "-", "−")
    number = words.number(-MOST_IN_A_COUNTER, MOST_IN_A_COUNTER) * (-1 if sign == "-=" else 1)
    words.end()
    for fighter in fighters:
        if words.player is not None and not (fighter.player == words.player and is_change and number < 0):
            raise Illegal(_("A player can only spend their own counters, as in: counter NAME potions -1"))
        name = _named(fight, fighter, " ".join(parts), may_make=not is_change, is_new=is_new)
        if name not in counters_of(fighter.sheet):
            _make(fighter, name, number)
        before, shown = counters.left(fighter, name), name.replace("_", " ")
        left = before + number if is_change else number
        if not 0 <= left <= MOST_IN_A_COUNTER:
            raise Illegal(_("{name} has {left} of “{counter}”.", name=fighter.known_as, left=before, counter=shown))
        counters.set_left(fighter, name, left)
        fight.tell(common.COUNTED, fighter, label=shown, left=left)


def _named(fight: Fight, fighter: Fighter, typed: str, may_make: bool, is_new: bool) -> str:
    """A name in quotes is new, however much it looks like another."""
    known, key = counters_of(fighter.sheet), open_key(typed)
    if key in known or (is_new and may_make):
        return key
    starting = [name for name in known if name.startswith(key)]
    if found := Reading(fight.system.name).key(typed, known) or (starting[0] if len(starting) == 1 else None):
        return found
    if may_make and not nearest(typed, known, cutoff=0.85):
        return key
    advice = hint(typed, known, fight.system.name) or _("To make it, give how many there are, with no sign.")
    raise Illegal(_("There is no counter called “{name}”. {hint}", name=typed[:60], hint=advice))


def _make(fighter: Fighter, name: str, most: int) -> None:
    sheet = copy(fighter.sheet)
    sort: type = type(sheet)
    if "counters" not in common_keys(sort) or len(sheet.counters) >= MOST_ITEMS:
        raise Illegal(_("{name} can have no more counters.", name=fighter.known_as))
    sheet.counters, sheet.has_extras = {**sheet.counters, name: Counter(most)}, True
    fighter.sheet = sheet


COMMANDS = (
    Override(
        "counter NAME[,NAME] KEY +N|-N|N",
        N_("Spend or refill a counter, such as potions. A number alone makes it if it is new."),
        counter,
        for_players=True,
    ),
)
