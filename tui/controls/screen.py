"""What home, the menus, the readers and the builder share."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import ClassVar, cast

from textual.binding import Binding
from textual.screen import Screen

from systems.core.errors import Refused
from systems.core.wording.language import _
from tui.controls.footer import Hints
from tui.controls.text import INKS, Page
from tui.keymap import shown_key
from tui.shell import Shell

_STYLESHEET = str(Path(__file__).resolve().parents[1] / "fracas.tcss")


class FracasScreen(Screen[None]):
    COMPONENT_CLASSES: ClassVar[set[str]] = {f"ink--{ink}" for ink in INKS}
    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        # A fight's first paint would wait for the app's `CSS_PATH`, and a screen's has every style parsed again.
        if not self.app.stylesheet.has_source(_STYLESHEET):
            self.app.stylesheet.read(_STYLESHEET)

    @property
    def fracas(self) -> Shell:
        return cast(Shell, self.app)

    @contextmanager
    def acting(self) -> Iterator[None]:
        """The app runs every action within this, so an action may raise `Refused`."""
        try:
            yield
        except Refused as refusal:
            self.fracas.report(refusal)

    def action_leave(self) -> None:
        self.fracas.leave()

    def hints(self, group: Binding.Group | None = None) -> Hints:
        """The labelled bindings of that group that can be used now, in the order in which they are declared."""
        return [
            (self.fracas.keymap.keys[binding.id], _(binding.description))
            for binding in self._keyed
            if binding.id and binding.description and binding.group == group and self._usable(binding)
        ]

    @property
    def _keyed(self) -> list[Binding]:
        return [binding for binding in self.BINDINGS if isinstance(binding, Binding)]

    def _usable(self, binding: Binding) -> bool:
        return bool(self.check_action(binding.action.partition("(")[0], ()))

    def key_page(self, *first: tuple[str, str]) -> Page:
        """Every key that says what it is for, beginning with those that can be used now. `first` are a widget's own."""
        lines = {True: [(f"{shown_key(key)}\t{about}", "plain") for key, about in first], False: []}
        for binding in self._keyed:
            if binding.id and binding.tooltip:
                lines[self._usable(binding)].append(
                    (f"{self.fracas.keymap[binding.id]}\t{_(binding.tooltip)}", "plain")
                )
        later = [("", "plain"), (_("At other times"), "heading"), *lines[False]] if lines[False] else []
        return [(_("Right now"), "heading"), *lines[True], *later]
