"""Moves that the core gives every game, such as `use`. The game's turn never sees them, but for the action spent."""

from collections.abc import Callable, Sequence

from systems.core.dice.distribution import Odds
from systems.core.play.fight import Fight
from systems.core.play.prompts import Move, Rule
from systems.core.state.fighter import Fighter

#: Whether the actor goes through with something against these fighters.
Dares = Callable[[Sequence[Fighter]], Rule[bool]]


class CommonMove(Move):
    __slots__ = ()

    def play(self, fight: Fight, actor: Fighter, dares: Dares) -> Rule[bool]:
        """Whether it has spent the action. If not, the same question is asked again."""
        raise NotImplementedError

    def odds(self, fight: Fight, actor: Fighter) -> Odds | None:
        return None


class Spent(Move):
    """What a game's turn is answered when the action has gone on a common move, or was lost. It counts as `act`."""

    __slots__ = ("on",)

    def __init__(self, on: CommonMove | None) -> None:
        super().__init__("act")
        self.on = on
