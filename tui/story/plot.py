"""A curve of chances in block characters."""

from bisect import bisect_left
from collections.abc import Sequence

from encounters.story.story import Story

_EIGHTHS = " ▁▂▃▄▅▆▇█"


def columns(places: Sequence[float], chances: Sequence[float], width: int) -> list[float | None]:
    """`places` are columns, in order. Each column shows the chance after all that happened in it."""
    after = [bisect_left(places, column + 0.5) for column in range(width)]
    return [chances[count - 1] if count else None for count in after]


def rows_of(heights: Sequence[float | None], rows: int) -> list[str]:
    """From the top. The lowest chance is still a line, so that it is not taken for a gap."""
    eighths = [0 if height is None else max(1, round(8 * rows * height)) for height in heights]
    return ["".join(_EIGHTHS[min(max(count - 8 * row, 0), 8)] for count in eighths) for row in reversed(range(rows))]


def labelled(labels: Sequence[tuple[float, str]], width: int, apart: int = 0) -> str:
    """One line with each label at its column. Without `apart`, crowded ones move over rather than drop out."""
    line = ""
    for place, (column, label) in enumerate(labels):
        start = min(round(column), width - (len(label) if apart else len(labels) - place))
        if not (apart and line and start < len(line) + apart):
            line = line.ljust(start) + label
    return line


def chart(story: Story, width: int, rows: int) -> list[str]:
    """With its axes, and the turning points numbered above."""
    inner, last = width - 7, max(1.0, story.curve[-1].time)
    places = [point.time / last * (inner - 1) for point in story.curve]
    body = rows_of(columns(places, [point.chance for point in story.curve], inner), rows)
    scale = {0: "100 % ┤", rows // 2: " 50 % ┤", rows - 1: "  0 % ┤"}
    marks = [(places[moment.place], str(number)) for number, moment in enumerate(story.turning_points, 1)]
    starts = [(number / last * (inner - 1), str(number + 1)) for number in range(round(last))]
    ticks = {round(column) for column, _label in starts} if len(starts) < inner // 2 else set()
    return [
        " " * 7 + labelled(marks, inner),
        *(scale.get(row, "      │") + text for row, text in enumerate(body)),
        "      └" + "".join("┬" if column in ticks else "─" for column in range(inner)),
        " " * 7 + labelled(starts, inner, apart=2),
    ]
