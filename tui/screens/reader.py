"""Pages of text to scroll through: help, rules, a card in full, how to join."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from textual.app import ComposeResult

from systems.core.wording.language import _
from tui.keymap import shown_key
from tui.screens.base import KeyedScreen
from tui.widgets.drawing import Row, Span, box, more_marks, wrap
from tui.widgets.keybar import KeyBar
from tui.widgets.pane import Pane

#: Lines with their inks. A tab splits a key from what it does.
Page = Sequence[tuple[str, str]]
_KEY_COLUMN = 12


class _Pages(Pane):
    DEFAULT_CSS = "_Pages { height: 1fr; }"

    def __init__(self, pages: Mapping[str, Callable[[], Page]]) -> None:
        super().__init__()
        self.pages = pages
        self.index = self.first = 0

    def turn_to(self, index: int) -> None:
        self.index, self.first = index % len(self.pages), 0
        self.redraw()

    def wheel(self, steps: int) -> None:
        self.first += steps
        self.redraw()

    def draw(self, width: int, height: int) -> list[Row]:
        inner, room = max(_KEY_COLUMN + 4, width - 4), max(1, height - 2)
        rows: list[Row] = []
        for text, ink in list(self.pages.values())[self.index]():
            key, tab, rest = text.rpartition("\t")
            for line in wrap(rest, inner - _KEY_COLUMN, 0) if tab else wrap(text, inner):
                rows.append([Span(f"{key:<{_KEY_COLUMN}}" if tab else "", "key"), Span(line, ink)])
                key = ""
        self.first = max(0, min(self.first, len(rows) - room))
        tabs = [
            Span(f" {name} ", "lit" if index == self.index else "dim", partial(self.turn_to, index))
            for index, name in enumerate(self.pages)
        ]
        return box(rows[self.first :], width, height, tabs, foot_corner=more_marks(self.first, room, len(rows)))


class ReaderScreen(KeyedScreen):
    def __init__(self, pages: Mapping[str, Callable[[], Page]]) -> None:
        super().__init__()
        self.pages = _Pages(pages)

    def compose(self) -> ComposeResult:
        yield self.pages
        turning = [("←→", _("page"), partial(self.press, "right"))] if len(self.pages.pages) > 1 else []
        yield KeyBar(
            [
                *turning,
                ("↑↓", _("scroll"), partial(self.press, "pagedown")),
                (shown_key("escape"), _("back"), self.fracas.leave),
            ]
        )

    def press(self, key: str) -> None:
        pages, screenful = self.pages, max(1, self.pages.size.height - 3)
        scrolls = {
            "up": -1,
            "down": 1,
            "pageup": -screenful,
            "pagedown": screenful,
            "space": screenful,
            "home": -(10**6),
            "end": 10**6,
        }
        if key in scrolls:
            pages.wheel(scrolls[key])
        elif key in ("left", "right", "tab"):
            pages.turn_to(pages.index + (-1 if key == "left" else 1))
        elif key in ("escape", "enter", "q") or key in self.fracas.keymap.ids:
            self.fracas.leave()
