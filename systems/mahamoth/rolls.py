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
    detail: str = ""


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


def _roll(fight: Fight, declare: Callable[[], Test], told: Outcomes, subject: str) -> Rule[int]:
    """Roll, grade and tell. `subject` is the weapon, or whatever else the roll is about."""
    check = yield from roll_test(declare)
    grade = grade_of(fight.rules, check)
    if fight.events is not None:
        details = {told.detail: subject} if subject else {}
        fight.tell(told.events[grade], check.roller, declare().other, check, **details)
    return grade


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


def spend_points(
    offer: Spend, declare: Callable[[], Test], told: Outcomes, subject: str = "", best: int = SUCCESS
) -> Rule[int]:
    """Let the roller better a result, up to the grade `best`."""
    fight, hero, result = offer.fight, offer.actor, offer.grade
    rerolls = fight.rules.rerolls
    while result < best and (result or rerolls) and hero.points_left() > 0:
        move = yield offer if result == offer.grade else Spend(fight, hero, offer.other, offer.purpose, result)
        if move.verb == "keep":
            break
        hero.points_spent += 1
        fight.tell(wording.SPENDS[move.detail], hero)
        if result:
            result += 1
        else:
            rerolls -= 1
            result = yield from _roll(fight, declare, told, subject)
    return result


def attempt(fight: Fight, declare: Callable[[], Test], told: Outcomes, subject: str, best: int = SUCCESS) -> Rule[int]:
    result = yield from _roll(fight, declare, told, subject)
    test = declare()
    offer = Spend(fight, test.actor, test.other, test.purpose, result)
    return (yield from spend_points(offer, declare, told, subject, best))
