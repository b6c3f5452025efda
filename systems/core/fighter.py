"""One fighter in one fight."""

from collections.abc import Callable
from dataclasses import dataclass, fields
from functools import cache
from operator import attrgetter
from typing import Any, NamedTuple, Self

UP, DOWN, DEAD, FLED = "up", "down", "dead", "fled"
#: Not in the fight at all: yet to arrive, or taken out by the GM.
WAITING, REMOVED = "waiting", "removed"
STATUSES = (UP, DOWN, DEAD, FLED, WAITING, REMOVED)

#: Named modifiers, in the order in which the log lists them.
Modifiers = dict[str, int]
#: Starts the name of a modifier that is the GM's own text, and so is never translated.
VERBATIM = '"'


class Effect(NamedTuple):
    label: str
    #: Pairs such as ("attack", 2). The key `all` stands for attack, defence and test.
    modifiers: tuple[tuple[str, int], ...] = ()
    #: "" (until cleared), "rounds", "start" or "end" of the anchor's next turn, or "turn": the one under way.
    ends: str = ""
    anchor: str = ""
    #: For "rounds": the round and phase at which play is back at the same point.
    round: int = 0
    phase: str = ""
    #: For "end": the anchor's next turn has begun.
    begun: bool = False


@dataclass(slots=True, eq=False)
class Fighter:
    """A game subclasses this to add its own state.

    Every field is a number, a flag, a string or a tuple of those, with a default, so that a copy is shallow and a
    save needs no help. The names of a game's fields are part of the save format.
    """

    id: str
    name: str
    sheet: Any
    side: str = ""
    player: str = ""
    #: The name that its copies share; empty for one of a kind.
    group: str = ""
    hidden: bool = False
    alias: str = ""
    arrives: int = 1
    notes: str = ""
    tactics: str = "default"
    #: A hazard or reminder: it holds a place in the order, and is on nobody's side.
    hazard: bool = False
    status: str = WAITING
    damage: int = 0
    initiative: int = 0
    #: The round in which its initiative was last set; 0 if it has none yet.
    rolled: int = 0
    pinned: bool = False
    effects: tuple[Effect, ...] = ()
    last_target: str = ""
    last_weapon: str = ""
    dealt: int = 0
    taken: int = 0

    @property
    def present(self) -> bool:
        return self.status not in (WAITING, REMOVED)

    @property
    def known_as(self) -> str:
        """The name for any message that a player might read."""
        return self.alias or self.name

    def values(self) -> tuple[Any, ...]:
        kind: type = type(self)
        return _getter(kind)(self)

    def copy(self) -> Self:
        return type(self)(*self.values())

    def become(self, other: Self) -> None:
        if self.values() != other.values():
            for spec in fields(self):
                setattr(self, spec.name, getattr(other, spec.name))

    def with_effects(self, modifiers: Modifiers, key: str) -> Modifiers:
        """Add to `modifiers` what this fighter's effects do to `key` (attack, defence, damage, armour, ...)."""
        for effect in self.effects:
            for affected, amount in effect.modifiers:
                if affected == key or (affected == "all" and key in ("attack", "defence", "test")):
                    name = VERBATIM + effect.label
                    modifiers[name] = modifiers.get(name, 0) + amount
        return modifiers

    def bonus(self, key: str) -> int:
        return sum(self.with_effects({}, key).values()) if self.effects else 0


@cache
def _getter(kind: type) -> Callable[[Fighter], tuple[Any, ...]]:
    return attrgetter(*(spec.name for spec in fields(kind)))
