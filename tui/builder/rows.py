"""A form's rows, generated from a sheet's kinds, and the change that each makes to the user's own table."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from encounters.views.describing import in_words
from systems.core.errors import Malformed
from systems.core.sheets import kinds
from systems.core.sheets.schema import KeyPath, Kind, Reading, kinds_of, open_key
from systems.core.system import System
from systems.core.wording.language import _


class Row(NamedTuple):
    #: Standard keys and list indexes.
    steps: KeyPath
    label: str
    kind: Kind
    #: As the rules see it; None if there is none.
    value: Any
    derived: bool = False
    #: It adds a score or an item to its list.
    adds: bool = False


@dataclass
class Subject:
    """A combatant or a scene, as it now stands."""

    system: System[Any]
    reading: Reading
    known: Mapping[str, Kind]
    values: Mapping[str, Any]
    #: The user's table, in their spelling.
    table: Mapping[str, Any]
    derived: Collection[str] = ()

    def shown(self, row: Row) -> str:
        return "" if row.adds else in_words(self.system, row.kind, row.value)

    def rows(self, opened: KeyPath | None) -> Iterator[Row]:
        """`opened` is the one list item that shows its own keys."""
        for key, kind in self.known.items():
            label, value = self.system.term(key), self.values.get(key)
            if isinstance(kind, kinds.Scores):
                score, scores = kinds.Number(kind.low, kind.high), value or {}
                for name in dict.fromkeys([*kind.usual, *scores]):
                    yield Row((key, name), f"{label} · {self.system.term(name)}", score, scores.get(name))
                yield Row((key,), f"+ {label}", kind, None, adds=True)
            elif isinstance(kind, kinds.Record):
                yield from self._fields((key,), f"{label} · ", kind, value)
            elif isinstance(kind, kinds.ListOf):
                for index, item in enumerate(value or ()):
                    yield Row((key, index), label, kind.item, item, key in self.derived)
                    if (key, index) == opened and isinstance(kind.item, kinds.Record):
                        yield from self._fields((key, index), "  ", kind.item, item)
                yield Row((key, len(value or ())), f"+ {label}", kind.item, None, adds=True)
            else:
                yield Row((key,), label, kind, value, key in self.derived)

    def _fields(self, steps: KeyPath, prefix: str, kind: kinds.Record, record: Any) -> Iterator[Row]:
        for key, inner in kinds_of(kind.record).items():
            yield Row((*steps, key), prefix + self.system.term(key), inner, getattr(record, key, None))

    def spelt(self, table: Mapping[str, Any], key: str, known: Collection[str]) -> str:
        return next(
            (written for written in table if (self.reading.key(written, known) or open_key(written)) == key), key
        )

    def with_value(self, steps: KeyPath, new: Any) -> dict[str, Any]:
        """The user's table with one value changed, or with None, taken out."""
        return self._in_table(dict(self.table), self.known, self.values, steps, new)

    def _in_table(
        self, table: dict[str, Any], known: Mapping[str, Kind], values: Mapping[str, Any], steps: KeyPath, new: Any
    ) -> dict[str, Any]:
        key = str(steps[0])
        written = self.spelt(table, key, known)
        table[written] = self._changed(known[key], table.get(written), values.get(key), steps[1:], new)
        return {key: value for key, value in table.items() if value is not None}

    def _changed(self, kind: Kind, written: Any, value: Any, steps: KeyPath, new: Any) -> Any:
        if not steps:
            return new
        if isinstance(kind, kinds.Scores):
            known = dict.fromkeys([*kind.usual, *(value or ()), str(steps[0])], kind)
            return self._in_table(dict(written or {}), known, {}, steps, new) or None
        # What a template or a catalogue gave is written out, as it is now to be the user's own.
        if written is None and value is not None:
            written = kinds.briefly(kind, value, self.reading)
        if isinstance(kind, kinds.Record):
            if not isinstance(written, Mapping):
                brief = kind.briefly(value, self.reading) if value else {}
                written = brief if isinstance(brief, Mapping) else {"name": brief}
            if steps == ("name",):
                written = kind.write(value)  # Renamed, it would lose what the catalogue gives to its name.
            return self._in_table(dict(written), kinds_of(kind.record), {}, steps, new)
        assert isinstance(kind, kinds.ListOf)
        items = list(written) if isinstance(written, list) else [] if written is None else [written]
        index = int(steps[0])
        if index == len(items):
            return [*items, new]
        items[index] = self._changed(kind.item, items[index], value[index], steps[1:], new)
        return [item for item in items if item is not None]

    def choices(self, row: Row) -> list[str]:
        """The words that a row takes, if it has a list of them."""
        if isinstance(row.kind, kinds.Word):
            return list(kinds.choices_in(row.kind.choices, self.reading.rules))
        if isinstance(row.kind, kinds.Record):
            return list(getattr(self.reading.rules, row.kind.catalogue, ()))
        return list(getattr(row.kind, "usual", ())) if isinstance(row.kind, kinds.Text) else []


def new_score(text: str) -> tuple[str, str]:
    """`stealth 3` as its name and its number."""
    name, _space, number = text.replace("=", " ").strip().rpartition(" ")
    if not name.strip():
        raise Malformed(_("Type a name and a number, such as “stealth 3”."))
    return name.strip(), number
