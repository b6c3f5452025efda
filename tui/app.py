"""The Textual application: the ways from one screen to another. Each screen is imported when it is first shown."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from textual.driver import Driver
from textual.screen import Screen
from textual.widget import Widget

from systems.core.errors import Refused
from tui.settings import Settings
from tui.shell import Shell

if TYPE_CHECKING:
    from encounters.table.table import Table


class FracasApp(Shell):
    """It exits with a language's code to be started again in that language."""

    # As a mode's own screen, the first one has no blank screen beneath it to be styled and laid out.
    DEFAULT_MODE = "fracas"

    def __init__(
        self,
        first_screen: Callable[[], Screen[None]],
        settings: Settings,
        *,
        remote: bool = False,
        driver_class: type[Driver] | None = None,
    ) -> None:
        super().__init__(settings, remote, driver_class)
        self.add_mode(self.DEFAULT_MODE, first_screen)
        self._owned: dict[Widget, Table] = {}
        #: Why the app could not go on; for standard error.
        self.failure = ""

    def on_load(self) -> None:
        """Textual styles the app only after a mode's screen, whose text would then inherit no colour."""
        self.stylesheet.apply(self)

    def report(self, problem: Refused | str, file: Path | None = None) -> None:
        from tui.screens.problems import ProblemsScreen

        self.push_screen(ProblemsScreen(problem, file))

    def fail(self, reason: str) -> None:
        if len(self.screen_stack) > 1:
            self.pop_screen()
            self.report(reason)
        else:
            self.failure = reason
            self.exit()

    def play(self, file: str | Path) -> None:
        from encounters.opening import open_table
        from tui.screens.my_party import party_to_play

        try:
            self.sit_at(open_table(file, usual_dice=self.settings.dice, party=party_to_play(self.settings, file)))
        except Refused as refusal:
            self.report(refusal, Path(file))

    def sit_at(self, table: "Table") -> None:
        from tui.guide.screen import screen_for

        screen = screen_for(table)
        self._owned[screen] = table
        self.push_screen(screen)

    def replay(self, path: Path) -> None:
        from encounters.opening import open_replay
        from tui.screens.replay import ReplayScreen

        try:
            history, notices = open_replay(path)
            self.push_screen(ReplayScreen(history, notices=notices))
        except Refused as refusal:
            self.report(str(refusal))

    def edit(self, path: Path | None) -> None:
        from tui.builder.screen import BuilderScreen

        self.push_screen(BuilderScreen(path))

    def leave(self) -> None:
        if table := self._owned.pop(self.screen, None):
            table.close()
        if len(self.screen_stack) > 1:
            self.pop_screen()
        else:
            self.exit()

    def on_unmount(self) -> None:
        for table in self._owned.values():
            table.close()
