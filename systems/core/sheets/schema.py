"""Declare what a table of an encounter file may hold, and read it forgivingly.

A record is a dataclass whose fields are declared with `fields`. The one declaration serves reading,
saving, `set` in mid-fight and the builder's form. Reading gathers every problem, with the path of the key at fault.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, fields
from functools import cache, lru_cache
from typing import Any, NamedTuple, TypeVar

from systems.core.errors import Refused
from systems.core.wording.language import _
from systems.core.wording.spelling import hint, recognise
from systems.core.wording.text import fold, printable

#: Keys as the user spelt them, and list indexes, from the top of the file.
KeyPath = tuple[str | int, ...]
#: A table as a file, a save or JSON has it. Nothing is known of its values until they are read.
Data = dict[str, Any]
R = TypeVar("R")
#: Reading stops here: nobody reads more, and finding each one's likely fix takes time.
MOST_PROBLEMS = 100
_SHORT_KEYS = {"hp": "health", "pv": "health", "ac": "defence", "ca": "defence", "init": "initiative"}


class Problem(NamedTuple):
    path: KeyPath
    message: str


@dataclass
class Reading:
    """One pass over a user's tables."""

    #: The system's name, which selects its translated words.
    context: str
    rules: Any = None
    problems: list[Problem] = field(default_factory=list)

    @property
    def overwhelmed(self) -> bool:
        return len(self.problems) >= MOST_PROBLEMS

    def complain(self, path: KeyPath, message: str) -> None:
        if not self.overwhelmed:
            self.problems.append(Problem(path, printable(message)))

    def check(self) -> None:
        """Refuse with all the problems, where no file and line can be named."""
        if self.problems:
            raise Refused(
                " ".join(f"{'.'.join(map(str, path))}: {text}".removeprefix(": ") for path, text in self.problems)
            )

    def entries(
        self, table: Mapping[str, object], known: Collection[str], path: KeyPath, *, allow_others: bool = False
    ) -> Iterator[tuple[str, object, KeyPath]]:
        """Each key in its standard spelling, with its value and path. Unknown and doubled keys are problems."""
        spelt: dict[str, str] = {}
        for written, value in table.items():
            if self.overwhelmed:
                return
            key = self.key(written, known) or (open_key(written) if allow_others else None)
            if not key:
                advice = hint(written, known, self.context)
                self.complain((*path, written), _("Unknown key “{key}”. {hint}", key=written[:60], hint=advice))
            elif key in spelt:
                message = _("“{first}” and “{second}” are the same key. Keep one.", first=spelt[key], second=written)
                self.complain((*path, written), message)
            else:
                spelt[key] = written
                yield key, value, (*path, written)

    def key(self, written: str, known: Collection[str]) -> str | None:
        """A known key, also where a singular was written for a plural or the reverse."""
        other_number = written[:-1] if written[-1:] in "sS" else written + "s"
        # English first, which needs no catalog.
        for translated in (False, True):
            for spelling in (written, other_number):
                if key := recognise(spelling, known, self.context, translated=translated):
                    return key
        meant = self.rules and {**_SHORT_KEYS, **self.rules.key_spellings}.get(fold(written))
        return meant if meant and meant in known else None

    def value(self, kind: "Kind", value: object, path: KeyPath, fallback: object = None) -> Any:
        try:
            return kind.read(value, path, self)
        except Refused as refusal:
            self.complain(path, str(refusal))
            return fallback


class Kind(ABC):
    """One sort of value. Kinds are never compared or printed, and each such method would slow every start."""

    @abstractmethod
    def read(self, value: object, path: KeyPath, reading: Reading) -> Any:
        """The value as the rules use it. Raises `Refused` with the cause and the fix."""

    def write(self, value: Any) -> Any:
        """The value as plain TOML data that `read` takes back."""
        return value


@lru_cache(maxsize=1024)
def open_key(written: str) -> str:
    """The standard spelling of a key that the user made up, such as a skill."""
    return printable(fold(written[:60]).replace("-", "_"))


_KINDS: dict[type, dict[str, Kind]] = {}


def kinds_of(record: type) -> dict[str, Kind]:
    if record not in _KINDS:
        specs = sorted(fields(record), key=lambda spec: "common" in spec.metadata)
        _KINDS[record] = {spec.name: spec.metadata["kind"] for spec in specs if "kind" in spec.metadata}
    return _KINDS[record]


@cache
def common_keys(record: type) -> frozenset[str]:
    """The keys that it has from the core, as every game does. Most sheets leave them unsaid."""
    return frozenset(spec.name for spec in fields(record) if "common" in spec.metadata)


def read_values(record: type, table: object, path: KeyPath, reading: Reading) -> Data:
    """The values that a table gives for a record's fields."""
    if not isinstance(table, Mapping):
        reading.complain(path, _("Expected a table of keys and values, such as {example}.", example="{ key = value }"))
        return {}
    kinds = kinds_of(record)
    values = {key: reading.value(kinds[key], value, at) for key, value, at in reading.entries(table, kinds, path)}
    return {key: value for key, value in values.items() if value is not None}


def read_record(record: type[R], table: object, path: KeyPath, reading: Reading) -> R:
    return record(**read_values(record, table, path, reading))


def write_record(record: object) -> Data:
    sort: type = type(record)
    common = common_keys(sort)
    return {
        key: kind.write(value)
        for key, kind in kinds_of(sort).items()
        if (value := getattr(record, key)) is not None and (value or key not in common)
    }
