"""A tally, read: chances with their intervals, and which fights are worth a look."""

from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass
from itertools import accumulate
from math import sqrt
from typing import Any, NamedTuple

from encounters.simulation.position import Position
from encounters.simulation.tally import MEASURES, Ending, Tally

_Z_95 = 1.959963984540054


class Fate(NamedTuple):
    """What one fighter can expect; for copies, the mean of them. Falling includes dying."""

    name: str
    side: str
    copies: int
    falls: float
    dies: float
    flees: float
    dealt: float
    taken: float


def wilson(successes: int, trials: int) -> tuple[float, float]:
    """The 95 % interval of a chance. Unlike the normal one, it stays honest near 0 and 1."""
    if not trials:
        return 0.0, 1.0
    square = _Z_95 * _Z_95
    centre = (successes + square / 2) / (trials + square)
    half = _Z_95 * sqrt(successes * (trials - successes) / trials + square / 4) / (trials + square)
    return 0.0 if successes == 0 else centre - half, 1.0 if successes == trials else centre + half


@dataclass(frozen=True)
class Result:
    position: Position
    seed: int
    tally: Tally

    @property
    def fights(self) -> int:
        return self.tally.fights

    @property
    def attacks(self) -> int:
        return self.tally.attacks

    @property
    def wins(self) -> dict[str, int]:
        endings = self.tally.endings.items()
        return {side: sum(count for end, count in endings if end.winner == side) for side in self.position.sides}

    @property
    def draws(self) -> int:
        return self.fights - sum(self.wins.values())

    @property
    def stalemates(self) -> int:
        """The draws that the round cap ended."""
        return sum(count for ending, count in self.tally.endings.items() if not ending.winner)

    @property
    def imbalance(self) -> float:
        """How far the party is from winning as often as it loses. A stalemate is no fair fight."""
        won = self.wins[self.position.party]
        lost = self.fights - self.draws - won
        return self.share(abs(won - lost) + self.stalemates)

    @property
    def rounds(self) -> dict[int, int]:
        """How many fights ended in each round."""
        lengths: Counter[int] = Counter()
        for ending, count in self.tally.endings.items():
            lengths[ending.round] += count
        return dict(sorted(lengths.items()))

    @property
    def mean_rounds(self) -> float:
        return self.share(sum(length * count for length, count in self.rounds.items()))

    @property
    def fates(self) -> list[Fate]:
        return [
            Fate(
                band.name,
                band.side,
                len(band.ids),
                *(self.share(self.tally.bands[number, measure]) / len(band.ids) for measure in MEASURES),
            )
            for number, band in enumerate(self.position.bands)
        ]

    def share(self, count: int) -> float:
        return count / self.fights if self.fights else 0.0

    def chance(self, side: str) -> float:
        return self.share(self.wins[side])

    def interval(self, side: str) -> tuple[float, float]:
        return wilson(self.wins[side], self.fights)

    def typical(self) -> int:
        """The index of a fight with the commonest outcome, its median length, and then the median number of fallen."""
        endings = self.tally.endings
        alike = sorted(endings)
        winner = max(alike, key=lambda one: sum(endings[end] for end in alike if end.winner == one.winner)).winner
        alike = [ending for ending in alike if ending.winner == winner]
        length = self._median(alike).round
        return self.tally.examples[self._median([ending for ending in alike if ending.round == length])]

    def _median(self, ranked: list[Ending]) -> Ending:
        passed = list(accumulate(self.tally.endings[ending] for ending in ranked))
        return ranked[bisect_left(passed, passed[-1] / 2)]

    def worst(self, side: str) -> int:
        return self.tally.worst[side][1]

    def best(self, side: str) -> int:
        return -self.tally.best[side][1]

    def as_json(self) -> dict[str, Any]:
        sides = self.position.sides
        return {
            "fights": self.fights,
            "seed": self.seed,
            "wins": self.wins,
            "draws": self.draws,
            "stalemates": self.stalemates,
            "attacks": self.attacks,
            "intervals": {side: [round(end, 4) for end in self.interval(side)] for side in sides},
            "any_fell": {side: self.tally.any_fell[side] for side in sides},
            "any_died": {side: self.tally.any_died[side] for side in sides},
            "experience": self.position.experience,
            "unplayed": self.position.unplayed,
            "mean_rounds": round(self.mean_rounds, 4),
            "rounds": {str(length): count for length, count in self.rounds.items()},
            "combatants": [
                {key: round(value, 4) if isinstance(value, float) else value for key, value in fate._asdict().items()}
                for fate in self.fates
            ],
        }
