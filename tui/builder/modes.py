"""What the builder is doing at the moment. A mode takes the keys, and says what to show."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from systems.core.wording.language import _, colon
from systems.core.wording.text import fold
from tui.widgets.picker import Item

if TYPE_CHECKING:
    from tui.builder.screen import BuilderScreen

#: Keys, each with what it does.
Hints = list[tuple[str, str]]


class Mode:
    """Its methods may raise `Refused`: the screen shows why, and the mode stays."""

    title = ""
    #: What the typing line asks for; empty if nothing is to be typed.
    label = ""

    def __init__(self, screen: "BuilderScreen") -> None:
        self.screen = screen
        self.cursor = 0

    @property
    def typed(self) -> str:
        return self.screen.line.text.strip()

    def items(self) -> Sequence[Item]:
        """Its list; without one, the selected fighter's sheet shows."""
        return ()

    def advice(self) -> str:
        return ""

    def hints(self) -> Hints:
        return [("enter", _("choose")), ("escape", _("back"))]

    def press(self, key: str) -> None:
        if key == "escape":
            self.screen.back()
        else:
            self.screen.list.press(key)

    def pick(self, value: Any) -> None:
        """An item of its list was chosen."""


class Choose(Mode):
    def __init__(self, screen: "BuilderScreen", title: str, items: Sequence[Item], advice: str = "") -> None:
        """Each item's value is what to do."""
        super().__init__(screen)
        self.title, self._items, self._advice = title, items, advice

    def items(self) -> Sequence[Item]:
        return self._items

    def advice(self) -> str:
        return self._advice

    def pick(self, value: Any) -> None:
        self.screen.back(then=value)


class Ask(Mode):
    def __init__(
        self, screen: "BuilderScreen", title: str, advice: str, accept: Callable[[str], object], usual: str = "…"
    ) -> None:
        super().__init__(screen)
        self._usual = usual
        self.title, self.label, self._advice, self._accept = title, title + colon(), advice, accept

    def items(self) -> Sequence[Item]:
        return [Item(self.typed or self._usual, self.typed)]

    def pick(self, value: Any) -> None:
        self.press("enter")

    def advice(self) -> str:
        return self._advice

    def hints(self) -> Hints:
        return [("enter", _("done")), ("escape", _("back"))]

    def press(self, key: str) -> None:
        if key == "enter":
            text = self.typed
            self.screen.back(then=lambda: self._accept(text))
        elif key == "escape":
            self.screen.back()
        else:
            self.screen.line.edit(key)


class Search(Mode):
    """A list that typing narrows."""

    def press(self, key: str) -> None:
        if key in ("escape", "enter", "up", "down", "pageup", "pagedown"):
            super().press(key)
        else:
            self.screen.line.edit(key)
            self.cursor = 0


class Suggest(Search):
    """One of some words, or with `free`, any other."""

    def __init__(
        self, screen: "BuilderScreen", title: str, known: Sequence[Item], accept: Callable[[str], object], free: bool
    ) -> None:
        super().__init__(screen)
        self.title, self.label = title, title + colon()
        self._known, self._accept, self._free = known, accept, free

    def items(self) -> Sequence[Item]:
        typed = fold(self.typed)
        found = sorted(
            (item for item in self._known if typed in fold(item.label)),
            key=lambda item: bool(typed) and (fold(item.label) != typed, not fold(item.label).startswith(typed)),
        )
        if self._free and typed and all(fold(item.label) != typed for item in found):
            # A new name is not taken for an old one that merely contains it.
            place = sum(fold(item.label).startswith(typed) for item in found)
            found.insert(place, Item(self.typed, self.typed, aside=_("new")))
        return found

    def advice(self) -> str:
        return _("Pick one, or type a new one.") if self._free else _("Pick one. Typing narrows the list.")

    def pick(self, value: Any) -> None:
        self.screen.back(then=lambda: self._accept(value))
