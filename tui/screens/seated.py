"""A board at a live table: what the fight's fixed keys need of its screen."""

from collections.abc import Callable, Mapping, Sequence
from typing import Protocol, TypeVar

from textual.widget import Widget

from encounters.table.table import Table
from encounters.views.viewer import GM, Viewer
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


class SeatedScreen(BoardScreen):
    def __init__(self, below: Widget, table: Table, viewer: Viewer, host: Host | None) -> None:
        super().__init__(below)
        self.table, self.viewer, self.host = table, viewer, host
        #: A screen that shows a player's view at the GM's own keyboard still takes the GM's commands.
        self.sender = viewer if viewer.remote else GM

    # Their widgets are imported only now, so that a fight is drawn sooner.

    def show_menu(self, title: str, items: Sequence[Item[V]], picked: Callable[[V], object]) -> None:
        from tui.screens.menu import MenuScreen

        self.app.push_screen(MenuScreen(title, items, picked))

    def show_pages(self, pages: Mapping[str, Callable[[], Page]]) -> None:
        from tui.screens.reader import ReaderScreen

        self.app.push_screen(ReaderScreen(pages))

    def send(self, line: str) -> bool:
        """False if it is refused."""
        raise NotImplementedError

    def begin_typing(self, text: str = "") -> None:
        raise NotImplementedError

    def right_now(self) -> Page:
        """What can be pressed at this very moment, for the top of the help."""
        raise NotImplementedError
