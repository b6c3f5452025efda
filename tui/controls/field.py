"""One line of typing."""

from textual import events
from textual.widgets import Input

from systems.core.play.words import LONGEST_LINE
from systems.core.wording.text import printable

_NEED_TEXT = ("cursor_left", "cursor_right", "home", "end")


def is_page(pasted: str) -> bool:
    """Several lines, or JSON, rather than a name."""
    return len(pasted.strip().splitlines()) > 1 or pasted.lstrip().startswith(("{", "["))


class Field(Input):
    """It leaves Enter to the bindings around it, and so any key that it has no text to work on."""

    #: A pasted page is then left to the screen.
    passes_pages_on = False

    def __init__(self, text: str = "", placeholder: str = "") -> None:
        super().__init__(text, printable(placeholder), select_on_focus=False, compact=True)
        self.cursor_blink = False  # Each blink would be sent over SSH.

    @property
    def typed(self) -> str:
        return self.value.strip()

    def fill(self, text: str) -> None:
        self.value = text
        self.cursor_position = len(text)

    def on_paste(self, event: events.Paste) -> None:
        if self.passes_pages_on and is_page(event.text):
            event.prevent_default()

    def validate_value(self, value: str) -> str:
        return printable(value[:LONGEST_LINE])

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "delete_right":
            return not (self.cursor_at_end and self.selection.is_empty)
        return action != "submit" and (bool(self.value) or action not in _NEED_TEXT)
