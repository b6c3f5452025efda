"""Checks on the plain values that a save holds. A save may come from anyone."""

from typing import Any

from systems.core.sheets.schema import Data
from systems.core.wording.text import printable

_LARGEST = 10**12


def typed(value: object, model: object) -> Any:
    """The value, if it is of the model's sort, and text made printable."""
    if type(value) is type(model) is str:
        return printable(value)
    if isinstance(model, tuple | list) and isinstance(value, list | tuple):
        return type(model)(
            typed(item, "" if isinstance(item, str) else () if isinstance(item, list) else 0) for item in value
        )
    if type(value) is not type(model) or (isinstance(value, int) and abs(value) > _LARGEST):
        raise ValueError(f"unexpected value {value!r:.40}")
    return value


def plainly(value: object) -> object:
    """With lists for its tuples."""
    return list(map(plainly, value)) if isinstance(value, tuple) else value


def typed_modifiers(record: Data) -> dict[str, int]:
    return {printable(name): typed(amount, 0) for name, amount in record.items()}
