"""What the screens of panes share: a fight, and its replay."""

from typing import cast

from textual.screen import Screen

from tui.shell import Shell


class KeyedScreen(Screen[None]):
    """Nothing on it takes the focus: every key comes to `press`, and so does a click on a key's hint."""

    AUTO_FOCUS = ""

    @property
    def fracas(self) -> Shell:
        return cast(Shell, self.app)

    def press(self, key: str) -> None:
        raise NotImplementedError
