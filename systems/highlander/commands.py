"""Rolls outside an attack."""

from typing import NamedTuple

from systems.core import wording as common
from systems.core.commands import Override, require_standing, settle_contest
from systems.core.errors import Illegal
from systems.core.events import Check
from systems.core.language import N_, _
from systems.core.prompts import Prompt, Roll, Rule
from systems.core.words import Words
from systems.highlander import rolls
from systems.highlander.sheet import ATTRIBUTES, SPECIALITIES, Fight, Fighter


class _Attempt(NamedTuple):
    fighter: Fighter
    attribute: str
    speciality: str
    modifier: int

    @property
    def tested(self) -> str:
        return self.speciality or self.attribute


def _read_attempt(words: Words, fighter: Fighter) -> _Attempt:
    """Read `ATTRIBUTE [SPECIALITY] [+N|-N]`."""
    require_standing(fighter)
    attribute = words.choice(ATTRIBUTES)
    speciality = words.accept(*SPECIALITIES, *fighter.sheet.specialities) or ""
    return _Attempt(fighter, attribute, speciality, words.modifier() or 0)


def _roll(fight: Fight, attempt: _Attempt, needs: int | None, other: Fighter | None = None) -> Rule[Check]:
    fighter, attribute, speciality, modifier = attempt
    points = getattr(fighter.sheet, attribute) + fighter.sheet.specialities.get(speciality, 0)
    throw = yield Roll(fighter, "test", rolls.pool(fight, points), other)
    modifiers = {**rolls.modifiers(fight, fighter, attribute, speciality, footing=True), "circumstance": modifier}
    return Check(fighter, throw, fighter.with_effects(modifiers, "test"), needs=needs)


def _read_difficulty(fight: Fight, words: Words) -> int:
    ladder = rolls.ladder(fight)
    if not (words.accept("against") or words):
        return ladder["average"]
    return words.number() if words.sees_number() else ladder[words.choice(ladder)]


def test(fight: Fight, words: Words, interrupted: Prompt) -> Rule[None]:
    attempt = _read_attempt(words, words.own_fighter(leave=1))
    needs = _read_difficulty(fight, words)
    words.end()
    check = yield from _roll(fight, attempt, needs)
    passed = check.throw.succeeds(check.total >= needs)
    fight.tell(
        common.TEST_PASSED if passed else common.TEST_FAILED, attempt.fighter, None, check, tested=attempt.tested
    )


def contest(fight: Fight, words: Words, interrupted: Prompt) -> Rule[None]:
    first = _read_attempt(words, words.fighter(leave=2))
    words.accept("against")
    rival = words.fighter()
    require_standing(rival)
    if rival is first.fighter:
        raise Illegal(_("A contest takes two fighters."))
    second = _read_attempt(words, rival) if words else first._replace(fighter=rival, modifier=0)
    words.end()
    margin, verdict = 0, 0
    for attempt, other, sign in ((first, rival, 1), (second, first.fighter, -1)):
        check = yield from _roll(fight, attempt, None, other)
        fight.tell(common.CONTENDS, attempt.fighter, other, check, tested=attempt.tested)
        margin += sign * check.total
        if check.throw.verdict is not None:
            verdict = sign if check.throw.verdict else -sign
    settle_contest(fight, first.fighter, rival, verdict or margin)


COMMANDS = (
    Override(
        "test NAME ATTRIBUTE [SPECIALITY] [+N|-N] [against easy|average|hard|heroic|N]",
        N_("Roll outside an attack."),
        test,
        for_players=True,
    ),
    Override(
        "contest NAME ATTRIBUTE [SPECIALITY] against TARGET [ATTRIBUTE [SPECIALITY]]",
        N_("Two fighters roll; the higher total wins."),
        contest,
    ),
)
