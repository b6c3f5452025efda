"""The simulator's dice. Each fight is seeded by its index, so it is the same in whichever process it is played."""

from functools import lru_cache
from itertools import product
from math import floor, prod
from random import Random

from systems.core.dice.throws import Dice, Throw
from systems.core.play.prompts import Roll
from systems.core.play.purposes import Purpose

#: As a plain word, which compares quicker.
_ATTACK = Purpose.ATTACK.value
#: Dice with no more outcomes than this keep a ready throw for each.
_MOST_OUTCOMES = 5000
_MOST_TABLES = 256
#: More dice are a pool, up to so many sides in all. It is drawn by handfuls, each of so many outcomes at most.
_MOST_SIDES, _HANDFUL = 250, 1000
#: So many pools are kept, each with so many throws.
_MOST_POOLS, _MOST_THROWS = 48, 6000


class _Pool:
    """Throws that differ only in the order of their faces count as one, so that a few stand for a great many.

    A throw is known by its tally: a number with a digit for each face of each group, which says how many dice show it.
    Where nobody will look at the faces and only their sum matters, the tally is that sum.
    """

    def __init__(self, dice: Dice, with_faces: bool) -> None:
        self._dice = dice
        self._by_sum = dice.summed and len(dice.parts()) == 1 and not with_faces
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
                self.handfuls[-1] = list(map(sum, product(self.handfuls[-1], group.shows if self._by_sum else marks)))

    def learn(self, tally: int) -> Throw:
        if len(self.throws) >= _MOST_THROWS:
            self.throws.clear()
        throw = Throw(self._dice, (), tally) if self._by_sum else self._dice.throw(self._faces(tally))
        return self.throws.setdefault(tally, throw)

    def _faces(self, tally: int) -> list[int]:
        faces = []
        for group in self._dice.thrown:
            for face in group.shows:
                tally, count = divmod(tally, group.count + 1)
                faces += [face] * count
        return faces


class QuickDice:
    """A `Chance` that ignores the counts: it serves only a fight that is played straight through."""

    def __init__(self) -> None:
        self.rng = Random(0)
        self._random = self.rng.random
        #: The attack rolls since `begin`.
        self.attacks = 0

    def begin(self, seed: int, index: int) -> None:
        self.rng.seed(index << 63 | seed)
        self.attacks = 0

    def for_tactics(self, count: int) -> Random:
        return self.rng

    def throw(self, roll: Roll, count: int = 0) -> Throw:
        return self.fall(roll.dice, roll.purpose, with_faces=True)

    def fall(self, dice: Dice, purpose: str, with_faces: bool = False) -> Throw:
        """It draws the same numbers, and is worth the same, with its faces or without."""
        if purpose == _ATTACK:
            self.attacks += 1
        try:
            ready = _ready[dice]
        except KeyError:
            ready = _table_for(dice)
        if ready:
            outcome = floor(self._random() * len(ready))
            return ready[outcome] or _make(dice, outcome, ready)
        random, pool = self._random, _pool_for(dice, with_faces)
        if pool is None:
            return dice.roll(self.rng.choice)
        tally = 0
        for handful in pool.handfuls:
            tally += handful[floor(random() * len(handful))]
        return pool.throws.get(tally) or pool.learn(tally)


_ready: dict[Dice, list[Throw | None]] = {}


def _table_for(dice: Dice) -> list[Throw | None]:
    if len(_ready) >= _MOST_TABLES:
        _ready.clear()
    outcomes = prod(dice.sides)
    ready: list[Throw | None] = [None] * outcomes if outcomes <= _MOST_OUTCOMES and dice.regular else []
    return _ready.setdefault(dice, ready)


@lru_cache(maxsize=_MOST_POOLS)
def _pool_for(dice: Dice, with_faces: bool) -> _Pool | None:
    return _Pool(dice, with_faces) if dice.regular and sum(dice.sides) <= _MOST_SIDES else None


def _make(dice: Dice, outcome: int, ready: list[Throw | None]) -> Throw:
    faces, rest = [], outcome
    for sides in dice.sides:
        rest, face = divmod(rest, sides)
        faces.append(face + 1)
    throw = ready[outcome] = dice.throw(faces)
    return throw
