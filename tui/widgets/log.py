"""The log. It is read from its end backwards, so a fight's length costs nothing."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice

from encounters.views.event_words import Line
from encounters.views.log import Log
from systems.core.wording.language import _
from systems.core.wording.text import fold
from tui.widgets.drawing import Row, Span, clickable, padded, spread, width_of, wrap
from tui.widgets.keybar import Hint, hint_row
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
    "notice": "key",
    "reply": "good",
}
_CRAMPED = 5


class LogPane(Pane):
    def __init__(self) -> None:
        super().__init__()
        self._shown: Log | None = None
        #: Lines for this screen alone, under the log: a refusal, a warning, completions.
        self._notices: Sequence[Line] = ()
        self._picks: Sequence[Row] = ()
        self._scrolled = 0
        #: Folded text to light up.
        self.sought = ""
        #: The key that gives the log the whole board, unless it has it.
        self.whole: Hint | None = None
        #: Given the place in the log of a line that is clicked.
        self.picked: Callable[[int], object] | None = None

    def show(self, log: Log, notices: Sequence[Line], picks: Sequence[Row] = ()) -> None:
        self._shown, self._notices, self._picks = log, notices, picks
        self.redraw()

    def to_end(self) -> None:
        self._scrolled = 0

    def wheel(self, steps: int) -> None:
        self._scrolled = max(0, self._scrolled - 2 * steps)
        self.redraw()

    def page(self, pages: int) -> None:
        self.wheel(pages * max(1, (self.size.height - 2) // 2))

    def _packed(self, lines: Sequence[Line], width: int, fresh: bool = False, brief: bool = False) -> list[Row]:
        """Wrapped lines. Dice share a row with the sentence that they explain, where both fit; `brief` drops others."""
        rows: list[Row] = []
        alone = ""
        for line in lines:
            ink = "lit" if self.sought and self.sought in fold(line.text) else _INKS.get(line.tone, "plain")
            explains = line.tone == "dice" and line.text.lstrip()[:1] in "[0123456789" and alone not in ("", "dice")
            beside = Span("  " + line.text.lstrip(), ink)
            if (explains or (alone == "dice" and line.tone == "harm")) and width_of([*rows[-1], beside]) < width:
                rows[-1].append(beside)
                alone = ""
            elif brief and line.tone == "dice":
                alone = ""
            else:
                margin = Span("▏" if fresh else " ", "key")
                rows += [[margin, Span(text, ink)] for text in wrap(line.text, max(4, width - 2))]
                alone = "" if explains else line.tone
        return rows

    def _backwards(self, width: int, room: int | None) -> Iterator[Row]:
        """Within a `room`, only the last step has rows of dice, and only if they leave all that happened in sight."""
        if (log := self._shown) is not None:
            for index in reversed(range(len(log))):
                last = index == len(log) - 1
                rows = self._packed(log.chunk(index), width, fresh=last and index > 0)
                if room is not None and (not last or len(rows) > room):
                    rows = self._packed(log.chunk(index), width, fresh=last and index > 0, brief=True)
                for row in reversed(rows):
                    yield clickable(row, partial(self.picked, index)) if self.picked and index else row

    def draw(self, width: int, height: int) -> list[Row]:
        notices = [*self._packed(self._notices, width), *self._picks][: height - 1]
        room = height - 1 - len(notices)
        brief = self.whole if height <= _CRAMPED and not self.sought else None
        rows = list(islice(self._backwards(width, room if brief else None), self._scrolled + room))
        self._scrolled = max(0, min(self._scrolled, len(rows) - room))
        rows = rows[self._scrolled :][::-1]
        below = padded([Span(f"▼{self._scrolled}", "key")]) if self._scrolled else []
        below += [*hint_row(*brief), Span(" ")] if brief else []
        rule = Span("─", "rule")
        title = spread([rule, *padded([Span(_("Log"), "strong")])], [*below, rule], width, rule)
        return [title, *rows, *[[]] * (room - len(rows) if notices else 0), *notices]
