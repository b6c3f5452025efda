"""The keys at the foot of a screen. Textual's own footer cannot translate a label, or leave out what does not fit."""

from functools import partial

from textual.geometry import Size

from tui.keymap import shown_key
from tui.widgets.drawing import Row, Span, width_of
from tui.widgets.keybar import Hint, KeyBar, hint_row

#: Keys, each with what it does. One without a key is only advice.
Hints = list[tuple[str, str]]


class Footer(KeyBar):
    def offer(self, hints: Hints) -> None:
        self.show(self.clickable(hints))

    def clickable(self, hints: Hints) -> list[Hint]:
        """A click on a hint presses its key."""
        return [(shown_key(key), label, partial(self.app.simulate_key, key) if key else None) for key, label in hints]


class WholeFooter(Footer):
    """It leaves nothing out, but takes a second row."""

    DEFAULT_CSS = "WholeFooter { height: auto; }"

    def offer(self, hints: Hints) -> None:
        super().offer(hints)
        if len(self.draw(self.size.width, 0)) != self.size.height:
            self.refresh(layout=True)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self.draw(width, 0))

    def draw(self, width: int, height: int) -> list[Row]:
        rows: list[Row] = []
        for item in (hint_row(*hint) for hint in self._hints):
            if rows and width_of(rows[-1]) + 1 + width_of(item) <= width:
                rows[-1] = [*rows[-1], Span(" "), *item]
            else:
                rows.append(item)
        return rows
