"""What shows above the command line as it is typed: lines to pick, completions, and how the line is read."""

from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from textual.timer import Timer

from encounters.views.event_words import Line
from systems.core.errors import Refused, Unfinished
from systems.core.wording.language import _
from systems.core.wording.text import listed
from tui.phrases import odds_text
from tui.screens.seated import SeatedScreen
from tui.widgets.drawing import Row, Span, clickable, fit, more_marks, width_of, window

# What knows every command is imported once a line is typed, so that a fight is drawn sooner.
if TYPE_CHECKING:
    from tui.completion import Completion
    from tui.picks import Picks

#: The line is tried only once the keys pause for so many seconds, so that it never holds one up.
_PAUSE = 0.15
_ROWS = 4


class TypingHelp:
    def __init__(self, screen: SeatedScreen) -> None:
        self._screen = screen
        self._picks: Picks | None = None
        #: The text and the view that the picks and the reading are for.
        self._seen: tuple[str, object] | None = None
        self._reading: list[Line] = []
        self._timer: Timer | None = None

    def completion(self) -> "Completion":
        from tui.completion import Completion

        return Completion(self._screen.table, self._screen.view)

    def _catch_up(self) -> "Picks | None":
        screen, line = self._screen, self._screen.line
        seen = (line.text, screen.view) if line.is_open else None
        if seen != self._seen:
            from tui.picks import Picks

            self._seen = seen
            self._picks = Picks(screen.table, screen.view, line.text) if seen and not line.recalling else None
            if self._timer:
                self._timer.stop()
            # A screen that shows a player's view must not show what the GM's line would do.
            reads = line.is_open and line.text.strip() and screen.sender == screen.viewer
            self._timer = screen.set_timer(_PAUSE, self._read) if reads else None
            self._reading = self._reading if reads else []
        return self._picks if self._picks and self._picks.rows else None

    def _read(self) -> None:
        from encounters.commands.previewing import preview

        screen, text = self._screen, self._screen.line.text
        self._reading = []
        try:
            told = preview(screen.table, text, screen.viewer) if screen.line.is_open else None
        except Refused as refusal:
            begun, words = self.completion()(text)
            # A word that is on its way to being right is no mistake yet, and nor is one that is still to come.
            to_come = text.endswith(" ") and isinstance(refusal, Unfinished)
            if not (to_come or (words and text[begun:])):
                self._reading = [Line("✗ " + str(refusal).partition("\n")[0], "harm")]
        else:
            if told is not None:
                said = [*told, self._odds(text)]
                self._reading = [Line("→ " + (" · ".join(filter(None, said)) or _("understood")), "notice")]
        screen.paint()

    def _odds(self, text: str) -> str:
        prompt = self._screen.view.own_prompt
        with suppress(Refused):
            if prompt and prompt.choice:
                return odds_text(prompt.choice.preview(text))
        return ""

    def press(self, key: str) -> bool:
        """False unless the key is for the list. Enter leaves the picked line typed, and so is not used up."""
        picks, line = self._catch_up(), self._screen.line
        if picks and key in ("up", "down"):
            picks.move(1 if key == "down" else -1)
            return True
        if picks and picks.cursor is not None and (key == "enter" or (key == "tab" and picks.moved)):
            line.replace(picks.line(picks.cursor) + " " * (key == "tab"))
            return key == "tab"
        return False

    def _click(self, index: int) -> None:
        if picks := self._catch_up():
            picks.cursor = index
            self._screen.press("enter")

    def lines(self) -> list[Line]:
        screen, picks = self._screen, self._catch_up()
        if picks or not screen.line.is_open:
            return self._reading if picks and picks.cursor is None else []
        completion, text = self.completion(), screen.line.text
        words = completion(text)[1]
        understood = any(line.tone == "notice" for line in self._reading)
        return [
            *self._reading,
            *([Line("⇥ " + listed(words, 10), "reply")] if words else []),
            *(Line(usage, "hint") for usage in completion.usage(text) if not understood),
        ]

    def rows(self) -> list[Row]:
        if not (picks := self._catch_up()):
            return []
        total = len(picks.rows)
        first = window(0, picks.cursor or 0, _ROWS, total)
        shown = list(enumerate(picks.rows))[first : first + _ROWS]
        column = min(44, max(width_of([Span(pick.label)]) for _index, pick in shown))
        rows = [
            clickable(
                [
                    Span(" ❯ " if index == picks.cursor else "   ", "key"),
                    *fit([Span(pick.label, "lit" if index == picks.cursor else "strong")], column),
                    Span("  " + pick.detail, "dim"),
                ],
                partial(self._click, index),
            )
            for index, pick in shown
        ]
        return [
            *rows,
            [Span(" " + _("↑↓ and ⏎ pick one, or type your own") + "  ", "dim"), *more_marks(first, _ROWS, total)],
        ]
