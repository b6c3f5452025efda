"""The keys at the foot of a screen. Textual's own footer cannot translate a label, or leave out what does not fit."""

from functools import partial

from tui.keymap import shown_key
from tui.widgets.keybar import Hint, KeyBar

#: Keys, each with what it does. One without a key is only advice.
Hints = list[tuple[str, str]]


class Footer(KeyBar):
    def offer(self, hints: Hints) -> None:
        self.show(self.clickable(hints))

    def clickable(self, hints: Hints) -> list[Hint]:
        """A click on a hint presses its key."""
        return [(shown_key(key), label, partial(self.app.simulate_key, key) if key else None) for key, label in hints]
