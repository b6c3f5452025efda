"""The keys that answer a prompt, and the hints that name them."""

from collections.abc import Callable
from functools import partial

from encounters.commands.answer_words import ALL
from encounters.table.suggestions import GO
from systems.core.dice.faces import AZERTY_DIGITS
from systems.core.wording.language import _, command_word
from tui.keymap import Keymap, shown_key
from tui.widgets.answering import Answer
from tui.widgets.dice_field import RESULT_KEY
from tui.widgets.keybar import Hint

_Send = Callable[[str], object]


class PromptKeys:
    def __init__(self, answer: Answer, keymap: Keymap, send: _Send, amend: _Send, copies: bool, settles: bool) -> None:
        """`amend` puts a line in the command field, to be changed there.

        `copies` says that others like the actor are standing, and `settles` that this user may give an outcome.
        """
        self._amend, self._settles = amend, settles
        self.answer, self._keymap, self._send, self._copies = answer, keymap, send, copies

    def choose(self, index: int) -> None:
        answer = self.answer
        answer.cursor, answer.touched = index, True
        line = answer.command(answer.entry)
        if answer.settled is not None and answer.entry.option.is_attack:
            # The table has settled it, so the points that were suggested are not spent.
            line = answer.entry.option.command if answer.entry.suggestion else line
            line += f" hits {answer.settled}" if answer.settled else " misses"
        self._send(line)

    def press(self, key: str) -> bool:
        """False if the key means nothing to this prompt."""
        used = self._roll(key) if self.answer.prompt.is_roll else self._choice(key)
        self.answer.touched |= used
        return used

    def _roll(self, key: str) -> bool:
        field = self.answer.field
        if key == "f":
            self._send("fumble")
        elif key != "enter" and not field.press(key):
            return False
        elif key == "enter" or field.ready:
            self._send(field.line)
        return True

    def _choice(self, key: str) -> bool:
        answer, name = self.answer, self._keymap.ids.get(key)
        if answer.settled is not None and answer.settle(key):
            return True
        if key == RESULT_KEY and name is None and answer.weapons and self._settles:
            answer.settled = ""
            if not answer.entry.option.is_attack:
                answer.cursor = next(i for i, entry in enumerate(answer.entries) if entry.option.is_attack)
        elif key == "enter":
            self.choose(answer.cursor)
        elif key in ("up", "down"):
            answer.move(1 if key == "down" else -1)
        elif name == "options" and self._on_an_area:
            option = answer.entry.option
            self._amend(option.command if option.target else f"{option.command} on ")
        elif name == "all" and self._copies:
            self._send(f"{ALL} {GO if self._each_its_own else answer.command(answer.entry)}")
        elif not (answer.weapons and self._shape_attack(key, name)):
            return self._pick(key)
        return True

    @property
    def _on_an_area(self) -> bool:
        return not self.answer.twisting and self.answer.entry.option.takes_names

    @property
    def _each_its_own(self) -> bool:
        """Until the user picks for them, the copies each take their own suggestion."""
        return self.answer.as_suggested and not self.answer.touched and GO not in self.answer.prompt.verbs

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
            if entry.key == key or (key == "a" and entry.option.is_attack and not entry.suggestion)
        ]
        if len(rows) == 1:
            self.choose(rows[0])
        elif rows:
            answer.cursor = next((row for row in rows if row > answer.cursor), rows[0])
        return bool(rows)

    def hints(self, press: Callable[[str], object]) -> list[Hint]:
        answer, keys = self.answer, self._keymap.keys
        if answer.prompt.is_roll:
            hints = [
                ("enter", _("use these dice") if answer.field.typed else _("let Fracas roll")),
                (RESULT_KEY, _("final figure")),
            ]
            hints += [("f", _("fumble"))] if answer.prompt.may_fumble else []
        elif answer.settled is not None:
            hints = [("enter", _("it hits") if answer.settled else _("it misses")), ("escape", _("back"))]
        elif answer.twisting:
            hints = [("enter", _("attack")), ("right", _("change")), ("escape", _("back"))]
        else:
            hints = (
                [(keys["all"], _("all copies, as suggested") if self._each_its_own else _("all copies"))]
                if self._copies
                else []
            )
            hints += [(keys["options"], _("name the targets"))] * self._on_an_area
            hints += [(keys["weapon"], _("weapon"))] if len(answer.weapons) > 1 else []
            if answer.weapons:
                hints += [(keys["options"], _("options"))] * (not self._on_an_area)
                hints += [(RESULT_KEY, _("outcome"))] * self._settles
            if any(entry.target for entry in answer.entries):
                # These rows may lie below the targets, out of sight.
                others = {row.key: row.option for row in answer.entries if row.key and not row.option.is_attack}
                hints += [(key, option.ability_in_words or command_word(option.verb)) for key, option in others.items()]
        return [(shown_key(key), label, partial(press, key)) for key, label in hints]
