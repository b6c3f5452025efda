"""What every screen may ask of the application: the settings, the keys, and the ways to other screens."""

import os
from abc import abstractmethod
from collections.abc import Mapping
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from textual import events
from textual.actions import ActionParseResult
from textual.binding import Binding, BindingType
from textual.dom import DOMNode
from textual.driver import Driver

from systems.core.errors import Refused
from systems.core.wording.language import _
from systems.core.wording.text import printable
from tui.key_names import as_in_any_terminal, binding_name
from tui.key_queue import KeyQueue
from tui.keymap import Keymap, pressed
from tui.settings import Settings, remember
from tui.textual_internals import AppWithoutCrashReport
from tui.themes import THEMES, ansi_colours_of

if TYPE_CHECKING:
    from encounters.table.table import Table

_INTERRUPTS = ("ctrl+c", "ctrl+q")


class Shell(AppWithoutCrashReport):
    """It knows no screen, so that every screen can know it. `FracasApp` fills in the ways between them."""

    TITLE = "Fracas"
    # The palette's Screenshot would let a guest write to the host's disk.
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding(",".join(_INTERRUPTS), "interrupt", show=False, priority=True)]

    def __init__(self, settings: Settings, remote: bool, driver_class: type[Driver] | None) -> None:
        super().__init__(driver_class=driver_class)
        self.use_colour(not os.environ.get("NO_COLOR"))  # Textual would obey an empty one too.
        self.settings, self.remote = settings, remote
        self.keymap = Keymap(settings.keys)
        self.typed = KeyQueue(self, self._press, super().on_event)
        #: The tables that were played here, the latest last.
        self.tables: list[Table] = []
        #: The arguments of a `fracas` command to run once the app has ended.
        self.next_command: list[str] = []
        self.animation_level = "none"
        for theme in THEMES.values():
            self.register_theme(theme)
        self.wear_theme()
        self.stylesheet.set_variables(self.get_css_variables())
        self._styled_for = self.theme

    def refresh_css(self, animate: bool = True) -> None:
        """Only for another theme: Textual would parse and apply every style twice more before the first paint."""
        if self.theme != self._styled_for:
            self._styled_for = self.theme
            super().refresh_css(animate)

    def wear_theme(self) -> None:
        theme = THEMES[self.settings.theme]
        self.ansi_theme_dark = self.ansi_theme_light = ansi_colours_of(theme)
        self.theme = theme.name

    def on_mount(self) -> None:
        self.run_worker(self.typed.serve())
        if self.keymap.chosen:
            self.set_keymap({name: binding_name(key) for name, key in self.keymap.chosen.items()})
        if self.keymap.problems and not self.remote:
            self.say("\n".join(self.keymap.problems), error=True)

    async def on_event(self, event: events.Event) -> None:
        if event.is_forwarded or not isinstance(event, events.Key | events.Paste):
            await super().on_event(event)
        elif isinstance(event, events.Paste):
            self.typed.put(event)
        elif key := as_in_any_terminal(event):
            # Alt+U comes with the character “u”, which it stands for unless the settings give it a job of its own.
            if key.key.startswith("alt+") and key.key in self.keymap.chosen.values():
                self.typed.put(events.Key(key.key, None))
            else:
                self.typed.put(events.Key(binding_name(pressed(key)), key.character))

    def _press(self, event: events.Event) -> bool:
        """A screen with a `press` takes its keys there, and spares them the way through focus and bindings."""
        press = None if self.is_exiting else getattr(self.screen, "press", None)
        if press and isinstance(event, events.Key) and event.key not in _INTERRUPTS:
            press(pressed(event))
            return True
        return False

    async def run_action(
        self,
        action: "str | ActionParseResult",
        default_namespace: DOMNode | None = None,
        namespaces: Mapping[str, DOMNode] | None = None,
    ) -> bool:
        """A screen's `acting` deals with an action that is refused."""
        with getattr(self.screen, "acting", nullcontext)():
            return await super().run_action(action, default_namespace, namespaces)
        return True

    def action_interrupt(self) -> None:
        """Ctrl+C exits, unless the screen has something to lose and says so itself."""
        objection = getattr(self.screen, "object_to_exit", None)
        if not (objection and objection()):
            self.exit()

    def say(self, text: str, error: bool = False) -> None:
        self.notify(
            "\n".join(map(printable, text.splitlines())), severity="error" if error else "information", markup=False
        )

    def change_setting(self, key: str, value: str | bool) -> None:
        setattr(self.settings, key, value)
        try:
            remember(key, value)
        except (OSError, ValueError, Refused) as error:
            self.say(_("The setting holds for now, but could not be saved: {reason}", reason=error), error=True)

    def open_url(self, url: str, *, new_tab: bool = True) -> None:
        """Never: for a guest it would start the host's browser."""

    @abstractmethod
    def report(self, problem: Refused | str, file: Path | None = None) -> None:
        """Show what is wrong with a file, for as long as it takes to read."""

    @abstractmethod
    def fail(self, reason: str) -> None:
        """The present screen cannot go on."""

    @abstractmethod
    def play(self, file: str | Path) -> None: ...

    @abstractmethod
    def sit_at(self, table: "Table") -> None:
        """Show a table that is this app's to close."""

    @abstractmethod
    def replay(self, path: Path) -> None: ...

    @abstractmethod
    def edit(self, path: Path | None) -> None:
        """Open the builder on a file, or on a new encounter."""

    @abstractmethod
    def leave(self) -> None:
        """Go back to the screen before, or exit from the first."""
