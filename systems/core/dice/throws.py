"""Dice: what is thrown, and what the faces are worth."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from systems.core.dice.distribution import Distribution, afford, sum_of, sum_of_kept, work_of_kept, work_of_sum
from systems.core.wording.text import fold

#: Throws one die, given the faces that it has.
Die = Callable[[range], int]
#: A label, such as a type of damage, and the dice that carry it. "" is no label.
Part = tuple[str, "Dice"]


@dataclass(frozen=True)
class Group:
    """Dice of one size that are read together. A game with its own way of reading them subclasses this."""

    count: int
    sides: int
    #: Count only this many of the highest; negative, of the lowest; 0, all of them.
    keep: int = 0
    sign: int = 1

    @property
    def shows(self) -> range:
        """The faces of one die."""
        return range(1, self.sides + 1)

    @property
    def regular(self) -> bool:
        """It is `count` faces, each from 1 to `sides`, and any of them will do."""
        return True

    @property
    def cut_off(self) -> int:
        """How many extra dice the odds follow for each die; 0 if the odds leave nothing out."""
        return 0

    def thrown(self) -> tuple["Group", ...]:
        """The dice that are picked up for it."""
        return (self,)

    def fall(self, die: Die) -> list[int]:
        """Its faces, with those of any extra dice."""
        return [die(self.shows) for _die in range(self.count)]

    def worth(self, faces: Sequence[int]) -> int:
        if not self.keep:
            return sum(faces)
        ranked = sorted(faces)
        return sum(ranked[-self.keep :] if self.keep > 0 else ranked[: -self.keep])

    def fumbled(self, faces: Sequence[int]) -> bool:
        return False

    def fumbles(self) -> Mapping[int, int]:
        """Of the ways to each worth in `distribution`, how many are fumbles."""
        return {}

    def distribution(self) -> Distribution:
        if self.keep:
            return sum_of_kept(self.count, sum_of(1, self.sides), self.keep)
        return sum_of(self.count, self.sides)

    def work(self) -> int:
        return work_of_kept(self.count, self.sides, self.keep)

    def variety(self) -> int:
        """At most how many values it can have."""
        least, most = self.bounds()
        return most - least + 1

    def doubled(self) -> tuple["Group", ...]:
        return (replace(self, count=2 * self.count),) if self.plain and not self.keep else (self, self)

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
        return self.to_throw() + kept

    def to_throw(self) -> str:
        return f"{self.count}d{self.sides}"


class Dice:
    """Groups of dice plus a flat number. Build each once (`dice`, `parse_dice`, `plus`): odds are cached on it."""

    def __init__(self, *groups: Group, flat: int = 0, fumble: int | None = None) -> None:
        self.groups = tuple(group for group in groups if group.count)
        self.flat = flat
        #: What the dice are worth when a player just says `fumble`; None if this roll has no such thing.
        self.fumble = fumble
        self.thrown = tuple(thrown for group in self.groups for thrown in group.thrown())
        #: Of each die that is picked up at first. Unless the dice are `regular`, use `roll` to throw them.
        self.sides = tuple(group.sides for group in self.thrown for _die in range(group.count))
        self.regular = all(group.regular for group in self.groups)
        #: The faces are simply added up.
        self.summed = all(group.plain and group.sign > 0 for group in self.groups)
        self._runs: tuple[Part, ...] = ()

    def roll(self, die: Die) -> "Throw":
        return self.throw([face for group in self.groups for face in group.fall(die)])

    def throw(self, faces: Sequence[int]) -> "Throw":
        if self.summed:
            return Throw(self, faces, sum(faces))
        value, fumbled = 0, False
        for group, own in self.deal(faces):
            value += group.sign * group.worth(own)
            fumbled = fumbled or group.fumbled(own)
        return Throw(self, faces, value, fumbled)

    def deal(self, faces: Sequence[int]) -> list[tuple[Group, Sequence[int]]]:
        """Each group, with the faces that are its own."""
        dealt, start = [], 0
        for group in self.groups:
            end = start + (group.count if group.regular else len(group.fall(in_turn(faces[start:]))))
            dealt.append((group, faces[start:end]))
            start = end
        return dealt

    def runs(self) -> tuple[Part, ...]:
        """The stretches that have one label, in the order written. Their dice are bare of it."""
        return self._runs or (("", self),)

    def parts(self) -> tuple[Part, ...]:
        """Each label once, with all the dice and numbers that carry it."""
        return self._parts

    @cached_property
    def _parts(self) -> tuple[Part, ...]:
        alike: dict[str, list[Part]] = {}
        for run in self.runs():
            alike.setdefault(fold(run[0]), []).append(run)
        if len(alike) == 1:
            return ((self.runs()[0][0], self),)
        return tuple((runs[0][0], joined(runs)) for runs in alike.values())

    @property
    def label(self) -> str:
        """The label of the whole roll: "" if it has none, or if its parts differ."""
        return self._parts[0][0] if len(self._parts) == 1 else ""

    def doubled(self) -> "Dice":
        """Twice the dice and the same flat numbers, as for a critical hit."""
        return self._doubled

    @cached_property
    def _doubled(self) -> "Dice":
        return joined(
            (label, Dice(*(twice for group in run.groups for twice in group.doubled()), flat=run.flat))
            for label, run in self.runs()
        )

    def can_be_worth(self, value: int) -> bool:
        if len(self.groups) == 1:
            return self.groups[0].can_be_worth(value * self.groups[0].sign)
        least, most = self.bounds
        return least <= value <= most

    @cached_property
    def bounds(self) -> tuple[int, int]:
        """The least and the most that the dice alone can be worth, an exploding die as far as the odds follow it."""
        ends = [sorted(end * group.sign for end in group.bounds()) for group in self.groups]
        return sum(least for least, _most in ends), sum(most for _least, most in ends)

    @cached_property
    def distribution(self) -> Distribution:
        """The chances of each total, the flat number included."""
        afford(self.work())
        totals = Distribution({self.flat: 1})
        for group in self._counting_order():
            if group.plain:
                totals = totals.plus_dice(group.count, group.sides, group.sign)
            else:
                totals = totals + group.distribution() if group.sign > 0 else totals - group.distribution()
        return totals

    @property
    def cut_offs(self) -> dict[int, int]:
        """For each size of exploding die, how many extra dice the odds follow. The last counts as it falls."""
        return {group.sides: group.cut_off for group in self.thrown if group.cut_off}

    @cached_property
    def outcomes(self) -> list[tuple["Throw", int]]:
        """A throw for each worth, fumbled or not, and its ways out of `distribution.total`."""
        fumbles = self.groups[0].fumbles() if len(self.groups) == 1 else {}
        worths = {total - self.flat: ways for total, ways in self.distribution.weights.items()}
        sound = [(Throw(self, (), value), ways - fumbles.get(value, 0)) for value, ways in worths.items()]
        fumbled = [(Throw(self, (), value, True), ways) for value, ways in fumbles.items()]
        return [outcome for outcome in (*sound, *fumbled) if outcome[1]]

    def _counting_order(self) -> list[Group]:
        """Plain dice come last, and small before large: they are cheap to add to anything."""
        return sorted(self.groups, key=lambda group: (group.plain, group.sides))

    def work(self) -> int:
        """What the odds would cost in all, so that too much is refused before any of it is done."""
        work, spread, length, variety = 0, 0, 0, 1
        for group in self._counting_order():
            least, most = group.bounds()
            length += group.count * group.sides.bit_length() * (1 + group.cut_off)
            if group.plain:
                work += work_of_sum(group.count, group.sides, spread) * (8000 + length) // 8000
            else:
                work += group.work() + variety * group.variety() * (1 + length // 500) ** (2 if spread else 1)
            spread += most - least
            variety = min(spread + 1, variety * group.variety())
        return work

    @property
    def to_throw(self) -> str:
        """Only what a player picks up: `3d6` for `3d6kh2+1`."""
        return "+".join(group.to_throw() for group in self.thrown)

    def __str__(self) -> str:
        text, labelled_before = "", True
        for label, run in self.runs():
            tag = f"[{label}]" if label else ""
            text += "".join(("+" if group.sign > 0 else "-") + group.notation() + tag for group in run.groups)
            if not run.groups:
                # Without brackets, a number's label would also go to the bare dice before it.
                number = abs(run.flat) if labelled_before else f"({abs(run.flat)})"
                text += f"{'-' if run.flat < 0 else '+'}{number}{tag}"
            elif run.flat:
                text += f"{run.flat:+}"
            labelled_before = bool(label)
        return text.removeprefix("+")

    def __repr__(self) -> str:
        return f"<Dice {self}>"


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

    def by_part(self) -> tuple[tuple[str, int], ...]:
        """Each label's total, in the order of `Dice.parts`. They add up to `total`."""
        parts = self.dice.parts()
        if len(parts) == 1:
            return ((parts[0][0], self.total),)
        if not self.faces:
            values = _shares(self.value, [part for _label, part in parts])
            return tuple((label, value + part.flat) for (label, part), value in zip(parts, values, strict=True))
        die, totals = in_turn(self.faces), {fold(label): 0 for label, _part in parts}
        for label, run in self.dice.runs():
            totals[fold(label)] += run.roll(die).total
        return tuple((label, totals[fold(label)]) for label, _part in parts)

    @property
    def shared_out(self) -> bool:
        """Only a total was given for dice of several labels, so `by_part` is an estimate."""
        return not self.faces and sum(bool(part.groups) for _label, part in self.dice.parts()) > 1


