"""A pool of d10s: worth its highest die, one set of equal dice, or one run, whichever is best."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import comb
from typing import NamedTuple

from systems.framewerk.rules import Rules
from systems.toolkit import Dice, Distribution, Group, TooManyOutcomes

SIDES = 10
#: Counting a larger pool would take long enough to be felt at the keyboard.
MOST_COUNTED = 20


class Outcomes(NamedTuple):
    """The ways to get each worth, with and without a critical failure."""

    sound: dict[int, int]
    fumbled: dict[int, int]


@dataclass(frozen=True)
class Pool(Group):
    sides: int = SIDES
    #: Rolled without the skill: worth half, rounding up.
    halved: bool = False
    shortest_run: int = 3
    fumble_percent: int = 50

    def worth(self, faces: Sequence[int]) -> int:
        return self._scaled(_best(tuple(sorted(faces)), self.shortest_run))

    def _scaled(self, best: int) -> int:
        return (best + 1) // 2 if self.halved else best

    def fumbled(self, faces: Sequence[int]) -> bool:
        return self._too_many(faces.count(1))

    def _too_many(self, ones: int) -> bool:
        return 100 * ones >= self.fumble_percent * self.count

    def outcomes(self) -> Outcomes:
        if self.count > MOST_COUNTED:
            raise TooManyOutcomes
        return _outcomes(self)

    def fumbles(self) -> dict[int, int]:
        return self.outcomes().fumbled

    def distribution(self) -> Distribution:
        sound, fumbled = self.outcomes()
        return Distribution({worth: sound.get(worth, 0) + fumbled.get(worth, 0) for worth in {*sound, *fumbled}})

    def bounds(self) -> tuple[int, int]:
        least = min(self.distribution().weights) if self.count <= MOST_COUNTED else 1
        return least, self._scaled(self.count * SIDES)

    def can_be_worth(self, value: int) -> bool:
        return value in self.distribution().weights if self.count <= MOST_COUNTED else super().can_be_worth(value)

    def notation(self) -> str:
        return f"{self.count}fw/2" if self.halved else f"{self.count}fw"


def _offered(face: int, showing: int, length: int, shortest_run: int) -> int:
    """The better of a face's own set (one die is a set), and the run of `length` faces that climbs from it."""
    run = length * face + length * (length - 1) // 2 if length >= shortest_run else 0
    return max(face * showing, run)


@lru_cache(maxsize=1 << 15)
def _best(faces: tuple[int, ...], shortest_run: int) -> int:
    best = length = 0
    for face in range(SIDES, 0, -1):
        showing = faces.count(face)
        length = length + 1 if showing else 0
        best = max(best, _offered(face, showing, length, shortest_run))
    return best


@lru_cache(maxsize=256)
def _outcomes(pool: Pool) -> Outcomes:
    # Deal the faces out from 10 down to 2. A state is (dice left, length of the run so far): the ways to each best.
    states: dict[tuple[int, int], dict[int, int]] = {(pool.count, 0): {0: 1}}
    for face in range(SIDES, 1, -1):
        following: defaultdict[tuple[int, int], dict[int, int]] = defaultdict(lambda: defaultdict(int))
        for (left, length), bests in states.items():
            for showing in range(left + 1):
                longer = length + 1 if showing else 0
                offered, choices = _offered(face, showing, longer, pool.shortest_run), comb(left, showing)
                reached = following[left - showing, longer]
                for best, ways in bests.items():
                    reached[best if best > offered else offered] += ways * choices
        states = following
    outcomes = Outcomes({}, {})
    for (ones, length), bests in states.items():
        offered = _offered(1, ones, length + 1 if ones else 0, pool.shortest_run)
        tally = outcomes.fumbled if pool._too_many(ones) else outcomes.sound
        for best, ways in bests.items():
            worth = pool._scaled(max(best, offered))
            tally[worth] = tally.get(worth, 0) + ways
    return outcomes


@lru_cache(maxsize=256)
def _dice(count: int, halved: bool, shortest_run: int, fumble_percent: int) -> Dice:
    return Dice(Pool(count, halved=halved, shortest_run=shortest_run, fumble_percent=fumble_percent), fumble=0)


def pool_for(rules: Rules, level: int, more: int = 0) -> Dice:
    """A die per level of skill, or one halved die without it; `more` or fewer for drama, but never none."""
    count = (level or 1) + more
    return _dice(count if count > 1 else 1, not level, rules.shortest_run, rules.fumble_percent)
