"""Real dice as a player reports them: the faces, the total, or just `fumble`."""

import re

from systems.core.dice.throws import Dice, Throw
from systems.core.errors import Illegal, Malformed
from systems.core.wording.language import _
from systems.core.wording.spelling import recognise

#: What the number row of a French keyboard types without Shift.
AZERTY_DIGITS = str.maketrans("&é\"'(-è_çà", "1234567890")
_NUMBER = re.compile(r"-?[0-9]{1,7}")


def read_throw(dice: Dice, text: str) -> Throw:
    """Read `4 4 7`, `dice 4 4 7`, `total 15` or `fumble`."""
    words = text.replace(",", " ").replace("−", "-").split()
    keyword = None
    if words and not _NUMBER.fullmatch(words[0]):
        keyword = recognise(words[0], ("dice", "total", "fumble"))
        words = words[1:] if keyword else words
    if keyword == "fumble" and not words:
        if dice.fumble is None:
            raise Illegal(_("This roll cannot be fumbled: give its faces or its total."))
        return Throw(dice, (), dice.fumble, fumbled=True)
    if keyword == "fumble" or not all(map(_NUMBER.fullmatch, words)) or (keyword == "total" and len(words) != 1):
        raise Malformed(_("Give the faces of {dice}, or “total” and one number.", dice=dice.to_throw))
    return _from_total(dice, words[0]) if keyword == "total" else _from_faces(dice, words)


def write_throw(throw: Throw) -> str:
    if len(throw.faces) == len(throw.dice.sides):
        return " ".join(map(str, throw.faces))
    return "fumble" if throw.fumbled else f"total {throw.value}"


def throw_as_json(throw: Throw) -> dict[str, object]:
    return {"dice": str(throw.dice), "faces": list(throw.faces), "total": throw.total, "fumble": throw.fumbled}


def _from_total(dice: Dice, word: str) -> Throw:
    value = 100 if word == "00" and dice.sides == (100,) else int(word)
    if not dice.can_be_worth(value):
        least, most = dice.bounds
        raise Illegal(
            _(
                "{dice} cannot be worth {value}. Give what the dice alone are worth, from {least} to {most}.",
                dice=dice.to_throw,
                value=value,
                least=least,
                most=most,
            )
        )
    # One die's total may well be its face, and then the face decides whether it is a fumble.
    if len(dice.sides) == 1 and 1 <= value <= dice.sides[0]:
        alike = [face for face in range(1, dice.sides[0] + 1) if dice.throw((face,)).value == value]
        if len(alike) == 1:
            return dice.throw(alike)
    return Throw(dice, (), value)


def _from_faces(dice: Dice, words: list[str]) -> Throw:
    if len(words) != len(dice.sides):
        raise Illegal(
            _(
                "{dice} needs one face per die: {wanted}, not {given}. For a total, put “total” before it.",
                dice=dice.to_throw,
                wanted=len(dice.sides),
                given=len(words),
            )
        )
    faces = []
    for word, sides in zip(words, dice.sides, strict=True):
        face = sides if (word, sides) in (("0", 10), ("00", 100)) else int(word)
        if not 1 <= face <= sides:
            raise Illegal(_("A d{sides} cannot show {face}.", sides=sides, face=word))
        faces.append(face)
    return dice.throw(faces)
