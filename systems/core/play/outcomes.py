"""For the simulator: a table of what follows each throw of an attack, filled in from the attack's own stages.

It draws the same dice and puts the same choices, in the same order, as full play, so the fight is the very same. It
only spares declaring a stage and taking its step again, in a situation that it has met. Whatever it cannot remember is
handed back, to be played.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable
from types import MethodType
from typing import Protocol, cast

from systems.core.dice.throws import Dice, Throw
from systems.core.play.prompts import Choice, Move, Rule, Test
from systems.core.play.stages import Ask, Damage, Each, Next, Stage
from systems.core.state.events import Check
from systems.core.state.fighter import Fighter, Modifiers

#: The table starts afresh when it holds so many throws, which is a few megabytes.
MOST_THROWS = 50_000


class Tabled(Protocol):
    #: Its steps have changed the fight.
    spent: bool

    @property
    def attacker(self) -> Fighter: ...
    def to_hit(self) -> object: ...
    def situation_after_roll(self) -> Hashable: ...
    def situation_after_choice(self) -> Hashable | None: ...
    def follow(self, step: Next) -> Rule[None]: ...


class _Row:
    """One stage, apart from the attack that declared it."""

    def __init__(
        self, attack: Tabled, method: Callable[..., object], given: tuple[Hashable, ...], stage: object, rows: "_Rows"
    ) -> None:
        self.method, self.given, self.asks = method, given, type(stage) is Ask
        #: The rows of its situation, by stage.
        self.rows = rows
        #: None for a stage that is no roll, or that must be played.
        self.dice: Dice | None = None
        self.purpose, self.needs = "", 0
        #: By the worth of a throw; None for a miss.
        self.after: dict[Hashable, _Row | None] = {}
        #: A contest's step looks only at the margin. So `after` goes by that, and this gives each worth's total. The
        #: rows of one contest share both.
        self.totals: dict[Hashable, int] | None = None
        #: The same roll when it follows a choice, by the situation then.
        self.variants: dict[Hashable, _Row] = {}
        #: For damage: what is added to the dice; the armour that is rolled, with what is added to that; and the
        #: attack's method that takes the amount, with the modifiers for its check.
        self.shift: int | None = None
        self.armour: tuple[Dice, int] | None = None
        self.instead: tuple[Callable[..., Rule[None] | None], Modifiers, Modifiers | None] | None = None
        if isinstance(stage, Damage):
            if stage.most is not None:
                return
            if stage.instead:
                if stage.armour or not (instead := _function_of(attack, stage.instead)):
                    return
                self.instead = instead, stage.own, stage.theirs
            self.shift = sum(stage.own.values()) + sum((stage.theirs or {}).values())
            self.armour = stage.armour and (stage.armour[0], sum(stage.armour[1].values()))
        if isinstance(stage, Test):
            self.dice, self.purpose, self.needs = stage.dice, stage.purpose, stage.needs or 0
            if stage.by_margin and (then := _function_of(attack, stage.then)):
                self.totals = {}
                first = rows.setdefault((then, stage.dice, sum(stage.own.values())), self)
                self.after, self.totals = first.after, first.totals


_Rows = dict[Hashable, _Row]


class OutcomeTable:
    """It serves one set of rules and one scene."""

    def __init__(self, fall: Callable[[Dice, str], Throw], answer: Callable[[Choice], Move]) -> None:
        self.fall, self._answer = fall, answer
        #: The first row of each situation, and the rows that follow, which several situations may share.
        self._situations: _Rows = {}
        self._later: defaultdict[Hashable, _Rows] = defaultdict(dict)
        self.throws = 0

    def draw(self, attack: Tabled, likeness: tuple[Hashable, ...], step: Next = None) -> Rule[None] | int | None:
        """Play an attack at one target: the damage after armour, or else what is left to play.

        Its `likeness` ends with its situation. It goes from `to_hit`, or from a `step` after the first roll.
        """
        row: _Row | Next
        if step:
            row = _row_for(attack, step, self._later[likeness[:-1], attack.situation_after_roll()])
        elif (row := self._situations.get(likeness)) is None:
            rows = self._later[likeness[:-1], attack.situation_after_roll()]
            row = self._situations[likeness] = _Row(attack, type(attack).to_hit, (), attack.to_hit(), rows)
        fall = self.fall
        while type(row) is _Row:
            if row.dice is None:
                row = self._answered(attack, row) if row.asks else _bound(attack, row)
                continue
            throw = fall(row.dice, row.purpose)
            if row.shift is None:
                worth = (throw.value,) if throw.fumbled else throw.value
                if row.totals is None:
                    after = row.after.get(worth, row)
                else:
                    total = row.totals.get(worth)
                    after = row if total is None else row.after.get(row.needs - total, row)
                row = self._learn(attack, row, throw, worth) if after is row else after
            elif row.armour:
                dice, more = row.armour
                stopped = more + (fall(dice, "armour").total if dice.sides else dice.flat)
                return throw.total + row.shift - (stopped if stopped > 0 else 0)
            elif row.instead:
                instead, own, theirs = row.instead
                return instead(attack, throw.total + row.shift, Check(attack.attacker, throw, own, theirs))
            else:
                return throw.total + row.shift
        return None if row is None else attack.follow(row)  # type: ignore[arg-type]  # It is no row.

    def _answered(self, attack: Tabled, row: _Row) -> _Row | Next:
        ask: Ask = row.method(attack, row.given[0]) if row.given else row.method(attack)  # type: ignore[assignment]
        step = ask.then(self._answer(ask.choice))
        found = _row_for(attack, step, row.rows)
        if type(found) is not _Row or found.dice is None or found.shift is not None:
            return found
        if (situation := attack.situation_after_choice()) is None:
            return step
        if not (variant := found.variants.get(situation)):
            method, given = found.method, found.given
            variant = found.variants[situation] = _Row(attack, method, given, method(attack, *given), {})
        return variant

    def _learn(self, attack: Tabled, row: _Row, throw: Throw, worth: Hashable) -> _Row | Next:
        attack.spent = False
        test = cast("Test", row.method(attack, *row.given))
        check = test.check(throw)
        step = cast("Next", test.then(check))
        after = step if attack.spent else _row_for(attack, step, row.rows)
        if attack.spent or not (after is None or isinstance(after, _Row)):
            return _bound(attack, after) if isinstance(after, _Row) else after
        if row.totals is None:
            row.after[worth] = after
        else:
            row.totals[worth], row.after[row.needs - check.total] = check.total, after
        self.throws += 1
        if self.throws >= MOST_THROWS:
            self._situations.clear()
            self._later.clear()
            self.throws = 0
        return after


def _row_for(attack: Tabled, step: Next, rows: _Rows) -> _Row | Next:
    """The step itself, unless it is a method of the attack that is given only plain values."""
    method, given = (step[0], (step[1],)) if type(step) is tuple else (step, ())
    if type(method) is not MethodType or method.__self__ is not attack:
        return step
    key = method.__func__, given
    if row := rows.get(key):
        return row
    if not _is_plain(given):
        return step
    stage = method(*given)
    if type(stage) is Each:
        return _row_for(attack, stage.step(attack), rows)
    return rows.setdefault(key, _Row(attack, *key, stage, rows))


def _function_of(attack: Tabled, method: object) -> Callable[..., Rule[None] | None] | None:
    return method.__func__ if isinstance(method, MethodType) and method.__self__ is attack else None


def _is_plain(value: object) -> bool:
    """It says nothing of one fight."""
    if isinstance(value, tuple):
        return all(map(_is_plain, value))
    return value is None or isinstance(value, int | str) or (isinstance(value, Move) and not value.target)


def _bound(attack: Tabled, row: _Row) -> Next:
    stage: Callable[..., Stage] = MethodType(row.method, attack)
    return (stage, row.given[0]) if row.given else stage
