"""A file with a mistake, opened as text at that mistake. Once it is sound, the builder takes over."""

from pathlib import Path
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.timer import Timer
from textual.widget import Widget
from textual.widgets import OptionList, TextArea

from encounters.files.decoding import line_end_of, with_plain_line_ends
from encounters.files.loader import examine
from encounters.files.source import BadFile, Fault, Source, read_text
from encounters.files.writing import write_atomically
from systems.core.errors import Refused
from systems.core.wording.language import _
from systems.core.wording.text import printable
from tui.builder.panel import Panel
from tui.builder.questions import Choose, Leaving, Then
from tui.controls.footer import Hints
from tui.controls.item import Item
from tui.controls.picker import Picker
from tui.controls.text import inked

#: Seconds without a key before the text is checked again.
_PAUSE = 0.3


class _Text(TextArea):
    def get_line(self, line_index: int) -> Text:
        """A file's control characters are shown, not obeyed."""
        return Text("\t".join(map(printable, self.document.get_line(line_index).split("\t"))), end="", no_wrap=True)


class Mending(Panel):
    wide = True
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+s", "save"), Binding("tab", "next_fault")]

    def __init__(self, encounter: Path, faults: list[Fault], reopen: Then) -> None:
        """The first fault may be in an included file. Raises `Refused` if there is no text to show."""
        super().__init__()
        self._encounter, self._faults, self._reopen = encounter, faults, reopen
        self._path = Path(faults[0].file) if faults[0].line else encounter
        self._on_disk = read_text(self._path)
        self.border_title = inked(str(self._path))
        self._text = _Text(with_plain_line_ends(self._on_disk), show_line_numbers=True, compact=True)
        self._opened, self._text.cursor_blink = self._text.text, False
        self._list = Picker[Fault]()
        self._list.can_focus = False
        self._timer: Timer | None = None

    def compose(self) -> ComposeResult:
        yield self._text
        yield self._list

    @property
    def keyboard(self) -> Widget:
        return self._text

    def on_mount(self) -> None:
        self._go_to(self._faults[0])
        self.call_after_refresh(self._text.scroll_cursor_visible, center=True)

    def _go_to(self, fault: Fault | None) -> None:
        if fault and fault.file == str(self._path):
            self._text.move_cursor((min(max(fault.line, 1), self._text.document.line_count) - 1, 0), center=True)

    def redraw(self) -> None:
        def place(fault: Fault) -> str:
            here = _("line {line}", line=fault.line) if fault.line else _("the file")
            return here if fault.file == str(self._path) else f"{Path(fault.file).name}:{fault.line}"

        items = [Item(place(fault), fault, detail=fault.message, ink="bad") for fault in self._faults]
        self._list.show(items or [Item("✓ " + _("No mistake is left."))], self._list.cursor)

    def advice(self) -> str:
        return fault.message if (fault := self._list.value) else _("Ctrl+S saves the file and opens it in the builder.")

    def hints(self) -> Hints:
        following = [("tab", _("next mistake"))] if len(self._faults) > 1 else []
        return [("", _("correct the text")), *following, ("ctrl+s", _("save and go on")), ("escape", _("leave"))]

    def action_next_fault(self) -> None:
        self._list.go_to((self._list.cursor + 1) % max(1, len(self._faults)))
        self._go_to(self._list.value)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        self._go_to(self._list.value)

    def on_text_area_changed(self) -> None:
        self.unsaved = self._text.text != self._opened
        if self._timer:
            self._timer.stop()
        if self._path == self._encounter:  # An included file can only be checked from its encounter, once saved.
            self._timer = self.set_timer(_PAUSE, lambda: self.app.run_action("check", self))

    def action_check(self) -> None:
        try:
            self._faults = examine(Source.of_text(self._text.text, self._path)).faults
        except BadFile as bad:
            self._faults = bad.faults

    def _save(self, then: Then, asked: bool = False) -> None:
        if self.unsaved and not asked and self._changed_on_disk():
            advice = _("{path} was changed by another program since you opened it.", path=self._path)
            items: list[Item[Then]] = [
                Item(_("Go on editing"), lambda: None, "e"),
                Item(_("Replace it"), lambda: self._save(then, asked=True), "r"),
            ]
            self.panels.enter(Choose(_("Replace the file?"), items, advice))
            return
        if self.unsaved:
            write_atomically(self._path, self._text.text.replace("\n", line_end_of(self._on_disk)))
            self._on_disk, self._opened, self.unsaved = read_text(self._path), self._text.text, False
        then()

    def _changed_on_disk(self) -> bool:
        try:
            return read_text(self._path) != self._on_disk
        except Refused:
            return True

    def action_save(self) -> None:
        self._save(lambda: self.panels.back(then=self._reopen))

    def leave(self, away: Then) -> None:
        if self.unsaved:
            self.panels.enter(Leaving(lambda: self._save(away), away, _("This file has changes that are not saved.")))
        else:
            away()
