"""A widget that draws only the rows in sight, and repaints only those that changed."""

from collections.abc import Callable
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import cast

from rich.cells import cell_len
from rich.segment import Segment
from textual import events
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from tui.shell import Shell
from tui.textual_internals import mark_for_painting
from tui.themes import INKS
from tui.widgets.drawing import END_OF_CLICKABLE, Row, Span, fit

#: A row's texts and inks.
_Looks = tuple[tuple[str, str], ...]
_INK = itemgetter(1)


@lru_cache(maxsize=512)
def _strip(looks: _Looks, width: int, theme: str) -> Strip:
    """Cached because a log's rows only move up, and because guests see much the same rows."""
    inks, row = INKS[theme], [Span("".join([look[0] for look in run]), ink) for ink, run in groupby(looks, _INK)]
    return Strip([Segment(span.text, inks[span.ink]) for span in fit(row, width) if span.text], width)


class Pane(Widget):
    ALLOW_SELECT = False
    #: For `paint_now`.
    PAINTED_BY_ROW = True

    def __init__(self) -> None:
        super().__init__()
        self._rows: list[Row] = []
        self._looks: list[_Looks] = []
        #: None until it is next in sight.
        self._drawn_at: Size | None = None

    def draw(self, width: int, height: int) -> list[Row]:
        raise NotImplementedError

    def wheel(self, steps: int) -> None:
        """The mouse wheel turned; down is positive."""

    def redraw(self) -> None:
        if (size := self._drawn_at) is None:
            return
        if size != self.size:
            self._drawn_at = None
            self.refresh()
            return
        before = self._looks
        self._draw_at(size)
        if changed := [Region(0, y, size.width, 1) for y, looks in enumerate(self._looks) if looks != before[y]]:
            mark_for_painting(self, changed)

    def _draw_at(self, size: Size) -> None:
        rows = self.draw(size.width, size.height)[: size.height] if size.area else []
        self._rows, self._drawn_at = rows + [[]] * (size.height - len(rows)), size
        self._looks = [tuple([span[:2] for span in row if span[0]]) for row in self._rows]

    def render_lines(self, crop: Region) -> list[Strip]:
        """A pane has no border, padding or tint, so Textual's pass for those, a third of each key's cost, is spared."""
        if (size := self.size) != self._drawn_at:
            self._draw_at(size)
        looks, width, app = self._looks, size.width, cast(Shell, self.app)
        strips = [_strip(looks[y] if y < len(looks) else (), width, app.settings.theme) for y in crop.line_range]
        for line_filter in self.get_line_filters() if app.no_color else ():
            strips = [strip.apply_filter(line_filter, self.background_colors[1]) for strip in strips]
        return strips if crop.column_span == (0, width) else [strip.crop(*crop.column_span) for strip in strips]

    def on_click(self, event: events.Click) -> None:
        rows, x = self._rows, event.x
        around: list[Callable[[], object]] = []
        for span in rows[event.y] if 0 <= event.y < len(rows) else ():
            if span is END_OF_CLICKABLE:
                del around[-1:]
            elif not span.text and span.click:
                around.append(span.click)
            elif (x := x - cell_len(span.text)) < 0:
                if click := span.click or next(reversed(around), None):
                    event.stop()
                    click()
                return

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.wheel(1)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.wheel(-1)
