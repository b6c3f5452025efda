"""A typed `KEY VALUE`, as in `set`, `add`, `--set` or a spreadsheet's cell, read as a change to a sheet."""

from collections.abc import Mapping

from encounters.combatants import Given
from systems.core.errors import Illegal
from systems.core.sheets import kinds
from systems.core.sheets.schema import Kind, Reading
from systems.core.wording.language import _
from systems.core.wording.spelling import hint


def key_named(known: Mapping[str, Kind], current: Given, key: str, reading: Reading) -> tuple[str, str]:
    """The sheet's key that a typed one means, and any key within it: `agility`, `skills.dodge` or just `dodge`."""
    outer, _dot, inner = key.partition(".")
    found = reading.key(outer, known)
    if found is None and not inner:
        tables = (
            name
            for name, kind in known.items()
            if isinstance(kind, kinds.Scores) and reading.key(key, [*kind.usual, *current.get(name, ())])
        )
        found, inner = next(tables, None), key
    if found is None:
        raise Illegal(_("Unknown key “{key}”. {hint}", key=key[:60], hint=hint(outer, known, reading.context)))
    return found, inner


def read_setting(known: Mapping[str, Kind], current: Given, key: str, text: str, reading: Reading) -> Given:
    """The change asked for by a typed `KEY VALUE`."""
    value, (found, inner) = kinds.typed_value(text), key_named(known, current, key, reading)
    kind = known[found]
    if inner:
        before = kind.write(current[found]) if isinstance(kind, kinds.Record) and found in current else {}
        value = {**before, reading.key(inner, before) or inner: value}
    elif isinstance(kind, kinds.ListOf) and isinstance(value, str):
        value = [item.strip() for item in value.split(",") if item.strip()]
    change = reading.value(kind, value, (found,))
    reading.check()
    return {found: change}
