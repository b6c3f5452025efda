"""What is typed on a form's row, as the value to write in the file."""

import re
from collections.abc import Callable, Sequence

from systems.core.errors import Malformed, Refused
from systems.core.sheets import kinds
from systems.core.sheets.schema import Kind, Reading, kinds_of
from systems.core.wording.language import _
from systems.core.wording.spelling import recognise
from systems.core.wording.text import fold
from tui.builder.rows import Row
from tui.builder.subject import named_kind


class Typed:
    def __init__(self, row: Row, choices: Sequence[str], reading: Reading, term: Callable[[str], str]) -> None:
        self._row, self._choices, self._reading, self._term = row, choices, reading, term

    def values(self, text: str) -> list[object]:
        """One, or on a list's row perhaps several. A line of a file, `weapons = ["sword"]`, is read as such."""
        row = self._row
        key, equals, rest = text.partition("=")
        own_key = next(step for step in reversed(row.steps) if isinstance(step, str))
        if equals and self._reading.key(key.strip(), (own_key,)):
            text = rest.strip()
        is_item, is_prose = isinstance(row.steps[-1], int), isinstance(row.kind, kinds.Text)
        given = kinds.typed_value(text) if is_item or not is_prose else text
        if isinstance(given, str):
            given = re.sub(r'^"([^"]*)"$', r"\1", given)
            if is_item and type(row.kind) in (kinds.Text, kinds.Word):
                given = [word.strip() for word in given.split(",") if word.strip()]
        return [self._value(item) for item in (given if is_item and isinstance(given, list) else [given])]

    def _value(self, given: object) -> object:
        kind = self._row.kind
        if inner := named_kind(kind):
            table = {} if isinstance(given, dict) else _named(str(given), inner)
            read = self._read(kind, given if isinstance(given, dict) else table)
            assert isinstance(read, dict)
            return {name: _brief(inner, value, self._reading) for name, value in read.items()}
        if not isinstance(given, str):
            self._read(kind, given)
            return given
        if isinstance(kind, kinds.Record):
            if kind.from_number and given.isdecimal():
                return int(given)
            if "name" not in kinds_of(kind.record):
                raise Malformed(_("Press Enter to open its details."))
            name = self._completed(given)
            return name if name in self._choices else {"name": name}
        closed = isinstance(kind, kinds.Word) or self._row.steps == ("surprised",)
        return kind.write(self._read(kind, self._completed(given) if closed else given))

    def _completed(self, text: str) -> str:
        """The choice that the text spells or begins, or else the text."""
        starting = [choice for choice in self._choices if fold(self._term(choice)).startswith(fold(text))]
        return recognise(text, self._choices, self._reading.context) or (starting[0] if len(starting) == 1 else text)

    def _read(self, kind: Kind, value: object) -> object:
        result = self._reading.value(kind, value, ())
        if self._reading.problems:
            raise Refused(self._reading.problems[0].message)
        return result


def _named(text: str, inner: Kind) -> dict[str, object]:
    """`stealth 3` as its name and its number. A record needs only its name."""
    name, _space, number = text.replace("=", " ").strip().rpartition(" ")
    if isinstance(inner, kinds.Record) and not (name and inner.from_number and number.isdecimal()):
        return {text: {}}
    if not name.strip():
        raise Malformed(_("Type a name and a number, such as “stealth 3”."))
    return {name.strip(): number}


def _brief(kind: Kind, value: object, reading: Reading) -> object:
    """A record that says nothing but its number is written as that number."""
    brief = kinds.briefly(kind, value, reading)
    if isinstance(kind, kinds.Record) and kind.from_number and isinstance(brief, dict):
        numbers = (cell for cell in brief.values() if type(cell) is int and kind.from_number(cell) == brief)
        return next(numbers, brief)
    return brief
