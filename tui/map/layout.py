"""Give each zone a cell of a grid, so that as many links as can be join neighbouring cells."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from heapq import nsmallest
from typing import NamedTuple

#: A column and a row.
Cell = tuple[int, int]
#: Partial layouts are kept side by side, more of them for fewer zones, so that any map takes about as long.
_EFFORT = 400
_AROUND = ((1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1))
_DIAGONAL, _UNDRAWN, _SPRAWL = 1.0, 4.0, 0.12


class _Partial(NamedTuple):
    cost: float
    cells: dict[str, Cell]
    taken: dict[Cell, str]
    #: The leftmost and rightmost columns, then the top and bottom rows.
    bounds: tuple[int, int, int, int]


@lru_cache(maxsize=32)
def lay_out(zones: tuple[str, ...], pairs: tuple[tuple[str, str], ...], columns: int, rows: int) -> dict[str, Cell]:
    """Within so many columns and rows, which must be enough. The result is shared."""
    neighbours: dict[str, list[str]] = {zone: [] for zone in zones}
    for first, second in dict.fromkeys(pairs):
        neighbours[first].append(second)
        neighbours[second].append(first)
    # No more than eight can be drawn.
    neighbours = {zone: linked[: len(_AROUND)] for zone, linked in neighbours.items()}
    first, *rest = _in_order(neighbours)
    kept = [_Partial(0, {first: (0, 0)}, {(0, 0): first}, (0, 0, 0, 0))]
    for zone in rest:
        tries = (
            (partial.cost + _cost(partial, cell, bounds, neighbours, zone), partial, cell, bounds)
            for partial in kept
            for cell, bounds in _free_cells(partial, neighbours[zone], columns, rows)
        )
        kept = [
            _Partial(cost, {**partial.cells, zone: cell}, {**partial.taken, cell: zone}, bounds)
            for cost, partial, cell, bounds in nsmallest(_EFFORT // len(zones), tries, key=lambda tried: tried[0])
        ]
    left, _right, top, _bottom = kept[0].bounds
    return {zone: (x - left, y - top) for zone, (x, y) in kept[0].cells.items()}


def _in_order(neighbours: Mapping[str, list[str]]) -> Iterator[str]:
    """Next comes the zone with the most links to those before it, since it has the least freedom."""
    waiting = dict.fromkeys(neighbours, 0)
    while waiting:
        zone = max(waiting, key=waiting.__getitem__)
        del waiting[zone]
        for neighbour in neighbours[zone]:
            if neighbour in waiting:
                waiting[neighbour] += 1
        yield zone


def _free_cells(
    partial: _Partial, linked: list[str], columns: int, rows: int
) -> list[tuple[Cell, tuple[int, int, int, int]]]:
    """Those beside its neighbours, or failing that beside anyone, with the bounds that each would give."""
    left, right, top, bottom = partial.bounds
    free = []
    for anchors in ([partial.cells[zone] for zone in linked if zone in partial.cells][:4], partial.taken):
        for x, y in dict.fromkeys((x + dx, y + dy) for x, y in anchors for dx, dy in _AROUND):
            if (x, y) not in partial.taken:
                bounds = min(left, x), max(right, x), min(top, y), max(bottom, y)
                if bounds[1] - bounds[0] < columns and bounds[3] - bounds[2] < rows:
                    free.append(((x, y), bounds))
        if free:
            break
    return free


def _cost(
    partial: _Partial, cell: Cell, bounds: tuple[int, int, int, int], neighbours: Mapping[str, list[str]], zone: str
) -> float:
    x, y = cell
    # Of layouts that are otherwise as good: the compact one, wide rather than tall, and read from the top left.
    cost = _SPRAWL * (_area(bounds) - _area(partial.bounds)) + 0.01 * ((x < 0) + (y < 0) + (y != 0))
    for neighbour in neighbours[zone]:
        if neighbour in partial.cells:
            other_x, other_y = partial.cells[neighbour]
            across, down = abs(x - other_x), abs(y - other_y)
            if across == down == 1:
                crossed = partial.taken.get((x, other_y)) in neighbours.get(partial.taken.get((other_x, y), ""), ())
                cost += _UNDRAWN if crossed else _DIAGONAL
            elif across + down > 1:
                cost += _UNDRAWN + 0.1 * (across + down)
    return cost


def _area(bounds: tuple[int, int, int, int]) -> int:
    return (bounds[1] - bounds[0] + 1) * (bounds[3] - bounds[2] + 1)
