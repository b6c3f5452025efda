"""One line of a list."""

from collections.abc import Callable, Iterable, Mapping
from typing import Generic, NamedTuple, TypeVar

V = TypeVar("V", covariant=True)


class Item(NamedTuple, Generic[V]):
    label: str
    #: None for a heading.
    value: V | None = None
    #: The key that picks it at once.
    key: str = ""
    aside: str = ""
    #: In a column after the label.
    detail: str = ""
    #: Of the detail, if there is one.
    ink: str = "plain"


def under_headings(
    sections: Mapping[str, Iterable[Item[V]]], wanted: Callable[[Item[V]], bool] = lambda item: True
) -> list[Item[V]]:
    """A section with nothing to show has no heading either."""
    shown = {title: list(filter(wanted, section)) for title, section in sections.items()}
    return [item for title, section in shown.items() if section for item in (Item(title), *section)]
