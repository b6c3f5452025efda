"""One line of a list."""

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
