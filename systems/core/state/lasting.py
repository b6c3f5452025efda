"""A hero over a campaign: what it has left, what it cost, and what its `now` table says in a party file."""

from dataclasses import dataclass
from typing import ClassVar, Generic, NamedTuple

from systems.core.sheets import fields
from systems.core.state.fight_state import F

#: For each thing that gets used up, by name: what is left, and the most that there can be.
Supplies = dict[str, tuple[int, int]]


class Cost(NamedTuple):
    """What a sheet costs by a game's rules for making heroes."""

    #: Already translated, as are the faults: what those rules do not allow.
    text: str
    #: For `check --json`.
    figures: dict[str, int]
    faults: tuple[str, ...] = ()
    #: What the price rests on that those rules, as we have them, do not say.
    assumed: tuple[str, ...] = ()


@dataclass(eq=False)
class Lasting(Generic[F]):
    """Each of a game's `lasting` fields is written under its own name, unless a subclass `covers` it.

    That is for one that would read badly, or that would not outlive an edit of the sheet.
    """

    covers: ClassVar[tuple[str, ...]] = ()
    dead: bool = fields.flag()

    def take_from(self, fighter: F) -> None:
        """Fill in the subclass's keys."""

    def give_to(self, fighter: F) -> None:
        """The reverse, for a fighter whose sheet may have changed since."""
