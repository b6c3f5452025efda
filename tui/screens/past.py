"""Correct the past: pick a line, change or erase it, and see what will differ before anything does."""

from collections.abc import Callable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.timer import Timer
from textual.widgets import Static

from encounters.commands.amending import Amendment, other_answers
from encounters.table.table import Table
from encounters.views.past_lines import PastLine, past_lines
from encounters.views.viewer import GM, Sight
from systems.core.errors import Illegal, Refused
from systems.core.wording.language import _
from tui.controls.field import Field
from tui.controls.footer import Footer
from tui.controls.item import Item
from tui.controls.picker import Picker
from tui.controls.screen import FracasScreen
from tui.controls.text import Page, inked, paragraphs
from tui.keymap import bound

_MOST_LINES = 200
#: Seconds without a key before the rest of the fight is played again, so that typing never waits.
_PAUSE = 0.15


def _item(line: PastLine) -> Item[PastLine]:
    return Item(f"{line.step:>3}  {line.text}", line, aside=_("Round {round}", round=line.round))


class PastScreen(FracasScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "back"),
        Binding("enter", "confirm"),
        Binding("up", "other_answer(-1)"),
        Binding("down", "other_answer(1)"),
        Binding("delete", "erase"),
        bound("past_erase", "erase"),
        bound("past", "back"),
        bound("quit", "back"),
    ]

    def __init__(self, table: Table, done: Callable[[str], object], depth: int | None = None) -> None:
        """It opens at that place in the log, or at its end. Raises `Refused` if there is nothing to correct."""
        super().__init__()
        self._table, self._history, self._done, self._log = table, table.history, done, table.view().log
        lines = past_lines(table.history, Sight(GM, table.fight), _MOST_LINES)
        if not lines:
            raise Illegal(_("No line has been played yet."))
        self._picker = Picker(_("Which line was wrong?"), [_item(line) for line in lines])
        self._first = next(
            (at for at, line in enumerate(lines) if depth is not None and line.depth >= depth), len(lines)
        )
        self._field, self._text = Field(), Static()
        self._frame = Vertical(self._field, VerticalScroll(self._text, can_focus=False), classes="frame")
        #: The line that is being changed, if the field shows, or erased.
        self._line: PastLine | None = None
        self._answers: list[str] = []
        self._timer: Timer | None = None

    def compose(self) -> ComposeResult:
        yield self._picker
        yield self._frame
        yield Footer()

    def on_mount(self) -> None:
        self._picker.go_to(self._first)
        self.call_after_refresh(self._picker.scroll_to_highlight)
        self._pick()

    def _pick(self) -> None:
        self._line, self._field.display, self._picker.disabled = None, False, False
        self.set_focus(self._picker)
        erase = self.fracas.keymap.keys["past_erase"]
        self.query_one(Footer).offer([("enter", _("change it")), (erase, _("erase it")), ("escape", _("back"))])
        self.on_option_list_option_highlighted()

    def on_option_list_option_highlighted(self) -> None:
        if self._line is None and (line := self._picker.value):
            self._show(_("What it did"), [(told.text, "dim") for told in self._log.chunk(line.depth)])

    def on_option_list_option_selected(self) -> None:
        if self._line is None and (line := self._picker.value):
            self._line, self._field.display = line, True
            self._answers = list(dict.fromkeys([line.command, *other_answers(self._table, line.step)]))
            self._field.fill(line.command)
            self.set_focus(self._field)
            self._picker.disabled = True
            others = [("down", _("other answers"))] if self._answers[1:] else []
            self.query_one(Footer).offer([("enter", _("keep the change")), *others, ("escape", _("back"))])
            self._preview()

    def action_erase(self) -> None:
        if self._line is None and (line := self._picker.value):
            self._line, self._picker.disabled = line, True
            self.query_one(Footer).offer([("enter", _("erase it")), ("escape", _("back"))])
            self._preview()

    def action_other_answer(self, step: int) -> None:
        if self._field.display:
            at = self._answers.index(self._field.typed) if self._field.typed in self._answers else 0
            self._field.fill(self._answers[(at + step) % len(self._answers)])

    def on_input_changed(self) -> None:
        if self._timer:
            self._timer.stop()
        self._timer = self.set_timer(_PAUSE, self._preview)

    def _preview(self) -> None:
        if (line := self._line) is None or self._table.history is not self._history:
            return
        typed = self._field.typed if self._field.display else None
        title = (
            _("If step {step} is erased", step=line.step) if typed is None else _("Step {step} becomes", step=line.step)
        )
        page = [(_("Type the line as it should have been. Later lines keep their dice."), "dim")]
        try:
            if typed not in ("", line.command):
                amendment = Amendment.tried(self._table, self._history.steps[line.step], typed)
                page = [*((text, "plain") for text in amendment.changes), *((t, "caution") for t in amendment.warnings)]
        except Refused as refusal:
            page = [(str(refusal), "bad")]
        self._show(title, page)

    def _show(self, title: str, page: Page) -> None:
        self._frame.border_title = inked(title)
        self._text.update(paragraphs(page))

    def action_confirm(self) -> None:
        if (line := self._line) is None or self._table.history is not self._history:
            return
        typed = self._field.typed
        if self._field.display and typed in ("", line.command):
            self._pick()
            return
        try:
            reply = self._table.submit(f"amend {line.step} {typed}" if self._field.display else f"erase {line.step}")
        except Refused as refusal:
            self._text.update(paragraphs([(str(refusal), "bad")]))
            return
        self.fracas.leave()
        self._done(reply)

    def action_back(self) -> None:
        if self._line is None:
            self.fracas.leave()
        else:
            self._pick()
