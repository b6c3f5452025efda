"""Read dice as people write them: `2D6 + 3`, `d%`, `4d6kh3`. Read whole or refused, never half read."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

from systems.core.dice.throws import Dice, Group
from systems.core.errors import Malformed
from systems.core.wording.language import _
from systems.core.wording.text import printable

MOST_DICE = 1000
MOST_SIDES = 1000
MOST_FLAT = 100_000

#: Given the letters of a term such as `5fw`, how to make that group from its count.
Notations = Callable[[str], Callable[[int], Group] | None]

_MINUS_SIGNS = str.maketrans("−–—", "---")
_TERM = re.compile(
    r"\s*(?P<sign>[+-]?)\s*(?:"
    r"(?P<count>[0-9]*)d(?P<sides>[0-9]+|%)(?:k(?P<end>[hl]?)(?P<keep>[0-9]*))?"
    r"|(?P<number>[0-9]+)(?P<letters>[a-z]*))\s*"
)


@lru_cache(maxsize=1024)
def parse_dice(text: str, notations: Notations | None = None) -> Dice:
    source = text.lower().translate(_MINUS_SIGNS)
    groups: list[Group] = []
    flat = position = 0
    while True:
        term = _TERM.match(source, position) if len(source) <= 200 else None
        if not term or (position and not term["sign"]):
            raise _unreadable(text)
        sign = -1 if term["sign"] == "-" else 1
        if term["sides"]:
            groups.append(_group(term, sign))
        elif not term["letters"]:
            flat += sign * int(term["number"])
        elif notations and (make := notations(term["letters"])):
            groups.append(replace(make(_count(term["number"])), sign=sign))
        else:
            raise _unreadable(text)
        position = term.end()
        if position == len(source):
            break
    _count(str(sum(group.count for group in groups) or 1))
    if abs(flat) > MOST_FLAT:
        raise Malformed(_("A number in a roll goes up to {most}.", most=MOST_FLAT))
    return Dice(*groups, flat=flat)


def _group(term: re.Match[str], sign: int) -> Group:
    count = _count(term["count"] or "1")
    sides = 100 if term["sides"] == "%" else int(term["sides"])
    if not 1 <= sides <= MOST_SIDES:
        raise Malformed(_("A die has from 1 to {most} sides.", most=MOST_SIDES))
    if term["end"] is None:
        return Group(count, sides, sign=sign)
    keep = int(term["keep"] or 1)
    if not 1 <= keep <= count:
        raise Malformed(_("Of {count} dice, keep from 1 to {count}.", count=count))
    return Group(count, sides, -keep if term["end"] == "l" else keep, sign)


def _count(digits: str) -> int:
    if not 1 <= int(digits) <= MOST_DICE:
        raise Malformed(_("A roll has from 1 to {most} dice.", most=MOST_DICE))
    return int(digits)


def _unreadable(text: str) -> Malformed:
    return Malformed(
        _("“{text}” cannot be read as dice. Write them like 2d6+3, d% or 4d6kh3.", text=printable(text[:60]))
    )
