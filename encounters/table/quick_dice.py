"""The simulator's dice. Each fight is seeded by its index, so it is the same in whichever process it is played."""

from itertools import product
from math import floor, prod
from random import Random

from systems.core.dice.throws import Dice, Throw
from systems.core.play.prompts import Roll

#: Dice with no more outcomes than this keep a ready throw for each.
_MOST_OUTCOMES = 5000
_MOST_TABLES = 256
#: More dice are a pool, up to so many sides in all. It is drawn by handfuls, each of so many outcomes at most.
_MOST_SIDES, _HANDFUL = 250, 1000
#: The throws that all pools keep between them.
_MOST_THROWS = 30_000


class _Pool:
    """Throws that differ only in the order of their faces count as one, so that a few stand for a great many.

    A throw is known by its tally: a number with a digit for each face of each group, which says how many dice show it.
    """

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self.throws: dict[int, Throw] = {}
        #: For each handful, the tally of every way that it can fall.
        self.handfuls = [[0]]
        unit = 1
        for group in dice.thrown:
            marks = [unit * (group.count + 1) ** face for face in range(group.sides)]
            unit = marks[-1] * (group.count + 1)
            for _die in range(group.count):
                if len(self.handfuls[-1]) * group.sides > _HANDFUL:
                    self.handfuls.append([0])
                self.handfuls[-1] = list(map(sum, product(self.handfuls[-1], marks)))

    def learn(self, tally: int) -> Throw:
        faces, rest = [], tally
        for group in self._dice.thrown:
            for face in group.shows:
                rest, count = divmod(rest, group.count + 1)
                faces += [face] * count
        throw = self.throws[tally] = self._dice.throw(faces)
        return throw


class QuickDice:
    """A `Chance` that ignores the counts: it serves only a fight that is played straight through."""

    def __init__(self) -> None:
        self.rng = Random(0)
        self._random = self.rng.random
        self._ready: dict[Dice, list[Throw | None]] = {}
        self._pools: dict[Dice, _Pool] = {}
        self._pool_throws = 0
        #: The attack rolls since `begin`.
        self.attacks = 0

    def begin(self, seed: int, index: int) -> None:
        self.rng.seed(index << 63 | seed)
        self.attacks = 0

    def for_tactics(self, count: int) -> Random:
        return self.rng

    def throw(self, roll: Roll, count: int = 0) -> Throw:
        return self.fall(roll.dice, roll.purpose)

    def fall(self, dice: Dice, purpose: str) -> Throw:
        if purpose == "attack":
            self.attacks += 1
        try:
            ready = self._ready[dice]
        except KeyError:
            ready = self._table_for(dice)
        random = self._random
        if ready:
            outcome = floor(random() * len(ready))
            return ready[outcome] or _make(dice, outcome, ready)
        pool = self._pools.get(dice)
        if pool is None:
            return dice.roll(self.rng.choice)
        tally = 0
        for handful in pool.handfuls:
            tally += handful[floor(random() * len(handful))]
        return pool.throws.get(tally) or self._learn(pool, tally)

    def _learn(self, pool: _Pool, tally: int) -> Throw:
        self._pool_throws += 1
        if self._pool_throws % _MOST_THROWS == 0:
            for known in self._pools.values():
                known.throws.clear()
        return pool.learn(tally)

    def _table_for(self, dice: Dice) -> list[Throw | None]:
        if len(self._ready) >= _MOST_TABLES:
            self._ready.clear()
            self._pools.clear()
        outcomes = prod(dice.sides)
        self._ready[dice] = [None] * outcomes if outcomes <= _MOST_OUTCOMES and dice.regular else []
        if outcomes > _MOST_OUTCOMES and dice.regular and sum(dice.sides) <= _MOST_SIDES:
            self._pools[dice] = _Pool(dice)
        return self._ready[dice]


def _make(dice: Dice, outcome: int, ready: list[Throw | None]) -> Throw:
    faces, rest = [], outcome
    for sides in dice.sides:
        rest, face = divmod(rest, sides)
        faces.append(face + 1)
    throw = ready[outcome] = dice.throw(faces)
    return throw
