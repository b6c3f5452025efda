"""Text for widgets. Textual reads a plain string as markup, so all that is shown goes through here."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from textual.content import Content
from textual.css.styles import RulesMap
from textual.strip import Strip
from textual.style import Style
from textual.visual import RenderOptions, Visual

from systems.core.wording.text import printable
from tui.widgets.drawing import wrap

#: Each is styled as `.ink--NAME`.
INKS = ("plain", "strong", "dim", "heading", "key", "good", "caution", "bad", "talk", "lit")
#: Lines with their inks. A tab splits a key from what it does.
Page = Sequence[tuple[str, str]]
_KEY_COLUMN = 12


def inked(text: str, ink: str = "plain") -> Content:
    return Content(printable(text)) if ink == "plain" else Content.styled(printable(text), f".ink--{ink}")


def literal(text: str) -> Content:
    """Text of any number of lines, in its widget's own style."""
    return Content("\n".join(map(printable, text.splitlines())))


class Fitted(Visual):
    """Lines that are made for the width at hand, where Textual's own wrapping would not do."""

    def __init__(self, lines: Callable[[int], list[Content]]) -> None:
        self._lines = lru_cache(maxsize=2)(lines)

    def get_optimal_width(self, rules: RulesMap, container_width: int) -> int:
        return container_width

    def get_height(self, rules: RulesMap, width: int) -> int:
        return len(self._lines(width))

    def render_strips(self, width: int, height: int | None, style: Style, options: RenderOptions) -> list[Strip]:
        return Content("\n").join(self._lines(width)).render_strips(width, height, style, options)


def paragraphs(page: Page) -> Fitted:
    """Lines hang under their beginning when they wrap."""
    return Fitted(
        lambda width: [line for text, ink in page for line in hanging(text, ink, max(_KEY_COLUMN + 4, width))]
    )


def hanging(text: str, ink: str, width: int) -> list[Content]:
    key, tab, rest = text.partition("\t")
    if not tab:
        return [inked(line, ink) for line in wrap(printable(text), width)]
    column = max(_KEY_COLUMN, len(key) + 1)
    return [
        inked(f"{'' if index else key:<{column}}", "key") + inked(line, ink)
        for index, line in enumerate(wrap(printable(rest), max(4, width - column), 0))
    ]
