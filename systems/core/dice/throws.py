"""Dice: what is thrown, and what the faces are worth."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from systems.core.dice.distribution import Distribution, afford, sum_of, sum_of_kept, work_of_kept, work_of_sum


@dataclass(frozen=True)
class Group:
    """Dice of one size that are read together. A game with its own way of reading them subclasses this."""

    count: int
    sides: int
    #: Count only this many of the highest; negative, of the lowest; 0, all of them.
    keep: int = 0
    sign: int = 1

    def worth(self, faces: Sequence[int]) -> int:
        if not self.keep:
            return sum(faces)
        ranked = sorted(faces)
        return sum(ranked[-self.keep :] if self.keep > 0 else ranked[: -self.keep])

    def fumbled(self, faces: Sequence[int]) -> bool:
        return False

    def distribution(self) -> Distribution:
        return sum_of_kept(self.count, self.sides, self.keep) if self.keep else sum_of(self.count, self.sides)

    @property
    def plain(self) -> bool:
        """Its faces are simply added up."""
        return type(self) is Group and abs(self.keep) in (0, self.count)

    def bounds(self) -> tuple[int, int]:
        """The least and the most that these dice can be worth."""
        counted = abs(self.keep) or self.count
        return counted, counted * self.sides

    def can_be_worth(self, value: int) -> bool:
        least, most = self.bounds()
        return least <= value <= most

    def notation(self) -> str:
        kept = f"k{'h' if self.keep > 0 else 'l'}{abs(self.keep)}" if self.keep else ""
        return f"{self.count}d{self.sides}{kept}"


class Dice:
    """Groups of dice plus a flat number. Build each once (`dice`, `parse_dice`, `plus`): odds are cached on it."""

    def __init__(self, *groups: Group, flat: int = 0, fumble: int | None = None) -> None:
        self.groups = tuple(group for group in groups if group.count)
        self.flat = flat
        #: What the dice are worth when a player just says `fumble`; None if this roll has no such thing.
        self.fumble = fumble
        self.sides = tuple(group.sides for group in self.groups for _die in range(group.count))
        self._summed = all(group.plain and group.sign > 0 for group in self.groups)

    def throw(self, faces: Sequence[int]) -> "Throw":
        if self._summed:
            return Throw(self, faces, sum(faces))
        value, fumbled, start = 0, False, 0
        for group in self.groups:
            own = faces[start : start + group.count]
            value += group.sign * group.worth(own)
            fumbled = fumbled or group.fumbled(own)
            start += group.count
        return Throw(self, faces, value, fumbled)

    def can_be_worth(self, value: int) -> bool:
        if len(self.groups) == 1:
            return self.groups[0].can_be_worth(value * self.groups[0].sign)
        least, most = self.bounds
        return least <= value <= most

    @cached_property
    def bounds(self) -> tuple[int, int]:
        """The least and the most that the dice alone can be worth."""
        ends = [sorted(end * group.sign for end in group.bounds()) for group in self.groups]
        return sum(least for least, _most in ends), sum(most for _least, most in ends)

    @cached_property
    def distribution(self) -> Distribution:
        """The chances of each total, the flat number included."""
        # Plain dice come last, and small before large: they are cheap to add to anything.
        groups = sorted(self.groups, key=lambda group: (group.plain, group.sides))
        afford(_work(groups))
        totals = Distribution({self.flat: 1})
        for group in groups:
            if group.plain:
                totals = totals.plus_dice(group.count, group.sides, group.sign)
            else:
                totals = totals + group.distribution() if group.sign > 0 else totals - group.distribution()
        return totals

    @property
    def to_throw(self) -> str:
        """Only what a player picks up: `3d6` for `3d6kh2+1`."""
        return "+".join(f"{group.count}d{group.sides}" for group in self.groups)

    def __str__(self) -> str:
        text = "".join(("+" if group.sign > 0 else "-") + group.notation() for group in self.groups)
        return (text + (f"{self.flat:+}" if self.flat or not text else "")).removeprefix("+")

    def __repr__(self) -> str:
        return f"<Dice {self}>"


def _work(groups: Sequence[Group]) -> int:
    """What their odds would cost in all, so that too much is refused before any of it is done."""
    work = spread = length = 0
    for group in groups:
        least, most = group.bounds()
        length += group.count * group.sides.bit_length()
        if group.plain:
            work += work_of_sum(group.count, group.sides, spread) * (8000 + length) // 8000
        else:
            work += work_of_kept(group.count, group.sides, group.keep)
            work += (spread + 1) * (most - least + 1) * (1 + length // 500) ** (2 if spread else 1)
        spread += most - least
    return work


class Throw:
    """Dice as they fell. `value` is what the dice alone are worth; `faces` is empty if only that was given.

    Throws are shared between fights in simulation, so rules never change one.
    """

    __slots__ = ("dice", "faces", "fumbled", "total", "value", "verdict")

    def __init__(
        self, dice: Dice, faces: Sequence[int], value: int, fumbled: bool = False, verdict: bool | None = None
    ) -> None:
        self.dice = dice
        self.faces = faces
        self.value = value
        self.total = value + dice.flat
        self.fumbled = fumbled
        #: The GM's `hit` or `miss`, which stands whatever the dice say.
        self.verdict = verdict

    def succeeds(self, by_the_rules: bool) -> bool:
        return by_the_rules if self.verdict is None else self.verdict


@lru_cache(maxsize=1024)
def dice(count: int, sides: int, keep: int = 0, fumble: int | None = None) -> Dice:
    return Dice(Group(count, sides, keep), fumble=fumble)


@lru_cache(maxsize=1024)
def plus(first: Dice, second: Dice) -> Dice:
    """Two rolls made as one, such as a weapon's damage and a bonus die."""
    return Dice(*first.groups, *second.groups, flat=first.flat + second.flat)
