"""Typing a line on a terminal that cannot draw. Its client sends each key as it is pressed, and shows nothing."""

import re

from rich.cells import cell_len

from systems.core.play.words import LONGEST_LINE

_CTRL_C, _CTRL_D, _CTRL_U = "\x03", "\x04", "\x15"
_BACKSPACES = ("\x08", "\x7f")
#: Arrows and the like, or one character.
_KEY = re.compile(r"\x1b[\[O][0-9;]*[@-~]|.", re.DOTALL)


class LineEditor:
    def __init__(self) -> None:
        self._typed = ""
        #: Ctrl+C was pressed, or Ctrl+D on an empty line.
        self.left = False

    def feed(self, keys: str) -> tuple[str, str | None]:
        """Take keys, of which only the last may be Enter. Returns what to show, and the line if it is finished."""
        shown = ""
        for key in _KEY.findall(keys):
            if key == _CTRL_C or (key == _CTRL_D and not self._typed):
                self.left = True
                break
            if key == "\n":
                line, self._typed = self._typed, ""
                return shown + key, line
            if key in _BACKSPACES or key == _CTRL_U:
                kept = "" if key == _CTRL_U else self._typed[:-1]
                shown += "\b \b" * cell_len(self._typed[len(kept) :])
                self._typed = kept
            # One character too many is kept, so that the line is refused and not played cut short.
            elif (key.isprintable() or key.isspace()) and len(self._typed) <= LONGEST_LINE:
                key = " " if key.isspace() else key
                self._typed += key
                shown += key
        return shown, None
