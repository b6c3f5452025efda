"""Exact chances, as integer weights."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from fractions import Fraction
from itertools import accumulate
from math import comb
from typing import NamedTuple

from systems.core.errors import Refused
from systems.core.language import _

# Roughly the number of big-integer operations that one distribution may cost: about a second.
WORK_LIMIT = 4_000_000


class TooManyOutcomes(Refused):
    def __init__(self) -> None:
        super().__init__(_("These dice have too many outcomes to count exactly. Try fewer or smaller dice."))


class Odds(NamedTuple):
    """What an option can expect."""

    chance: Fraction | None = None
    damage: Fraction | None = None
    #: True if `chance` uses none of a foe's numbers, so that players may see it.
    open_chance: bool = False


class Distribution:
    """How many ways there are to get each value."""

    __slots__ = ("total", "weights")

    def __init__(self, weights: Mapping[int, int]) -> None:
        self.weights = {value: weights[value] for value in sorted(weights) if weights[value]}
        self.total = sum(self.weights.values())

    def chance(self, wanted: Callable[[int], bool]) -> Fraction:
        return Fraction(sum(ways for value, ways in self.weights.items() if wanted(value)), self.total)

    def at_least(self, floor: int) -> Fraction:
        return self.chance(lambda value: value >= floor)

    def mean(self) -> Fraction:
        return Fraction(sum(value * ways for value, ways in self.weights.items()), self.total)

    def mean_above_zero(self, shift: int = 0) -> Fraction:
        """The mean of value + shift when it never goes below 0, as damage after armour does."""
        return Fraction(sum(max(0, value + shift) * ways for value, ways in self.weights.items()), self.total)

    def map(self, change: Callable[[int], int]) -> "Distribution":
        weights: defaultdict[int, int] = defaultdict(int)
        for value, ways in self.weights.items():
            weights[change(value)] += ways
        return Distribution(weights)

    def __add__(self, other: "Distribution") -> "Distribution":
        if len(self.weights) * len(other.weights) > WORK_LIMIT:
            raise TooManyOutcomes
        weights: defaultdict[int, int] = defaultdict(int)
        for value, ways in self.weights.items():
            for more, more_ways in other.weights.items():
                weights[value + more] += ways * more_ways
        return Distribution(weights)

    def __sub__(self, other: "Distribution") -> "Distribution":
        return self + other.map(lambda value: -value)


def sum_of(count: int, sides: int) -> Distribution:
    if count * count * sides // 2 > WORK_LIMIT:
        raise TooManyOutcomes
    ways = [1]
    for _die in range(count):
        running = list(accumulate(ways + [0] * (sides - 1)))
        ways = [total - earlier for total, earlier in zip(running, [0] * sides + running, strict=False)]
    return Distribution(dict(enumerate(ways, count)))


def sum_of_kept(count: int, sides: int, keep: int) -> Distribution:
    """The sum of the `keep` highest dice, or of the lowest when `keep` is negative."""
    kept = abs(keep)
    if sides * sides * kept * kept * count // 4 > WORK_LIMIT:
        raise TooManyOutcomes
    # Deal the faces out from best to worst. A state is (dice dealt, sum kept); it is done once `kept` are dealt.
    states = {(0, 0): 1}
    weights: defaultdict[int, int] = defaultdict(int)
    for worse_faces, face in zip(
        range(sides - 1, -1, -1), range(sides, 0, -1) if keep > 0 else range(1, sides + 1), strict=True
    ):
        following: defaultdict[tuple[int, int], int] = defaultdict(int)
        for (dealt, total), ways in states.items():
            left, wanted = count - dealt, kept - dealt
            finishing = (worse_faces + 1) ** left
            for showing in range(wanted):
                following[dealt + showing, total + showing * face] += ways * comb(left, showing)
                finishing -= comb(left, showing) * worse_faces ** (left - showing)
            weights[total + wanted * face] += ways * finishing
        states = following
    return Distribution(weights)
