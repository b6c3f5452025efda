"""A short list over the screen below."""

from collections.abc import Callable, Sequence
from typing import Any

from textual import events
from textual.app import ComposeResult

from systems.core.wording.language import _
from tui.keymap import shown_key
from tui.screens.base import KeyedScreen
from tui.widgets.keybar import KeyBar
from tui.widgets.picker import Item, Picker


class MenuScreen(KeyedScreen):
    DEFAULT_CSS = """
    MenuScreen { align: center middle; background: $background 60%; }
    MenuScreen Picker { width: 64; max-width: 100%; max-height: 100%; }
    MenuScreen KeyBar { dock: bottom; }
    """

    def __init__(self, title: str, items: Sequence[Item], picked: Callable[[Any], object]) -> None:
        super().__init__()
        self._then = picked
        self.picker = Picker(title, self._pick)
        self.picker.styles.height = len(items) + 2
        self.picker.show(items)

    def compose(self) -> ComposeResult:
        yield self.picker
        yield KeyBar(
            [
                (shown_key("enter"), _("choose"), lambda: self.press("enter")),
                (shown_key("escape"), _("back"), self.fracas.leave),
            ]
        )

    def _pick(self, value: Any) -> None:
        self.fracas.leave()
        self._then(value)

    def press(self, key: str) -> None:
        if not self.picker.press(key) and key in ("escape", "q", self.fracas.keymap.keys["menu"]):
            self.fracas.leave()

    def on_click(self, event: events.Click) -> None:
        if event.widget is self and self.is_active:
            self.fracas.leave()
