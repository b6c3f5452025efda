"""Real dice as they are typed: faces, their total, or after `=` the final figure that a player calls out."""

import re

from systems.core.dice.faces import AZERTY_DIGITS, has_fudge, read_throw
from systems.core.dice.notation import parse_dice
from systems.core.dice.shorthand import spelled_out
from systems.core.dice.throws import Dice
from systems.core.errors import Refused
from systems.core.wording.language import _
from tui.widgets.drawing import Row, Span

RESULT_KEY = "="
_LONGEST = 400


class DiceField:
    def __init__(self, asked: str, one_key: bool = False) -> None:
        """With `one_key`, each key is a die's face and a full pool is ready at once."""
        self.asked = asked
        self.dice = Dice(*(group for handful in asked.split("+") if handful for group in parse_dice(handful).groups))
        self._one_key = one_key and self.dice.regular and not has_fudge(self.dice)
        self.typed = ""
        #: The last key said that there is no more to come.
        self.ready = False

    def press(self, key: str) -> bool:
        """False if the key means nothing here."""
        character = " " if key in ("space", ",") else key.translate(AZERTY_DIGITS) if len(key) == 1 else key
        called = self.typed.startswith(RESULT_KEY)
        self.ready = False
        if key == "backspace":
            self.typed = (self.typed.rstrip() if self._one_key else self.typed)[:-1]
        elif key == "escape" and self.typed:
            self.typed = ""
        elif key == RESULT_KEY and not called:
            self.typed = RESULT_KEY + self.typed * (" " not in self.typed.strip())
        elif key in ("+", "-") and has_fudge(self.dice):
            self.typed = (self.typed + key)[:_LONGEST]
        elif key == "/" or (character == " " and self._is_whole()):
            self.ready = bool(self.typed.strip(RESULT_KEY + " "))
        elif re.fullmatch("[0-9 ]", character):
            if character != " " and self.dice.regular and len(self.dice.sides) == 1 and self._is_too_high():
                self.typed = ""
            self.typed = (self.typed + character).lstrip()[:_LONGEST]
            if self._one_key and not called and character != " ":
                self._close_face()
        else:
            return False
        return True

    def _is_too_high(self) -> bool:
        """No further digit could mend it, so the next one starts again."""
        return self.typed.isdecimal() and int(self.typed) > self.dice.sides[0]

    def _close_face(self) -> None:
        """A face is whole once no further digit could belong to it. A d10's 0 is 10, and a d100 takes two keys."""
        faces, sides = self.typed.split(), self.dice.sides
        most, face = sides[min(len(faces), len(sides)) - 1], faces[-1]
        if most <= 10 or len(face) >= len(str(most - (most == 100))) or (most != 100 and 10 * int(face) > most):
            self.ready = len(faces) >= len(sides)
            self.typed += " "

    def _is_whole(self) -> bool:
        """A space could not be the one between two faces."""
        words, sides = self.typed.split(), self.dice.sides
        if self.typed.startswith(RESULT_KEY) or not words or not self.dice.regular or has_fudge(self.dice):
            return self.typed.startswith(RESULT_KEY)
        is_face = words[0].isdecimal() and int(words[0]) <= sides[0] and not re.fullmatch("0[0-9]+", words[0])
        return len(words) >= len(sides) or (len(words) == 1 and not is_face)

    def paste(self, text: str) -> bool:
        """False if the text is more than numbers, so that nothing is left out of it unseen."""
        if not re.fullmatch(r"[0-9,\s]{1,400}", text):
            return False
        self.typed = (self.typed + re.sub(r"[,\s]+", " ", text)).strip()[:_LONGEST]
        return True

    @property
    def line(self) -> str:
        """The answer that it makes; empty if the table is to roll."""
        if self.typed.startswith(RESULT_KEY):
            return f"result {self.typed[1:]}".strip()
        # A pool that is only begun is not a total.
        return " ".join(self.typed.split()) if self._one_key else spelled_out(self.dice, self.typed)

    @property
    def objection(self) -> str:
        """Why these dice cannot have shown that."""
        try:
            if self.line and not self.typed.startswith(RESULT_KEY):
                read_throw(self.dice, self.line)
        except Refused as refusal:
            return str(refusal)
        return ""

    @property
    def reading(self) -> str:
        word, _space, number = self.line.partition(" ")
        if word == "result":
            return _("the final figure, modifiers included")
        return (
            _("a total of {total}", total=number) if word == "total" else word and _("faces {faces}", faces=self.line)
        )

    @property
    def how_to_type(self) -> str:
        if has_fudge(self.dice):
            return _("Type +, - or 0 for each die, or just their total.")
        if not self.dice.regular:
            return _("Type the faces as they fell, extra dice too, or just their total.")
        if len(self.dice.sides) == 1:
            return _("Type the face of the die.")
        return _("One key for each die.") if self._one_key else _("Type the faces, or just the total of the dice.")

    def spans(self) -> Row:
        return [Span(f"{self.asked}  ", "strong"), Span(self.typed, "strong"), Span(" ", "lit")]
