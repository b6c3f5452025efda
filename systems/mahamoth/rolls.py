"""The one roll of the game, 2d6 against 9, and the hero points that can be spent on it."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Any

from systems.core.dice import Dice, Throw, dice
from systems.core.events import Check
from systems.core.language import _
from systems.core.prompts import Choice, Move, Option, Roll, Rule
from systems.mahamoth import wording
from systems.mahamoth.sheet import Fight, Fighter

FAILURE, SUCCESS, HEROIC, LEGENDARY = range(4)
KEEP = Move("keep")
#: What a point buys, by the grade that it improves on.
SPEND = (Move("spend", detail="reroll"), Move("spend", detail="heroic"), Move("spend", detail="legendary"))


def two_dice(extra: int = 0) -> Dice:
    """With bonus dice the best two count; with penalty dice, a negative `extra`, the worst two."""
    return dice(2 + abs(extra), 6, 0 if not extra else 2 if extra > 0 else -2, fumble=2)


def grade(rules: Any, natural: int, total: int) -> int:
    if total >= rules.target_number:
        return HEROIC if natural == 12 else FAILURE if natural == 2 and rules.naturals_decide else SUCCESS
    return SUCCESS if natural == 12 and rules.naturals_decide else FAILURE


def grade_of(rules: Any, check: Check) -> int:
    throw = check.throw
    rolled = grade(rules, throw.value, check.total)
    return rolled if throw.verdict is None else max(rolled, SUCCESS) if throw.verdict else FAILURE


def chance_of(rules: Any, pool: Dice, bonus: int, least: int = SUCCESS) -> Fraction:
    return pool.distribution.chance(lambda natural: grade(rules, natural, natural + bonus) >= least)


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
        labels = (_("Hero point: roll again"), _("Hero point: make it heroic"), _("Hero point: make it legendary"))
        yield Option(KEEP, _("Keep the result"), "k")
        yield Option(SPEND[self.grade], labels[self.grade], "h" if self.grade else "r")


def spend_points(fight: Fight, roll: Roll, result: int, judge: Callable[[Throw], int], best: int) -> Rule[int]:
    """Let the roller better a result, up to the grade `best`. `judge` tells and grades the dice of a reroll."""
    hero, rerolls = roll.actor, fight.rules.rerolls
    while hero.hero_points > 0 and result < best and (result or rerolls):
        move = yield Spend(fight, roll, result)
        if move.verb == "keep":
            break
        hero.points_spent += 1
        fight.tell(wording.SPENDS[move.detail], hero)
        if result:
            result += 1
        else:
            rerolls -= 1
            result = judge((yield roll))
    return result


def attempt(fight: Fight, roll: Roll, judge: Callable[[Throw], int], best: int = SUCCESS) -> Rule[int]:
    result = judge((yield roll))
    return (yield from spend_points(fight, roll, result, judge, best))
