"""What the builder is doing at the moment shows in a panel: a list, and perhaps a line to type on."""

from collections.abc import Callable, Sequence
from typing import ClassVar, Generic, TypeVar, cast

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Vertical
from textual.widget import Widget
from textual.widgets import Input, OptionList

from systems.core.errors import Refused
from systems.core.wording.language import _
from tui.controls.field import Field
from tui.controls.footer import Hints
from tui.controls.item import Item
from tui.controls.picker import Picker
from tui.controls.screen import FracasScreen
from tui.controls.text import inked

V = TypeVar("V")


class Panel(Vertical):
    """Its actions may raise `Refused`: the screen shows why, and the panel stays."""

    DEFAULT_CLASSES = "frame"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "back")]
    #: It needs the roster's room too.
    wide = False
    #: It holds work of its own that leaving would lose.
    unsaved = False
    panels: "Panels"

    @property
    def keyboard(self) -> Widget:
        """The widget that takes the focus."""
        raise NotImplementedError

    def redraw(self) -> None:
        """Something may have changed."""

    def advice(self) -> str:
        return ""

    def hints(self) -> Hints:
        return [("enter", _("choose")), ("escape", _("back"))]

    def leave(self, away: Callable[[], object]) -> None:
        """One with `unsaved` work asks about it first."""
        away()

    def action_back(self) -> None:
        self.leave(self.panels.back)

    def on_mount(self) -> None:
        if self is self.panels.top:
            self.screen.set_focus(self.keyboard)


class ListPanel(Panel, Generic[V]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,shift+tab", "move('cursor_up')"),
        Binding("down,tab", "move('cursor_down')"),
        Binding("pageup", "move('page_up')"),
        Binding("pagedown", "move('page_down')"),
        Binding("home", "move('first')"),
        Binding("end", "move('last')"),
        Binding("enter", "pick"),
    ]

    def __init__(self, title: str, prompt: str = "", typed: str = "") -> None:
        """With a `prompt` it has a line to type on, which shows that while it is empty."""
        super().__init__()
        self.border_title = inked(title)
        self.list, self.field = Picker[V](), Field(typed, prompt)
        self.list.can_focus, self.field.display = not prompt, bool(prompt)
        self._filled = typed

    def compose(self) -> ComposeResult:
        yield self.field
        yield self.list

    @property
    def keyboard(self) -> Widget:
        return self.field if self.field.display else self.list

    @property
    def typed(self) -> str:
        return self.field.typed

    def items(self) -> Sequence[Item[V]]:
        return ()

    def pick(self, value: V) -> None:
        """An item was chosen."""

    def retyped(self) -> None:
        """The user has changed what is typed."""
        self.list.show(self.items())

    def fill(self, text: str = "") -> None:
        self._filled = text
        self.field.fill(text)

    def redraw(self) -> None:
        self.list.show(self.items(), self.list.cursor)

    def action_move(self, how: str) -> None:
        getattr(self.list, f"action_{how}")()

    def action_pick(self) -> None:
        if (value := self.list.value) is not None:
            self.pick(value)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        if self is self.panels.top:
            with cast(FracasScreen, self.screen).acting():
                self.action_pick()

    def on_input_changed(self, event: Input.Changed) -> None:
        if self.field.value != self._filled:
            self._filled = self.field.value
            with cast(FracasScreen, self.screen).acting():
                self.retyped()


class Panels(Container):
    """The open panels, of which the last shows."""

    def __init__(self) -> None:
        super().__init__()
        self.open: list[Panel] = []
        #: The outcome of the last key, and its ink.
        self.told = ("", "")
        self._shown: list[Panel] = []

    @property
    def top(self) -> Panel | None:
        return self.open[-1] if self.open else None

    def enter(self, panel: Panel) -> None:
        panel.panels = self
        self.open.append(panel)

    def back(self, then: Callable[[], object] | None = None) -> None:
        """Close the last panel. If what follows is refused, it is open again as it was."""
        panel = self.open.pop()
        try:
            if then:
                then()
        except Refused:
            self.open.append(panel)
            raise

    def tell(self, text: str, ink: str = "good") -> None:
        self.told = text, ink

    def redraw(self) -> None:
        """Make the widgets follow what is open. The screen takes no key until a new panel has the focus."""
        top, self.display = self.top, bool(self.open)
        for panel in self.open:
            panel.display = panel is top
            if panel not in self._shown:
                self.screen.call_next(self.mount(panel))
        if top:
            top.redraw()
            if top.is_mounted and not top.has_focus_within:
                self.screen.set_focus(top.keyboard)
        for panel in self._shown:
            if panel not in self.open:
                panel.display = False
                panel.remove()
        self._shown = list(self.open)
