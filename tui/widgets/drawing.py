"""Rows of text in named inks, measured in terminal cells. Nothing here is markup, so users' text stays text."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len, chop_cells, set_cell_size


class Span(NamedTuple):
    text: str
    ink: str = "plain"
    click: Callable[[], object] | None = None


Row = list[Span]


# The same few hundred texts are measured on every key.
_cells = lru_cache(maxsize=4096)(cell_len)
_SPACE, _GAP = Span(" "), Span("  ")
END_OF_CLICKABLE = Span("", "dim")


def width_of(row: Iterable[Span]) -> int:
    width = 0
    for span in row:
        width += _cells(span[0])
    return width


def clip(row: Sequence[Span], width: int) -> Row:
    """At most so wide, with an ellipsis where it was cut."""
    if width_of(row) <= width:
        return list(row)
    clipped, room = [], width - 1
    for span in row if width > 0 else ():
        if _cells(span.text) > room:
            clipped.append(span._replace(text=set_cell_size(span.text, room) + "…"))
            break
        clipped.append(span)
        room -= _cells(span.text)
    return clipped


def spread(left: Sequence[Span], right: Sequence[Span], width: int, fill: Span = _SPACE) -> Row:
    """Exactly so wide, with one part at each end. The left gives way first."""
    gap = width - width_of(left) - width_of(right)
    if gap < 0:
        right = clip(right, width)
        left = clip(left, width - width_of(right))
        gap = width - width_of(left) - width_of(right)
    return [*left, Span(fill.text * gap, fill.ink), *right]


def fit(row: Sequence[Span], width: int) -> Row:
    gap = width - width_of(row)
    return [*row, Span(" " * gap)] if gap >= 0 else spread(row, (), width)


def clickable(row: Iterable[Span], click: Callable[[], object]) -> Row:
    """Put between two marks of no width, which is cheaper than marking every span."""
    return [Span("", "plain", click), *row, END_OF_CLICKABLE]


def flow(items: Iterable[Sequence[Span]], width: int, gap: Span = _GAP, most: int | None = None) -> list[Row]:
    """Items side by side, in as many rows as it takes, or the first so many."""
    rows: list[Row] = []
    used, apart = 0, _cells(gap.text)
    for item in items:
        wide = width_of(item)
        if rows and used + apart + wide <= width:
            rows[-1] += [gap, *item]
            used += apart + wide
        elif len(rows) == most:
            break
        else:
            rows.append(list(item) if wide <= width else clip(item, width))
            used = wide
    return rows


def wrap(text: str, width: int, indent: int = 2) -> Iterator[str]:
    """Break at spaces. Further lines hang under the first."""
    if cell_len(text) <= width:
        yield text
        return
    words = text.lstrip(" ")
    line = text[: len(text) - len(words)][: width // 3]
    hanging = " " * min(len(line) + indent, width // 2)
    # A number at the very end stays with its word, as in "needs 9".
    for word in re.split(r" (?![0-9]{1,3}$)", words):
        for piece in chop_cells(word, max(2, width - len(hanging))) or [""]:
            if line.strip() and cell_len(line) + cell_len(piece) > width:
                yield line.rstrip()
                line = hanging
            line += piece + " "
    yield line.rstrip()


def padded(row: Sequence[Span]) -> Row:
    return [_SPACE, *row, _SPACE] if row else []


def box(
    rows: Sequence[Sequence[Span]],
    width: int,
    height: int,
    title: Sequence[Span] = (),
    corner: Sequence[Span] = (),
    foot: Sequence[Span] = (),
    foot_corner: Sequence[Span] = (),
    ink: str = "rule",
    heavy: bool = False,
) -> list[Row]:
    """A frame with a margin of one cell. Its edges can carry text."""
    top_left, top_right, bottom_left, bottom_right, across, down = "┏┓┗┛━┃" if heavy else "╭╮╰╯─│"
    inner = max(0, width - 2)

    def edge(first: str, left: Sequence[Span], right: Sequence[Span], last: str) -> Row:
        if not (left or right):
            return [Span(first + across * inner + last, ink)]
        right = padded(clip(right, inner // 2))
        return [
            Span(first, ink),
            *spread(padded(clip(left, inner - width_of(right) - 2)), right, inner, Span(across, ink)),
            Span(last, ink),
        ]

    body = [*rows[: max(0, height - 2)], *[()] * (height - 2 - len(rows))]
    opening, closing = Span(down + " ", ink), Span(" " + down, ink)
    return [
        edge(top_left, title, corner, top_right),
        *([opening, *fit(row, max(0, width - 4)), closing] for row in body),
        edge(bottom_left, foot, foot_corner, bottom_right),
    ]


def window(first: int, wanted: int, room: int, total: int) -> int:
    """Where a list starts so that `wanted` is in sight, moving as little as it can."""
    return max(0, min(max(first, wanted - room + 1), wanted, total - room))


def more_marks(first: int, room: int, total: int) -> Row:
    """How many items lie above and below those shown."""
    marks = [f"▲{first}" if first else "", f"▼{total - first - room}" if total > first + room else ""]
    return [Span(" ".join(filter(None, marks)), "dim")] if any(marks) else []
