"""A list to pick from, under headings."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from tui.widgets.drawing import Row, Span, box, clickable, more_marks, window
from tui.widgets.pane import Pane
from tui.widgets.prompt import choice_row


class Item(NamedTuple):
    label: str
    #: None for a heading.
    value: Any = None
    key: str = ""
    aside: str = ""


class Picker(Pane):
    DEFAULT_CSS = "Picker { height: 1fr; }"

    def __init__(self, title: str, picked: Callable[[Any], object], moved: Callable[[], object] = lambda: None) -> None:
        super().__init__()
        self.title, self._picked, self._moved = title, picked, moved
        self.items: Sequence[Item] = ()
        self._cursor = self._first = 0

    @property
    def value(self) -> Any:
        return self.items[self._cursor].value if self.items else None

    def show(self, items: Sequence[Item], cursor: int = 0) -> None:
        self.items = items
        self._go_to(cursor)

    def _go_to(self, index: int, direction: int = 1) -> None:
        """To that item, or the nearest one that is no heading."""
        places = [place for place, item in enumerate(self.items) if item.value is not None]
        self._cursor = min(places, key=lambda place: (abs(place - index), -direction * place), default=0)
        self.redraw()
        self._moved()

    def wheel(self, steps: int) -> None:
        self._go_to(self._cursor + steps, 1 if steps > 0 else -1)

    def press(self, key: str) -> bool:
        """False if the key is none of the list's."""
        screenful = max(1, self.size.height - 3)
        moves = {"up": -1, "down": 1, "pageup": -screenful, "pagedown": screenful, "home": -(10**6), "end": 10**6}
        value = self.value if key == "enter" else next((item.value for item in self.items if item.key == key), None)
        if key in moves:
            self.wheel(moves[key])
        elif value is not None:
            self._picked(value)
        return key in moves or value is not None

    def _clicked(self, index: int) -> None:
        if index == self._cursor or self.items[index].key:
            self._picked(self.items[index].value)
        else:
            self._go_to(index)

    def draw(self, width: int, height: int) -> list[Row]:
        room, total = max(1, height - 2), len(self.items)
        self._first = window(window(self._first, max(0, self._cursor - 1), room, total), self._cursor, room, total)
        rows = [
            [Span(item.label, "heading")]
            if item.value is None
            else clickable(
                choice_row(item.key, [Span(item.label)], item.aside, width - 4, index == self._cursor),
                partial(self._clicked, index),
            )
            for index, item in enumerate(self.items[self._first : self._first + room], self._first)
        ]
        return box(rows, width, height, [Span(self.title, "strong")], foot_corner=more_marks(self._first, room, total))
