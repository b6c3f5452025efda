"""The keys that answer a prompt, and the hints that name them."""

from collections.abc import Callable
from functools import partial

from systems.core.dice.faces import AZERTY_DIGITS
from systems.core.wording.language import _, command_word
from tui.keymap import Keymap, shown_key
from tui.widgets.answering import Answer
from tui.widgets.keybar import Hint


class PromptKeys:
    def __init__(self, answer: Answer, keymap: Keymap, send: Callable[[str], object], copies: bool) -> None:
        """`copies` says that others like the actor are standing."""
        self.answer, self._keymap, self._send, self._copies = answer, keymap, send, copies

    def choose(self, index: int) -> None:
        self._send(self.answer.command(self.answer.entries[index]))

    def press(self, key: str) -> bool:
        """False if the key means nothing to this prompt."""
        answer, name = self.answer, self._keymap.ids.get(key)
        if answer.prompt.kind == "roll":
            if key not in ("enter", "f"):
                return answer.type_dice(key)
            self._send(answer.dice_line() if key == "enter" else "fumble")
        elif key == "enter":
            self.choose(answer.cursor)
        elif key in ("up", "down"):
            answer.move(1 if key == "down" else -1)
        elif name == "all" and self._copies:
            self._send("all " + answer.command(answer.entry))
        elif not (answer.weapons and self._shape_attack(key, name)):
            return self._pick(key)
        return True

    def _shape_attack(self, key: str, name: str | None) -> bool:
        answer = self.answer
        if name == "weapon":
            answer.next_weapon()
        elif name == "options" or (key == "escape" and answer.twisting):
            answer.toggle_twisting()
        elif key in ("+", "-"):
            answer.adjust(1 if key == "+" else -1)
        elif answer.twisting and key in ("left", "right", "space"):
            answer.turn_twist(answer.twist_cursor, -1 if key == "left" else 1)
        else:
            return False
        return True

    def _pick(self, key: str) -> bool:
        answer = self.answer
        key = key.translate(AZERTY_DIGITS) if len(key) == 1 else key
        if answer.twisting:
            if key not in map(str, range(1, min(9, len(answer.twists) + 1) + 1)):
                return False
            answer.turn_twist(int(key) - 1)
            return True
        rows = [
            i
            for i, entry in enumerate(answer.entries)
            if entry.key == key or (key == "a" and entry.option.verb == "attack")
        ]
        if len(rows) == 1:
            self.choose(rows[0])
        elif rows:
            answer.cursor = next((row for row in rows if row > answer.cursor), rows[0])
        return bool(rows)

    def hints(self, press: Callable[[str], object]) -> list[Hint]:
        answer, keys = self.answer, self._keymap.keys
        if answer.prompt.kind == "roll":
            hints = [("enter", _("use these dice") if answer.typed else _("let Fracas roll"))]
            hints += (
                [("f", _("fumble"))] if answer.prompt.purpose in ("attack", "defence", "test", "resistance") else []
            )
        elif answer.twisting:
            hints = [("enter", _("attack")), ("right", _("change")), ("escape", _("back"))]
        else:
            hints = [(keys["all"], _("all copies"))] if self._copies else []
            hints += [(keys["weapon"], _("weapon"))] if len(answer.weapons) > 1 else []
            if answer.weapons:
                hints.append((keys["options"], _("options")))
                # These rows may lie below the targets, out of sight.
                others = {entry.key: entry.option.verb for entry in answer.entries if entry.option.verb != "attack"}
                hints += [(key, command_word(verb)) for key, verb in others.items()]
        return [(shown_key(key), label, partial(press, key)) for key, label in hints]
