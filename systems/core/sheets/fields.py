"""Declare a sheet's fields: `agility: int = fields.number(5, 0, 30)`."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import field
from typing import Any

from systems.core.dice.notation import parse_dice
from systems.core.sheets import kinds
from systems.core.sheets.schema import Kind


def of_kind(kind: Kind, default: Any) -> Any:
    return field(default=default, metadata={"kind": kind})


def number(default: int | None, low: int, high: int) -> Any:
    """A whole number. With None as its default, `Sheet.derive` usually fills it in."""
    return of_kind(kinds.Number(low, high), default)


def flag(default: bool = False) -> Any:
    return of_kind(kinds.Flag(), default)


def text(default: str = "", longest: int = 80) -> Any:
    return of_kind(kinds.Text(longest), default)


def word(default: str | None, choices: kinds.Choices) -> Any:
    return of_kind(kinds.Word(choices), default)


def words(choices: kinds.Choices) -> Any:
    return of_kind(kinds.ListOf(kinds.Word(choices)), ())


def dice(default: str | None) -> Any:
    return of_kind(kinds.Rollable(), None if default is None else parse_dice(default))


def scores(low: int, high: int, usual: Collection[str] = ()) -> Any:
    return field(default_factory=dict, metadata={"kind": kinds.Scores(low, high, usual)})


def record(table: type, from_number: Callable[[int], Mapping[str, Any]] | None = None) -> Any:
    return field(default_factory=table, metadata={"kind": kinds.Record(table, from_number=from_number)})


def records(table: type, catalogue: str = "", from_number: Callable[[int], Mapping[str, Any]] | None = None) -> Any:
    return of_kind(kinds.ListOf(kinds.Record(table, catalogue, from_number)), ())
