"""One line of typing, in place of the key bar.

Its screen hands it the keys. Textual's `Input` takes them by focus, which moves a moment later, so the letters typed
right behind `:` would act as keys of the fight: a real risk over SSH, where they arrive together.
"""

import re
from collections.abc import Callable
from os.path import commonprefix

from rich.cells import cell_len

from systems.core.play.words import LONGEST_LINE
from systems.core.wording.text import printable
from tui.widgets.drawing import Row, Span
from tui.widgets.keybar import KeyBar

#: Given what is typed: where its last word starts, and what that word may become.
Completer = Callable[[str], tuple[int, list[str]]]
_REMEMBERED = 200


class CommandLine(KeyBar):
    def __init__(self, complete: Completer = lambda text: (0, [])) -> None:
        super().__init__()
        self.complete = complete
        self.is_open = False
        self.text = ""
        self._label = ""
        self._at = 0
        self._past: list[str] = []
        self._recalled = 0
        #: While Tab is being pressed again and again: the line before the word, and the words still to come.
        self._cycle: tuple[str, list[str]] | None = None

    def open(self, label: str, text: str = "") -> None:
        self.is_open, self._label, self._recalled = True, label, len(self._past)
        self._set(text)

    def close(self) -> None:
        if self.text.strip() and self.text not in self._past[-1:]:
            self._past = [*self._past[-_REMEMBERED:], self.text]
        self.is_open = False
        self.redraw()

    @property
    def recalling(self) -> bool:
        """It shows an earlier line, so the arrows go on through those."""
        return self._recalled < len(self._past)

    def replace(self, text: str) -> None:
        self._set(text)

    def _set(self, before: str, after: str = "") -> None:
        self.text, self._at = (before + after)[:LONGEST_LINE], min(len(before), LONGEST_LINE)
        self.redraw()

    def insert(self, text: str) -> None:
        self._set(self.text[: self._at] + printable(text[:LONGEST_LINE]), self.text[self._at :])

    def edit(self, key: str) -> None:
        before, after = self.text[: self._at], self.text[self._at :]
        if key == "tab":
            self._complete(before, after)
            return
        self._cycle = None
        edits = {
            "backspace": (before[:-1], after),
            "delete": (before, after[1:]),
            "left": (before[:-1], before[-1:] + after),
            "right": (before + after[:1], after[1:]),
            "home": ("", self.text),
            "ctrl+a": ("", self.text),
            "end": (self.text, ""),
            "ctrl+e": (self.text, ""),
            "ctrl+u": ("", after),
            "ctrl+k": (before, ""),
            "ctrl+w": (re.sub(r"\S*\s*$", "", before, count=1), after),
        }
        if key in edits:
            self._set(*edits[key])
        elif key in ("up", "down"):
            self._recalled = max(0, min(len(self._past), self._recalled + (1 if key == "down" else -1)))
            self._set([*self._past, ""][self._recalled])
        elif key == "space" or len(key) == 1:
            self.insert(" " if key == "space" else key)

    def _complete(self, before: str, after: str) -> None:
        if self._cycle is None:
            start, words = self.complete(before)
            shared = commonprefix(words)  # noqa: RUF071, RUF100
            if len(words) == 1 or len(shared) > len(before) - start:
                self._set(before[:start] + shared + (" " if len(words) == 1 else ""), after)
                return
            self._cycle = (before[:start], words) if words else None
        if self._cycle:
            head, (word, *others) = self._cycle
            self._cycle = (head, [*others, word])
            self._set(head + word, after)

    def draw(self, width: int, height: int) -> list[Row]:
        if not self.is_open:
            return super().draw(width, height)
        label, before, after = f" {self._label} ", self.text[: self._at][-width:], self.text[self._at :]
        while before and cell_len(label + before) > width - 2:
            before = before[1:]
        return [[Span(label, "key"), Span(before, "strong"), Span(after[:1] or " ", "lit"), Span(after[1:], "strong")]]
