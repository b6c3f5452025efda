"""What fights cost: the points, counters and ammunition used, and the party's health."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from encounters.simulation.position import Position
from systems.core.play.fight import Fight
from systems.core.play.resting import supplies_of
from systems.core.state.cards import Looks
from systems.core.state.fighter import DEAD, REMOVED

#: Counted beside the supplies. A game without health counts the unhurt.
HEALTH, UNHURT, ALIVE = "#health", "#unhurt", "#alive"
_GONE = (DEAD, REMOVED)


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
    """Fights end in few ways for any one fighter, so the ways are counted first, and priced at the end."""

    def __init__(self, position: Position, start: Fight) -> None:
        self._system = system = start.system
        members = [(number, band, key) for number, band in enumerate(position.bands) for key in band.ids]
        self._party = [key for _number, band, key in members if band.side == position.party]
        self._spenders = [
            (number, key, band.side == position.party, had)
            for number, band, key in members
            if (had := supplies_of(system, start.fighters[key]))
        ]
        self._start = start
        self._spent: defaultdict[tuple[int, str], int] = defaultdict(int)
        #: How often the party won with one of them having paid so much of a supply, and so much left of the most.
        self._wins: defaultdict[tuple[str, int, int, int], int] = defaultdict(int)

    def count(self, start: Fight, end: Fight, won: bool) -> None:
        system, used, wins = self._system, end.used, self._wins
        for number, key, in_party, usual in self._spenders:
            fighter = end.fighters[key]
            had = usual if start is self._start else supplies_of(system, start.fighters[key])
            for name, (left, most) in supplies_of(system, fighter).items():
                spent = had[name][0] - left if name in had and had[name][0] > left else 0
                if used:
                    # What was reloaded or recharged shows only there.
                    spent = max(spent, used.get((key, name), 0))
                self._spent[number, name] += spent
                if won and in_party:
                    wins[name, spent, 0 if fighter.status in _GONE else left, most] += 1
        for key in self._party if won else ():
            before, after = start.fighters[key], end.fighters[key]
            alive = after.status not in _GONE
            wins[ALIVE, 0, alive, 1] += 1
            if life := system.life(end, after):
                had_left = life - before.damage if life > before.damage and before.status not in _GONE else 0
                left = life - after.damage if alive and life > after.damage else 0
                wins[HEALTH, had_left - left if had_left > left else 0, left, life] += 1
            else:
                looks = system.condition(after)
                wins[UNHURT, looks > system.condition(before), alive and looks == Looks.UNHURT, 1] += 1

    def total(self) -> Costs:
        costs = Costs(Counter(self._spent))
        for (name, paid, left, most), times in self._wins.items():
            costs.paid[name] += times * paid
            costs.left[name] += times * left
            costs.most[name] += times * most
        return costs
