"""Exact chances, as integer weights."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from fractions import Fraction
from itertools import accumulate, chain
from math import comb
from operator import sub
from typing import NamedTuple

from systems.core.errors import Refused
from systems.core.wording.language import _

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
    #: The chance and the damage once the target's likely defence is counted; None where that changes nothing.
    lands: Fraction | None = None
    harm: Fraction | None = None
    healing: Fraction | None = None
    #: `chance` is all that this viewer may know, and the target may yet defend.
    before_defence: bool = False
    #: The chance is that of escaping a blow, and the damage is what the option saves.
    spares: bool = False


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
        afford(len(self.weights) * len(other.weights))
        weights: defaultdict[int, int] = defaultdict(int)
        for value, ways in self.weights.items():
            for more, more_ways in other.weights.items():
                weights[value + more] += ways * more_ways
        return Distribution(weights)

    def __sub__(self, other: "Distribution") -> "Distribution":
        return self + other.map(lambda value: -value)

    def plus_dice(self, count: int, sides: int, sign: int = 1) -> "Distribution":
        """With ordinary dice added or taken away. Each die is one running sum, which is far quicker than `+`."""
        least, most = min(self.weights), max(self.weights)
        afford(work_of_sum(count, sides, most - least))
        ways = [self.weights.get(value, 0) for value in range(least, most + 1)]
        padding = [0] * (sides - 1)
        for _die in range(count):
            running = list(accumulate(ways + padding))
            ways = list(map(sub, running, chain((0,), padding, running)))
        return Distribution(dict(enumerate(ways, least + count if sign > 0 else least - count * sides)))


def afford(work: int) -> None:
    if work > WORK_LIMIT:
        raise TooManyOutcomes


def work_of_sum(count: int, sides: int, spread: int = 0) -> int:
    """Of adding dice to totals that lie `spread` apart."""
    return count * (spread + count * (sides - 1) // 2) + 4 * (spread + count * sides)


def work_of_kept(count: int, sides: int, keep: int) -> int:
    kept = abs(keep)
    states = sides + sides * sides * kept * (kept - 1) // 4
    # The weights of many dice are long numbers, which are slower to multiply and much slower to raise to a power.
    length = count * sides.bit_length()
    return states * (kept + 6) * (1000 + length) // 2000 + sides * kept * kept * (2 + length * length // 400_000)


def sum_of(count: int, sides: int) -> Distribution:
    return Distribution({0: 1}).plus_dice(count, sides)


def sum_of_kept(count: int, die: Distribution, keep: int) -> Distribution:
    """The sum of the `keep` highest dice, or of the lowest when `keep` is negative."""
    afford(work_of_kept(count, len(die.weights), keep))
    kept, worse = abs(keep), die.total
    # Deal the faces out from best to worst. `sums[dealt]` has the ways to each sum of that many dice, short of `kept`.
    sums: list[dict[int, int]] = [{0: 1}]
    weights: defaultdict[int, int] = defaultdict(int)
    for face, weight in sorted(die.weights.items(), reverse=keep > 0):
        worse -= weight
        following: list[dict[int, int]] = [defaultdict(int) for _dealt in range(kept)]
        for dealt, totals in enumerate(sums):
            left, wanted = count - dealt, kept - dealt
            finishing = (worse + weight) ** left
            for showing in range(wanted):
                picks, reached = comb(left, showing) * weight**showing, following[dealt + showing]
                finishing -= picks * worse ** (left - showing)
                for total, ways in totals.items():
                    reached[total + showing * face] += ways * picks
            for total, ways in totals.items():
                weights[total + wanted * face] += ways * finishing
        sums = following
    return Distribution(weights)
