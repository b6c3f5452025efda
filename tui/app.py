"""The Textual application: its theme and keys, and the ways from one screen to another."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.driver import Driver
from textual.screen import Screen

from systems.core.errors import Refused
from systems.core.wording.language import _
from systems.core.wording.text import printable
from tui.key_names import as_in_any_terminal
from tui.keymap import Keymap
from tui.settings import Settings
from tui.textual_internals import AppWithoutCrashReport
from tui.themes import THEMES, ansi_colours_of

if TYPE_CHECKING:
    from encounters.table.table import Table


class FracasApp(AppWithoutCrashReport):
    """It exits with a language's code to be started again in that language."""

    TITLE = "Fracas"
    # The palette's Screenshot would let a guest write to the host's disk.
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c,ctrl+q", "interrupt", show=False, priority=True)]

    def __init__(
        self,
        first_screen: Callable[[], Screen[Any]],
        settings: Settings,
        *,
        remote: bool = False,
        driver_class: type[Driver] | None = None,
    ) -> None:
        super().__init__(driver_class=driver_class)
        self.use_colour(not os.environ.get("NO_COLOR"))  # Textual would obey an empty one too.
        self._first_screen = first_screen
        self.settings, self.remote = settings, remote
        self.keymap = Keymap(settings.keys)
        #: The tables that were played here, the latest last.
        self.tables: list[Table] = []
        self._owned: dict[Screen[Any], Table] = {}
        #: Why the app could not go on; for standard error.
        self.failure = ""
        self.animation_level = "none"
        for theme in THEMES.values():
            self.register_theme(theme)
        self.wear_theme()

    def wear_theme(self) -> None:
        theme = THEMES[self.settings.theme]
        self.ansi_theme_dark = self.ansi_theme_light = ansi_colours_of(theme)
        self.theme = theme.name

    def on_mount(self) -> None:
        self.push_screen(self._first_screen())
        if self.keymap.problems and not self.remote:
            self.say("\n".join(self.keymap.problems), error=True)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key) and not event.is_forwarded:
            if (key := as_in_any_terminal(event)) is None:
                return
            # Alt+U comes with the character “u”, which it stands for unless the settings give it a job of its own.
            event = events.Key(key.key, None) if key.key.startswith("alt+") and key.key in self.keymap.ids else key
        await super().on_event(event)

    def say(self, text: str, error: bool = False) -> None:
        self.notify(
            "\n".join(map(printable, text.splitlines())), severity="error" if error else "information", markup=False
        )

    def report(self, problems: str) -> None:
        """Show what is wrong with a file, for as long as it takes to read."""
        from tui.screens.reader import ReaderScreen

        self.push_screen(
            ReaderScreen(
                {_("This cannot be opened"): lambda: [(printable(line), "plain") for line in problems.splitlines()]}
            )
        )

    def fail(self, reason: str) -> None:
        if len(self.screen_stack) > 2:
            self.pop_screen()
            self.report(reason)
        else:
            self.failure = reason
            self.exit()

    def play(self, file: str | Path) -> None:
        from encounters.table.opening import open_table

        try:
            self.sit_at(open_table(file, usual_dice=self.settings.dice))
        except Refused as refusal:
            self.report(str(refusal))

    def sit_at(self, table: "Table") -> None:
        """Show a table that is this app's to close."""
        from tui.screens.fight import FightScreen

        screen = FightScreen(table)
        self._owned[screen] = table
        self.push_screen(screen)

    def replay(self, path: Path) -> None:
        from encounters.table.opening import open_replay
        from tui.screens.replay import ReplayScreen

        try:
            history, notices = open_replay(path)
            self.push_screen(ReplayScreen(history, notices=notices))
        except Refused as refusal:
            self.report(str(refusal))

    def leave(self) -> None:
        if table := self._owned.pop(self.screen, None):
            table.close()
        if len(self.screen_stack) > 2:
            self.pop_screen()
        else:
            self.exit()

    def action_interrupt(self) -> None:
        """Behind the keys that came before it: a priority binding would overtake those that the screen has queued."""
        if not self.screen.call_later(self._interrupt):
            self._interrupt()

    def _interrupt(self) -> None:
        """Ctrl+C exits, unless the screen has something to lose and says so itself."""
        objection = getattr(self.screen, "object_to_exit", None)
        if not (objection and objection()):
            self.exit()

    def on_unmount(self) -> None:
        for table in self._owned.values():
            table.close()

    def open_url(self, url: str, *, new_tab: bool = True) -> None:
        """Never: for a guest it would start the host's browser."""
