"""One name for a key, whichever terminal sends it and however the settings spell it."""

import re

from textual import events
from textual.binding import Binding
from textual.keys import Keys

#: With the Kitty protocol these are reported when they are pressed alone.
_MODIFIER = re.compile(r"(left|right|iso_level\d)_\w+|\w+_lock")
#: Other terminals send the same for these with Shift as without, and a French keyboard needs Shift for its digits.
_SAME_WITH_SHIFT = {"space": " ", "enter": "\r", "backspace": "\x7f", "escape": "\x1b"}
_OTHER_SPELLINGS = {"control": "ctrl", "esc": "escape", "return": "enter", "del": "delete", "ins": "insert"}
#: The first two leave Fracas. Terminals send the others as Backspace, Tab and Enter.
_NEVER_SEEN = {"ctrl+c", "ctrl+q", "ctrl+h", "ctrl+i", "ctrl+j", "ctrl+m"}


def as_in_any_terminal(event: events.Key) -> events.Key | None:
    """The key as a terminal without the Kitty protocol sends it, or None if that one would send nothing."""
    if _MODIFIER.fullmatch(event.key.rpartition("+")[2]):
        return None
    unshifted = event.key.removeprefix("shift+")
    if unshifted in _SAME_WITH_SHIFT:
        return events.Key(unshifted, _SAME_WITH_SHIFT[unshifted])
    return event


def binding_name(key: str) -> str:
    """What a binding calls a key: `?` is `question_mark`."""
    return "comma" if key == "," else next(iter(Binding.make_bindings([(key, "")]))).key if key.strip() else key


def key_named(spelling: str) -> str | None:
    """What `F2` or `Ctrl+U` is called when it is pressed, or None if it is not a key that every terminal sends."""
    spelling = spelling.strip()
    if len(spelling) == 1:
        return spelling if spelling.isprintable() else None
    *modifiers, key = (_OTHER_SPELLINGS.get(word, word) for word in re.split("[+-]", spelling.lower().replace(" ", "")))
    name = "+".join([*sorted(modifiers), key])
    if re.fullmatch(r"shift\+[a-z]", name):
        return key.upper()
    if re.fullmatch(r"(ctrl|alt)\+[a-z]", name):
        return None if name in _NEVER_SEEN else name
    # Ctrl with a digit or a sign is in Textual's list, but depends on the terminal.
    return name if key.isalnum() and len(key) > 1 and name in {known.value for known in Keys} else None
