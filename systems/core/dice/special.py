"""Dice that are not simply added up: they explode, are rerolled, are counted, or are multiplied."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from systems.core.dice.distribution import Distribution, afford, sum_of_kept, work_of_kept
from systems.core.dice.throws import Dice, Die, Group

FUDGE = range(-1, 2)
#: The odds follow an exploding die until it goes further less than once in so many throws.
RAREST = 10**9


@dataclass(frozen=True)
class Special(Group):
    fudge: bool = False
    #: Each highest face adds a die. Never together with `keep` or `rerolls`.
    explodes: bool = False
    #: The faces that are thrown again, once: the lowest few, or just one.
    rerolls: range = range(0)
    #: If any, the dice are worth how many show one of these faces: the highest few, or the lowest.
    successes: range = range(0)

    @property
    def shows(self) -> range:
        return FUDGE if self.fudge else super().shows

    @property
    def regular(self) -> bool:
        return not (self.fudge or self.adds_dice)

    @property
    def adds_dice(self) -> bool:
        return self.explodes or bool(self.rerolls)

    @property
    def cut_off(self) -> int:
        extra = 0
        while self.explodes and self.sides ** (extra + 1) < RAREST:
            extra += 1
        return extra

    def fall(self, die: Die) -> list[int]:
        faces = super().fall(die)
        faces += [die(self.shows) for face in faces if face in self.rerolls]
        owed = faces.count(self.sides) if self.explodes else 0
        while owed:
            faces.append(die(self.shows))
            owed -= faces[-1] != self.sides
        return faces

    def worth(self, faces: Sequence[int]) -> int:
        if self.rerolls:
            faces = [*(face for face in faces[: self.count] if face not in self.rerolls), *faces[self.count :]]
        return sum(map(self._value, faces)) if self.successes else super().worth(faces)

    def _value(self, face: int) -> int:
        return int(face in self.successes) if self.successes else face

    def _one_die(self) -> Distribution:
        ways: Counter[int] = Counter()
        for face in self.shows:
            ways[self._value(face)] += (
                len(self.rerolls) + self.sides * (face not in self.rerolls) if self.rerolls else 1
            )
        for _extra in range(self.cut_off):
            further, total = ways, ways.total()
            ways = Counter({self._value(self.sides) + value: weight for value, weight in further.items()})
            for face in self.shows[:-1]:
                ways[self._value(face)] += total
        return Distribution(ways)

    def distribution(self) -> Distribution:
        afford(self.work())
        die = totals = self._one_die()
        if self.keep:
            return sum_of_kept(self.count, die, self.keep)
        for _die in range(self.count - 1):
            totals += die
        return totals

    def work(self) -> int:
        if self.keep:
            return 2 * work_of_kept(self.count, self.sides, self.keep)
        length = self.count * self.sides.bit_length() * (2 + self.cut_off)
        return (self.count - 1) * self.variety() * (self.variety() // self.count + 2) * (2000 + length) // 4000

    def bounds(self) -> tuple[int, int]:
        values = [self._value(face) for face in self.shows]
        counted = abs(self.keep) or self.count
        return counted * min(values), counted * (max(values) + self.cut_off * values[-1])

    def can_be_worth(self, value: int) -> bool:
        # An exploding die never ends on its highest face.
        ends_well = (
            not self.explodes or self.successes or (value - self.count) % self.sides <= self.count * (self.sides - 2)
        )
        return super().can_be_worth(value) and bool(ends_well)

    def doubled(self) -> tuple[Group, ...]:
        return (self, self) if self.keep else (replace(self, count=2 * self.count),)

    def to_throw(self) -> str:
        text = f"{self.count}d{'F' if self.fudge else self.sides}"
        if self.rerolls:
            text += f"r{'<=' if len(self.rerolls) > 1 else ''}{self.rerolls[-1]}"
        if self.successes:
            text += f">={self.successes[0]}" if self.sides in self.successes else f"<={self.successes[-1]}"
        return text + "!" * self.explodes


@dataclass(frozen=True)
class Scaled(Group):
    """A roll that is multiplied, or divided and rounded down."""

    inner: Dice = field(default_factory=Dice, compare=False)
    by: int = 1
    divides: bool = False
    #: Stands for `inner` when groups are compared.
    written: str = ""

    @classmethod
    def of(cls, inner: Dice, by: int, divides: bool, sign: int = 1) -> "Scaled":
        return cls(len(inner.sides), max(inner.sides), 0, sign, inner, by, divides, str(inner))

    @property
    def regular(self) -> bool:
        return False

    @property
    def cut_off(self) -> int:
        return max(group.cut_off for group in self.inner.thrown)

    @property
    def bracketed(self) -> bool:
        return bool(self.inner.flat) or [group.sign for group in self.inner.groups] != [1]

    def scale(self, total: int) -> int:
        return total // self.by if self.divides else total * self.by

    def thrown(self) -> tuple[Group, ...]:
        return self.inner.thrown

    def fall(self, die: Die) -> list[int]:
        return [face for group in self.inner.groups for face in group.fall(die)]

    def worth(self, faces: Sequence[int]) -> int:
        return self.scale(self.inner.throw(faces).total)

    def fumbled(self, faces: Sequence[int]) -> bool:
        return any(group.fumbled(own) for group, own in self.inner.deal(faces))

    def distribution(self) -> Distribution:
        return self.inner.distribution.map(self.scale)

    def work(self) -> int:
        return self.inner.work()

    def variety(self) -> int:
        return min(super().variety(), self.inner.bounds[1] - self.inner.bounds[0] + 1)

    def bounds(self) -> tuple[int, int]:
        least, most = self.inner.bounds
        return self.scale(least + self.inner.flat), self.scale(most + self.inner.flat)

    def can_be_worth(self, value: int) -> bool:
        return super().can_be_worth(value) and (self.divides or value % self.by == 0)

    def doubled(self) -> tuple[Group, ...]:
        return (Scaled.of(self.inner.doubled(), self.by, self.divides, self.sign),)

    def notation(self) -> str:
        return f"{f'({self.written})' if self.bracketed else self.written}{'/' if self.divides else '*'}{self.by}"
