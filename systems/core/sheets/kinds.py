"""The sorts of value that a sheet can hold."""

import re
import tomllib
import unicodedata
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Any

from systems.core.dice.notation import MOST_FLAT, parse_dice
from systems.core.errors import Malformed
from systems.core.sheets.schema import KeyPath, Kind, Reading, kinds_of, read_record, read_values, write_record
from systems.core.wording.language import _
from systems.core.wording.spelling import hint, in_french, recognise
from systems.core.wording.text import nearest, printable

MOST_ITEMS = 50
#: Far below what `fracas roll` takes, so that a sheet's odds are always quick to count.
MOST_SHEET_OUTCOMES = 1200

#: The words themselves, or the name of a table in `rules.toml` whose keys they are.
Choices = Collection[str] | str


def shown(value: Any) -> str:
    return (
        f"“{value[:40]}”" if isinstance(value, str) else _("a table") if isinstance(value, Mapping) else str(value)[:40]
    )


def typed_value(text: str) -> Any:
    """A value typed on a line: a list or a table as in a file, or else plain text."""
    if text[:1] not in ("[", "{"):
        return text
    try:
        return tomllib.loads(f"value = {text}")["value"]
    except (ValueError, RecursionError):
        raise Malformed(_("“{text}” cannot be read as a list or a table.", text=text[:60])) from None


def choices_in(choices: Choices, rules: Any) -> Collection[str]:
    return list(getattr(rules, choices)) if isinstance(choices, str) else choices


@dataclass(frozen=True)
class Number(Kind):
    low: int
    high: int

    def read(self, value: Any, path: KeyPath, reading: Reading) -> int:
        if isinstance(value, str) and (
            digits := re.fullmatch(r"([+-]?) ?([0-9]{1,9})(?:[.,]0+)?", value.replace("−", "-").strip())
        ):
            value = int(digits[1] + digits[2])
        elif isinstance(value, float) and value.is_integer():
            value = int(value)
        if type(value) is not int:
            raise Malformed(_("Expected a whole number, not {value}.", value=shown(value)))
        if not self.low <= value <= self.high:
            raise Malformed(_("Give a number from {low} to {high}.", low=self.low, high=self.high))
        return value


class Flag(Kind):
    def read(self, value: Any, path: KeyPath, reading: Reading) -> bool:
        if isinstance(value, bool):
            return value
        word = recognise(str(value).strip(), ("true", "yes", "1", "false", "no", "0"))
        if word is None:
            raise Malformed(_("Expected true or false, not {value}.", value=shown(value)))
        return word in ("true", "yes", "1")


@dataclass(frozen=True)
class Text(Kind):
    longest: int = 80

    def read(self, value: Any, path: KeyPath, reading: Reading) -> str:
        if type(value) not in (str, int):
            raise Malformed(_("Expected text in quotes, not {value}.", value=shown(value)))
        text = printable(unicodedata.normalize("NFC", str(value))).replace("\u00a0", " ").strip()
        if len(text) > self.longest:
            raise Malformed(_("This text is too long: keep it to {most} characters.", most=self.longest))
        return text


@dataclass(frozen=True)
class Word(Kind):
    choices: Choices

    def read(self, value: Any, path: KeyPath, reading: Reading) -> str:
        written, known = Text().read(value, path, reading), choices_in(self.choices, reading.rules)
        word = recognise(written, known, reading.context)
        if word is None:
            raise Malformed(
                _("{value} is not known here. {hint}", value=shown(written), hint=hint(written, known, reading.context))
            )
        return word


class Rollable(Kind):
    """Dice, or a plain number."""

    def read(self, value: Any, path: KeyPath, reading: Reading) -> Any:
        dice = parse_dice(
            Text().read(
                Number(-MOST_FLAT, MOST_FLAT).read(value, path, reading) if isinstance(value, float) else value,
                path,
                reading,
            )
        )
        if sum(dice.sides) > MOST_SHEET_OUTCOMES or len(dice.sides) > 100:
            raise Malformed(
                _("Too many dice for a sheet: at most 100, with {most} sides in all.", most=MOST_SHEET_OUTCOMES)
            )
        return dice

    def write(self, value: Any) -> str:
        return str(value)


