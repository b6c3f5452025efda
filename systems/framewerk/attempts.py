"""Tests and contests outside an attack."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from systems.framewerk import drama, wording
from systems.framewerk.fear import attribute_level, nerve_holds
from systems.framewerk.pool import pool_for
from systems.framewerk.rolls import haste, hindrances
from systems.framewerk.rules import Rules
from systems.framewerk.sheet import ATTRIBUTES, SKILLS, Fight, Fighter
from systems.toolkit import Check, Malformed, Prompt, Rule, Test, Words, _, events, oppose, require_rivals, roll_test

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
    #: It is forced on the fighter, and so is none of its actions.
    resists: bool = False

    @property
    def tested(self) -> str:
        return self.attribute if self.skill in ("", UNTRAINED) else self.skill


def _read_attempt(rules: Rules, fighter: Fighter, words: Words[Fighter], drama_for: tuple[str, ...]) -> Attempt:
    """Read an attribute, a skill, or both in either order; then `[+N|-N] [drama N] [hinder N]`."""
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
        elif use := words.accept(*drama_for):
            points[use] = words.number(1, 100)
        else:
            break
    drama.require_points(fighter, sum(points.values()))
    return Attempt(fighter, attribute, skill, modifier, points["drama"], points["hinder"])


def _test(fight: Fight, attempt: Attempt, circumstance: int, opponent: Attempt | None, needs: int | None) -> Test:
    rules, fighter, attribute = fight.rules, attempt.fighter, attempt.attribute
    sheet = fighter.sheet
    level = sheet.skills.get(attempt.skill, 0) if attempt.skill else attribute_level(rules, getattr(sheet, attribute))
    pool = pool_for(rules, level, attempt.added - (opponent.taken if opponent else 0))
    # A test made in one's own turn is one of the actions declared.
    pace = haste(rules, fighter.declared) if fight.active == fighter.id and not attempt.resists else {}
    own = {attribute: getattr(sheet, attribute), **pace, "circumstance": circumstance}
    modifiers = fighter.with_effects(hindrances(rules, fighter, own), "test")
    return Test(fighter, "test", pool, opponent.fighter if opponent else None, modifiers, needs=needs)


def _read_difficulty(rules: Rules, words: Words[Fighter]) -> int:
    if not (words.accept("against") or words):
        return rules.difficulties["average"]
    return words.number(1, 999) if words.sees_number() else rules.difficulties[words.choice(rules.difficulties)]


def read_test(fight: Fight, fighter: Fighter, words: Words[Fighter]) -> Callable[[], Test]:
    attempt = _read_attempt(fight.rules, fighter, words, drama_for=())._replace(resists=True)
    return partial(_test, fight, attempt, attempt.modifier, None, _read_difficulty(fight.rules, words))


def test(fight: Fight, words: Words[Fighter], interrupted: Prompt) -> Rule[None]:
    rules, fighter = fight.rules, words.own_fighter(leave=1)
    fighter.require_alive()
    attempt = _read_attempt(rules, fighter, words, drama_for=("drama",))
    needs = _read_difficulty(rules, words)
    words.end()
    drama.spend(fight, fighter, attempt.added)
    check = yield from roll_test(partial(_test, fight, attempt, attempt.modifier, None, needs))
    throw = check.throw
    if not check.passed:
        outcome = wording.TEST_FUMBLED if throw.fumbled else events.TEST_FAILED
    elif check.total >= needs + rules.critical_margin and not throw.fumbled:
        outcome = wording.TEST_CRITICAL
    else:
        outcome = events.TEST_PASSED
    fight.tell(outcome, attempt.fighter, None, check, tested=attempt.tested)


def contest(fight: Fight, words: Words[Fighter], interrupted: Prompt) -> Rule[None]:
    first = _read_attempt(fight.rules, words.fighter(leave=3), words, drama_for=("drama", "hinder"))
    words.accept("against")
    second = _read_attempt(fight.rules, words.fighter(leave=1), words, drama_for=("drama", "hinder"))
    words.end()
    require_rivals(first.fighter, second.fighter)
    if not (yield from nerve_holds(fight, first.fighter, (second.fighter,))):
        return
    for attempt in (first, second):
        drama.spend(fight, attempt.fighter, attempt.added, attempt.taken)
    yield from oppose(fight, _contend(fight, first, second), _contend(fight, second, first))


def _contend(fight: Fight, attempt: Attempt, rival: Attempt) -> Rule[Check]:
    # What hampers one side is a bonus to the other.
    circumstance = max(0, attempt.modifier) + max(0, -rival.modifier)
    check = yield from roll_test(partial(_test, fight, attempt, circumstance, rival, None))
    if check.throw.fumbled or check.total < 0:
        check.total = 0
    fight.tell(events.CONTENDS, attempt.fighter, rival.fighter, check, tested=attempt.tested)
    return check
