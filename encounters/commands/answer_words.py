"""Tell an answer from a command, cut a chain into its parts, and read what is said of dice."""

import re

from encounters.views.prompts import ROLL_THEM
from encounters.views.stakes import added_to
from encounters.views.viewer import Sight
from systems.core.dice.faces import AZERTY_DIGITS, has_fudge, is_signs, write_throw
from systems.core.dice.throws import Throw
from systems.core.errors import Illegal
from systems.core.play.fight import Fight
from systems.core.play.machine import Over
from systems.core.play.prompts import Choice, Prompt, Roll
from systems.core.play.words import Words
from systems.core.wording.language import _
from systems.core.wording.text import signed

ALL, RESULT, SAME = "all", "result", "same"
DICE_WORDS = ("dice", "total", "fumble")
_QUOTED_OR_SLASH = re.compile(r'"(?:[^"\\]|\\.)*"|[“«][^”»]*[”»]|(?<=\s)(?P<slash>/)(?=\s|$)')


def in_signs(roll: Roll, line: str) -> bool:
    """The faces of Fudge dice, as in `+ - 0 +`."""
    return has_fudge(roll.dice) and is_signs(line)


def unshifted(line: str) -> bool:
    """The whole line is a French keyboard's number row, typed without Shift."""
    return not re.search("[0-9]", line) and bool(re.fullmatch("[0-9, ]+", line.translate(AZERTY_DIGITS)))


def chain_parts(line: str) -> list[str]:
    cuts = [found.start() for found in _QUOTED_OR_SLASH.finditer(line) if found["slash"]]
    return [line[start + 1 : end].strip() for start, end in zip([-1, *cuts], [*cuts, len(line)], strict=True)]


def is_answer(prompt: Prompt, sight: Sight, line: str) -> bool:
    first, *chained = chain_parts(line)
    words = sight.words(first)
    if isinstance(prompt, Roll):
        digits = first[:1].isdigit() or words.sees_number() or unshifted(first) or in_signs(prompt, first)
        return not words or digits or bool(words.sees(*DICE_WORDS) or (len(words) == 1 and words.sees(ROLL_THEM)))
    assert isinstance(prompt, Choice)
    if chained and prompt.is_declaration and words.sees_number():
        return True
    return bool(words.sees(ALL, *prompt.verbs())) if words else not isinstance(prompt, Over)


def as_total(fight: Fight, roll: Roll, words: Words) -> str:
    """What the dice were worth, from the final figure."""
    called, modifiers = words.number(-99_999, 99_999), added_to(fight, roll)
    words.end()
    if modifiers is None:
        raise Illegal(_("This game does not say what it adds to this roll. Give the faces, or their total."))
    added = roll.dice.flat + sum(modifiers.values())
    if not roll.dice.can_be_worth(called - added):
        raise Illegal(
            _(
                "{dice} {added} cannot make {result}: the dice would have to be worth {value}.",
                dice=roll.dice.to_throw,
                added=signed(added),
                result=called,
                value=called - added,
            )
        )
    return write_throw(Throw(roll.dice, (), called - added))
