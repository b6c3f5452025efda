"""How kind the dice were, against their exact odds. Only the dice count, so no foe's number is given away."""

from collections.abc import Iterable
from contextlib import suppress
from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

from systems.core.dice.notation import parse_dice
from systems.core.errors import Refused
from systems.core.state import common_events as common
from systems.core.state.events import Event, Rolled
from systems.registry import game_notation

_AGAINST_A_FOE = {kind.code for kind in (common.ATTACKS, common.HITS, common.MISSES, common.ROLLS)}


class Rank(NamedTuple):
    """Where one throw stands among all that its dice could have shown."""

    worse: float
    same: float
    #: The variance of `middle`, which is smaller for dice with few faces.
    variance: float

    @property
    def middle(self) -> float:
        return self.worse + self.same / 2


class Luck(NamedTuple):
    rolls: int
    #: The share of fights in which those dice would have fallen worse.
    beats: float


def rank_of(event: Event) -> Rank | None:
    """None for a roll that is neither better high nor better low, such as one on a table."""
    roll = event.roll
    if roll and (roll.needs is not None or roll.under or (event.code in _AGAINST_A_FOE and event.target)):
        with suppress(Refused):
            return _rank(roll)
    return None


def _rank(roll: Rolled) -> Rank | None:
    totals = parse_dice(roll.dice, game_notation).distribution
    if len(totals.weights) < 2:
        return None
    total = roll.value + roll.flat
    worse = totals.chance(lambda other: other > total if roll.under else other < total)
    ties = sum((ways / totals.total) ** 3 for ways in totals.weights.values())
    return Rank(float(worse), totals.weights.get(total, 0) / totals.total, (1 - ties) / 12)


def luck_of(fighter_id: str, events: Iterable[Event]) -> Luck | None:
    own = (rank_of(event) for event in events if event.roll and event.roll.roller == fighter_id)
    ranks = [rank for rank in own if rank]
    if not ranks:
        return None
    if len(ranks) == 1:
        return Luck(1, ranks[0].middle)
    spread = sqrt(sum(rank.variance for rank in ranks))
    return Luck(len(ranks), NormalDist().cdf(sum(rank.middle - 0.5 for rank in ranks) / spread))
