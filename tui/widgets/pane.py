"""A widget that draws only the rows in sight, and repaints only those that changed."""

from itertools import groupby
from operator import attrgetter
from typing import TYPE_CHECKING, cast

from rich.cells import cell_len
from rich.segment import Segment
from textual import events
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from tui.widgets.drawing import Row, fit

if TYPE_CHECKING:
    from tui.app import FracasApp


class Pane(Widget):
    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self._rows: list[Row] = []
        self._drawn_at: Size | None = None

    def draw(self, width: int, height: int) -> list[Row]:
        raise NotImplementedError

    def wheel(self, steps: int) -> None:
        """The mouse wheel turned; down is positive."""

    def redraw(self) -> None:
        size = self.size
        if size != self._drawn_at:
            self._drawn_at = None
            self.refresh()
            return
        before, self._rows = self._rows, self._fresh_rows(size)
        changed = [
            y
            for y, (old, new) in enumerate(zip(before, self._rows, strict=True))
            if [s[:2] for s in old] != [s[:2] for s in new]
        ]
        if changed:
            self.refresh(*(Region(0, y, size.width, 1) for y in changed))

    def _fresh_rows(self, size: Size) -> list[Row]:
        rows = self.draw(size.width, size.height)[: size.height] if size.area else []
        return rows + [[]] * (size.height - len(rows))

    def rows(self) -> list[Row]:
        if self.size != self._drawn_at:
            self._rows, self._drawn_at = self._fresh_rows(self.size), self.size
        return self._rows

    def render_line(self, y: int) -> Strip:
        rows, width, inks = self.rows(), self.size.width, cast("FracasApp", self.app).inks
        row = fit(rows[y] if y < len(rows) else (), width)
        runs = groupby(row, attrgetter("ink"))
        return Strip([Segment("".join([span.text for span in run]), inks[ink]) for ink, run in runs], width)

    def on_click(self, event: events.Click) -> None:
        rows, x = self.rows(), event.x
        for span in rows[event.y] if 0 <= event.y < len(rows) else ():
            x -= cell_len(span.text)
            if x < 0:
                if span.click:
                    event.stop()
                    span.click()
                return

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.wheel(1)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.wheel(-1)
