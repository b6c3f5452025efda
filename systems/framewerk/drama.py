"""Drama points: each is one die more for its spender, or one fewer for the opponent."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from systems.core.dice.throws import Dice, Throw
from systems.core.errors import Illegal
from systems.core.play.prompts import Interrupted, Move, Roll, Rule
from systems.core.state.fighter import UP
from systems.core.wording.language import _
from systems.framewerk import wording
from systems.framewerk.sheet import Fight, Fighter


class PoolRoll(Roll):
    """Points can be put in until the dice fall, which interrupts the roll: see `again`."""

    __slots__ = ("_move", "_pool_of")

    def __init__(
        self, actor: Fighter, purpose: str, pool_of: Callable[[Fighter, Move], Dice], move: Move, other: Any
    ) -> None:
        self.actor, self.purpose, self.dice, self.other = actor, purpose, pool_of(actor, move), other
        self._pool_of, self._move = pool_of, move

    def stands(self) -> bool:
        return self.dice.groups == self._pool_of(self.actor, self._move).groups

    def again(self) -> Rule[Throw]:
        """After an interruption: ask for the pool as it is now, as long as both fighters stand."""
        while self.actor.status == UP and (not self.other or self.other.status == UP):
            with suppress(Interrupted):
                throw: Throw = yield PoolRoll(self.actor, self.purpose, self._pool_of, self._move, self.other)
                return throw
        raise Interrupted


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
