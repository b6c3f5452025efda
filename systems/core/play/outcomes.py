"""For the simulator: a table of what follows each throw of an attack, filled in from the attack's own stages.

It draws the same dice in the same order as full play, so the fight is the very same. It only spares declaring a stage
and taking its step again, in a situation that it has met. Whatever it cannot remember is handed back, to be played.
"""

from collections.abc import Callable, Hashable
from types import MethodType
from typing import NamedTuple, Protocol, cast

from systems.core.dice.throws import Dice, Throw
from systems.core.play.prompts import Test
from systems.core.play.stages import Damage, Each, Next, Stage

#: The table starts afresh when it holds so many throws, which is a few megabytes.
MOST_THROWS = 50_000

Fall = Callable[[Dice, str], Throw]


class Tabled(Protocol):
    #: Its steps have changed the fight.
    spent: bool

    def to_hit(self) -> object: ...


class _Margins(NamedTuple):
    """What the rows of one contest share, since its step looks only at the margin."""

    #: By the worth of a throw, and by the margin.
    totals: dict[Hashable, int]
    after: dict[int, "_Row | None"]


class _Row:
    """One stage, apart from the attack that declared it."""

    __slots__ = ("after", "armour", "dice", "given", "margins", "method", "needs", "purpose", "shift")

    def __init__(self, method: Callable[..., object], given: tuple[Hashable, ...], stage: object) -> None:
        self.method, self.given = method, given
        #: None for a stage that must be played.
        self.dice: Dice | None = None
        #: By the worth of a throw; None for a miss.
        self.after: dict[Hashable, _Row | None] = {}
        #: For damage, what is added to the dice; and the armour that is rolled, with what is added to that.
        self.shift: int | None = None
        self.armour: tuple[Dice, int] | None = None
        self.margins: _Margins | None = None
        if isinstance(stage, Damage):
            if stage.instead or stage.most is not None:
                return
            self.shift = sum(stage.own.values()) + sum((stage.theirs or {}).values())
            self.armour = stage.armour and (stage.armour[0], sum(stage.armour[1].values()))
        if isinstance(stage, Test):
            self.dice, self.purpose, self.needs = stage.dice, stage.purpose, stage.needs or 0


class OutcomeTable:
    """It serves one set of rules and one scene."""

    def __init__(self, fall: Fall) -> None:
        self.fall = fall
        #: For each situation: its first row, and all its rows by stage.
        self._situations: dict[Hashable, tuple[_Row, dict[Hashable, _Row]]] = {}
        self.throws = 0

    def draw(self, attack: Tabled, situation: Hashable) -> Next | int:
        """Play an attack at one target from `to_hit`: the damage after armour, or else the step that it has come to."""
        try:
            row, rows = self._situations[situation]
        except KeyError:
            row, rows = self._situations[situation] = _Row(type(attack).to_hit, (), attack.to_hit()), {}
        fall = self.fall
        while row.dice:
            throw = fall(row.dice, row.purpose)
            if row.shift is not None:
                if not row.armour:
                    return throw.total + row.shift
                dice, more = row.armour
                stopped = more + (fall(dice, "armour").total if dice.sides else dice.flat)
                return throw.total + row.shift - (stopped if stopped > 0 else 0)
            worth = (throw.value,) if throw.fumbled else throw.value
            after = row.after.get(worth, row)
            if after is row and row.margins and worth in row.margins.totals:
                after = row.margins.after.get(row.needs - row.margins.totals[worth], row)
            if after is row:
                attack.spent = False
                test = cast("Test", row.method(attack, *row.given))
                check = test.check(throw)
                found = _row_for(attack, cast("Next", test.then(check)), rows)
                if not (found is None or isinstance(found, _Row)):
                    return found
                if attack.spent:
                    return _bound(attack, found) if found else None
                after = found
                self._remember(row, worth, check.total, after)
            if after is None:
                return None
            row = after
        return _bound(attack, row)

    def _remember(self, row: _Row, worth: Hashable, total: int, after: _Row | None) -> None:
        if row.margins:
            row.margins.totals[worth], row.margins.after[row.needs - total] = total, after
        else:
            row.after[worth] = after
        self.throws += 1
        if self.throws >= MOST_THROWS:
            self._situations.clear()
            self.throws = 0


def _row_for(attack: Tabled, step: Next, rows: dict[Hashable, _Row]) -> Next | _Row:
    """The step itself, unless it is a method of the attack that is given only plain values."""
    method, given = (step[0], step[1:]) if isinstance(step, tuple) else (step, ())
    if attack.spent or not (isinstance(method, MethodType) and method.__self__ is attack and _is_plain(given)):
        return step
    key = method.__func__, given
    if key not in rows:
        stage = method(*given)
        if type(stage) is Each:
            return _row_for(attack, stage.step(attack), rows)
        row = rows[key] = _Row(*key, stage)
        if isinstance(stage, Test) and stage.by_margin and hasattr(stage.then, "__func__"):
            row.margins = _Margins({}, {})
            alike = stage.then.__func__, stage.dice, sum(stage.own.values())
            row.margins = rows.setdefault(alike, row).margins
    return rows[key]


def _is_plain(value: object) -> bool:
    return all(map(_is_plain, value)) if type(value) is tuple else value is None or isinstance(value, int | str)


def _bound(attack: Tabled, row: _Row) -> Next:
    stage: Callable[..., Stage] = MethodType(row.method, attack)
    return (stage, row.given[0]) if row.given else stage
