"""Real dice as a player reports them: the faces, the total, or just `fumble`."""

import re
from collections.abc import Sequence

from systems.core.dice.special import FUDGE, Scaled, Special
from systems.core.dice.throws import Dice, Throw
from systems.core.errors import Illegal, Malformed
from systems.core.wording.language import _
from systems.core.wording.spelling import recognise

#: What the number row of a French keyboard types without Shift.
AZERTY_DIGITS = str.maketrans("&é\"'(-è_çà", "1234567890")
_NUMBER = re.compile(r"-?[0-9]{1,7}")
_SIGNS = {"+": "1", "+1": "1", "-": "-1"}


def read_throw(dice: Dice, text: str) -> Throw:
    """Read `4 4 7`, `dice 4 4 7`, `total 15` or `fumble`."""
    words = text.replace(",", " ").replace("−", "-").split()
    if has_fudge(dice):
        words = [_SIGNS.get(sign, sign) for word in words for sign in (word if is_signs(word) else [word])]
    keyword = None
    if words and not _NUMBER.fullmatch(words[0]):
        keyword = recognise(words[0], ("dice", "total", "fumble"))
        words = words[1:] if keyword else words
    if keyword == "fumble" and not words:
        if dice.fumble is None:
            raise Illegal(_("This roll cannot be fumbled: give its faces or its total."))
        return Throw(dice, (), dice.fumble, fumbled=True)
    if keyword == "total" and len(words) == 1 and words[0][0] == "=" and _NUMBER.fullmatch(words[0][1:]):
        return Throw(dice, (), _possible(dice, int(words[0][1:])))
    if keyword == "fumble" or not all(map(_NUMBER.fullmatch, words)) or (keyword == "total" and len(words) != 1):
        raise Malformed(_("Give the faces of {dice}, or “total” and one number.", dice=dice.to_throw))
    return _from_total(dice, words[0]) if keyword == "total" else _from_faces(dice, words)


def write_throw(throw: Throw) -> str:
    if len(throw.faces) >= len(throw.dice.sides):
        return " ".join(map(str, throw.faces))
    # After `=` comes what the dice are worth once multiplied or divided.
    return "fumble" if throw.fumbled else f"total {'=' if _is_scaled(throw.dice) else ''}{throw.value}"


def throw_as_json(throw: Throw) -> dict[str, object]:
    record = {"dice": str(throw.dice), "faces": list(throw.faces), "total": throw.total, "fumble": throw.fumbled}
    parts = [{"label": label, "total": total} for label, total in throw.by_part()]
    return {**record, "parts": parts} if any(part["label"] for part in parts) else record


def has_fudge(dice: Dice) -> bool:
    return any(group.shows == FUDGE for group in dice.thrown)


def is_signs(text: str) -> bool:
    """Fudge dice as they are marked: `+ - 0 +`, with or without the spaces."""
    return bool(re.fullmatch("[-−+0, ]+", text))


def _is_scaled(dice: Dice) -> bool:
    return any(isinstance(group, Scaled) for group in dice.groups)


def _possible(dice: Dice, value: int) -> int:
    if not dice.can_be_worth(value):
        least, most = dice.bounds
        if least <= value <= most and dice.cut_offs:
            raise Illegal(
                _("{dice} cannot be worth {value}: count the extra dice too.", dice=dice.to_throw, value=value)
            )
        raise Illegal(
            _(
                "{dice} cannot be worth {value}. Give what the dice alone are worth, from {least} to {most}.",
                dice=dice.to_throw,
                value=value,
                least=least,
                most=most,
            )
        )
    return value


def _from_total(dice: Dice, word: str) -> Throw:
    """The total is of the dice alone, before anything is added to them or multiplies them."""
    if _is_scaled(dice):
        group, *others = dice.groups
        if others or not isinstance(group, Scaled):
            raise Illegal(_("Only some of {dice} are multiplied or divided, so give each face.", dice=dice.to_throw))
        inner = _from_total(group.inner, word)
        return Throw(dice, inner.faces, group.sign * group.scale(inner.total))
    value = _possible(dice, 100 if word == "00" and dice.sides == (100,) else int(word))
    # One die's total may well be its face, and then the face decides whether it is a fumble.
    if dice.regular and len(dice.sides) == 1 and 1 <= value <= dice.sides[0]:
        alike = [face for face in range(1, dice.sides[0] + 1) if dice.throw((face,)).value == value]
        if len(alike) == 1:
            return dice.throw(alike)
    return Throw(dice, (), value)


def _from_faces(dice: Dice, words: list[str]) -> Throw:
    if not any(isinstance(group, Special) and group.adds_dice for group in dice.thrown):
        if len(words) != len(dice.sides):
            raise Illegal(
                _(
                    "{dice} needs one face per die: {wanted}, not {given}. For a total, put “total” before it.",
                    dice=dice.to_throw,
                    wanted=len(dice.sides),
                    given=len(words),
                )
            )
    elif len(dice.thrown) == 1 and isinstance(group := dice.thrown[0], Special) and len(group.rerolls) == 1:
        words = _rerolls_last(words, group)
    if len(words) == 1 and dice.cut_offs and int(words[0]) > max(dice.sides):
        raise Illegal(_("Put spaces between the faces of {dice}, or “total” before their total.", dice=dice.to_throw))
    left = words[::-1]

    def next_face(shows: range) -> int:
        if not left:
            raise Illegal(
                _(
                    "{dice} needs another face: give the extra dice too, in the order they fell. "
                    "For a total, put “total” before it.",
                    dice=dice.to_throw,
                )
            )
        return _face(left.pop(), shows)

    throw = dice.roll(next_face)
    if left:
        raise Illegal(
            _(
                "With those faces {dice} ends after die {wanted}, but {given} were given.",
                dice=dice.to_throw,
                wanted=len(throw.faces),
                given=len(words),
            )
        )
    return throw


def _face(word: str, shows: range) -> int:
    face = shows[-1] if (word, shows[-1]) in (("0", 10), ("00", 100)) else int(word)
    if face in shows:
        return face
    if shows == FUDGE:
        raise Illegal(_("A Fudge die shows +, − or 0, not {face}.", face=word))
    raise Illegal(_("A d{sides} cannot show {face}.", sides=len(shows), face=word))


def _rerolls_last(words: Sequence[str], group: Special) -> list[str]:
    """Someone with one die throws it again at once. Where both orders fit the faces, they are worth the same."""
    first: list[str] = []
    again: list[str] = []
    owed = False
    for word in words:
        (again if owed else first).append(word)
        owed = not owed and int(word) in group.rerolls
    fits_as_given = len(words) == group.count + sum(int(word) in group.rerolls for word in words[: group.count])
    return first + again if len(first) == group.count and not owed and not fits_as_given else list(words)
