"""The bottom line: what to press next."""

from collections.abc import Callable, Sequence

from tui.widgets.drawing import Row, Span, clickable, width_of
from tui.widgets.pane import Pane

#: A key as shown, what it does, and what a click runs.
Hint = tuple[str, str, Callable[[], object] | None]


def hint_row(key: str, label: str, action: Callable[[], object] | None) -> Row:
    row = [Span(" " + key, "key"), Span(" " + label, "dim")]
    return clickable(row, action) if action else row


class KeyBar(Pane):
    DEFAULT_CSS = "KeyBar { height: 1; }"

    def __init__(self) -> None:
        super().__init__()
        self._hints: Sequence[Hint] = ()

    def show(self, hints: Sequence[Hint]) -> None:
        """The most useful first. Those that do not fit are left out, but never the last."""
        self._hints = hints
        self.redraw()

    def draw(self, width: int, height: int) -> list[Row]:
        items = [hint_row(*hint) for hint in self._hints]
        room = width + 1 - sum(width_of(item) + 1 for item in items)
        while len(items) > 1 and room < 0:
            room += width_of(items.pop(-2)) + 1
        return [[span for item in items for span in (Span(" "), *item)][1:]]
