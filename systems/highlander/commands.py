"""Rolls outside an attack."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from systems.highlander import rolls
from systems.highlander.sheet import ATTRIBUTES, SPECIALITIES, Fight, Fighter, scene_at
from systems.toolkit import (
    N_,
    Check,
    Override,
    Prompt,
    Rule,
    Test,
    Words,
    events,
    oppose,
    require_rivals,
    roll_test,
    settle_test,
)


class _Attempt(NamedTuple):
    fighter: Fighter
    attribute: str
    speciality: str
    modifier: int

    @property
    def tested(self) -> str:
        return self.speciality or self.attribute


def _read_attempt(words: Words[Fighter], fighter: Fighter) -> _Attempt:
    """Read `ATTRIBUTE [SPECIALITY] [+N|-N]`."""
    attribute = words.choice(ATTRIBUTES)
    speciality = words.accept(*SPECIALITIES, *fighter.sheet.specialities) or ""
    return _Attempt(fighter, attribute, speciality, words.modifier() or 0)


def _test(fight: Fight, attempt: _Attempt, rival: Fighter | None, needs: int | None) -> Test:
    fighter, attribute, speciality, modifier = attempt
    modifiers = {
        **rolls.modifiers(fighter.sheet, scene_at(fight, fighter), attribute, speciality, "test"),
        "circumstance": modifier,
    }
    pool = rolls.pool(fighter.sheet, attribute, speciality)
    return Test(fighter, "test", pool, rival, fighter.with_effects(modifiers, "test"), needs=needs)


def _contend(fight: Fight, attempt: _Attempt, rival: Fighter) -> Rule[Check]:
    check = yield from roll_test(partial(_test, fight, attempt, rival, None))
    fight.tell(events.CONTENDS, attempt.fighter, rival, check, tested=attempt.tested)
    return check


def _read_difficulty(fight: Fight, words: Words[Fighter]) -> int:
    ladder = rolls.ladder(fight.rules)
    if not (words.accept("against") or words):
        return ladder["average"]
    return words.number() if words.sees_number() else ladder[words.choice(ladder)]


def read_test(fight: Fight, fighter: Fighter, words: Words[Fighter]) -> Callable[[], Test]:
    return partial(_test, fight, _read_attempt(words, fighter), None, _read_difficulty(fight, words))


def test(fight: Fight, words: Words[Fighter], interrupted: Prompt) -> Rule[None]:
    attempt = _read_attempt(words, words.own_fighter(leave=1))
    attempt.fighter.require_alive()
    needs = _read_difficulty(fight, words)
    words.end()
    settle_test(fight, (yield from roll_test(partial(_test, fight, attempt, None, needs))), attempt.tested)


def contest(fight: Fight, words: Words[Fighter], interrupted: Prompt) -> Rule[None]:
    first = _read_attempt(words, words.fighter(leave=2))
    words.accept("against")
    rival = words.fighter()
    require_rivals(first.fighter, rival)
    second = _read_attempt(words, rival) if words else first._replace(fighter=rival, modifier=0)
    words.end()
    return oppose(fight, _contend(fight, first, rival), _contend(fight, second, first.fighter))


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
