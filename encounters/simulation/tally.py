"""What is remembered of many fights. It is all integers, so tallies add up to the same in any order."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import NamedTuple

from encounters.simulation.carrying import carry, reserves
from encounters.simulation.costs import CostCounter, Costs
from encounters.simulation.driver import Driver, Played
from systems.core.play.fight import DRAW, Fight
from systems.core.state.fighter import DEAD, DOWN, FLED, SURRENDERED, Fighter

MEASURES = ("fell", "died", "fled", "dealt", "taken")


class Ending(NamedTuple):
    #: A side, "draw" if none was left, or "" if the round cap ended the fight.
    winner: str
    round: int
    fallen: int


#: How well a fight went for a side: won, drawn or lost; fewest dead; fewest fallen; damage dealt less damage taken.
Merit = tuple[int, int, int, int]


@dataclass
class Tally:
    fights: int = 0
    attacks: int = 0
    endings: Counter[Ending] = field(default_factory=Counter)
    #: The first fight with each ending.
    examples: dict[Ending, int] = field(default_factory=dict)
    #: By band and measure, summed over its copies.
    bands: Counter[tuple[int, str]] = field(default_factory=Counter)
    #: By side, the fights that end with more of its fighters fallen, or dead, than it started with.
    any_fell: Counter[str] = field(default_factory=Counter)
    any_died: Counter[str] = field(default_factory=Counter)
    #: By side, a merit and the fight's index; in `best` the index is negated, so that ties go to the first in both.
    worst: dict[str, tuple[Merit, int]] = field(default_factory=dict)
    best: dict[str, tuple[Merit, int]] = field(default_factory=dict)
    costs: Costs = field(default_factory=Costs)
    #: In an evening, each later fight, over the runs that reached it.
    later: tuple["Tally", ...] = ()

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.fights + other.fights,
            self.attacks + other.attacks,
            self.endings + other.endings,
            self.examples | {key: min(at, self.examples.get(key, at)) for key, at in other.examples.items()},
            self.bands + other.bands,
            self.any_fell + other.any_fell,
            self.any_died + other.any_died,
            self.worst | {side: min(own, self.worst.get(side, own)) for side, own in other.worst.items()},
            self.best | {side: max(own, self.best.get(side, own)) for side, own in other.best.items()},
            self.costs + other.costs,
            tuple(own + more for own, more in zip_longest(self.later, other.later, fillvalue=Tally())),
        )


def tally_of(driver: Driver, indices: range) -> Tally:
    first, *later = counts = [_Count(own) for own in (driver, *driver.later)]
    positions, ids = [count.driver.position for count in counts], driver.position.goes_on
    saved = reserves(driver.present, ids, positions) if later else None
    for index in indices:
        played = driver.play(index, reserves=saved)
        won = first.add(driver.present, played, index)
        for number, count in enumerate(later):
            if not won:
                break
            rng = counts[number].driver.luck.rng
            start = carry(played.fight, count.driver.fresh, ids, positions[number].rest_after, rng)
            played = count.driver.play(index, start, reserves(start, ids, positions[number + 1 :]))
            won = count.add(start, played, index)
    tally = first.total()
    tally.later = tuple(count.total() for count in later)
    return tally


class _Count:
    """The tally of one encounter, as it is made."""

    def __init__(self, driver: Driver) -> None:
        self.driver = driver
        self._sides = [_Side(name, driver) for name in driver.position.sides]
        self._costs = CostCounter(driver.position, driver.present)
        self._tally = Tally()

    def add(self, start: Fight, played: Played, index: int) -> bool:
        """Take in one fight, and return whether the party won it."""
        position, tally, (fight, winner, attacks) = self.driver.position, self._tally, played
        tally.fights += 1
        tally.attacks += attacks
        fallen = sum([side.count(fight.fighters, winner, index, tally) for side in self._sides])
        ending = Ending(winner, min(fight.round, position.last_round), fallen)
        tally.endings[ending] += 1
        tally.examples.setdefault(ending, index)
        self._costs.count(start, fight, winner == position.party)
        return winner == position.party

    def total(self) -> Tally:
        for side in self._sides:
            for number, row in side.rows.items():
                self._tally.bands.update({(number, measure): getattr(row, measure) for measure in MEASURES})
        self._tally.costs = self._costs.total()
        return self._tally


@dataclass(slots=True)
class _Row:
    fell: int = 0
    died: int = 0
    fled: int = 0
    dealt: int = 0
    taken: int = 0


class _Side:
    """One side's part of a tally, laid out so that counting a fight costs little beside playing it."""

    def __init__(self, name: str, driver: Driver) -> None:
        self.name = name
        bands = {number: band for number, band in enumerate(driver.position.bands) if band.side == name}
        self.rows = {number: _Row() for number in bands}
        self._members = [
            (driver.present.fighters[key], self.rows[number]) for number, band in bands.items() for key in band.ids
        ]
        self._fallen_before = sum(before.status in (DOWN, DEAD) for before, _row in self._members)
        self._dead_before = sum(before.status == DEAD for before, _row in self._members)

    def count(self, fighters: dict[str, Fighter], winner: str, index: int, tally: Tally) -> int:
        """Take in one fight, and return how many of the side fell."""
        side, fallen, dead, margin = self.name, 0, 0, 0
        for before, row in self._members:
            fighter = fighters[before.id]
            status = fighter.status
            if status in (DOWN, DEAD):
                fallen += 1
                row.fell += 1
                if status == DEAD:
                    dead += 1
                    row.died += 1
            elif status in (FLED, SURRENDERED):
                row.fled += 1
            row.dealt += fighter.dealt - before.dealt
            row.taken += fighter.taken - before.taken
            margin += fighter.dealt - fighter.taken
        if fallen > self._fallen_before:
            tally.any_fell[side] += 1
        if dead > self._dead_before:
            tally.any_died[side] += 1
        merit = (1 if winner == side else 0 if winner in ("", DRAW) else -1, -dead, -fallen, margin)
        if side not in tally.worst or merit < tally.worst[side][0]:
            tally.worst[side] = (merit, index)
        if side not in tally.best or merit > tally.best[side][0]:
            tally.best[side] = (merit, -index)
        return fallen
