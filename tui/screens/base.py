"""What every screen of panes shares."""

from typing import TYPE_CHECKING, cast

from textual import events
from textual.screen import Screen

from tui.keymap import pressed

if TYPE_CHECKING:
    from tui.app import FracasApp


class KeyedScreen(Screen[None]):
    """Nothing on it takes the focus: every key comes to `press`, and so does a click on a key's hint."""

    AUTO_FOCUS = ""

    @property
    def fracas(self) -> "FracasApp":
        return cast("FracasApp", self.app)

    def press(self, key: str) -> None:
        raise NotImplementedError

    def on_key(self, event: events.Key) -> None:
        event.stop()
        screen = self.app.screen
        # Keys typed in a burst may be queued here after one of them has opened or closed a screen.
        if isinstance(screen, KeyedScreen):
            screen.press(pressed(event))
