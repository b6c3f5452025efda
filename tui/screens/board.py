"""The panes, which a live fight and a replay both show."""

from functools import partial
from typing import ClassVar, cast

from textual import events
from textual.app import ComposeResult
from textual.containers import Container
from textual.screen import Screen
from textual.widget import Widget

from encounters.views.event_words import Line
from encounters.views.view import View
from systems.core.wording.language import _
from tui.keymap import shown_key
from tui.map.pane import MapPane
from tui.shell import Shell
from tui.widgets.cards import CardsPane
from tui.widgets.command_line import CommandLine
from tui.widgets.lineup import Lineup
from tui.widgets.log import LogPane
from tui.widgets.order import OrderPane
from tui.widgets.title_bar import TitleBar

_MOST_SHEETS = 4
_WIDE, _TALL = 130, 32
_PANS = {"shift+left": (-1, 0), "shift+right": (1, 0), "shift+up": (0, -1), "shift+down": (0, 1)}


class BoardScreen(Screen[None]):
    """Nothing on it takes the focus: every key comes to `press`, and so does a click on a key's hint."""

    AUTO_FOCUS = ""
    HORIZONTAL_BREAKPOINTS: ClassVar = [(0, "-narrow"), (_WIDE, "-wide")]  # type: ignore[misc]
    VERTICAL_BREAKPOINTS: ClassVar = [(0, "-short"), (_TALL, "-tall")]  # type: ignore[misc]
    DEFAULT_CSS = """
    BoardScreen { overflow: hidden hidden; }
    BoardScreen #board { layout: grid; height: 1fr; grid-size: 2 2; grid-columns: 22 1fr; grid-rows: 9 1fr; }
    BoardScreen.-narrow.-short.-few #board { grid-rows: 8 1fr; }
    BoardScreen.-narrow.-short.-over #board { grid-rows: 12 1fr; }
    BoardScreen.-tall #board { grid-rows: 3fr 2fr; }
    BoardScreen LogPane { column-span: 2; }
    BoardScreen.-wide #board { grid-size: 3 1; grid-columns: 26 3fr 2fr; grid-rows: 1fr; }
    BoardScreen.-wide LogPane { column-span: 1; }
    BoardScreen MapPane { display: none; }
    BoardScreen #board.-map { grid-rows: auto 1fr !important; }
    BoardScreen #board.-map MapPane { display: block; column-span: 2; }
    BoardScreen.-narrow #board.-map CardsPane { display: none; }
    BoardScreen.-narrow #board.-map LogPane { column-span: 1; }
    BoardScreen.-narrow #board.-map { grid-columns: 27.5% 1fr; }
    BoardScreen.-wide #board.-map { grid-size: 3 2; }
    BoardScreen.-wide #board.-map MapPane { column-span: 3; }
    BoardScreen #board.-log { layout: vertical; }
    BoardScreen #board.-log OrderPane, BoardScreen #board.-log CardsPane { display: none; }
    BoardScreen #board.-log.-map MapPane { display: none; }
    BoardScreen #board.-log LogPane { height: 1fr; }
    BoardScreen PromptPane { height: 6; }
    BoardScreen.-tall PromptPane { height: 10; }
    BoardScreen.-over PromptPane { height: 3; }
    """

    view: View

    def __init__(self, below: Widget) -> None:
        super().__init__()
        self.lineup = Lineup(self.selection_changed)
        self.header, self.order, self.cards = TitleBar(), OrderPane(self.lineup), CardsPane(self.lineup)
        self.log_pane, self.line = LogPane(), CommandLine()
        self.map = MapPane(self.lineup)
        self._wants_map = True
        self._board = Container(self.map, self.order, self.cards, self.log_pane, id="board")
        self._below = below
        #: Shown under the log until the next key.
        self.notices: list[Line] = []

    @property
    def fracas(self) -> Shell:
        return cast(Shell, self.app)

    def press(self, key: str) -> None:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        # Textual would add these only after a first frame, and then style and draw it all again.
        width, height = self.app.size
        self.add_class("-wide" if width >= _WIDE else "-narrow", "-tall" if height >= _TALL else "-short", update=False)
        yield self.header
        yield self._board
        yield self._below
        yield self.line

    def show_view(self, view: View, status: str = "") -> None:
        self.view = view
        self.lineup.show(view)
        few = len(self.lineup.slots) <= 4
        self.update_classes({"-few": few, "-over": bool(view.winner) and not few}, update=self.is_mounted)
        self.map.show(view)
        self._place_map()
        self.header.show(view, status)
        self.cards.ended = view if view.winner else None

    def _place_map(self) -> None:
        """When the fight is over, its summary takes the place of the cards, and must be seen."""
        shown = bool(self.view.map and self._wants_map and not self.view.winner)
        self._board.set_class(shown, "-map", update=self.is_mounted)

    @property
    def map_in_place_of_cards(self) -> bool:
        return self._board.has_class("-map") and self.app.size.width < _WIDE

    def paint(self) -> None:
        """Bring every pane up to date. Only rows that changed are sent to the terminal."""
        self.order.with_points = self.map_in_place_of_cards
        key = self.fracas.keymap.keys["log"]
        whole = (shown_key(key), _("whole log"), partial(self.press, key))
        self.log_pane.whole = None if self._board.has_class("-log") else whole
        self.order.redraw()
        self.cards.redraw()
        if self.view.map:
            self.map.redraw()

    def selection_changed(self) -> None:
        self.paint()

    def browse(self, key: str) -> bool:
        """The keys that only look around. False for any other."""
        name = self.fracas.keymap.ids.get(key)
        if key in ("pageup", "pagedown"):
            self.log_pane.page(1 if key == "pagedown" else -1)
        elif key in ("tab", "shift+tab"):
            self.lineup.step(1 if key == "tab" else -1)
        elif name == "log" or (key == "escape" and self._board.has_class("-log")):
            self._board.toggle_class("-log")
        elif name == "map" and self.view.map:
            self._wants_map = not self._wants_map
            self._place_map()
        elif key in _PANS and self.view.map:
            self.map.pan(*_PANS[key])
        elif name == "fold":
            self.lineup.toggle_fold()
        elif name == "inspect" and (card := self.lineup.card()):
            from tui.screens.reader import ReaderScreen
            from tui.screens.sheet_page import card_page

            # A player gets their own sheet first, unless they have pointed at another card.
            own = self.lineup.own[:_MOST_SHEETS]
            cards = [card, *own] if self.lineup.picked else [*own, card]
            self.app.push_screen(ReaderScreen({each.name: partial(card_page, each) for each in cards}))
        else:
            return False
        return True

    def on_paste(self, event: events.Paste) -> None:
        if self.line.is_open:
            self.line.insert(event.text)
            self.paint()
