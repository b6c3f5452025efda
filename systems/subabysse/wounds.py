"""Degrees of wound: how damage becomes one, how they pile up, and what the worst of them do."""

from collections.abc import Iterable
from typing import NamedTuple, TypeVar

from systems.subabysse import wording
from systems.subabysse.rolls import D100, FAILURE, TOTAL_FAILURE, grade, roll_under, score
from systems.subabysse.rules import Rules
from systems.subabysse.sheet import DEGREES, Fight, Fighter
from systems.toolkit import DEAD, DOWN, UP, Check, Dice, Roll, Rule, parse_dice

T = TypeVar("T")
LIGHT, NORMAL, SERIOUS, CRITICAL, MORTAL = DEGREES
#: 0 is no wound.
SEVERITY = {degree: severity for severity, degree in enumerate(DEGREES, 1)}


class Wound(NamedTuple):
    degree: str
    #: Its degree when it was treated with success; empty if it has not been.
    treated_as: str = ""
    #: In hours: since it was taken; what it needs to heal, once that is rolled; and how many of those have passed.
    age: int = 0
    heals_in: int = 0
    mended: int = 0


def wounds_of(fighter: Fighter) -> list[Wound]:
    columns = (fighter.wounds_treated_as, fighter.wounds_age, fighter.wounds_heal_in, fighter.wounds_mended)
    return list(map(Wound, fighter.wounds, *columns)) if fighter.wounds else []


def set_wounds(rules: Rules, fighter: Fighter, wounds: Iterable[Wound]) -> None:
    fighter.wounds = fighter.wounds_treated_as = ()
    fighter.wounds_age = fighter.wounds_heal_in = fighter.wounds_mended = ()
    fighter.penalty = 0
    for wound in wounds:
        _add(rules, fighter, *wound)


def _add(
    rules: Rules, fighter: Fighter, degree: str, treated_as: str = "", age: int = 0, heals_in: int = 0, mended: int = 0
) -> None:
    """After those that are as bad or worse."""
    at = 0
    for other in fighter.wounds:
        at += SEVERITY[other] >= SEVERITY[degree]
    fighter.wounds = _inserted(fighter.wounds, at, degree)
    fighter.wounds_treated_as = _inserted(fighter.wounds_treated_as, at, treated_as)
    fighter.wounds_age = _inserted(fighter.wounds_age, at, age)
    fighter.wounds_heal_in = _inserted(fighter.wounds_heal_in, at, heals_in)
    fighter.wounds_mended = _inserted(fighter.wounds_mended, at, mended)
    penalty = (rules.treated_penalties if treated_as else rules.wound_penalties).get(degree, 0)
    fighter.penalty = min(fighter.penalty, penalty) if rules.only_worst_wound_counts else fighter.penalty + penalty


def _inserted(column: tuple[T, ...], at: int, item: T) -> tuple[T, ...]:
    return (*column, item) if at == len(column) else (*column[:at], item, *column[at:])


def severity_of(rules: Rules, damage: int) -> int:
    thresholds = rules.wound_thresholds
    for degree in reversed(DEGREES):
        if damage >= thresholds[degree]:
            return SEVERITY[degree]
    return 0


def at_location(rules: Rules, severity: int, location: str) -> int:
    if not severity:
        return 0
    if location == "hand or foot":
        return max(0, min(severity + rules.extremity_shift, SEVERITY[rules.extremity_limit]))
    return max(0, min(severity + rules.location_shifts[location], len(DEGREES)))


def inflict(fight: Fight, fighter: Fighter, severity: int) -> Rule[None]:
    """Give a wound, merge it with its like, and play out what the result does."""
    if not severity:
        fight.tell(wording.SCRATCHED, fighter)
        return
    degree, enough = DEGREES[severity - 1], fight.rules.wounds_that_merge
    fight.tell(wording.WOUNDED[degree], fighter)
    while degree != MORTAL and fighter.wounds.count(degree) + 1 >= enough:
        set_wounds(fight.rules, fighter, [wound for wound in wounds_of(fighter) if wound.degree != degree])
        degree = DEGREES[SEVERITY[degree]]
        fight.tell(wording.WOUNDS_MERGE, fighter, count=enough, degree=degree)
    _add(fight.rules, fighter, degree)
    if degree == MORTAL:
        fight.set_status(fighter, DEAD)
    elif degree == CRITICAL and fighter.status != DEAD:
        yield from _collapse(fight, fighter)
    elif degree == SERIOUS and fighter.status == UP:
        yield from _reel(fight, fighter)


class _WoundRoll(Roll):
    """It lapses if the GM heals the wound meanwhile."""

    __slots__ = ("_degree",)
    part_of_action = True

    def __init__(self, fighter: Fighter, degree: str, purpose: str, dice: Dice) -> None:
        super().__init__(fighter, purpose, dice)
        self._degree = degree

    def stands(self) -> bool:
        return self._degree in self.actor.wounds


def _resist(fight: Fight, fighter: Fighter, degree: str) -> Rule[Check]:
    throw = yield _WoundRoll(fighter, degree, "resistance", D100)
    difficulty = fight.rules.serious_resistance if degree == SERIOUS else fight.rules.critical_resistance
    return roll_under(fighter, throw, score(fight, fighter, "resistance", "test", {"wound": difficulty}))


def _reel(fight: Fight, fighter: Fighter) -> Rule[None]:
    rules = fight.rules
    check = yield from _resist(fight, fighter, SERIOUS)
    if grade(rules, check) > FAILURE:
        fighter.stunned = rules.stun_rounds
        fight.tell(wording.STUNNED, fighter, None, check, rounds=rules.stun_rounds)
        return
    fight.tell(wording.FAINTS, fighter, None, check)
    lasts = Check(fighter, (yield _WoundRoll(fighter, SERIOUS, "duration", parse_dice(rules.unconscious_rounds))), {})
    rounds = max(1, lasts.total)
    fighter.stunned, fighter.unconscious_until = 0, fight.round + rounds
    fight.tell(wording.UNCONSCIOUS, fighter, None, lasts, rounds=rounds)
    fight.set_status(fighter, DOWN)


def _collapse(fight: Fight, fighter: Fighter) -> Rule[None]:
    fighter.stunned = fighter.unconscious_until = 0
    if fighter.status == UP:
        fight.set_status(fighter, DOWN)
    check = yield from _resist(fight, fighter, CRITICAL)
    result = grade(fight.rules, check)
    if result > FAILURE:
        fight.tell(wording.RESISTS_COMA, fighter, None, check)
        return
    fighter.coma = True
    fight.tell(wording.COMA, fighter, None, check)
    if result == TOTAL_FAILURE and not fighter.hours_to_live:
        throw = yield _WoundRoll(fighter, CRITICAL, "duration", parse_dice(fight.rules.fatal_coma_hours))
        fighter.hours_to_live = max(1, throw.total)
        fight.tell(wording.DYING, fighter, None, Check(fighter, throw, {}), hours=fighter.hours_to_live)


def come_to(fight: Fight, fighter: Fighter) -> None:
    """Whatever kept a fighter down is over."""
    fighter.unconscious_until = fighter.hours_to_live = 0
    fighter.coma = False
    if fighter.status == DOWN:
        fight.set_status(fighter, UP)


def wake_the_fainted(fight: Fight) -> None:
    for fighter in fight.fighters.values():
        if 0 < fighter.unconscious_until <= fight.round:
            come_to(fight, fighter)
