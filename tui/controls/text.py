"""Text for widgets. Textual reads a plain string as markup, so all that is shown goes through here."""

from collections.abc import Sequence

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


class Paragraphs(Visual):
    """A page whose lines hang under their beginning when they wrap, which Textual's own wrapping cannot do."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._wrapped: dict[int, list[Content]] = {}

    def _lines(self, width: int) -> list[Content]:
        if width not in self._wrapped:
            room = max(_KEY_COLUMN + 4, width)
            self._wrapped = {width: [line for text, ink in self._page for line in _wrapped(text, ink, room)]}
        return self._wrapped[width]

    def get_optimal_width(self, rules: RulesMap, container_width: int) -> int:
        return container_width

    def get_height(self, rules: RulesMap, width: int) -> int:
        return len(self._lines(width))

    def render_strips(self, width: int, height: int | None, style: Style, options: RenderOptions) -> list[Strip]:
        return Content("\n").join(self._lines(width)).render_strips(width, height, style, options)


def _wrapped(text: str, ink: str, width: int) -> list[Content]:
    key, tab, rest = text.partition("\t")
    if not tab:
        return [inked(line, ink) for line in wrap(printable(text), width)]
    column = max(_KEY_COLUMN, len(key) + 1)
    return [
        inked(f"{'' if index else key:<{column}}", "key") + inked(line, ink)
        for index, line in enumerate(wrap(printable(rest), max(4, width - column), 0))
    ]
