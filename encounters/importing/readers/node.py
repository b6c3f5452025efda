"""JSON of unknown shape, read without trusting it."""

import json
from typing import NamedTuple

from encounters.importing.stat_block import check_length, leading_number, plain
from systems.core.errors import Malformed
from systems.core.wording.language import _


class Node(NamedTuple):
    """A value, and the key that it stood under. What is absent reads as empty; a wrong shape is refused."""

    value: object
    label: str = ""

    def has(self, *keys: str) -> bool:
        return isinstance(self.value, dict) and any(key in self.value for key in keys)

    def get(self, *keys: str) -> "Node":
        """Under the first of these keys that holds anything."""
        table = self.value if isinstance(self.value, dict) else {}
        for key in keys:
            if table.get(key) not in (None, ""):
                return Node(table[key], key)
        return Node(None, keys[0])

    def unpacked(self) -> "Node":
        """Some tools keep JSON inside a string."""
        if not isinstance(self.value, str):
            return self
        try:
            return Node(json.loads(self.value, strict=False), self.label)
        except (ValueError, RecursionError):
            raise self._unreadable() from None

    def items(self) -> list["Node"]:
        # PowerShell writes a list of one as the item alone.
        values = self.value if isinstance(self.value, list) else [] if self.value is None else [self.value]
        return [Node(value, self.label) for value in values]

    def pairs(self) -> list[tuple[str, "Node"]]:
        if self.value and not isinstance(self.value, dict):
            raise self._unreadable()
        table = self.value if isinstance(self.value, dict) else {}
        return [(key, Node(value, key)) for key, value in table.items() if value not in (None, "")]

    def text(self, separator: str = ", ") -> str:
        """Of a list, its items; of a record, its name."""
        if isinstance(self.value, list):
            return separator.join(filter(None, (item._one_text() for item in self.items())))
        return self._one_text()

    def _one_text(self) -> str:
        value = self.get("name", "as_string").value if isinstance(self.value, dict) else self.value
        if isinstance(value, list | dict):
            raise self._unreadable()
        if not isinstance(value, str):
            return "" if value is None else f"{value:.10g}" if isinstance(value, float) else str(value)
        check_length(len(value))
        return plain(value)

    def number(self) -> int:
        return leading_number(self.text(), self.label)

    def optional_number(self) -> int | None:
        return None if self.value is None else self.number()

    def _unreadable(self) -> Malformed:
        return Malformed(_("Its “{label}” cannot be read.", label=self.label))
