"""Resistances, immunities and vulnerabilities."""

import re
from typing import NamedTuple

from encounters.importing.monsters.phrases import CONDITIONS, PHYSICAL, TYPES, says

_NONMAGICAL = re.compile(
    r"(?:damage )?(?:from |by )?non-?magic(?:al)?,?(?: non-?(?:silver|adamantine)\w*)?(?: weapons?| attacks?| damage)+"
    r"(?: (?:that aren't|that are not|not made with|not made of|not) (?:made with )?(?:silver(?:ed)?|adamantine)"
    r"(?: weapons?)?)?"
)
#: Some sources shorten the three physical types.
_SHORT = re.compile(r"\bnonmagic(?:al)? b/p/s\b")


class Defences(NamedTuple):
    types: list[str]
    conditions: list[str]
    #: Whether these say all that the text does.
    is_whole: bool


def read_defences(text: str) -> Defences:
    types: list[str] = []
    conditions: list[str] = []
    is_whole = True
    for group in _SHORT.sub("nonmagical", text.lower()).replace("paralysed", "paralyzed").split(";"):
        nonmagical = _NONMAGICAL.search(group)
        items = [item.strip(" .-—") for item in re.split(r",|\band\b", _NONMAGICAL.sub("", group))]
        items = [item.removesuffix(" damage") for item in items if item not in ("", "none")]
        others = [item for item in items if item not in (*TYPES, *CONDITIONS)]
        conditions += [item for item in items if item in CONDITIONS]
        types += [item for item in items if item in TYPES and item not in PHYSICAL]
        is_whole &= not others
        # In “bludgeoning, piercing, and slashing while in dim light”, the last words hold for all three.
        if any(says(rf"^(?:{'|'.join(PHYSICAL)}|from|while|\()", item) for item in others):
            continue
        physical = [item for item in items if item in PHYSICAL]
        if nonmagical:
            metal = "silvered" if "silver" in nonmagical[0] else "adamantine" if "adamantine" in nonmagical[0] else ""
            physical = [f"{sort} unless magical" + f" or {metal}" * bool(metal) for sort in physical or PHYSICAL]
        types += physical
    return Defences(list(dict.fromkeys(types)), list(dict.fromkeys(conditions)), is_whole)
