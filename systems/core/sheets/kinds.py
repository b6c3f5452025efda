"""The sorts of value that a sheet can hold."""

import re
import tomllib
import unicodedata
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from systems.core.dice.notation import LONGEST_DICE, MOST_FLAT, parse_damage, parse_dice, quick_to_count
from systems.core.dice.throws import Dice
from systems.core.errors import Malformed
from systems.core.sheets.schema import Data, KeyPath, Kind, Reading, kinds_of, read_record, read_values, write_record
from systems.core.wording.language import _
from systems.core.wording.spelling import hint, in_french, recognise
from systems.core.wording.text import nearest, printable

MOST_ITEMS = 50
#: Far below what `fracas roll` takes, so that a sheet's odds are always quick to count.
MOST_SHEET_OUTCOMES = 1200

#: The words themselves, or the name of a table in `rules.toml` whose keys they are.
Choices = Collection[str] | str


def shown(value: object) -> str:
    return (
        f"“{value[:40]}”" if isinstance(value, str) else _("a table") if isinstance(value, Mapping) else str(value)[:40]
    )


def typed_value(text: str) -> object:
    """A value typed on a line: a list or a table as in a file, or else plain text."""
    if text[:1] not in ("[", "{"):
        return text
    try:
        return tomllib.loads(f"value = {text}")["value"]
    except (ValueError, RecursionError):
        raise Malformed(_("“{text}” cannot be read as a list or a table.", text=text[:60])) from None


def choices_in(choices: Choices, rules: object) -> Collection[str]:
    return list(getattr(rules, choices)) if isinstance(choices, str) else choices


@dataclass(frozen=True, eq=False, repr=False)
class Number(Kind):
    low: int
    high: int

    def read(self, value: object, path: KeyPath, reading: Reading) -> int:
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


@dataclass(frozen=True, eq=False, repr=False)
class Decimal(Number):
    """To two places, such as an initiative that falls between two others."""

    def read(self, value: object, path: KeyPath, reading: Reading) -> float:  # type: ignore[override]
        found = re.fullmatch(r"([+−-]?[0-9]{1,9})[.,]([0-9]{1,2})", str(value).strip())
        if not found or not int(found[2]):
            return super().read(value, path, reading)
        super().read(found[1], path, reading)
        return float(f"{found[1].replace('−', '-')}.{found[2]}")


class Flag(Kind):
    def read(self, value: object, path: KeyPath, reading: Reading) -> bool:
        if isinstance(value, bool):
            return value
        word = recognise(str(value).strip(), ("true", "yes", "1", "false", "no", "0"))
        if word is None:
            raise Malformed(_("Expected true or false, not {value}.", value=shown(value)))
        return word in ("true", "yes", "1")


@dataclass(frozen=True, eq=False, repr=False)
class Text(Kind):
    longest: int = 80

    def read(self, value: object, path: KeyPath, reading: Reading) -> str:
        if type(value) not in (str, int):
            raise Malformed(_("Expected text in quotes, not {value}.", value=shown(value)))
        text = printable(unicodedata.normalize("NFC", str(value))).replace("\u00a0", " ").strip()
        if len(text) > self.longest:
            raise Malformed(_("This text is too long: keep it to {most} characters.", most=self.longest))
        return text


@dataclass(frozen=True, eq=False, repr=False)
class Word(Kind):
    choices: Choices

    def read(self, value: object, path: KeyPath, reading: Reading) -> str:
        written, known = Text().read(value, path, reading), choices_in(self.choices, reading.rules)
        word = recognise(written, known, reading.context)
        if word is None:
            raise Malformed(
                _("{value} is not known here. {hint}", value=shown(written), hint=hint(written, known, reading.context))
            )
        return word


@dataclass(frozen=True, eq=False, repr=False)
class EffectText(Text):
    """An effect's name, or a whole effect in the words of the `effect` command."""

    longest: int = 200


@dataclass(frozen=True, eq=False, repr=False)
class Rollable(Kind):
    """Dice, or a plain number."""

    #: Types of damage may follow the dice, as in "2d6 fire".
    typed: bool = False

    def read(self, value: object, path: KeyPath, reading: Reading) -> Dice:
        if isinstance(value, float):
            value = Number(-MOST_FLAT, MOST_FLAT).read(value, path, reading)
        text = Text(LONGEST_DICE).read(value, path, reading)
        dice = parse_damage(text) if self.typed else parse_dice(text)
        if "/" in text and not dice.sides:
            raise Malformed(_("“{text}” would be a division. Give one number, or dice.", text=text))
        if sum(dice.sides) > MOST_SHEET_OUTCOMES or len(dice.sides) > 100 or not quick_to_count(dice):
            raise Malformed(
                _("Too many dice for a sheet: at most 100, with {most} sides in all.", most=MOST_SHEET_OUTCOMES)
            )
        return dice

    def write(self, value: Dice) -> str:
        return str(value)


class D20Roll(Rollable):
    """Dice, a fixed number, or a bonus such as "+5", which a GM means on top of a d20."""

    def read(self, value: object, path: KeyPath, reading: Reading) -> Dice:
        is_bonus = isinstance(value, str) and re.fullmatch(r"\s*[+−-]\s*[0-9]+\s*", value)
        return super().read(f"1d20{value}" if is_bonus else value, path, reading)

    def write(self, value: Dice) -> str:
        # A fixed number below zero must not read back as a bonus.
        return f"0{value}" if str(value).startswith("-") and not value.sides else str(value)


