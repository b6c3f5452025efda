"""The one roll of the game, 2d6 against 9, and the hero points that can be spent on it."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Any, NamedTuple

from systems.core.dice.throws import Dice, Throw, dice
from systems.core.play.prompts import Choice, Move, Option, Roll, Rule
from systems.core.state.events import Check, EventType
from systems.core.wording.language import N_, _
from systems.mahamoth import wording
from systems.mahamoth.sheet import Fight, Fighter
from systems.mahamoth.terms import Terms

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


def grade_of(rules: Any, natural: int, total: int, verdict: bool | None = None) -> int:
    """`verdict` is the GM's ruling, if any."""
    if verdict is not None:
        return max(grade_of(rules, natural, total), SUCCESS) if verdict else FAILURE
    if total >= rules.target_number:
        return HEROIC if natural == 12 else FAILURE if natural == 2 and rules.naturals_decide else SUCCESS
    return SUCCESS if natural == 12 and rules.naturals_decide else FAILURE


def judge(
    fight: Fight, roll: Roll, throw: Throw, own: Terms, theirs: Terms | None, told: Outcomes, subject: str = ""
) -> int:
    """Grade the dice and tell the result. `subject` is the weapon, or whatever else the roll is about."""
    total = throw.value + own.total + (theirs.total if theirs else 0)
    grade = grade_of(fight.rules, throw.value, total, throw.verdict)
    if fight.events is not None:
        check = Check(roll.actor, throw, own.named, theirs.named if theirs else None, fight.rules.target_number)
        fight.tell(told.events[grade], roll.actor, roll.other, check, **({told.detail: subject} if subject else {}))
    return grade


def chance_of(rules: Any, pool: Dice, bonus: int, least: int = SUCCESS) -> Fraction:
    return pool.distribution.chance(lambda natural: grade_of(rules, natural, natural + bonus) >= least)


class Spend(Choice[Fighter]):
    """A hero point on the result just seen."""

    __slots__ = ("grade", "purpose")
    kind = "spend"
    offer = True

    def __init__(self, fight: Fight, roll: Roll, grade: int) -> None:
        self.fight, self.actor, self.other = fight, roll.actor, roll.other
        self.purpose = roll.purpose
        self.grade = grade

    def question(self) -> str:
        return _("{actor}: spend a hero point?")

    def options(self) -> Iterator[Option]:
        yield Option(KEEP, _("Keep the result"), "k")
        # The offer stays open while others act, so it says whose it is.
        label = _(_SPEND_LABELS[self.grade], name=self.actor.known_as)
        yield Option(SPEND[self.grade], label, "h" if self.grade else "r")


def spend_points(fight: Fight, roll: Roll, result: int, read: Callable[[Throw], int], best: int) -> Rule[int]:
    """Let the roller better a result, up to the grade `best`. `read` tells and grades the dice of a reroll."""
    hero, rerolls = roll.actor, fight.rules.rerolls
    while result < best and (result or rerolls) and hero.points_left() > 0:
        move = yield Spend(fight, roll, result)
        if move.verb == "keep":
            break
        hero.points_spent += 1
        fight.tell(wording.SPENDS[move.detail], hero)
        if result:
            result += 1
        else:
            rerolls -= 1
            result = read((yield roll))
    return result


def attempt(fight: Fight, roll: Roll, read: Callable[[Throw], int], best: int = SUCCESS) -> Rule[int]:
    result = read((yield roll))
    return (yield from spend_points(fight, roll, result, read, best))
