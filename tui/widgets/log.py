"""The log. It is read from its end backwards, so a fight's length costs nothing."""

from collections.abc import Iterator, Sequence
from itertools import islice

from encounters.views.log import Line, Log
from systems.core.language import _
from systems.core.text import fold
from tui.widgets.drawing import Row, Span, padded, spread, wrap
from tui.widgets.pane import Pane

_INKS = {
    "heading": "heading",
    "hit": "strong",
    "miss": "plain",
    "dice": "dim",
    "harm": "caution",
    "fall": "alarm",
    "relief": "good",
    "gm": "talk",
    "warning": "alarm",
    "talk": "talk",
    "hint": "dim",
    "reply": "good",
}


class LogPane(Pane):
    def __init__(self) -> None:
        super().__init__()
        self._shown: Log | None = None
        #: Lines for this screen alone, under the log: a refusal, a warning, completions.
        self._notices: Sequence[Line] = ()
        self._scrolled = 0
        #: Folded text to light up.
        self.sought = ""

    def show(self, log: Log, notices: Sequence[Line], to_end: bool = False) -> None:
        self._shown, self._notices = log, notices
        self._scrolled = 0 if to_end else self._scrolled
        self.redraw()

    def wheel(self, steps: int) -> None:
        self._scrolled = max(0, self._scrolled - 2 * steps)
        self.redraw()

    def page(self, pages: int) -> None:
        self.wheel(pages * max(1, (self.size.height - 2) // 2))

    def _wrapped(self, line: Line, width: int, fresh: bool = False) -> list[Row]:
        ink = "lit" if self.sought and self.sought in fold(line.text) else _INKS.get(line.tone, "plain")
        return [[Span("▏" if fresh else " ", "key"), Span(text, ink)] for text in wrap(line.text, max(4, width - 2))]

    def _backwards(self, width: int) -> Iterator[Row]:
        log = self._shown
        for index in reversed(range(len(log))) if log else ():
            for line in reversed(log.chunk(index) if log else ()):
                yield from reversed(self._wrapped(line, width, fresh=index > 0 and index == len(log or ()) - 1))

    def draw(self, width: int, height: int) -> list[Row]:
        notices = [row for line in self._notices for row in self._wrapped(line, width)][: height - 1]
        room = height - 1 - len(notices)
        rows = list(islice(self._backwards(width), self._scrolled + room))
        self._scrolled = max(0, min(self._scrolled, len(rows) - room))
        rows = rows[self._scrolled :][::-1]
        below = padded([Span(f"▼{self._scrolled}", "key")]) if self._scrolled else []
        rule = Span("─", "rule")
        title = spread([rule, *padded([Span(_("Log"), "strong")])], [*below, rule], width, rule)
        return [title, *rows, *[[]] * (room - len(rows) if notices else 0), *notices]
