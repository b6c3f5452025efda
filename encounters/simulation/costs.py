"""What fights cost: the points, counters and ammunition used, and the party's health."""

from collections import Counter
from dataclasses import dataclass, field

from encounters.simulation.position import Position
from systems.core.play.fight import Fight
from systems.core.play.resting import supplies_of
from systems.core.state.cards import Looks
from systems.core.state.fighter import DEAD, REMOVED, Fighter

#: Counted beside the supplies. A game without health counts the unhurt.
HEALTH, UNHURT, ALIVE = "#health", "#unhurt", "#alive"


@dataclass
class Costs:
    #: By band and supply, over all the fights.
    spent: Counter[tuple[int, str]] = field(default_factory=Counter)
    #: By supply, the whole party's, over the fights that it won: what it used, had left, and has when fresh.
    paid: Counter[str] = field(default_factory=Counter)
    left: Counter[str] = field(default_factory=Counter)
    most: Counter[str] = field(default_factory=Counter)

    def __add__(self, other: "Costs") -> "Costs":
        return Costs(self.spent + other.spent, self.paid + other.paid, self.left + other.left, self.most + other.most)


class CostCounter:
    """Laid out once, so that a crowd with nothing to spend costs nothing to count."""

    def __init__(self, position: Position, start: Fight) -> None:
        self.costs = Costs()
        self._system = system = start.system
        members = [(number, band, key) for number, band in enumerate(position.bands) for key in band.ids]
        self._party = [key for _number, band, key in members if band.side == position.party]
        self._spenders = [
            (number, key, band.side == position.party, had)
            for number, band, key in members
            if (had := supplies_of(system, start.fighters[key]))
        ]
        self._start = start

    def count(self, start: Fight, end: Fight, won: bool) -> None:
        costs, system, used = self.costs, self._system, end.used or {}
        for number, key, in_party, usual in self._spenders:
            fighter = end.fighters[key]
            had = usual if start is self._start else supplies_of(system, start.fighters[key])
            for name, (left, most) in supplies_of(system, fighter).items():
                # What was reloaded or recharged shows only in `used`.
                spent = max(used.get((key, name), 0), had.get(name, (0, 0))[0] - left)
                costs.spent[number, name] += spent
                if won and in_party:
                    self._add(name, spent, 0 if fighter.status in (DEAD, REMOVED) else left, most)
        for key in self._party if won else ():
            self._count_health(start.fighters[key], end.fighters[key], end)

    def _count_health(self, before: Fighter, after: Fighter, end: Fight) -> None:
        system, alive = self._system, after.status not in (DEAD, REMOVED)
        self._add(ALIVE, 0, alive, 1)
        if life := system.life(end, after):
            had = 0 if before.status in (DEAD, REMOVED) else max(0, life - before.damage)
            left = max(0, life - after.damage) if alive else 0
            self._add(HEALTH, max(0, had - left), left, life)
        else:
            looks = system.condition(after)
            self._add(UNHURT, looks > system.condition(before), alive and looks == Looks.UNHURT, 1)

    def _add(self, name: str, paid: int, left: int, most: int) -> None:
        costs = self.costs
        costs.paid[name] += paid
        costs.left[name] += left
        costs.most[name] += most
