"""A short list over the screen below."""

from collections.abc import Callable, Sequence
from typing import ClassVar, Generic, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from systems.core.wording.language import _
from tui.controls.footer import Footer
from tui.controls.item import Item
from tui.controls.picker import Picker
from tui.controls.screen import FracasScreen
from tui.keymap import bound

V = TypeVar("V")


class MenuScreen(FracasScreen, Generic[V]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "leave"), bound("quit", "leave"), bound("menu", "leave")]

    def __init__(self, title: str, items: Sequence[Item[V]], picked: Callable[[V], object]) -> None:
        super().__init__()
        self.picker, self._picked = Picker(title, items), picked

    def compose(self) -> ComposeResult:
        yield self.picker
        yield Footer()

    def on_mount(self) -> None:
        self.query_one(Footer).offer([("enter", _("choose")), ("escape", _("back"))])

    def on_option_list_option_selected(self) -> None:
        if self.is_active and (value := self.picker.value) is not None:
            self.fracas.leave()
            self._picked(value)

    def on_click(self, event: events.Click) -> None:
        if event.widget is self and self.is_active:
            self.fracas.leave()
