"""The phases of a round. A system lists them; each leads to the next, and the last to a new round."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from systems.core.play.prompts import Rule
from systems.core.state.fight_state import FightState


def nobody(fight: FightState) -> list[str]:
    return []


def everyone(fight: FightState) -> list[str]:
    """The fallen too: they do not act, but effects are timed by their place."""
    return fight.order[:]


@dataclass(frozen=True, slots=True)
class Phase:
    name: str
    #: What happens once, as the phase begins. A plain function will do if it asks nothing.
    opening: Callable[[Any], Rule[None] | None] | None = None
    #: Who takes part, in order.
    queue: Callable[[Any], list[str]] = nobody
    #: What each of them does, if standing.
    play: Callable[[Any, Any], Rule[None]] | None = None
    #: False where taking part is not a turn, as in declaring.
    turns: bool = True
    #: Another term for the phase strip to show at times, such as a surprise round.
    title: Callable[[Any], str | None] | None = None
    #: What one who is down does in its place, such as a roll against death.
    fallen: Callable[[Any, Any], Rule[None]] | None = None
