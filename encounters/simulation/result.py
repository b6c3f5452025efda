"""A tally, read: chances with their intervals, and which fights are worth a look."""

from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass, replace
from itertools import accumulate
from math import sqrt
from typing import NamedTuple

from encounters.simulation.costs import ALIVE
from encounters.simulation.position import Position
from encounters.simulation.tally import MEASURES, Ending, Tally
from systems.core.sheets.schema import Data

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
    #: Of each point, counter and kind of ammunition.
    spent: dict[str, float]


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
        if self.position.later:
            return self.share(abs(2 * self.cleared - self.fights))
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
        fates = []
        for number, band in enumerate(self.position.bands):
            copies, spent = len(band.ids), self.tally.costs.spent
            falls, dies, flees, dealt, taken = (self.share(self.tally.bands[number, m]) / copies for m in MEASURES)
            used = {name: round(self.share(spent[number, name]) / copies, 4) for name in band.supplies}
            fates.append(Fate(band.name, band.side, copies, falls, dies, flees, dealt, taken, used))
        return fates

    @property
    def paid(self) -> dict[str, tuple[float, float]]:
        """What a win costs the whole party of each thing, and how much of it a fresh party has."""
        return self._per_win(self.tally.costs.paid)

    @property
    def left(self) -> dict[str, tuple[float, float]]:
        """The same for what it has at the end of a win, before any recovery."""
        return self._per_win(self.tally.costs.left)

    def _per_win(self, totals: Counter[str]) -> dict[str, tuple[float, float]]:
        won = self.wins[self.position.party]
        return {name: (totals[name] / won, most / won) for name, most in sorted(self.tally.costs.most.items()) if most}

    @property
    def stages(self) -> list["Result"]:
        """Each fight of an evening, over the runs that reached it."""
        tallies = self.tally.later or [Tally()] * len(self.position.later)
        first = Result(replace(self.position, later=()), self.seed, self.tally)
        return [
            first,
            *(Result(own, self.seed, tally) for own, tally in zip(self.position.later, tallies, strict=True)),
        ]

    @property
    def cleared(self) -> int:
        """The runs in which the party won every fight."""
        last = self.stages[-1]
        return last.wins[last.position.party]

    @property
    def breaks_at(self) -> int:
        """The number, from 1, of the fight that ends the most evenings; 0 if none does."""
        lost = [stage.fights - stage.wins[stage.position.party] for stage in self.stages]
        return lost.index(max(lost)) + 1 if any(lost) else 0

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

    def as_json(self) -> Data:
        if self.position.later:
            return {
                "fights": self.fights,
                "seed": self.seed,
                "cleared": self.cleared,
                "attacks": sum(stage.attacks for stage in self.stages),
                "evening": [{"title": stage.position.title, **stage.as_json()} for stage in self.stages],
            }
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
            "win_costs": {
                name.lstrip("#"): round(paid, 4) for name, (paid, _most) in self.paid.items() if name != ALIVE
            },
            "win_leaves": {name.lstrip("#"): round(left, 4) for name, (left, _most) in self.left.items()},
            "combatants": [
                {key: round(value, 4) if isinstance(value, float) else value for key, value in fate._asdict().items()}
                for fate in self.fates
            ],
        }
