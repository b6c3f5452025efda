"""A roll and a distribution in words, for `fracas roll` and `fracas odds`."""

from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from systems.core.dice.distribution import Distribution
from systems.core.dice.throws import Dice, Throw
from systems.core.dice.working import word_throw
from systems.core.wording.language import _, colon, with_decimal_mark

_MOST_ROWS = 40
#: In a long chart, each tail of less than one chance in this many is folded into a single row.
_RARE = 2000


def roll_line(throw: Throw) -> str:
    """`4d6kh3+1: [6 2 5 1]→13 +1 = 14`"""
    line = f"{throw.dice}{colon()} {word_throw(throw)} = {_number(throw.total)}"
    return _("{roll}, a fumble", roll=line) if throw.fumbled else line


class _Row(NamedTuple):
    least: int
    most: int
    ways: int


def odds_lines(dice: Dice, width: int) -> Iterator[str]:
    totals = dice.distribution
    rows = _rows(totals)
    yield _(
        "{dice}: from {least} to {most}, mean {mean}",
        dice=dice,
        least=_number(rows[0].least),
        most=_number(rows[-1].most),
        mean=with_decimal_mark(f"{float(totals.mean()):.2f}".rstrip("0").rstrip(".").replace("-", "−")),
    )
    labels = [_number(row.least) + (f"…{_number(row.most)}" if row.most > row.least else "") for row in rows]
    heads = _("total"), _("chance"), _("at least")
    widths = max(map(len, [heads[0], *labels])), max(9, len(heads[1])), max(9, len(heads[2]))

    def columns(*cells: str) -> str:
        return "  ".join(cell.rjust(size) for cell, size in zip(cells, widths, strict=True))

    yield columns(*heads)
    room = min(50, max(5, width - sum(widths) - 7))
    tallest, left = max(row.ways for row in rows), totals.total
    for label, row in zip(labels, rows, strict=True):
        whole, eighths = divmod(8 * room * row.ways // tallest, 8)
        bar = "█" * whole + " ▏▎▍▌▋▊▉"[eighths]
        yield f"{columns(label, _percent(row.ways, totals.total), _percent(left, totals.total))}  {bar}".rstrip()
        left -= row.ways
    for sides, extra in dice.cut_offs.items():
        yield _(
            "An exploding d{sides} is cut off after {extra} extra dice. It goes further at most once in a billion.",
            sides=sides,
            extra=extra,
        )


def _rows(totals: Distribution) -> list[_Row]:
    """One row for each total, or for each run of totals if there are too many."""
    each = [_Row(value, value, ways) for value, ways in totals.weights.items()]
    if len(each) <= _MOST_ROWS:
        return each
    low, high = (
        sum(ways * _RARE < totals.total for ways in accumulate(row.ways for row in side)) for side in (each, each[::-1])
    )
    body = each[low : len(each) - high]
    step = -(-len(body) // _MOST_ROWS)
    runs = [each[:low], *(body[start : start + step] for start in range(0, len(body), step)), each[len(each) - high :]]
    return [_Row(run[0].least, run[-1].most, sum(row.ways for row in run)) for run in runs if run]


def _percent(ways: int, outcomes: int) -> str:
    """Never rounded to a certainty."""
    text = f"{100 * ways / outcomes:.2f}"
    text = "<0.01" if text == "0.00" else ">99.99" if text == "100.00" and ways < outcomes else text
    return with_decimal_mark(text) + " %"


def _number(value: int) -> str:
    return str(value).replace("-", "−")
