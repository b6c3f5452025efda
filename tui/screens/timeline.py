"""Where a replay stands among its steps and rounds, under the curve of the party's chances."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable
from functools import partial

from encounters.saves.history import History
from encounters.story.story import Story
from encounters.views.view import View, Viewpoint
from systems.core.wording.language import _, colon
from systems.core.wording.text import fold, printable
from tui.phrases import outcome
from tui.story import plot, words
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
            rounds.append(history.steps[number].round or rounds[-1])
        self.round_starts = [
            i for i, depth in enumerate(self.depths) if i == 0 or rounds[depth + 1] != rounds[self.depths[i - 1] + 1]
        ]

    def __len__(self) -> int:
        return len(self.depths)

    def position_of(self, depth: int) -> int:
        return bisect_right(self.depths, depth) - 1

    def places_of(self, story: Story) -> list[float]:
        """The position of each point of a curve. Those of one step are spread over the way to it."""
        positions = [self.position_of(point.depth) for point in story.curve]
        sizes, passed, places = Counter(positions), Counter[int](), []
        for position in positions:
            passed[position] += 1
            places.append(max(0.0, position - 1 + passed[position] / sizes[position]))
        return places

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
    DEFAULT_CSS = "TimelinePane { height: 6; } .-tall TimelinePane { height: 10; }"

    def __init__(self, go_to: Callable[[int], object], go_to_turn: Callable[[int], object]) -> None:
        super().__init__()
        self._go_to, self._go_to_turn = go_to, go_to_turn
        #: The keys of the curve, shown on the frame.
        self.hints: list[tuple[str, str, Callable[[], object]]] = []
        self._story: Story | str | None = None
        self._shown: tuple[Timeline, int, View] | None = None

    def show(self, timeline: Timeline, position: int, view: View, story: Story | str | None) -> None:
        """`story` is None while it is worked out, and a reason if it cannot be."""
        self._shown, self._story = (timeline, position, view), story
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
        curve, chance = self._curve(track, here, height - 4)
        then = view.prompt.question if view.prompt and not view.stalled else outcome(view) if view.winner else ""
        caption = spread([Span(view.in_words(timeline.command(position)), "strong")], [Span("  " + then, "dim")], inner)
        viewer = timeline.viewer
        seen_by = (
            []
            if viewer.is_gm
            else [Span(_("as {name} sees it", name=printable(viewer.player) or _("a spectator")), "talk")]
        )
        title = [Span(_("Replay: step {step} of {steps}", step=position, steps=len(timeline) - 1), "key")]
        keys = [
            span
            for key, label, press in self.hints
            for span in (Span(key, "key", press), Span(f" {label}  ", "dim", press))
        ]
        return box([*curve, track, caption], width, height, title, seen_by, keys, chance, ink="key")

    def _curve(self, track: Row, here: int, rows: int) -> tuple[list[Row], Row]:
        """Its rows, and the chance at this step. The turning points are numbered on the track."""
        assert self._shown
        (timeline, position, _view), story = self._shown, self._story
        if not isinstance(story, Story) or not story.curve:
            note = _("Working out the chances…") if story is None else story if isinstance(story, str) else ""
            return [*[[]] * (rows - 1), [Span(note, "dim")]][:rows], []
        places = timeline.places_of(story)
        columns = [place * (len(track) - 1) / max(1, len(timeline) - 1) for place in places]
        free = 0
        for index, turn in enumerate(story.turning_points):
            column = min(max(free, round(columns[turn.place])), len(track) - len(story.turning_points) + index)
            if column >= 0:
                track[column] = Span(
                    str(index + 1), "lit" if column == here else "strong", partial(self._go_to_turn, index)
                )
            free = column + 1
        heights = plot.columns(columns, [point.chance for point in story.curve], len(track))
        inks = ["rule" if x > here else "good" if (height or 0) >= 0.5 else "bad" for x, height in enumerate(heights)]
        curve = [[Span(*cell) for cell in zip(row, inks, strict=True)] for row in plot.rows_of(heights, rows)]
        passed = bisect_right(places, position)
        chance = f"{words.curve_title(story)}{colon()} {words.chance_at(story.curve[passed - 1])}" if passed else ""
        return curve, [Span(chance, "strong")] if chance else []
