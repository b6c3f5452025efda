"""The phases of a round. A system lists them; each leads to the next, and the last to a new round."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic

from systems.core.play.prompts import Played_contra, Rule
from systems.core.state.fight_state import F_contra, FightState


def nobody(fight: FightState) -> list[str]:
    return []


def everyone(fight: FightState) -> list[str]:
    """The fallen too: they do not act, but effects are timed by their place."""
    return fight.order[:]


@dataclass(frozen=True, slots=True)
class Phase(Generic[F_contra, Played_contra]):
    """One part of a round."""

    name: str
    #: What happens once, as the phase begins. A plain function will do if it asks nothing.
    opening: Callable[[Played_contra], Rule[None] | None] | None = None
    #: Who takes part, in order.
    queue: Callable[[Played_contra], list[str]] = nobody
    #: What each of them does, if standing.
    play: Callable[[Played_contra, F_contra], Rule[None]] | None = None
    #: False where taking part is not a turn, as in declaring.
    turns: bool = True
    #: Another term for the phase strip to show at times, such as a surprise round.
    title: Callable[[Played_contra], str | None] | None = None
    #: What one who is down does in its place, such as a roll against death.
    fallen: Callable[[Played_contra, F_contra], Rule[None]] | None = None
