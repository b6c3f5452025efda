"""Rolls outside an attack."""

from typing import NamedTuple

from systems.core.play.commands import Override, oppose, require_rivals, require_standing, settle_test
from systems.core.play.prompts import Prompt, Roll, Rule
from systems.core.play.words import Words
from systems.core.state import common_events as common
from systems.core.state.events import Check
from systems.core.wording.language import N_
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


def _roll(fight: Fight, attempt: _Attempt, rival: Fighter | None = None) -> Rule[Check]:
    fighter, attribute, speciality, modifier = attempt
    throw = yield Roll(fighter, "test", rolls.pool(fighter.sheet, attribute, speciality), rival)
    modifiers = {**rolls.modifiers(fighter.sheet, fight.scene, attribute, speciality, "test"), "circumstance": modifier}
    return Check(fighter, throw, fighter.with_effects(modifiers, "test"))


def _contend(fight: Fight, attempt: _Attempt, rival: Fighter) -> Rule[Check]:
    check = yield from _roll(fight, attempt, rival)
    fight.tell(common.CONTENDS, attempt.fighter, rival, check, tested=attempt.tested)
    return check


def _read_difficulty(fight: Fight, words: Words) -> int:
    ladder = rolls.ladder(fight.rules)
    if not (words.accept("against") or words):
        return ladder["average"]
    return words.number() if words.sees_number() else ladder[words.choice(ladder)]


def test(fight: Fight, words: Words, interrupted: Prompt) -> Rule[None]:
    attempt = _read_attempt(words, words.own_fighter(leave=1))
    needs = _read_difficulty(fight, words)
    words.end()
    settle_test(fight, (yield from _roll(fight, attempt)), needs, attempt.tested)


def contest(fight: Fight, words: Words, interrupted: Prompt) -> Rule[None]:
    first = _read_attempt(words, words.fighter(leave=2))
    words.accept("against")
    rival = words.fighter()
    require_standing(rival)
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
