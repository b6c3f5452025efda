"""A fight's screen with the guide on it. The guide only watches: every key does what it does in any fight."""

from functools import partial

from textual.app import ComposeResult

from encounters.files.library import GUIDED_TITLE
from encounters.table.table import Table
from encounters.views.viewer import GM, Viewer
from systems.core.wording.language import _
from tui.guide.lessons import LESSONS, MARK, Lesson, words_for
from tui.screens.fight import FightScreen
from tui.widgets.drawing import Row, Span, box, clickable, wrap
from tui.widgets.pane import Pane


class GuidePane(Pane):
    DEFAULT_CSS = "GuidePane { height: 4; }"

    def __init__(self) -> None:
        super().__init__()
        self._words = ""
        self._progress: Row = []
        self._leaving: Row = []

    def show(self, words: str, progress: Row, leaving: Row) -> None:
        self._words, self._progress, self._leaving = words, progress, leaving
        self.redraw()

    def draw(self, width: int, height: int) -> list[Row]:
        rows: list[Row] = []
        marks = 0
        for line in wrap(self._words, width - 4, indent=0):
            parts = line.split(MARK)
            rows.append([Span(part, "lit" if place % 2 else "strong") for place, part in enumerate(parts, marks)])
            marks += len(parts) - 1
        return box(rows, width, height, self._progress, foot_corner=self._leaving, ink="key", heavy=True)


class GuidedScreen(FightScreen):
    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.guide = GuidePane()
        self._history = table.history
        self._to_learn, self._steps_read = list(LESSONS), 1
        if len(table.history.steps) == 1 and table.roller.rolls_all:
            table.submit("rolls players")

    def compose(self) -> ComposeResult:
        yield self.guide
        yield from super().compose()

    def paint(self) -> None:
        super().paint()
        if self.table.history is not self._history:
            # The GM has gone on to another encounter.
            self.guide.display = False
            return
        fresh, self._steps_read = self._history.steps[self._steps_read :], len(self._history.steps)
        self._to_learn = [lesson for lesson in self._to_learn if not any(map(lesson.done_by, fresh))]
        leave = self.fracas.keymap["quit"]
        self.guide.show(
            words_for(self, next(iter(self._to_learn), None)),
            [span for lesson in LESSONS for span in (Span("  "), self._standing(lesson))][1:],
            clickable([Span(leave, "key"), Span(" " + _("leave"), "dim")], partial(self.fixed_keys.run, "quit")),
        )

    def _standing(self, lesson: Lesson) -> Span:
        if lesson not in self._to_learn:
            return Span("✓ " + _(lesson.name), "good")
        return Span("▶ " + _(lesson.name), "key") if lesson is self._to_learn[0] else Span("· " + _(lesson.name), "dim")


def screen_for(table: Table, viewer: Viewer = GM) -> FightScreen:
    """The guided fight has its guide, when it is resumed too."""
    guided = viewer.is_gm and table.history.encounter.title == GUIDED_TITLE
    return GuidedScreen(table) if guided else FightScreen(table, viewer)
