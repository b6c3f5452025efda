"""A system's numbers and tables, each with its origin, and an encounter's corrections to them.

An entry of `rules.toml` has an `origin` (book, related or house), an `about` sentence and, unless it only records a
reading of the book, a `value`. An override must have the value's shape. Optional keys: `min` and `max` bound its
numbers, `choices` lists its words, and `open = true` lets a table take new rows, or a list change length.
With a `unit`, its numbers are distances. With `effects = true`, it is a table of effects: each one's label, and words.
"""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar

from systems.core.errors import Malformed
from systems.core.sheets import kinds
from systems.core.sheets.distances import read_distance
from systems.core.sheets.schema import Data, KeyPath, Kind, Reading
from systems.core.wording.language import _

ORIGINS = ("book", "related", "house")
MOST_ROWS = 500
_LOOKS_LIKE_DICE = re.compile(r"[0-9]*d[0-9]+.*")


@dataclass(frozen=True)
class RuleEntry:
    """One value of a game's rules, and where it comes from."""

    origin: str
    about: str
    value: Any = None
    min: int = -1000
    max: int = 1000
    choices: tuple[str, ...] = ()
    open: bool = False
    #: The unit, if its numbers are distances: they may then have decimals, or say a unit of their own.
    unit: str = ""
    effects: bool = False


class Rules:
    """The values in force, as attributes. A game's subclass gives the type of each value in its `rules.toml`."""

    __slots__ = ("__dict__", "effects_read", "named_effects")
    #: Other spellings of a sheet's keys, such as {"str": "strength"}.
    key_spellings: ClassVar[Mapping[str, str]] = {}

    copies_share_initiative: bool
    surprise_rounds: int
    round_cap: int
    heal_from_zero: bool
    night_hours: int
    area_targets: int
    distance_unit: str
    zone_width: float
    link_length: float

    def __init__(self, /, **values: object) -> None:
        #: The encounter's `[effects]`.
        self.named_effects: dict[str, str] = {}
        #: What the words of its sheets' effects were found to mean, under these rules.
        self.effects_read: Data = {}
        for key, value in values.items():
            setattr(self, key, value)

    def nights_in(self, hours: int) -> int:
        """A rest begins with a night's sleep, and has another for each further day."""
        return max(0, (hours - self.night_hours) // 24 + 1)


class Rulebook:
    def __init__(self, path: Path, kind: type[Rules] = Rules) -> None:
        self._kind = kind
        self.entries: dict[str, RuleEntry] = {}
        for source in (path, Path(__file__).parents[1] / "rules.toml"):
            if source.is_file():
                for key, entry in tomllib.loads(source.read_text(encoding="utf-8")).items():
                    self.entries.setdefault(key, RuleEntry(**entry))
        self.defaults = {key: entry.value for key, entry in self.entries.items() if entry.value is not None}
        #: The keys of the rules that are tables of effects.
        self.effect_tables = [key for key, entry in self.entries.items() if entry.effects]

    def read(self, overrides: object, path: KeyPath, reading: Reading, over: Rules | None = None) -> Rules:
        """The values in force, as attributes: `overrides` laid over the rules `over`, or over the defaults."""
        values = dict(vars(over) if over else self.defaults)
        if not isinstance(overrides, Mapping):
            reading.complain(path, _("Expected a table of keys and values, such as {example}.", example="[rules]"))
            overrides = {}
        for key, value, at in reading.entries(overrides, self.defaults, path):
            entry = self.entries[key]
            values[key] = reading.value(_ShapedLike(values[key], entry, entry.open), value, at, values[key])
        rules = self._kind(**values)
        rules.named_effects = dict(over.named_effects) if over else {}
        return rules


@dataclass(frozen=True, eq=False, repr=False)
class _ShapedLike(Kind):
    model: Any
    entry: RuleEntry
    open: bool = False
    #: In a row of an open table: the other rows' keys, which this one may use too.
    columns: Data | None = None

    def read(self, value: object, path: KeyPath, reading: Reading) -> object:
        model = self.model
        if isinstance(model, dict):
            return self._table(value, path, reading)
        if isinstance(model, list):
            return self._list(value, path, reading)
        if isinstance(model, bool):
            return kinds.Flag().read(value, path, reading)
        if self.entry.unit and isinstance(model, int | float):
            return read_distance(value, self.entry.unit)
        if isinstance(model, int):
            return kinds.Number(self.entry.min, self.entry.max).read(value, path, reading)
        if self.entry.effects:
            return kinds.EffectText().read(value, path, reading)
        if _LOOKS_LIKE_DICE.fullmatch(model):
            return str(kinds.Rollable().read(value, path, reading))
        return (kinds.Word(self.entry.choices) if self.entry.choices else kinds.Text()).read(value, path, reading)

    def _table(self, value: object, path: KeyPath, reading: Reading) -> Data:
        if not isinstance(value, Mapping):
            raise Malformed(_("Expected a table with keys from: {keys}.", keys=", ".join(self.model)))
        table = dict(self.model)
        known = {**(self.columns or {}), **self.model}
        rows = [row for row in self.model.values() if isinstance(row, dict)] if self.open else []
        columns = {column: cell for row in rows for column, cell in row.items()}
        for key, cell, at in reading.entries(value, known, path, allow_others=self.open):
            if key not in known:
                key = str(at[-1]) if rows else key
            model = known.get(key, {} if rows else next(iter(self.model.values()), 0))
            table[key] = reading.value(_ShapedLike(model, self.entry, columns=columns), cell, at, model)
            if len(table) > MOST_ROWS:
                raise Malformed(_("A table of rules holds at most {most} rows.", most=MOST_ROWS))
        return table

    def _list(self, value: object, path: KeyPath, reading: Reading) -> list[object]:
        items = value if isinstance(value, list) else [value]
        if not (0 < len(items) <= kinds.MOST_ITEMS if self.open else len(items) == len(self.model)):
            raise Malformed(_("Expected a list like {model}.", model=self.model))
        models = [self.model[min(index, len(self.model) - 1)] for index in range(len(items))]
        return [
            reading.value(_ShapedLike(model, self.entry), item, (*path, index), model)
            for index, (model, item) in enumerate(zip(models, items, strict=True))
        ]
