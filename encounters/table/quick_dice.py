"""The simulator's dice. Each fight is seeded by its index, so it is the same in whichever process it is played."""

from functools import lru_cache
from itertools import product
from math import floor, prod
from random import Random

from systems.core.dice.throws import Dice, Group, Throw
from systems.core.play.prompts import Roll

#: Dice with no more outcomes than this keep a ready throw for each.
_MOST_OUTCOMES = 5000
_MOST_TABLES = 256
#: More dice are drawn by handfuls, each with no more outcomes than this.
_HANDFUL = 1000


class QuickDice:
    """A `Chance` that ignores the counts: it serves only a fight that is played straight through."""

    def __init__(self) -> None:
        self.rng = Random(0)
        self._random = self.rng.random
        self._ready: dict[Dice, list[Throw | None]] = {}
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
        if ready:
            outcome = floor(self._random() * len(ready))
            return ready[outcome] or _make(dice, outcome, ready)
        if not dice.regular:
            return dice.roll(self.rng.choice)
        faces: tuple[int, ...] = ()
        for handful in _handfuls(dice):
            faces += handful[floor(self._random() * len(handful))]
        # A game's own way of reading dice is slow, and sorted, a few throws stand for a great many.
        if type(dice.groups[0]) is not Group and len(dice.groups) == 1:
            return _thrown(dice, *sorted(faces))
        return dice.throw(faces)

    def _table_for(self, dice: Dice) -> list[Throw | None]:
        if len(self._ready) >= _MOST_TABLES:
            self._ready.clear()
        outcomes = prod(dice.sides)
        self._ready[dice] = [None] * outcomes if outcomes <= _MOST_OUTCOMES and dice.regular else []
        return self._ready[dice]


def _make(dice: Dice, outcome: int, ready: list[Throw | None]) -> Throw:
    faces, rest = [], outcome
    for sides in dice.sides:
        rest, face = divmod(rest, sides)
        faces.append(face + 1)
    throw = ready[outcome] = dice.throw(faces)
    return throw


@lru_cache(maxsize=1 << 14)
def _thrown(dice: Dice, *faces: int) -> Throw:
    return dice.throw(faces)


@lru_cache(maxsize=_MOST_TABLES)
def _handfuls(dice: Dice) -> list[list[tuple[int, ...]]]:
    """Every way that each handful can fall."""
    handfuls: list[tuple[int, ...]] = [()]
    for sides in dice.sides:
        if handfuls[-1] and prod(handfuls[-1]) * sides > _HANDFUL:
            handfuls.append(())
        handfuls[-1] += (sides,)
    return list(map(_falls, handfuls))


@lru_cache(maxsize=_MOST_TABLES)
def _falls(handful: tuple[int, ...]) -> list[tuple[int, ...]]:
    return list(product(*(range(1, sides + 1) for sides in handful)))
