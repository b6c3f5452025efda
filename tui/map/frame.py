"""How much room each column and row of the map gets."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import ceil, sqrt
from typing import NamedTuple

from rich.cells import cell_len

from encounters.views.ground import MapView
from tui.map.crowd import FULL, NAMES, Token, fitted, lines_of, widest
from tui.map.layout import Cell, lay_out

#: Of a box, with its frame.
_NARROWEST, _USUAL_WIDTH, _ROOMY_WIDTH, _AMPLE_WIDTH = 12, 17, 30, 40
_SHORTEST, _USUAL_HEIGHT, _ROOMY_HEIGHT = 3, 4, 6
_ROOMY_GAP = 3
Crowds = Mapping[str, tuple[Token, ...]]


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int


class Frame(NamedTuple):
    """Where the zones in sight are drawn."""

    cells: Mapping[str, Cell]
    boxes: dict[str, Box]


@lru_cache(maxsize=16)
def cells_for(view: MapView, width: int, height: int) -> Mapping[str, Cell]:
    """It depends on the map and the pane alone, so that no zone changes place as people move."""
    count, (columns, rows) = len(view.zones), in_sight(view, width, height)
    if count > columns * rows:
        columns = max(columns, ceil(sqrt(count)))
        rows = ceil(count / columns) + 1
    return lay_out(tuple(zone.id for zone in view.zones), tuple(link[:2] for link in view.links), columns, rows)


@lru_cache(maxsize=16)
def in_sight(view: MapView, width: int, height: int) -> Cell:
    """How many columns and rows the pane shows. Boxes are squeezed only if that spares scrolling."""
    gutter = _gutter(view)
    grids = [
        (max(1, (width + gutter) // (across + gutter)), max(1, (height + 1) // (down + 1)))
        for across, down in ((_USUAL_WIDTH, _USUAL_HEIGHT), (_NARROWEST, _USUAL_HEIGHT), (_NARROWEST, _SHORTEST))
    ]
    return next((grid for grid in grids if grid[0] * grid[1] >= len(view.zones)), grids[0])


def height_for(view: MapView, names: int, width: int, most: int) -> int:
    """What the map can use of so many lines, with room for half of the fighters' names in one zone."""
    rows = 1 + max(y for _x, y in cells_for(view, width, most).values())
    return min(most, max(_ROOMY_HEIGHT, 2 + ceil(names / 2)) + (rows - 1) * (_ROOMY_HEIGHT + _ROOMY_GAP))


@lru_cache(maxsize=16)
def _gutter(view: MapView) -> int:
    return 2 + max((len(link.length) for link in view.links), default=0)


def frame(view: MapView, crowds: Crowds, width: int, height: int, corner: Cell) -> Frame:
    """`corner` is the top left cell in sight."""
    cells, (columns, rows) = cells_for(view, width, height), in_sight(view, width, height)
    moved = ((zone, x - corner[0], y - corner[1]) for zone, (x, y) in cells.items())
    shown = {zone: (x, y) for zone, x, y in moved if 0 <= x < columns and 0 <= y < rows}
    if not shown:
        return Frame(cells, {})
    columns, rows = (1 + max(cell[axis] for cell in shown.values()) for axis in (0, 1))
    gutter = _gutter(view)
    gutter += 4 if columns * (_ROOMY_WIDTH + gutter + 4) <= width + gutter + 4 else 0
    gap = _ROOMY_GAP if rows * (_ROOMY_HEIGHT + _ROOMY_GAP) <= height + _ROOMY_GAP else 1
    across, down = width - gutter * (columns - 1), height - gap * (rows - 1)
    wanted = max([_AMPLE_WIDTH, *(4 + widest(crowds[zone], FULL) for zone in shown)])
    widths = [min(wanted, (across + column) // columns) for column in range(columns)]
    heights = _heights(shown, crowds, widths, down, rows)
    if any(_cramped(crowds[zone], widths[x] - 4, heights[y] - 2) for zone, (x, y) in shown.items()):
        widths = _widths_by_need(view, shown, crowds, across, columns)
        heights = _heights(shown, crowds, widths, down, rows)
    xs, ys = _starts(widths, gutter, width), _starts(heights, gap, height)
    return Frame(cells, {zone: Box(xs[x], ys[y], widths[x], heights[y]) for zone, (x, y) in shown.items()})


def _cramped(crowd: tuple[Token, ...], width: int, height: int) -> bool:
    return widest(crowd, NAMES) > width or fitted(crowd, width, height)[0] > NAMES


def _starts(sizes: Sequence[int], gap: int, room: int) -> list[int]:
    margin = max(0, room - sum(sizes) - gap * (len(sizes) - 1)) // 2
    return [margin + sum(sizes[:index]) + gap * index for index in range(len(sizes))]


def _widths_by_need(view: MapView, shown: Mapping[str, Cell], crowds: Crowds, room: int, columns: int) -> list[int]:
    """Each column gets what its names need, then its melees and health marks. Then the most crowded comes first."""
    needs = [[0] * columns for _stage in range(3)]
    heads = [0] * columns
    for zone in view.zones:
        if zone.id in shown:
            x, crowd = shown[zone.id][0], crowds[zone.id]
            names = max([cell_len(zone.name) + 3, *(cell_len(token.name) for token in crowd if token.standing)])
            for need, width in zip(needs, (names, widest(crowd, NAMES), widest(crowd, FULL)), strict=True):
                need[x] = max(need[x], width + 4)
            heads[x] = max(heads[x], sum(token.standing for token in crowd))
    widths = [min(max(_NARROWEST, need), room // columns) for need in needs[0]]
    for stage, need in enumerate(needs[1:]):
        for x in sorted(range(columns), key=lambda x: need[x] - widths[x]):
            spare, lacking = room - sum(widths), max(0, need[x] - widths[x])
            widths[x] += min(lacking, spare) if stage == 0 or lacking <= spare else 0
    crowded = heads.index(max(heads))
    for _cell in range(room - sum(widths)):
        widths[crowded if widths[crowded] < max(_AMPLE_WIDTH, needs[-1][crowded]) else widths.index(min(widths))] += 1
    return widths


def _heights(shown: Mapping[str, Cell], crowds: Crowds, widths: Sequence[int], room: int, rows: int) -> list[int]:
    """Even, unless that would cut names short."""
    needs = {FULL: [_SHORTEST] * rows, NAMES: [_SHORTEST] * rows}
    for zone, (x, y) in shown.items():
        for detail, need in needs.items():
            need[y] = max(need[y], 2 + len(lines_of(crowds[zone], detail, widths[x] - 4, detail == FULL)))
    heights = [min(_SHORTEST, room)] * rows
    for goal in (needs[NAMES], needs[FULL], [_ROOMY_HEIGHT] * rows):
        while sum(heights) < room:
            row = max(range(rows), key=lambda row: goal[row] - heights[row])
            if heights[row] >= goal[row]:
                break
            heights[row] += 1
    return heights
