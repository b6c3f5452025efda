"""One file's contents, and the line on which each thing stands."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from encounters.files.decoding import decode, read_bytes, with_plain_line_ends
from encounters.files.other_formats import format_of, import_line
from encounters.files.syntax import Place, parse
from encounters.saves.blocks import looks_like_save
from systems.core.errors import Refused
from systems.core.sheets.schema import Data, KeyPath, Reading, open_key
from systems.core.wording.language import SHARED_TERMS, _
from systems.core.wording.text import printable

LARGEST_ENCOUNTER = 5_000_000
HEADING_KEYS = ("format", "title", "system", "about", "difficulty")
TOP_KEYS = (*HEADING_KEYS, "include", "scene", "rules", "effects", "zone", "template", "combatant")


class Fault(NamedTuple):
    """A problem, placed."""

    file: str
    #: 0 for the file as a whole.
    line: int
    message: str

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.file and self.line else self.file
        return printable(f"{place}: {self.message}" if place else self.message)


class BadFile(Refused):
    def __init__(self, faults: list[Fault]) -> None:
        super().__init__(faults)
        self.faults = faults

    def __str__(self) -> str:
        return "\n".join(map(str, self.faults))


def top_key(written: str) -> str | None:
    return Reading(SHARED_TERMS).key(written, TOP_KEYS)


def value_at(document: Any, path: KeyPath) -> Any:
    for step in path:
        document = document[step]
    return document


@dataclass(eq=False)
class Source:
    document: Data
    path: Path | None = None
    text: str = ""
    places: dict[KeyPath, Place] = field(default_factory=dict)
    #: Its syntax errors, whose statements are missing from `document`.
    faults: list[Fault] = field(default_factory=list)

    @classmethod
    def of_text(cls, text: str, path: Path | None = None) -> "Source":
        text = with_plain_line_ends(text)
        parsed = parse(text, lambda key: top_key(key) in ("combatant", "zone"))
        source = cls(parsed.document, path, text, parsed.places)
        source.faults = [Fault(source.name, source.line_at(offset), message) for offset, message in parsed.errors]
        return source

    @property
    def name(self) -> str:
        return str(self.path or "")

    def line_at(self, offset: int) -> int:
        return self.text.count("\n", 0, offset) + 1

    def line_of(self, path: KeyPath) -> int:
        """The line of a key, or else of the first thing in it, or else of what it is in."""
        while path:
            inside = (place for other, place in self.places.items() if other[: len(path)] == path)
            if place := self.places.get(path) or next(inside, None):
                return self.line_at(place.start)
            path = path[:-1]
        return 0

    def fault(self, path: KeyPath, message: str) -> Fault:
        """The message, after the key that it is about unless it names that itself."""
        keys = [part for part in path if isinstance(part, str)]
        if not self.text and path:
            return Fault(self.name, 0, f"{'.'.join(map(str, path))}: {message}")
        if keys and keys[-1][:60] not in message:
            message = f"{keys[-1][:60]}: {message}"
        return Fault(self.name, self.line_of(path), message)


def read_text(path: Path) -> str:
    """An encounter file's text, with its own line ends."""
    try:
        data = read_bytes(path)
        if looks_like_save(data[:32]):
            raise Refused(_("This is a saved fight, not an encounter. Open it with “fracas play” or “fracas replay”."))
        # Of a file that is too long, the start is enough to name its format.
        text = decode(data if len(data) <= LARGEST_ENCOUNTER else data[:100_000])
        if other := format_of(text):
            line = import_line(path, text)
            raise Refused(_("This is {format}, not an encounter. Import it first: {line}", format=other, line=line))
        if len(data) > LARGEST_ENCOUNTER:
            raise Refused(_("This file is over 5 MB, the most that an encounter may be."))
        return text
    except Refused as refusal:
        raise BadFile([Fault(str(path), 0, str(refusal))]) from None


def read_source(path: Path) -> Source:
    return Source.of_text(read_text(path), path)


def spelt(table: Mapping[str, object], key: str, known: Collection[str], reading: Reading) -> str:
    """A key, as this table has it."""
    return next(
        (written for written in table if key in (written, reading.key(written, known) or open_key(written))), key
    )
