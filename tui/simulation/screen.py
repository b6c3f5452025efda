"""The win chances of a live fight or of an encounter, over whatever screen asked for them."""

import asyncio
from typing import ClassVar

from rich.console import Group
from rich.text import Text
from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.message import Message
from textual.widgets import Static

from encounters.simulation.kept_fight import keep
from encounters.simulation.picking import Pick
from encounters.simulation.position import Position, Source
from encounters.simulation.result import Result
from encounters.table.table import Table
from systems.core.errors import Refused
from systems.core.wording.language import N_, _
from systems.core.wording.text import printable
from tui.controls.footer import Footer
from tui.controls.screen import FracasScreen
from tui.keymap import bound
from tui.simulation import charts
from tui.simulation.background import Background, News


class SimulationScreen(FracasScreen):
    """It shows every fighter, the hidden ones too, so it is for the GM alone."""

    BINDINGS: ClassVar[list[BindingType]] = [
        bound("chances_typical", "replay('typical')", N_("replay a typical fight")),
        bound("chances_worst", "replay('worst')", N_("the worst")),
        bound("chances_best", "replay('best')", N_("the best")),
        Binding("escape,enter", "leave"),
        bound("simulate", "leave"),
        bound("quit", "leave"),
    ]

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
            with VerticalScroll(classes="frame"):
                yield Static(Text(_("Working out the chances…"), "dim"), id="chances")
            yield Footer()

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
            chances.update(Group(charts.conclusion(result), "", *tables))
            count = _("{fights} {fights:fight|fights}", fights=result.fights) + ("" if finished else "…")
        self.query_one(VerticalScroll).border_subtitle = Text(count)
        self._show_keys()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "replay" or (self.result is not None and not isinstance(self.source, Table))

    def _show_keys(self) -> None:
        self.query_one(Footer).offer([*self.hints(), ("escape", _("close"))])

    def action_replay(self, which: str) -> None:
        if self.result and not self._keeping:
            self._keeping = True
            self._replay(self.result, Pick(which).index(self.result))

    @work
    async def _replay(self, result: Result, index: int) -> None:
        try:
            path = await asyncio.to_thread(keep, self.source, result.position, result.seed, index)
        except Refused as refusal:
            self.fracas.say(str(refusal), error=True)
        else:
            self.fracas.replay(path)
        finally:
            self._keeping = False
