"""What is remembered of many fights. It is all integers, so tallies add up to the same in any order."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from encounters.simulation.driver import Driver
from systems.core.fight import DRAW
from systems.core.fighter import DEAD, DOWN, FLED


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
    #: By band and measure: `fell`, `died`, `fled`, `dealt` or `taken`, summed over its copies.
    bands: Counter[tuple[int, str]] = field(default_factory=Counter)
    #: By side, the fights in which any of its fighters fell, or died.
    any_fell: Counter[str] = field(default_factory=Counter)
    any_died: Counter[str] = field(default_factory=Counter)
    #: By side, a merit and the fight's index; in `best` the index is negated, so that ties go to the first in both.
    worst: dict[str, tuple[Merit, int]] = field(default_factory=dict)
    best: dict[str, tuple[Merit, int]] = field(default_factory=dict)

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
        )


def tally_of(driver: Driver, indices: range) -> Tally:
    position, tally = driver.position, Tally(len(indices))
    counts = [[0] * 5 for _band in position.bands]
    members = {
        side: [
            (key, row)
            for band, row in zip(position.bands, counts, strict=True)
            if band.side == side
            for key in band.ids
        ]
        for side in position.sides
    }
    for index in indices:
        fight, winner, attacks = driver.play(index)
        fighters, fallen = fight.fighters, 0
        tally.attacks += attacks
        for side, own in members.items():
            fell = died = margin = 0
            for key, row in own:
                fighter = fighters[key]
                status = fighter.status
                if status == DOWN:
                    fell += 1
                    row[0] += 1
                elif status == DEAD:
                    fell += 1
                    died += 1
                    row[0] += 1
                    row[1] += 1
                elif status == FLED:
                    row[2] += 1
                row[3] += fighter.dealt
                row[4] += fighter.taken
                margin += fighter.dealt - fighter.taken
            fallen += fell
            _note_side(
                tally, side, (1 if winner == side else 0 if winner in ("", DRAW) else -1, -died, -fell, margin), index
            )
        ending = Ending(winner, min(fight.round, position.last_round), fallen)
        tally.endings[ending] += 1
        tally.examples.setdefault(ending, index)
    for number, (band, row) in enumerate(zip(position.bands, counts, strict=True)):
        # Damage from before the position is not the simulation's.
        row[3] -= len(indices) * sum(driver.present.fighters[key].dealt for key in band.ids)
        row[4] -= len(indices) * sum(driver.present.fighters[key].taken for key in band.ids)
        for measure, count in zip(("fell", "died", "fled", "dealt", "taken"), row, strict=True):
            tally.bands[number, measure] = count
    return tally


def _note_side(tally: Tally, side: str, merit: Merit, index: int) -> None:
    if merit[2]:
        tally.any_fell[side] += 1
        if merit[1]:
            tally.any_died[side] += 1
    if side not in tally.worst or merit < tally.worst[side][0]:
        tally.worst[side] = (merit, index)
    if side not in tally.best or merit > tally.best[side][0]:
        tally.best[side] = (merit, -index)
