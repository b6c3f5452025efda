"""A board at a live table: what the fight's fixed keys need of its screen."""

from collections.abc import Callable, Mapping, Sequence
from typing import Protocol, TypeVar

from textual.widget import Widget

from encounters.table.table import Table
from encounters.views.event_words import Line
from encounters.views.viewer import GM, Viewer
from systems.core.errors import Refused
from tui.controls.item import Item
from tui.controls.text import Page
from tui.screens.board import BoardScreen

V = TypeVar("V")


class Host(Protocol):
    """The server of a table that friends have joined."""

    def status(self, viewer: Viewer) -> str:
        """Who is connected, in one short line."""

    def details(self) -> list[str]:
        """How each seat joins. For the GM's eyes only."""

    def is_connected(self, player: str) -> bool: ...

    def objection(self) -> str:
        """Why the GM's next move should wait for a player, if it should."""


class SeatedScreen(BoardScreen):
    def __init__(self, below: Widget, table: Table, viewer: Viewer, host: Host | None) -> None:
        super().__init__(below)
        self.table, self.viewer, self.host = table, viewer, host
        #: A screen that shows a player's view at the GM's own keyboard still takes the GM's commands.
        self.sender = viewer if viewer.remote else GM
        self.log_pane.picked = self.show_past if viewer.is_gm else None

    # Their widgets are imported only now, so that a fight is drawn sooner.

    def show_menu(self, title: str, items: Sequence[Item[V]], picked: Callable[[V], object]) -> None:
        from tui.screens.menu import MenuScreen

        self.app.push_screen(MenuScreen(title, items, picked))

    def show_pages(self, pages: Mapping[str, Callable[[], Page]]) -> None:
        from tui.screens.reader import ReaderScreen

        self.app.push_screen(ReaderScreen(pages))

    def show_past(self, depth: int | None = None) -> None:
        """For the GM, to correct a line."""
        from tui.screens.past import PastScreen

        def done(reply: str) -> None:
            self.notices = [Line(text, "reply") for text in reply.splitlines()[:3]]

        if self.viewer.is_gm:
            try:
                self.app.push_screen(PastScreen(self.table, done, depth))
            except Refused as refusal:
                self.notices = [Line("✗ " + str(refusal), "warning")]

    def send(self, line: str) -> bool:
        """False if it is refused."""
        raise NotImplementedError

    def answer(self, line: str) -> None:
        """Send a line that answers the prompt on show."""
        raise NotImplementedError

    def ask_afresh(self) -> None:
        """Put the prompt again, after a change of the settings that shape it."""
        raise NotImplementedError

    def begin_typing(self, text: str = "") -> None:
        raise NotImplementedError

    def right_now(self) -> Page:
        """What can be pressed at this very moment, for the top of the help."""
        raise NotImplementedError
