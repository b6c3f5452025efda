"""The one roll of the game, 2d6 against 9, and the hero points that can be spent on it."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from systems.mahamoth import wording
from systems.mahamoth.rules import Rules
from systems.mahamoth.sheet import Fight, Fighter
from systems.toolkit import (
    N_,
    Check,
    Choice,
    Dice,
    EventType,
    Modifiers,
    Move,
    Option,
    Rule,
    Test,
    _,
    dice,
    roll_test,
)

FAILURE, SUCCESS, HEROIC, LEGENDARY = range(4)
KEEP = Move("keep")
#: What a point buys, by the grade that it improves on.
SPEND = (Move("spend", detail="reroll"), Move("spend", detail="heroic"), Move("spend", detail="legendary"))
_SPEND_LABELS = (
    N_("{name}: a hero point to roll again"),
    N_("{name}: a hero point to make it heroic"),
    N_("{name}: a hero point to make it legendary"),
)


class Outcomes(NamedTuple):
    #: What is told of a failure, a success and a heroic one.
    events: tuple[EventType, EventType, EventType]
    #: The name under which they take the roll's subject.
    detail: str


def two_dice(extra: int = 0) -> Dice:
    """With bonus dice the best two count; with penalty dice, a negative `extra`, the worst two."""
    return dice(2 + abs(extra), 6, 0 if not extra else 2 if extra > 0 else -2, fumble=2)


def grade_of(rules: Rules, check: Check) -> int:
    natural, verdict = check.throw.value, check.throw.verdict
    if check.total >= rules.target_number:
        grade = HEROIC if natural == 12 else FAILURE if natural == 2 and rules.naturals_decide else SUCCESS
    else:
        grade = SUCCESS if natural == 12 and rules.naturals_decide else FAILURE
    # The GM's ruling, if any.
    return grade if verdict is None else max(grade, SUCCESS) if verdict else FAILURE


def against(scores: Modifiers) -> Modifiers:
    """One fighter's scores, as a penalty to another's roll."""
    return {name: -amount for name, amount in scores.items()}


class Spend(Choice[Fighter, Fight]):
    """A hero point on the result just seen."""

    __slots__ = ("grade", "purpose")
    kind = "spend"
    offer = part_of_action = True

    def __init__(self, fight: Fight, hero: Fighter, other: Fighter | None, purpose: str, grade: int) -> None:
        self.fight, self.actor, self.other = fight, hero, other
        self.purpose = purpose
        self.grade = grade

    def question(self) -> str:
        return _("{actor}: spend a hero point?")

    def options(self) -> Iterator[Option]:
        yield Option(KEEP, _("Keep the result"), "k")
        # The offer stays open while others act, so it says whose it is.
        label = _(_SPEND_LABELS[self.grade], name=self.actor.known_as)
        yield Option(SPEND[self.grade], label, "h" if self.grade else "r")


def may_better(rules: Rules, hero: Fighter, grade: int, best: int, rerolled: int) -> bool:
    """A point buys another roll after a failure, or the next grade after a success, up to `best`."""
    return grade < best and (grade > FAILURE or rerolled < rules.rerolls) and hero.points_left() > 0


def spend_point(fight: Fight, hero: Fighter, move: Move) -> None:
    hero.points_spent += 1
    fight.tell(wording.SPENDS[move.detail], hero)


def attempt(fight: Fight, declare: Callable[[], Test], told: Outcomes, subject: str, best: int = SUCCESS) -> Rule[int]:
    """A roll that is no part of a blow, and any hero points on it. `subject` is what the roll is about."""
    test, rerolled = declare(), 0
    hero, grade = test.actor, FAILURE
    while True:
        if not grade:
            check = yield from roll_test(declare)
            grade = grade_of(fight.rules, check)
            fight.tell(told.events[grade], hero, test.other, check, **({told.detail: subject} if subject else {}))
        if not may_better(fight.rules, hero, grade, best, rerolled):
            return grade
        move = yield Spend(fight, hero, test.other, test.purpose, grade)
        if move.verb == "keep":
            return grade
        spend_point(fight, hero, move)
        grade, rerolled = (grade + 1, rerolled) if grade else (grade, rerolled + 1)
