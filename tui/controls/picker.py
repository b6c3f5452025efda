"""A list to pick from, under headings."""

from collections.abc import Sequence
from typing import Generic, TypeVar

from textual import events
from textual.content import Content
from textual.css.styles import RulesMap
from textual.strip import Strip
from textual.style import Style
from textual.visual import RenderOptions, Visual
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from tui.controls.item import Item
from tui.controls.text import inked
from tui.keymap import pressed

V = TypeVar("V")
#: On a wide screen the eye would lose the line between a label and its aside.
_WIDEST = 100


class Picker(OptionList, Generic[V]):
    """The cursor stops at the ends, and a click first moves it: a second click picks."""

    def __init__(self, title: str = "", items: Sequence[Item[V]] = (), id: str | None = None) -> None:
        super().__init__(id=id, markup=False)
        self.border_title = inked(title) if title else None
        self.items: Sequence[Item[V]] = ()
        self.show(items)

    @property
    def cursor(self) -> int:
        return self.highlighted or 0

    @property
    def value(self) -> V | None:
        return None if self.highlighted is None else self.items[self.highlighted].value

    def show(self, items: Sequence[Item[V]], cursor: int = 0) -> None:
        if items != self.items:
            self.items, scrolled = items, self.scroll_y
            keys = max((len(item.key) + 1 for item in items if item.key), default=0)
            labels = max((len(item.label) for item in items if item.detail), default=0)
            self.set_options(
                Option(_Line(self, index, item, keys, labels), disabled=item.value is None)
                for index, item in enumerate(items)
            )
            self.scroll_y = scrolled
            self.refresh()
        self.go_to(cursor)

    def go_to(self, index: int, direction: int = 1) -> None:
        """To that item, or the nearest one that is no heading."""
        places = (place for place, item in enumerate(self.items) if item.value is not None)
        self.highlighted = min(places, key=lambda place: (abs(place - index), -direction * place), default=None)

    def step(self, steps: int) -> None:
        self.go_to(self.cursor + steps, 1 if steps > 0 else -1)

    def scroll_to_highlight(self, top: bool = False) -> None:
        """With the line above it in sight, which may be its heading."""
        if self.is_mounted and self.cursor - 1 < self.scroll_y:
            self.scroll_y = self.scroll_target_y = max(0, self.cursor - 1)
        super().scroll_to_highlight(top)

    def action_cursor_up(self) -> None:
        self.step(-1)

    def action_cursor_down(self) -> None:
        self.step(1)

    def action_page_up(self) -> None:
        self.step(-max(1, self.size.height - 1))

    def action_page_down(self) -> None:
        self.step(max(1, self.size.height - 1))

    def on_key(self, event: events.Key) -> None:
        if (index := next((at for at, item in enumerate(self.items) if item.key == pressed(event)), None)) is not None:
            event.stop()
            self.highlighted = index
            self.action_select()

    async def _on_click(self, event: events.Click) -> None:
        event.prevent_default()
        index = event.style.meta.get("option")
        if index is not None and index < len(self.items) and self.items[index].value is not None:
            was_there, self.highlighted = index == self.highlighted, index
            if was_there or self.items[index].key:
                self.action_select()


class _Line(Visual):
    """An item, laid out only when it comes into sight, so that a long list is as quick as a short one."""

    def __init__(self, picker: OptionList, index: int, item: Item[object], keys: int, labels: int) -> None:
        """`keys` and `labels` are the widths of those columns."""
        self._picker, self._index, self._item, self._keys, self._labels = picker, index, item, keys, labels

    def get_optimal_width(self, rules: RulesMap, container_width: int) -> int:
        return container_width

    def get_height(self, rules: RulesMap, width: int) -> int:
        return 1

    def render_strips(self, width: int, height: int | None, style: Style, options: RenderOptions) -> list[Strip]:
        return self._content(min(width, _WIDEST)).render_strips(width, 1, style, options)[:1] or [Strip.blank(width)]

    def _content(self, width: int) -> Content:
        item = self._item
        if item.value is None:
            return inked(" " + item.label, "heading").truncate(width, ellipsis=True)
        # The mark shows the cursor where there is no colour.
        left = inked(f" {'❯' if self._picker.highlighted == self._index else ' '} {item.key:<{self._keys}}", "key")
        if item.detail:
            # A long label pushes its own detail along, rather than narrow everyone's.
            column = min(max(min(self._labels, width * 2 // 5), len(item.label)), width * 2 // 3)
            label = inked(item.label).truncate(column, ellipsis=True, pad=True)
            left += label + inked("  " + item.detail, item.ink)
        else:
            left += inked(item.label, item.ink)
        right = inked(f"  {item.aside} " if item.aside else " ", "dim").truncate(max(1, width * 2 // 3), ellipsis=True)
        return left.truncate(max(1, width - right.cell_length), ellipsis=True, pad=True) + right