@dataclass(frozen=True)
class Scores(Kind):
    """Named numbers, such as skills. Any name goes, unless it looks like a slip for a usual one."""

    low: int
    high: int
    usual: Collection[str] = ()

    def read(self, value: Any, path: KeyPath, reading: Reading) -> dict[str, int]:
        if not isinstance(value, Mapping) or len(value) > MOST_ITEMS:
            raise Malformed(
                _(
                    "Expected up to {most} names with numbers, such as {example}.",
                    most=MOST_ITEMS,
                    example="{ dodge = 2 }",
                )
            )
        scores = {}
        for key, score, at in reading.entries(value, self.usual, path, allow_others=True):
            if key not in self.usual and (close := self._meant(key, reading)):
                reading.complain(
                    at,
                    _(
                        "“{key}” looks like a slip for “{close}”. Correct it, or name it otherwise.",
                        key=key,
                        close=close,
                    ),
                )
            scores[key] = reading.value(Number(self.low, self.high), score, at, 0)
        return scores

    def _meant(self, key: str, reading: Reading) -> str | None:
        spellings = (spelling for name in self.usual for spelling in (name, in_french(name, reading.context)))
        return nearest(key, spellings, cutoff=0.8)

    def write(self, value: Any) -> dict[str, int]:
        return dict(value)


@dataclass(frozen=True)
class ListOf(Kind):
    item: Kind

    def read(self, value: Any, path: KeyPath, reading: Reading) -> tuple[Any, ...]:
        placed = (
            [(item, (*path, index)) for index, item in enumerate(value)] if isinstance(value, list) else [(value, path)]
        )
        if len(placed) > MOST_ITEMS:
            raise Malformed(_("A list holds at most {most} items.", most=MOST_ITEMS))
        items = (reading.value(self.item, item, at) for item, at in placed)
        return tuple(item for item in items if item is not None)

    def write(self, value: Any) -> list[Any]:
        return [self.item.write(item) for item in value]


@dataclass(frozen=True)
class Record(Kind):
    """A nested table. With a `catalogue` in `rules.toml`, a name alone gives that entry and other keys amend it."""

    record: type
    catalogue: str = ""
    #: The table that a bare number stands for.
    from_number: Callable[[int], Mapping[str, Any]] | None = None

    def read(self, value: Any, path: KeyPath, reading: Reading) -> Any:
        if (
            self.from_number
            and not isinstance(value, Mapping)
            and (not self.catalogue or str(value).strip()[-1:].isdigit())
        ):
            value = self.from_number(Number(-1000, 1000).read(value, path, reading))
        if "name" not in kinds_of(self.record):
            return read_record(self.record, value, path, reading)
        catalogue = getattr(reading.rules, self.catalogue) if self.catalogue else {}
        if isinstance(value, str):
            value = {"name": Word(catalogue).read(value, path, reading) if catalogue else value}
        given = read_values(self.record, value, path, reading)
        if isinstance(value, Mapping) and not given.get("name"):
            raise Malformed(_("This needs a name: add {example}.", example='name = "…"'))
        if catalogue and set(given) == {"name"} and len(value) == 1 and (close := _slip(given, catalogue, reading)):
            raise Malformed(
                _(
                    "“{key}” looks like a slip for “{close}”. Correct it, or name it otherwise.",
                    key=given["name"],
                    close=close,
                )
            )
        if entry := recognise(given.get("name", ""), catalogue, reading.context):
            given = {**read_values(self.record, catalogue[entry], path, reading), **given, "name": entry}
        return self.record(**given)

    def write(self, value: Any) -> dict[str, Any]:
        return write_record(value)

    def briefly(self, value: Any, reading: Reading) -> Any:
        """Like `write`, less what goes without saying: a catalogue's entry comes out as its name."""
        table = write_record(value)
        named = self.catalogue and table.get("name") in getattr(reading.rules, self.catalogue)
        usual = write_record(self.read(table["name"], (), reading) if named else self.record())
        own = {key: cell for key, cell in table.items() if key == "name" or cell != usual.get(key)}
        return table["name"] if named and len(own) == 1 else own


def _slip(given: Mapping[str, Any], catalogue: Collection[str], reading: Reading) -> str | None:
    """The entry that a lone, unknown name was probably meant for."""
    name = given["name"]
    return None if recognise(name, catalogue, reading.context) else nearest(name, catalogue, cutoff=0.8)


def briefly(kind: Kind, value: Any, reading: Reading) -> Any:
    """A value as a person would write it."""
    if isinstance(kind, ListOf):
        return [briefly(kind.item, item, reading) for item in value]
    return kind.briefly(value, reading) if isinstance(kind, Record) else kind.write(value)
