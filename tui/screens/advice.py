"""The best answers to the prompt, over the fight. They sharpen for as long as the list is open."""

from collections.abc import Callable
from math import sqrt
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.message import Message
from textual.widgets import Static

from encounters.commands.advising import suggested_at
from encounters.simulation.jobs import advice_from
from encounters.simulation.position import Position
from encounters.table.lookahead.advice import ADVICE_WORK, Advice, choice_at
from encounters.table.lookahead.words import answers_in_words, estimate, heading, verdict
from encounters.table.table import Table
from encounters.views.viewer import GM, Sight
from systems.core.errors import Refused
from systems.core.wording.language import _
from tui.controls.footer import Footer
from tui.controls.item import Item
from tui.controls.picker import Picker
from tui.controls.screen import FracasScreen
from tui.controls.text import inked
from tui.keymap import bound
from tui.simulation.other_process import OtherProcess

#: Each look is a search of its own: from a third of a second to half a minute.
_LOOKS = tuple(int(ADVICE_WORK * share) for share in (0.3, 1, 3, 9, 27))


class AdviceScreen(FracasScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "leave"),
        bound("advise", "leave"),
        bound("quit", "leave"),
    ]

    class Moved(Message, bubble=False):
        """The fight has gone on, as when a remote player answers."""

    def __init__(self, table: Table, send: Callable[[str], object]) -> None:
        """Raises `Refused` if there is nothing to advise on."""
        super().__init__()
        self._table, self._send = table, send
        self._choice, self._position, self._step = choice_at(table.run), Position.of(table), table.history.head.number
        self._sight, self._suggested = Sight(GM, table.fight), suggested_at(table)
        self._picker, self._verdict = Picker[str](), Static(inked(_("Working out the chances…"), "dim"))
        self._frame = Vertical(self._picker, self._verdict, classes="frame")

    def compose(self) -> ComposeResult:
        yield self._frame
        yield Footer()

    def on_mount(self) -> None:
        self._frame.border_title = inked(heading(self._choice, self._sight))
        self.query_one(Footer).offer([("enter", _("play it")), ("escape", _("back"))])
        self._table.listeners.append(self._table_changed)
        self._look()

    def on_unmount(self) -> None:
        if self._table_changed in self._table.listeners:
            self._table.listeners.remove(self._table_changed)

    def _table_changed(self) -> None:
        self.post_message(self.Moved())

    def on_advice_screen_moved(self) -> None:
        if self.is_active and self._table.history.head.number != self._step:
            self.fracas.leave()

    @work
    async def _look(self) -> None:
        try:
            with OtherProcess() as process:
                for effort in _LOOKS:
                    advice = await process.run(advice_from, self._position, effort, self._suggested)
                    self._show(advice, effort == _LOOKS[-1])
        except Refused as refusal:
            self._verdict.update(inked(str(refusal), "bad"))

    def _show(self, advice: Advice, finished: bool) -> None:
        if not (advice.answers or finished):
            return
        items = [
            Item(
                f"{estimate(answer.wins):>5} {'≈' if answer.close else ' '}",
                answer.command,
                aside=_("suggested") if answer.usual else "",
                detail=answer.label,
            )
            for answer in answers_in_words(advice, self._choice, self._sight)
        ]
        # The cursor stays on its answer as the order changes, so that Enter never plays one that was not looked at.
        chosen = self._picker.value
        kept = [item for item in self._picker.items if item.value == chosen]
        if chosen and chosen not in (item.value for item in items):
            items[-1:] = [kept[0]._replace(label=" " * 7)]
        self._picker.show(items, next((at for at, item in enumerate(items) if item.value == chosen), 0))
        self._verdict.update(inked(verdict(advice), "dim"))
        if advice.answers:
            # Two standard errors of an even chance.
            points = round(100 / sqrt(advice.fights))
            count = _("{fights} fights each, so to within {points} points", fights=advice.fights, points=points)
            self._frame.border_subtitle = inked(count + ("" if finished else "…"))

    def on_option_list_option_selected(self) -> None:
        if self.is_active and (command := self._picker.value) and self._table.history.head.number == self._step:
            self.fracas.leave()
            self._send(command)
