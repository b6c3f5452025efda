"""What a sheet's `resists`, `immune` and `vulnerable` do to damage of one type."""

import re
from functools import lru_cache

from systems.core.sheets.sheet import Sheet, common_value
from systems.core.wording.text import fold

#: In English and in French, as `fold` leaves them.
_UNLESS = re.compile("-(?:unless|except|sauf-si|sauf)-")
_OR = re.compile("(?:,?-(?:or|ou)-|,-?)")
#: The usual types are one in both languages, since a French table also plays the bestiary's creatures.
IN_FRENCH = {
    "acid": "acide",
    "bludgeoning": "contondant",
    "cold": "froid",
    "fire": "feu",
    "lightning": "foudre",
    "necrotic": "nécrotique",
    "piercing": "perforant",
    "psychic": "psychique",
    "radiant": "radiant",
    "slashing": "tranchant",
    "thunder": "tonnerre",
}
_IN_ENGLISH = {fold(french) + plural: english for english, french in IN_FRENCH.items() for plural in ("", "s")}


def in_english(folded: str) -> str:
    return _IN_ENGLISH.get(folded, folded)


def _covers(entry: str, kind: str, tags: tuple[str, ...]) -> bool:
    """An entry is a type, or "slashing unless magical or silvered"."""
    named, *exceptions = _UNLESS.split(fold(entry), maxsplit=1)
    getting_past = {word for exception in exceptions for word in _OR.split(exception)}
    return in_english(named) == in_english(fold(kind)) and getting_past.isdisjoint(map(fold, tags))


@lru_cache(maxsize=4096)
def stance_on(sheet: Sheet, kind: str, tags: tuple[str, ...]) -> tuple[bool, ...]:
    """Whether it is immune to that type, resists it, and is vulnerable to it."""
    lists: list[tuple[str, ...]] = [common_value(sheet, key, ()) for key in ("immune", "resists", "vulnerable")]
    return tuple(any(_covers(entry, kind, tags) for entry in entries) for entries in lists)


def after_type(sheet: Sheet, kind: str, tags: tuple[str, ...], amount: int) -> int:
    """None, half (rounding down) or double. One who both resists and is vulnerable halves, then doubles."""
    if amount <= 0 or not kind:
        return max(0, amount)
    immune, resists, vulnerable = stance_on(sheet, kind, tags)
    return 0 if immune else (amount // 2 if resists else amount) * (2 if vulnerable else 1)


def types_named_by(sheet: Sheet) -> set[str]:
    """Folded, and in both languages."""
    lists: list[tuple[str, ...]] = [common_value(sheet, key, ()) for key in ("immune", "resists", "vulnerable")]
    named = {_UNLESS.split(fold(entry))[0] for entries in lists for entry in entries}
    return named | {kind for pair in _IN_ENGLISH.items() if named.intersection(pair) for kind in pair}
