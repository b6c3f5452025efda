"""A feature's name, apart from the limits that its brackets give."""

import re
from typing import NamedTuple

from encounters.combatants import TomlTable
from encounters.importing.monsters.phrases import COUNTS, says

_LIMIT = r"recharge|(?:\d|once|twice) ?(?:/|per|a) ?(?:day|(?:short |long )?(?:or long )?rest)|costs? \d|\d actions"


class Heading(NamedTuple):
    name: str
    #: The counter that limits it.
    counter: TomlTable | None
    #: In legendary actions.
    cost: int
    #: Whatever else the brackets say, such as “Bear Form Only”.
    proviso: str
    #: Whether a short rest is enough to refill its counter.
    rests_briefly: bool


def read_heading(written: str) -> Heading:
    notes = [note.strip() for brackets in re.findall(r"\(([^()]*)\)", written) for note in re.split("[;,]", brackets)]
    name = without_commas(re.sub(r"\([^()]*\)", " ", written)).strip(" .:")[:70] or "?"
    cost = says(r"(\d) actions?", written)
    proviso = ", ".join(note for note in notes if note and not says(_LIMIT, note))
    return Heading(
        name, _counter(" ".join(notes)), int(cost[1]) if cost else 1, proviso, bool(says(r"\bshort\b", written))
    )


def without_commas(name: str) -> str:
    """On a command line, a comma parts two names."""
    return " ".join(name.replace(",", " ").split())


def _counter(notes: str) -> TomlTable | None:
    if found := says(r"recharges?:? (?:on )?(?:a )?([1-6])\b", notes):
        return {"max": 1, "refill": "6" if found[1] == "6" else f"{found[1]}-6"}
    if found := says(r"\b(\d{1,2}|once|twice) ?(?:/|per|a) ?(day|short|long|rest|week|month|year)", notes):
        most = COUNTS.get(found[1].lower()) or int(found[1])
        return {"max": most} if says("week|month|year", found[2]) else {"max": most, "refill": "rest"}
    return {"max": 1, "refill": "rest"} if says(r"recharge.*\brest\b", notes) else None
