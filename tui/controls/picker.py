"""A list to pick from, under headings."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Generic, TypeVar, cast

from rich.segment import Segment
from rich.style import Style as RichStyle
from textual import events
from textual.css.styles import RulesMap
from textual.strip import Strip
from textual.style import Style
from textual.visual import RenderOptions, Visual
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from systems.core.wording.text import printable
from tui.controls.item import Item
from tui.controls.text import inked
from tui.keymap import pressed
from tui.shell import Shell
from tui.themes import INKS
from tui.widgets.drawing import Row, Span, clip, fit, spread

V = TypeVar("V")
#: On a wide screen the eye would lose the line between a label and its aside.
_WIDEST = 100


class Picker(OptionList, Generic[V]):
    """The cursor stops at the ends, and a click first moves it: a second click picks."""

    def __init__(self, title: str = "", items: Sequence[Item[V]] = (), id: str | None = None) -> None:
        super().__init__(id=id, markup=False)
        self.auto_links = False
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
        """In the panes' inks: to look each one up in the stylesheet would take most of a key's time."""
        inks, line = INKS[cast(Shell, self._picker.app).settings.theme], style.rich_style
        row = self._row(min(width, _WIDEST))
        return [Strip([Segment(text, _over(line, inks[ink]) if ink != "plain" else line) for text, ink, _click in row])]

    def _row(self, width: int) -> Row:
        item = self._item
        label = printable(item.label)
        if item.value is None:
            return clip([Span(" " + label, "heading")], width)
        # The mark shows the cursor where there is no colour.
        left = [Span(f" {'❯' if self._picker.highlighted == self._index else ' '} {item.key:<{self._keys}}", "key")]
        if item.detail:
            # A long label pushes its own detail along, rather than narrow everyone's.
            column = min(max(min(self._labels, width * 2 // 5), len(label)), width * 2 // 3)
            left += [*fit([Span(label)], column), Span("  " + printable(item.detail), item.ink)]
        else:
            left.append(Span(label, item.ink))
        aside = Span(f"  {printable(item.aside)} " if item.aside else " ", "dim")
        return [span for span in spread(left, clip([aside], max(1, width * 2 // 3)), width) if span.text]


@lru_cache(maxsize=64)
def _over(line: RichStyle, ink: RichStyle) -> RichStyle:
    """The line keeps its own background, which shows the cursor."""
    return line + RichStyle(color=ink.color, bold=ink.bold)
