"""The builder's screen. It lays out the panes, and hands every key to the present mode."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal

from encounters.encounter import Encounter
from encounters.files.editing import EditedEncounter
from encounters.views.describing import sides_of
from systems.core.errors import Refused
from systems.core.state.fighter import Fighter
from systems.core.wording.language import _
from tui.builder import filing, starting
from tui.builder.modes import Hints, Mode
from tui.builder.overview import Overview
from tui.builder.panes import Heading, Note, SheetPane, roster_items
from tui.keymap import shown_key
from tui.screens.base import KeyedScreen
from tui.simulation.meter import WinMeter
from tui.widgets.command_line import CommandLine
from tui.widgets.keybar import Hint, KeyBar
from tui.widgets.picker import Picker


class BuilderScreen(KeyedScreen):
    DEFAULT_CSS = """
    BuilderScreen Horizontal { height: 1fr; }
    BuilderScreen Horizontal > * { width: 3fr; }
    BuilderScreen Horizontal > .roster { width: 2fr; max-width: 50; }
    BuilderScreen WinMeter { padding: 0 1; }
    """

    def __init__(self, path: Path | None = None, system: str | None = None) -> None:
        """`path` is a file to edit or to make, or a shipped encounter to copy."""
        super().__init__()
        self._start = partial(starting.start, self, path, system)
        self._draft: EditedEncounter | None = None
        self._modes: list[Mode] = []
        self._metered: Encounter | None = None
        self._told = ("", "")
        #: The index of the selected entry.
        self.selected = 0
        self.discarded = False
        self.heading, self.note, self.meter = Heading(), Note(), WinMeter()
        self.roster = Picker(_("Fighters"), lambda index: self._attempt(self._open_sheet), self._roster_moved)
        self.roster.add_class("roster")
        self.list = Picker("", lambda value: self._attempt(partial(self.mode.pick, value)), self._list_moved)
        self.sheet = SheetPane(lambda: (self._draft, self.copies))
        self.line, self.keybar = CommandLine(), KeyBar()

    def compose(self) -> ComposeResult:
        yield self.heading
        yield Horizontal(self.roster, self.list, self.sheet)
        yield from (self.meter, self.note, self.line, self.keybar)

    def on_mount(self) -> None:
        try:
            self._start()
        except Refused as refusal:
            self.app.call_later(self.fracas.fail, str(refusal))
        else:
            self._show()

    @property
    def draft(self) -> EditedEncounter:
        assert self._draft, "a game is chosen first"
        return self._draft

    @property
    def mode(self) -> Mode:
        return self._modes[-1]

    @property
    def copies(self) -> list[Fighter]:
        """The selected entry's fighters."""
        entries = self._draft.entries if self._draft else []
        return entries[min(self.selected, len(entries) - 1)].fighters if entries else []

    # What modes do to the screen

    def take_up(self, draft: EditedEncounter) -> Overview:
        self._draft, self._modes = draft, [overview := Overview(self)]
        return overview

    def enter(self, mode: Mode, typed: str = "") -> None:
        self._modes.append(mode)
        self._open_line(typed)

    def back(self, then: Callable[[], object] | None = None) -> None:
        """Close the present mode. If what follows is refused, it is open again as it was."""
        if then is None and len(self._modes) == 1:
            self.fracas.leave()
            return
        mode, typed = self._modes.pop(), self.line.text
        self._open_line()
        try:
            if then:
                then()
        except Refused:
            self.enter(mode, typed)
            raise

    def tell(self, text: str, ink: str = "good") -> None:
        self._told = text, ink

    def _open_line(self, typed: str = "") -> None:
        label = self.mode.label if self._modes else ""
        self.line.open(label, typed)
        if not label:
            self.line.close()

    # Keys and clicks

    def press(self, key: str) -> None:
        if self._modes:
            self._told = ("", "")
            self._attempt(partial(self.mode.press, key))

    def on_paste(self, event: events.Paste) -> None:
        if self.line.is_open:
            self.line.insert(event.text)
            self._show()

    def _attempt(self, action: Callable[[], object]) -> None:
        try:
            action()
        except Refused as refusal:
            self.tell(f"✗ {refusal}", "bad")
        self._show()

    def _open_sheet(self) -> None:
        overview = self._modes[0]
        if isinstance(overview, Overview):
            del self._modes[1:]
            self._open_line()
            overview.open_sheet()

    def _roster_moved(self) -> None:
        if self.roster.value not in (None, self.selected):
            self.selected, self.sheet.first = self.roster.value, 0
            self.sheet.redraw()

    def _list_moved(self) -> None:
        if self._modes and self.list.items:
            self.mode.cursor = [item.value for item in self.list.items].index(self.list.value)
            self._show_advice()

    def object_to_exit(self) -> bool:
        """Ctrl+C asks about unsaved work. A second one leaves, and the spare copy keeps it."""
        if not (self._draft and self._draft.unsaved) or isinstance(self.mode, filing.Leaving):
            return False
        self._attempt(partial(filing.leave, self, self.app.exit))
        return True

    def farewell(self) -> str:
        """For the terminal, once the screen has closed."""
        if self._draft is None or self.discarded:
            return ""
        path = self._draft.path
        has_file = path is not None and path.is_file()
        if self._draft.unsaved:
            command = f"fracas edit {path}" if has_file else "fracas new"
            return _("Your unsaved changes are kept. To take them up again: {command}", command=command)
        return _("To play it: fracas play {path}", path=path) if has_file else ""

    # Drawing

    def _show(self) -> None:
        draft, mode = self._draft, self.mode
        self.heading.draft = draft
        self.roster.display = self.meter.display = draft is not None
        if draft:
            self._show_draft(draft)
        items = mode.items()
        self.list.display, self.sheet.display = bool(mode.title), not mode.title
        self.list.title = mode.title
        self.list.show(items, mode.cursor)
        self._show_advice()
        self.heading.redraw()
        self.sheet.redraw()

    def _show_draft(self, draft: EditedEncounter) -> None:
        self.selected = max(0, min(self.selected, len(draft.entries) - 1))
        items = roster_items(draft)
        self.roster.show(items, next((at for at, item in enumerate(items) if item.value == self.selected), 0))
        if draft.encounter is not self._metered:
            self._metered = draft.encounter
            self.meter.show(draft.encounter if len(sides_of(draft.encounter)) > 1 else None)

    def _show_advice(self) -> None:
        mode = self.mode
        self.note.text, self.note.ink = self._told if self._told[0] else (mode.advice(), "dim")
        self.note.redraw()
        self.keybar.show(self._clickable(mode.hints()))
        self.line.show(self._clickable(mode.fighter_hints() if isinstance(mode, Overview) else []))

    def _clickable(self, hints: Hints) -> list[Hint]:
        def shown(key: str) -> str:
            return _("Del") if key == "delete" else shown_key(key)

        return [(shown(key), label, partial(self.press, key) if key else None) for key, label in hints]
