"""The win chances of a live fight or of an encounter, over whatever screen asked for them."""

import asyncio
from typing import ClassVar

from rich.console import Group
from rich.text import Text
from textual import events, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.message import Message
from textual.screen import ModalScreen
from textual.widgets import Static

from encounters.simulation.kept_fight import keep
from encounters.simulation.picking import Pick
from encounters.simulation.position import Position, Source
from encounters.simulation.result import Result
from encounters.table.table import Table
from systems.core.errors import Refused
from systems.core.wording.language import _
from systems.core.wording.text import printable
from tui.keymap import shown_key
from tui.shell import Shell
from tui.simulation import charts
from tui.simulation.background import Background, News
from tui.widgets.keybar import KeyBar


class SimulationScreen(ModalScreen[None]):
    """It shows every fighter, the hidden ones too, so it is for the GM alone."""

    DEFAULT_CSS = """
    SimulationScreen { align: center middle; }
    SimulationScreen > Vertical { width: 80; max-width: 100%; height: 100%; max-height: 34; background: $surface; }
    SimulationScreen VerticalScroll {
        height: 1fr; padding: 0 1; border: round $primary; scrollbar-size-vertical: 1;
        border-title-color: $text; border-title-style: bold; border-subtitle-color: $text-muted;
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,enter,q", "close", show=False),
        Binding("t", "replay('typical')", show=False),
        Binding("w", "replay('worst')", show=False),
        Binding("b", "replay('best')", show=False),
    ]
    app: Shell

    class Moved(Message, bubble=False):
        """The fight has gone on, as when a remote player answers."""

    def __init__(self, source: Source) -> None:
        super().__init__()
        self.source = source
        self.result: Result | None = None
        self.finished = False
        self._keeping = False
        self._background = Background(self.post_message, fights=10_000, seconds=15)

    def compose(self) -> ComposeResult:
        with Vertical():
            with VerticalScroll():
                yield Static(Text(_("Working out the chances…"), "dim"), id="chances")
            yield KeyBar()

    def on_mount(self) -> None:
        source = self.source
        if isinstance(source, Table):
            source.listeners.append(self._table_changed)
            title = _("Win chances from here")
        else:
            title = printable(_(source.title)) or _("Win chances")
        self.query_one(VerticalScroll).border_title = Text(title)
        self._show_keys()
        self._ask()

    def on_unmount(self) -> None:
        self._background.close()
        if isinstance(self.source, Table) and self._table_changed in self.source.listeners:
            self.source.listeners.remove(self._table_changed)

    def _table_changed(self) -> None:
        self.post_message(self.Moved())

    def on_simulation_screen_moved(self) -> None:
        self._ask()

    def _ask(self) -> None:
        self.finished = False
        try:
            # Taken here and now, since a live table is not to be read from another thread.
            position = Position.of(self.source)
        except Refused as refusal:
            self._background.ask(None)
            self._show(None, True, str(refusal))
        else:
            self._background.ask(lambda: position)

    def on_news(self, news: News) -> None:
        if news.question is self._background.question:
            self._show(news.result, news.finished, news.trouble)

    def _show(self, result: Result | None, finished: bool, trouble: str) -> None:
        self.result, self.finished = result, finished
        chances, count = self.query_one("#chances", Static), ""
        if result is None:
            chances.update(Text(trouble))
        else:
            tables = (charts.wins(result), "", charts.fates(result), "", charts.lengths(result, most=6))
            chances.update(Group(charts.headline(result), "", *tables))
            count = _("{fights} {fights:fight|fights}", fights=result.fights) + ("" if finished else "…")
        self.query_one(VerticalScroll).border_subtitle = Text(count)
        self._show_keys()

    @property
    def _can_replay(self) -> bool:
        return self.result is not None and not isinstance(self.source, Table)

    def _show_keys(self) -> None:
        replays = [
            ("t", _("replay a typical fight"), "replay('typical')"),
            ("w", _("the worst"), "replay('worst')"),
            ("b", _("the best"), "replay('best')"),
        ]
        self.query_one(KeyBar).show(
            [*(replays if self._can_replay else ()), (shown_key("escape"), _("close"), "close")]
        )

    def on_key(self, event: events.Key) -> None:
        """The key that opened it closes it."""
        if event.key == self.app.keymap.keys["simulate"]:
            self.action_close()

    def action_close(self) -> None:
        if self.is_active:
            self.dismiss()

    def action_replay(self, which: str) -> None:
        if self.result and self._can_replay and not self._keeping:
            self._keeping = True
            self._replay(self.result, Pick(which).index(self.result))

    @work
    async def _replay(self, result: Result, index: int) -> None:
        try:
            path = await asyncio.to_thread(keep, self.source, result.position, result.seed, index)
        except Refused as refusal:
            self.app.say(str(refusal), error=True)
        else:
            self.app.replay(path)
        finally:
            self._keeping = False
