"""The builder's small panels: a choice, a line of text, and a word from a list."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from systems.core.wording.language import _
from systems.core.wording.text import fold
from tui.builder.panel import ListPanel
from tui.controls.footer import Hints
from tui.controls.item import Item

V = TypeVar("V")
Then = Callable[[], object]
#: Nobody scrolls further than this, and a longer list would slow each letter.
MOST_LISTED = 100


class Choose(ListPanel[Then]):
    def __init__(self, title: str, items: Sequence[Item[Then]], advice: str = "") -> None:
        super().__init__(title)
        self._items, self._advice = items, advice

    def items(self) -> Sequence[Item[Then]]:
        return self._items

    def advice(self) -> str:
        return self._advice

    def pick(self, value: Then) -> None:
        self.panels.back(then=value)


class Leaving(Choose):
    """The question before unsaved work is left."""

    def __init__(self, save: Then, discard: Then, advice: str) -> None:
        items: list[Item[Then]] = [
            Item(_("Save and leave"), save, "w"),
            Item(_("Leave without saving"), discard, "d"),
            Item(_("Go on editing"), lambda: None, "e"),
        ]
        super().__init__(_("Save your changes?"), items, advice)


class Ask(ListPanel[str]):
    def __init__(
        self, title: str, advice: str, accept: Callable[[str], object], usual: str = "…", typed: str = ""
    ) -> None:
        super().__init__(title, usual, typed)
        self._advice, self._accept = advice, accept

    def advice(self) -> str:
        return self._advice

    def hints(self) -> Hints:
        return [("enter", _("done")), ("escape", _("back"))]

    def action_pick(self) -> None:
        self.panels.back(then=lambda: self._accept(self.typed))


class Suggest(ListPanel[str]):
    """One of some words, or with `free`, any other."""

    def __init__(self, title: str, known: Sequence[Item[str]], accept: Callable[[str], object], free: bool) -> None:
        super().__init__(title, _("Type to search"))
        self._known, self._accept, self._free = [(fold(item.label), item) for item in known], accept, free

    def items(self) -> Sequence[Item[str]]:
        typed = fold(self.typed)
        found = [(label, item) for label, item in self._known if typed in label]
        found.sort(key=lambda pair: bool(typed) and (pair[0] != typed, not pair[0].startswith(typed)))
        if self._free and typed and all(label != typed for label, _item in found):
            # A new name is not taken for an old one that merely contains it.
            place = sum(label.startswith(typed) for label, _item in found)
            found.insert(min(place, MOST_LISTED - 1), (typed, Item(self.typed, self.typed, aside=_("new"))))
        return shortened([item for _label, item in found], len(found))

    def advice(self) -> str:
        return _("Pick one, or type a new one.") if self._free else _("Pick one. Typing narrows the list.")

    def pick(self, value: str) -> None:
        self.panels.back(then=lambda: self._accept(value))


def shortened(items: list[Item[V]], total: int) -> list[Item[V]]:
    """`items` are at least the first of so many."""
    if total <= MOST_LISTED:
        return items
    return [*items[:MOST_LISTED], Item(_("… and {count} more: type to find them", count=total - MOST_LISTED))]