def _shares(value: int, parts: Sequence[Dice]) -> list[int]:
    """What is above the least goes by the size of each part's dice, as far as they can take it."""
    rooms = [part.bounds[1] - part.bounds[0] for part in parts]
    sizes = [room // (1 + max(part.cut_offs.values(), default=0)) for part, room in zip(parts, rooms, strict=True)]
    above, shares = value - sum(part.bounds[0] for part in parts), []
    for index, part in enumerate(parts):
        fair = round(above * sizes[index] / (sum(sizes[index:]) or 1))
        share = max(min(fair, rooms[index]), above - sum(rooms[index + 1 :]))
        shares.append(part.bounds[0] + share)
        above -= share
    return shares


def in_turn(faces: Iterable[int]) -> Die:
    """A die that shows these faces, one after another."""
    left = iter(faces)
    return lambda _shows: next(left)


def joined(runs: Iterable[Part]) -> Dice:
    """One roll from labelled stretches. A bare number goes with what it follows, or at the start with what is next."""
    merged: list[Part] = []
    for label, run in runs:
        if merged:
            last_label, last = merged[-1]
            if fold(label) == fold(last_label) or not (label or run.groups) or not (last_label or last.groups):
                merged[-1] = last_label or label, Dice(*last.groups, *run.groups, flat=last.flat + run.flat)
                continue
        merged.append((label, Dice(*run.groups, flat=run.flat)))
    whole = Dice(
        *(group for _label, run in merged for group in run.groups), flat=sum(run.flat for _label, run in merged)
    )
    if any(label for label, _run in merged):
        whole._runs = tuple(merged)
    return whole


@lru_cache(maxsize=1024)
def dice(count: int, sides: int, keep: int = 0, fumble: int | None = None) -> Dice:
    return Dice(Group(count, sides, keep), fumble=fumble)


@lru_cache(maxsize=1024)
def plus(first: Dice, second: Dice) -> Dice:
    """Two rolls made as one, such as a weapon's damage and a bonus die."""
    return joined((*first.runs(), *second.runs()))
