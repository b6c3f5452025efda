"""Where a replay stands among its steps and rounds."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from functools import partial

from encounters.saves.history import History
from encounters.views.view import View, Viewpoint
from systems.core.wording.language import _
from systems.core.wording.text import fold, printable
from tui.phrases import outcome
from tui.widgets.drawing import Row, Span, box, spread
from tui.widgets.pane import Pane


class Timeline:
    """The steps that one viewer can tell apart. A position is an index among those."""

    def __init__(self, history: History, viewpoint: Viewpoint) -> None:
        self._history, self.viewer = history, viewpoint.viewer
        self._log = viewpoint.view(history, len(history.path) - 1).log
        #: Each position's depth in the history's path. A step that showed a player nothing is left out.
        self.depths = [
            depth for depth in range(len(history.path)) if self.viewer.is_gm or depth == 0 or self._log.chunk(depth)
        ]
        rounds = [0]
        for number in history.path:
            turn = (history.steps[number].changed or {}).get("turn")
            rounds.append(
                turn["round"] if isinstance(turn, dict) and isinstance(turn.get("round"), int) else rounds[-1]
            )
        self.round_starts = [
            i for i, depth in enumerate(self.depths) if i == 0 or rounds[depth + 1] != rounds[self.depths[i - 1] + 1]
        ]

    def __len__(self) -> int:
        return len(self.depths)

    def position_of(self, depth: int) -> int:
        return bisect_right(self.depths, depth) - 1

    def round_before(self, position: int) -> int:
        return self.round_starts[max(0, bisect_left(self.round_starts, position) - 1)]

    def round_after(self, position: int) -> int:
        return [*self.round_starts, len(self) - 1][bisect_right(self.round_starts, position)]

    def command(self, position: int) -> str:
        """The line that made this step, which is for the GM alone to see."""
        step = self._history.steps[self._history.path[self.depths[position]]]
        return step.command if self.viewer.is_gm and position else ""

    def find(self, sought: str, after: int) -> int | None:
        """The next position whose lines hold some folded text, going round past the end."""
        positions = (*range(after + 1, len(self)), *range(after + 1))
        return next(
            (i for i in positions if any(sought in fold(line.text) for line in self._log.chunk(self.depths[i]))), None
        )


class TimelinePane(Pane):
    DEFAULT_CSS = "TimelinePane { height: 4; }"

    def __init__(self, go_to: Callable[[int], object]) -> None:
        super().__init__()
        self._go_to = go_to
        self._shown: tuple[Timeline, int, View] | None = None

    def show(self, timeline: Timeline, position: int, view: View) -> None:
        self._shown = (timeline, position, view)
        self.redraw()

    def wheel(self, steps: int) -> None:
        if self._shown:
            self._go_to(self._shown[1] + steps)

    def draw(self, width: int, height: int) -> list[Row]:
        if self._shown is None:
            return []
        (timeline, position, view), inner = self._shown, max(2, width - 4)
        last = max(1, len(timeline) - 1)
        here = position * (inner - 1) // last
        ticks = {start * (inner - 1) // last for start in timeline.round_starts}
        track = [
            Span(
                "●" if x == here else ("╋" if x < here else "┼") if x in ticks else "━" if x < here else "─",
                "key" if x <= here else "rule",
                partial(self._go_to, round(x * last / (inner - 1))),
            )
            for x in range(inner)
        ]
        then = view.prompt.question if view.prompt and not view.stalled else outcome(view) if view.winner else ""
        caption = spread([Span(view.in_words(timeline.command(position)), "strong")], [Span("  " + then, "dim")], inner)
        viewer = timeline.viewer
        seen_by = (
            []
            if viewer.is_gm
            else [Span(_("as {name} sees it", name=printable(viewer.player) or _("a spectator")), "talk")]
        )
        title = [Span(_("Replay: step {step} of {steps}", step=position, steps=len(timeline) - 1), "key")]
        return box([track, caption], width, height, title, seen_by, ink="key")
