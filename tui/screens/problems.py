"""Why something cannot be opened, and the way to mend it."""

from pathlib import Path
from typing import ClassVar

from textual.binding import BindingType

from encounters.files.source import BadFile
from systems.core.errors import Refused
from systems.core.wording.language import N_, _
from tui.keymap import bound
from tui.screens.reader import ReaderScreen


class ProblemsScreen(ReaderScreen):
    BINDINGS: ClassVar[list[BindingType]] = [bound("home_edit", "mend", N_("mend it"))]

    def __init__(self, problem: Refused | str, file: Path | None) -> None:
        """`file` is the encounter that was being opened, if any."""
        lines = [(line, "plain") for line in str(problem).splitlines()]
        super().__init__({_("This cannot be opened"): lambda: lines})
        self._file = file if isinstance(problem, BadFile) else None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "mend" or self._file is not None

    def action_mend(self) -> None:
        self.fracas.leave()
        self.fracas.edit(self._file)
