"""Tests and contests outside an attack."""

from typing import Any, NamedTuple

from systems.core.errors import Malformed
from systems.core.play.commands import oppose, require_rivals, require_standing
from systems.core.play.prompts import Prompt, Roll, Rule
from systems.core.play.words import Words
from systems.core.state import common_events as common
from systems.core.state.events import Check
from systems.core.wording.language import _
from systems.framewerk import drama, wording
from systems.framewerk.fear import attribute_level, nerve_holds
from systems.framewerk.pool import pool_for
from systems.framewerk.rolls import haste, hindrances
from systems.framewerk.sheet import ATTRIBUTES, SKILLS, Fight, Fighter

UNTRAINED = "untrained"


class Attempt(NamedTuple):
    fighter: Fighter
    attribute: str
    #: Empty for a test of the attribute alone.
    skill: str
    modifier: int
    #: Drama points, on its own pool and on the opponent's.
    added: int
    taken: int

    @property
    def tested(self) -> str:
        return self.attribute if self.skill in ("", UNTRAINED) else self.skill


def _read_attempt(rules: Any, fighter: Fighter, words: Words, opposed: bool) -> Attempt:
    """Read an attribute, a skill, or both in either order; then `[+N|-N] [drama N] [hinder N]`."""
    require_standing(fighter)
    skills = list(dict.fromkeys((*fighter.sheet.skills, *SKILLS, UNTRAINED)))
    first = words.choice([*ATTRIBUTES, *skills])
    words.accept("with")
    if first in ATTRIBUTES:
        attribute, skill = first, words.accept(*skills) or ""
    else:
        attribute, skill = words.accept(*ATTRIBUTES) or rules.skill_attributes.get(first, ""), first
    if not attribute:
        raise Malformed(_("Name the attribute that goes with this skill, as in: agility {skill}", skill=skill))
    modifier, points = 0, {"drama": 0, "hinder": 0}
    while True:
        if (more := words.modifier()) is not None:
            modifier += more
        elif use := words.accept(*(points if opposed else ("drama",))):
            points[use] = words.number(1, 100)
        else:
            break
    drama.require_points(fighter, sum(points.values()))
    return Attempt(fighter, attribute, skill, modifier, points["drama"], points["hinder"])


def _roll(fight: Fight, attempt: Attempt, circumstance: int, opponent: Attempt | None = None) -> Rule[Check]:
    rules, fighter, attribute = fight.rules, attempt.fighter, attempt.attribute
    sheet = fighter.sheet
    level = sheet.skills.get(attempt.skill, 0) if attempt.skill else attribute_level(rules, getattr(sheet, attribute))
    pool = pool_for(rules, level, attempt.added - (opponent.taken if opponent else 0))
    throw = yield Roll(fighter, "test", pool, opponent.fighter if opponent else None)
    # A test made in one's own turn is one of the actions declared.
    pace = haste(rules, fighter.declared) if fight.active == fighter.id else {}
    own = {attribute: getattr(fighter.sheet, attribute), **pace, "circumstance": circumstance}
    return Check(fighter, throw, fighter.with_effects(hindrances(rules, fighter, own), "test"))


def test(fight: Fight, words: Words, interrupted: Prompt) -> Rule[None]:
    rules = fight.rules
    attempt = _read_attempt(rules, words.own_fighter(leave=1), words, opposed=False)
    if words.accept("against") or words:
        needs = words.number(1, 999) if words.sees_number() else rules.difficulties[words.choice(rules.difficulties)]
    else:
        needs = rules.difficulties["average"]
    words.end()
    drama.spend(fight, attempt.fighter, attempt.added)
    check = yield from _roll(fight, attempt, attempt.modifier)
    check.needs, throw = needs, check.throw
    if not throw.succeeds(not throw.fumbled and check.total >= needs):
        outcome = wording.TEST_FUMBLED if throw.fumbled else common.TEST_FAILED
    elif check.total >= needs + rules.critical_margin and not throw.fumbled:
        outcome = wording.TEST_CRITICAL
    else:
        outcome = common.TEST_PASSED
    fight.tell(outcome, attempt.fighter, None, check, tested=attempt.tested)


def contest(fight: Fight, words: Words, interrupted: Prompt) -> Rule[None]:
    first = _read_attempt(fight.rules, words.fighter(leave=3), words, opposed=True)
    words.accept("against")
    second = _read_attempt(fight.rules, words.fighter(leave=1), words, opposed=True)
    words.end()
    require_rivals(first.fighter, second.fighter)
    if not (yield from nerve_holds(fight, first.fighter, (second.fighter,))):
        return
    for attempt in (first, second):
        drama.spend(fight, attempt.fighter, attempt.added, attempt.taken)
    yield from oppose(fight, _contend(fight, first, second), _contend(fight, second, first))


def _contend(fight: Fight, attempt: Attempt, rival: Attempt) -> Rule[Check]:
    # What hampers one side is a bonus to the other.
    check = yield from _roll(fight, attempt, max(0, attempt.modifier) + max(0, -rival.modifier), rival)
    if check.throw.fumbled or check.total < 0:
        check.total = 0
    fight.tell(common.CONTENDS, attempt.fighter, rival.fighter, check, tested=attempt.tested)
    return check
