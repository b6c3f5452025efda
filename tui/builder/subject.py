"""What a form edits, and the change that a new value makes to the user's own table."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from encounters.combatants import TomlTable
from encounters.files.source import spelt
from systems.core.sheets import kinds
from systems.core.sheets.schema import KeyPath, Kind, Reading, kinds_of


def values_of(value: object, kind: Kind) -> Mapping[str, object]:
    """What a record or a table holds, by key."""
    if isinstance(kind, kinds.Record):
        return {key: getattr(value, key, None) for key in kinds_of(kind.record)}
    return value if isinstance(value, Mapping) else {}


def items_of(value: object) -> list[object]:
    return list(value) if isinstance(value, list | tuple) else [] if value is None else [value]


def named_kind(kind: Kind) -> Kind | None:
    """What each name holds, in a table whose keys are the user's own."""
    if isinstance(kind, kinds.Scores):
        return kinds.Number(kind.low, kind.high)
    return kind.item if isinstance(kind, kinds.Named) else None


@dataclass
class Subject:
    """A combatant, a template or a scene, as it now stands."""

    reading: Reading
    known: Mapping[str, Kind]
    #: As the rules see them.
    values: Mapping[str, object]
    #: The user's table, in their spelling.
    table: Mapping[str, object]
    derived: Collection[str] = ()
    #: The keys that have their usual value and are seldom given another.
    rare: Collection[str] = ()

    def with_value(self, steps: KeyPath, new: object) -> TomlTable:
        """The user's table with one value changed, or with None, taken out."""
        return self._in_table(self.table, self.known, self.values, steps, new)

    def _in_table(
        self, written: object, known: Mapping[str, Kind], values: Mapping[str, object], steps: KeyPath, new: object
    ) -> TomlTable:
        key, table = str(steps[0]), dict(written) if isinstance(written, Mapping) else {}
        own = spelt(table, key, known, self.reading)
        table[own] = self._changed(known[key], table.get(own), values.get(key), steps[1:], new)
        return {key: value for key, value in table.items() if value is not None}

    def _changed(self, kind: Kind, written: object, value: object, steps: KeyPath, new: object) -> object:
        if not steps:
            return new
        values = values_of(value, kind)
        if inner := named_kind(kind):
            known = dict.fromkeys([*getattr(kind, "usual", ()), *values, str(steps[0])], inner)
            return self._in_table(written, known, values, steps, new) or None
        # What a template or a catalogue gave is written out, as it is now to be the user's own.
        if written is None and value is not None:
            written = kinds.briefly(kind, value, self.reading)
        if isinstance(kind, kinds.Record):
            if not isinstance(written, Mapping):
                brief = kind.briefly(value, self.reading) if value else {}
                written = brief if isinstance(brief, Mapping) else {"name": brief}
            if steps == ("name",):
                written = kind.write(value)  # Renamed, it would lose what the catalogue gives to its name.
            return self._in_table(written, kinds_of(kind.record), values, steps, new)
        assert isinstance(kind, kinds.ListOf)
        items, index = items_of(written), int(steps[0])
        if index == len(items):
            return [*items, *items_of(new)]
        items[index : index + 1] = items_of(
            self._changed(kind.item, items[index], items_of(value)[index], steps[1:], new)
        )
        return items

    def choices(self, kind: Kind) -> list[str]:
        """The words that a kind takes, if it has a list of them."""
        if isinstance(kind, kinds.Word):
            return list(kinds.choices_in(kind.choices, self.reading.rules))
        if isinstance(kind, kinds.Record):
            return list(getattr(self.reading.rules, kind.catalogue, ()))
        return list(getattr(kind, "usual", ())) if isinstance(kind, kinds.Text) else []
