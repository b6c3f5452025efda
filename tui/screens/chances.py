"""The win chances of a live fight, an encounter or a whole evening, over whatever screen asked for them."""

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

from encounters.encounter import Encounter
from encounters.files.loader import load_encounter
from encounters.simulation.evening import evening_of
from encounters.simulation.kept_fight import keep
from encounters.simulation.picking import Pick
from encounters.simulation.position import Position, Source
from encounters.simulation.result import Result
from encounters.table.table import Table
from systems.core.errors import Refused
from systems.core.play.resting import SHORT_HOURS, USUAL_HOURS
from systems.core.wording.language import N_, _
from systems.core.wording.text import printable
from tui.controls.footer import Footer
from tui.controls.screen import FracasScreen
from tui.keymap import bound
from tui.screens.menu import MenuScreen
from tui.screens.menu_items import encounters_for, files_at_hand
from tui.simulation import charts
from tui.simulation.background import Background, News
from tui.simulation.evening_chart import evening_in_brief

#: The hours of rest that the key goes through.
_NEXT_REST = {0: SHORT_HOURS, SHORT_HOURS: USUAL_HOURS, USUAL_HOURS: 0}


class SimulationScreen(FracasScreen):
    """It shows every fighter, the hidden ones too, so it is for the GM alone."""

    BINDINGS: ClassVar[list[BindingType]] = [
        bound("chances_then", "then", N_("add a fight after")),
        bound("chances_rest", "rest", N_("rest before it")),
        bound("undo", "shorten", N_("take it off")),
        bound("chances_typical", "replay('typical')", N_("replay: typical")),
        bound("chances_worst", "replay('worst')", N_("worst")),
        bound("chances_best", "replay('best')", N_("best")),
        Binding("escape,enter", "leave"),
        bound("simulate", "leave"),
        bound("quit", "leave"),
    ]

    class Moved(Message, bubble=False):
        """The fight has gone on, as when a remote player answers."""

    def __init__(self, source: Source, party: str = "") -> None:
        """`party` is the title of the GM's own party, if it has taken the heroes' place."""
        super().__init__()
        self.source, self._party = source, party
        #: The evening's later fights, and the hours of rest before each.
        self._later: list[Encounter] = []
        self._rests: list[int] = []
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
        if isinstance(self.source, Table):
            self.source.listeners.append(self._table_changed)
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

    def _title(self) -> str:
        if self._later:
            return _("{count} fights in a row", count=1 + len(self._later))
        if isinstance(self.source, Table):
            return _("Win chances from here")
        return printable(_(self.source.title)) or _("Win chances")

    def _whose(self) -> str:
        return self._party and printable(_("with my party, {title}", title=self._party))

    def _ask(self) -> None:
        self.finished = False
        self.query_one(VerticalScroll).border_title = Text(" · ".join(filter(None, (self._title(), self._whose()))))
        try:
            # Taken here and now, since a live table is not to be read from another thread.
            position = (
                evening_of([self.source, *self._later], [*self._rests, 0]) if self._later else Position.of(self.source)
            )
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
        elif result.position.later:
            chances.update(evening_in_brief(result))
            count = _("{runs} {runs:evening|evenings}", runs=result.fights) + ("" if finished else "…")
        else:
            tables = (charts.wins(result), "", charts.fates(result), "", charts.lengths(result, most=6))
            chances.update(Group(charts.conclusion(result), "", *tables))
            count = _("{fights} {fights:fight|fights}", fights=result.fights) + ("" if finished else "…")
        self.query_one(VerticalScroll).border_subtitle = Text(count)
        self._show_keys()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "replay":
            return self.result is not None and not (self._later or isinstance(self.source, Table))
        return bool(self._later) or action not in ("rest", "shorten")

    def action_then(self) -> None:
        first = self.source.history.encounter if isinstance(self.source, Table) else self.source
        items = encounters_for(first.system.name, files_at_hand(), [first, *self._later][-1].title)
        self.app.push_screen(MenuScreen(_("The same party then fights"), items, self._add))

    def _add(self, name: str) -> None:
        with self.acting():
            self._later.append(load_encounter(name))
            self._rests.append(0)
            self._ask_afresh()

    def action_rest(self) -> None:
        self._rests[-1] = _NEXT_REST[self._rests[-1]]
        self._ask_afresh()

    def action_shorten(self) -> None:
        del self._later[-1], self._rests[-1]
        self._ask_afresh()

    def _ask_afresh(self) -> None:
        self._show(None, False, _("Working out the chances…"))
        self._ask()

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
