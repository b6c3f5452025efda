"""Read one handful of dice and what is written right behind it: `4d6dl1`, `2d6r1`, `8d10>=7`."""

import re

from systems.core.dice.special import Special
from systems.core.dice.throws import Group
from systems.core.errors import Malformed
from systems.core.wording.language import _

MOST_DICE = 1000
MOST_SIDES = 1000

HANDFUL = re.compile(
    r"(?P<count>[0-9]*)(?:[dw](?P<sides>[0-9]+|%)|df)"
    r"(?:ro?(?P<below><=?|≤)?(?P<reroll>[0-9]+))?"
    r"(?P<explodes>!)?"
    r"(?:(?P<end>k[hl]?|d[hl])(?P<keep>[0-9]*))?"
    r"(?:\s*(?P<compare>[<>]=?|[≤≥])\s*(?P<target>[0-9]+)(?P<counted_explode>!)?)?",
    re.IGNORECASE,
)


def read_handful(term: re.Match[str]) -> Group:
    count = counted(int(term["count"] or 1))
    fudge = term["sides"] is None
    sides = 3 if fudge else 100 if term["sides"] == "%" else int(term["sides"])
    if not 1 <= sides <= MOST_SIDES:
        raise Malformed(_("A die has from 1 to {most} sides.", most=MOST_SIDES))
    keep = _kept(count, term["end"].lower(), int(term["keep"] or 1)) if term["end"] else 0
    explodes = bool(term["explodes"] or term["counted_explode"])
    if not (fudge or explodes or term["reroll"] or term["compare"]):
        return Group(count, sides, keep)
    if explodes and sides == 1:
        raise Malformed(_("An exploding die with one side would never stop. Give it more sides, or take the ! away."))
    if term["explodes"] and term["compare"]:
        raise Malformed(_("To count dice of which the highest face explodes, put the ! last, as in 8d10>=7!"))
    if (
        (explodes and (keep or term["reroll"]))
        or (keep and term["compare"])
        or (fudge and (explodes or term["reroll"] or term["compare"]))
    ):
        raise Malformed(_("Tables read “{text}” in different ways. Leave out one of its rules.", text=term[0][:60]))
    rerolls = _faces(sides, term["below"] or "", term["reroll"])
    successes = _faces(sides, term["compare"], term["target"])
    return Special(count, sides, keep, fudge=fudge, explodes=explodes, rerolls=rerolls, successes=successes)


def counted(count: int) -> int:
    if not 1 <= count <= MOST_DICE:
        raise Malformed(_("A roll has from 1 to {most} dice.", most=MOST_DICE))
    return count


def _kept(count: int, end: str, number: int) -> int:
    if end in ("dl", "dh"):
        if not 1 <= number < count:
            raise Malformed(_("Drop at least one die, and leave at least one."))
        return count - number if end == "dl" else number - count
    if not 1 <= number <= count:
        raise Malformed(_("Of {count} dice, keep from 1 to {count}.", count=count))
    return -number if end == "kl" else number


def _faces(sides: int, compare: str, digits: str | None) -> range:
    """The faces that a comparison picks out; with none, the one face."""
    if digits is None:
        return range(0)
    number = int(digits)
    least = {"": number, ">": number + 1, ">=": number, "≥": number}.get(compare, 1)
    most = {"": number, "<": number - 1, "<=": number, "≤": number}.get(compare, sides)
    if faces := range(max(1, least), min(sides, most) + 1):
        return faces
    raise Malformed(
        _("Each die is looked at by itself, and no face of a d{sides} is {face}.", sides=sides, face=compare + digits)
    )