@dataclass(frozen=True, eq=False, repr=False)
class Scores(Kind):
    """Named numbers, such as skills. Any name goes, unless it looks like a slip for a usual one."""

    low: int
    high: int
    usual: Collection[str] = ()

    def read(self, value: object, path: KeyPath, reading: Reading) -> dict[str, int]:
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

    def write(self, value: Mapping[str, int]) -> dict[str, int]:
        return dict(value)


@dataclass(frozen=True, eq=False, repr=False)
class ScoreName(Text):
    """A usual word or one of the GM's own, spelt as the same key would be in a table of scores."""

    usual: tuple[str, ...] = ()

    def read(self, value: object, path: KeyPath, reading: Reading) -> str:
        written = super().read(value, path, reading)
        named = Reading(reading.context, reading.rules)
        scores = Scores(0, 0, self.usual).read({written: 0}, (), named)
        for problem in named.problems:
            reading.complain(path, problem.message)
        return next(iter(scores), "")


@dataclass(frozen=True, eq=False, repr=False)
class ListOf(Kind):
    item: Kind

    def read(self, value: object, path: KeyPath, reading: Reading) -> tuple[Any, ...]:
        placed = (
            [(item, (*path, index)) for index, item in enumerate(value)] if isinstance(value, list) else [(value, path)]
        )
        if len(placed) > MOST_ITEMS:
            raise Malformed(_("A list holds at most {most} items.", most=MOST_ITEMS))
        items = (reading.value(self.item, item, at) for item, at in placed)
        return tuple(item for item in items if item is not None)

    def write(self, value: Iterable[object]) -> list[object]:
        return [self.item.write(item) for item in value]


@dataclass(frozen=True, eq=False, repr=False)
class Record(Kind):
    """A nested table. With a `catalogue` in `rules.toml`, a name alone gives that entry and other keys amend it."""

    record: type
    catalogue: str = ""
    #: The table that a bare number stands for.
    from_number: Callable[[int], Mapping[str, object]] | None = None
    #: How to write one, where a name alone says too little and is refused.
    example: str = ""

    def read(self, value: object, path: KeyPath, reading: Reading) -> Any:
        if (
            self.from_number
            and not isinstance(value, Mapping)
            and (not self.catalogue or str(value).strip()[-1:].isdigit())
        ):
            value = self.from_number(Number(-1000, 1000).read(value, path, reading))
            return read_record(self.record, value, path, reading)
        if "name" not in kinds_of(self.record):
            return read_record(self.record, value, path, reading)
        catalogue = getattr(reading.rules, self.catalogue) if self.catalogue else {}
        if isinstance(value, str) and self.example:
            raise Malformed(
                _("A name alone does not say how this weapon is used. Write it like {example}.", example=self.example)
            )
        if isinstance(value, str):
            value = {"name": Word(catalogue).read(value, path, reading) if catalogue else value}
        given = read_values(self.record, value, path, reading)
        if isinstance(value, Mapping) and not given.get("name"):
            raise Malformed(_("This needs a name: add {example}.", example='name = "…"'))
        alone = isinstance(value, Mapping) and len(value) == 1 and set(given) == {"name"}
        if catalogue and alone and (close := _slip(given, catalogue, reading)):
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

    def write(self, value: object) -> Data:
        return write_record(value)

    def briefly(self, value: object, reading: Reading) -> object:
        """Like `write`, less what goes without saying: a catalogue's entry comes out as its name."""
        table = write_record(value)
        named = self.catalogue and table.get("name") in getattr(reading.rules, self.catalogue)
        usual = write_record(self.read(table["name"], (), reading) if named else self.record())
        own = {key: cell for key, cell in table.items() if key == "name" or cell != usual.get(key)}
        if not named:
            # One key's default may follow from another, as a weapon's kind does from its skill.
            said = write_record(read_record(self.record, own, (), Reading(reading.context, reading.rules)))
            own = {key: cell for key, cell in table.items() if key in own or cell != said.get(key)}
        return table["name"] if named and len(own) == 1 else own


@dataclass(frozen=True, eq=False, repr=False)
class Named(Kind):
    """A table of the user's own names, such as counters."""

    item: Kind

    def read(self, value: object, path: KeyPath, reading: Reading) -> dict[str, object]:
        if not isinstance(value, Mapping) or len(value) > MOST_ITEMS:
            raise Malformed(
                _(
                    "Expected up to {most} names with numbers, such as {example}.",
                    most=MOST_ITEMS,
                    example="{ potions = 2 }",
                )
            )
        items = {
            key: reading.value(self.item, item, at)
            for key, item, at in reading.entries(value, (), path, allow_others=True)
        }
        return {key: item for key, item in items.items() if item is not None}

    def write(self, value: Mapping[str, object]) -> dict[str, object]:
        return {key: self.item.write(item) for key, item in value.items()}


def _slip(given: Data, catalogue: Collection[str], reading: Reading) -> str | None:
    """The entry that a lone, unknown name was probably meant for."""
    name = given["name"]
    return None if recognise(name, catalogue, reading.context) else nearest(name, catalogue, cutoff=0.8)


def briefly(kind: Kind, value: Any, reading: Reading) -> Any:
    """A value as a person would write it."""
    if isinstance(kind, ListOf):
        return [briefly(kind.item, item, reading) for item in value]
    return kind.briefly(value, reading) if isinstance(kind, Record) else kind.write(value)
