"""Drama points: each adds a die to one's own pool, or takes one from the opponent's."""

from collections.abc import Callable
from typing import Any

from systems.core.dice import Dice, Throw
from systems.core.errors import Illegal
from systems.core.fighter import UP
from systems.core.language import _
from systems.core.prompts import Interrupted, Move, Roll, Rule
from systems.framewerk import wording
from systems.framewerk.sheet import Fight, Fighter

PoolOf = Callable[[Any, Fighter, Move], Dice]


class _PoolRoll(Roll):
    __slots__ = ("_move", "_pool_of", "_rules")

    def __init__(self, rules: Any, actor: Fighter, purpose: str, pool_of: PoolOf, move: Move, other: Any) -> None:
        self.actor, self.purpose, self.dice, self.other = actor, purpose, pool_of(rules, actor, move), other
        self._rules, self._pool_of, self._move = rules, pool_of, move

    def stands(self) -> bool:
        return self.dice.groups == self._pool_of(self._rules, self.actor, self._move).groups


def roll_pool(
    rules: Any, actor: Fighter, purpose: str, pool_of: PoolOf, move: Move, other: Fighter | None
) -> Rule[Throw]:
    """Points can be put in until the dice fall, and the roll is then asked for again with its new pool."""
    while True:
        try:
            throw: Throw = yield _PoolRoll(rules, actor, purpose, pool_of, move, other)
        except Interrupted:
            if actor.status != UP or (other and other.status != UP):
                raise
        else:
            return throw


def require_points(fighter: Fighter, points: int) -> None:
    if points > fighter.drama_left:
        raise Illegal(
            _(
                "{name} cannot spend that much drama. Points left: {left}.",
                name=fighter.known_as,
                left=fighter.drama_left,
            )
        )


def spend(fight: Fight, fighter: Fighter, added: int = 0, taken: int = 0) -> None:
    fighter.drama_spent += added + taken
    if added:
        fight.tell(wording.DRAMA_ADDS, fighter, points=added)
    if taken:
        fight.tell(wording.DRAMA_TAKES, fighter, points=taken)
