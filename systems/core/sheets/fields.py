"""Declare a sheet's fields: `agility: int = fields.number(5, 0, 30)`.

With None as its default, a field is usually filled in by `Sheet.derive`.
"""

from collections.abc import Callable, Collection, Mapping
from dataclasses import field
from typing import Any, TypeAlias

from systems.core.dice.notation import parse_dice
from systems.core.sheets import kinds
from systems.core.sheets.distances import Distance
from systems.core.sheets.schema import Kind

#: As with `dataclasses.field`, the annotation beside the call gives the type.
Field: TypeAlias = Any
FromNumber = Callable[[int], Mapping[str, object]]


def of_kind(kind: Kind, default: object) -> Field:
    return field(default=default, metadata={"kind": kind})


def common(kind: Kind, default: object) -> Field:
    """A key that the core reads in every game. It is left out of saves while it is empty."""
    metadata = {"kind": kind, "common": True}
    if isinstance(default, dict):
        return field(default_factory=dict, kw_only=True, metadata=metadata)
    return field(default=default, kw_only=True, metadata=metadata)


def number(default: int | None, low: int, high: int) -> Field:
    return of_kind(kinds.Number(low, high), default)


def flag(default: bool | None = False) -> Field:
    return of_kind(kinds.Flag(), default)


def text(default: str = "", longest: int = 80) -> Field:
    return of_kind(kinds.Text(longest), default)


def word(default: str | None, choices: kinds.Choices) -> Field:
    return of_kind(kinds.Word(choices), default)


def words(choices: kinds.Choices) -> Field:
    return of_kind(kinds.ListOf(kinds.Word(choices)), ())


def dice(default: str | None) -> Field:
    return of_kind(kinds.Rollable(), None if default is None else parse_dice(default))


def damage(default: str | None) -> Field:
    """Dice that may say their types: "2d6+3 piercing + 1d6 fire"."""
    return of_kind(kinds.Rollable(typed=True), None if default is None else parse_dice(default))


def d20_roll(default: str | None) -> Field:
    """Dice, where a bonus alone, "+5", is on top of a d20."""
    return of_kind(kinds.D20Roll(), None if default is None else parse_dice(default))


def distance(default: float | None) -> Field:
    return of_kind(Distance(), default)


def distances() -> Field:
    return of_kind(kinds.ListOf(Distance()), ())


def scores(low: int, high: int, usual: Collection[str] = ()) -> Field:
    return field(default_factory=dict, metadata={"kind": kinds.Scores(low, high, usual)})


def score_name(default: str | None, usual: tuple[str, ...]) -> Field:
    """One of the `usual` names of scores, or one of the user's own."""
    return of_kind(kinds.ScoreName(usual=usual), default)


def score_names(usual: tuple[str, ...]) -> Field:
    return of_kind(kinds.ListOf(kinds.ScoreName(usual=usual)), ())


def record(table: type, from_number: FromNumber | None = None) -> Field:
    return field(default_factory=table, metadata={"kind": kinds.Record(table, from_number=from_number)})


def records(table: type, catalogue: str = "", from_number: FromNumber | None = None, example: str = "") -> Field:
    """With an `example` of one, a name alone is refused."""
    return of_kind(kinds.ListOf(kinds.Record(table, catalogue, from_number, example)), ())
