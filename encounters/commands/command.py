"""A command that works on the table rather than inside the fight: undo, orders, saving."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from encounters.views.viewer import Viewer
from systems.core.play.words import Words

if TYPE_CHECKING:
    from encounters.table.table import Table


@dataclass(frozen=True)
class TableCommand:
    #: As for `Override`.
    usage: str
    about: str
    #: Given the words after its own. It may return a reply for the sender alone.
    run: Callable[["Table", Words, Viewer], str | None]
    for_players: bool = False

    @property
    def name(self) -> str:
        return self.usage.split()[0]
