"""The simulator's dice. Each fight is seeded by its index, so it is the same in whichever process it is played."""

from math import prod
from random import Random

from systems.core.dice import Dice, Throw
from systems.core.prompts import Roll

#: Dice with no more outcomes than this keep a ready throw for each.
_MOST_OUTCOMES = 10_000
_MOST_TABLES = 256


class Luck:
    """A `Chance` that ignores the counts: it serves only a fight that is played straight through."""

    def __init__(self) -> None:
        self.rng = Random(0)
        self._random = self.rng.random
        self._ready: dict[Dice, list[Throw | None]] = {}

    def begin(self, seed: int, index: int) -> None:
        self.rng.seed(index << 63 | seed)

    def whim(self, count: int) -> Random:
        return self.rng

    def throw(self, roll: Roll, count: int = 0) -> Throw:
        dice = roll.dice
        ready = self._ready.get(dice)
        if ready is None:
            ready = self._table_for(dice)
        if ready:
            outcome = int(self._random() * len(ready))
            return ready[outcome] or _make(dice, outcome, ready)
        random = self._random
        return dice.throw([int(random() * sides) + 1 for sides in dice.sides])

    def _table_for(self, dice: Dice) -> list[Throw | None]:
        if len(self._ready) >= _MOST_TABLES:
            self._ready.clear()
        outcomes = prod(dice.sides)
        self._ready[dice] = [None] * outcomes if outcomes <= _MOST_OUTCOMES else []
        return self._ready[dice]


def _make(dice: Dice, outcome: int, ready: list[Throw | None]) -> Throw:
    faces, rest = [], outcome
    for sides in dice.sides:
        rest, face = divmod(rest, sides)
        faces.append(face + 1)
    throw = ready[outcome] = dice.throw(faces)
    return throw
