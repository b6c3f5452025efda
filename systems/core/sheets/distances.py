"""Distances, as a file gives them and as they are shown. Rules count in their game's unit."""

import re

from systems.core.errors import Malformed
from systems.core.sheets.kinds import shown
from systems.core.sheets.schema import KeyPath, Kind, Reading
from systems.core.wording.language import _, with_decimal_mark
from systems.core.wording.text import fold

LONGEST = 100_000
#: As game books convert: 5 ft is 1.5 m, so a step of 30 ft crosses 9 m exactly.
_METRES = {"m": 1.0, "ft": 0.3, "yd": 0.9, "km": 1000.0}
_SPELLINGS = {
    **dict.fromkeys(("m", "metre", "metres", "meter", "meters"), "m"),
    **dict.fromkeys(("ft", "foot", "feet", "'", "pi", "pied", "pieds"), "ft"),
    **dict.fromkeys(("yd", "yard", "yards"), "yd"),
    "km": "km",
}
# Three digits after a comma may be thousands, so they are refused rather than guessed at.
_WRITTEN = re.compile(r"([0-9]{1,9}(?:\.[0-9]{1,9}|,[0-9]{1,2})?)\s*([^\d\s.,]*)\.?")


def read_distance(value: object, unit: str) -> float:
    """A number, or text such as "30 ft" or "7,5 m", in `unit` and to a tenth of it."""
    written = _WRITTEN.fullmatch(str(value).strip()) if type(value) in (str, int, float) else None
    own_unit = written and (_SPELLINGS.get(fold(written[2])) if written[2] else unit)
    if not (written and own_unit):
        raise Malformed(_('Expected a distance such as 10, "9 m" or "30 ft", not {value}.', value=shown(value)))
    length = round(float(written[1].replace(",", ".")) * _METRES[own_unit] / _METRES[unit], 1)
    if length > LONGEST:
        raise Malformed(_("A distance is at most {most}.", most=in_units(LONGEST, unit)))
    return plainly(length)


def plainly(length: float) -> float:
    """To a tenth, and an `int` if it is whole, so that files and JSON say 10 rather than 10.0."""
    length = round(length, 1)
    return int(length) if length == int(length) else length


def in_units(length: float, unit: str) -> str:
    return f"{with_decimal_mark(str(plainly(length)))} {_('ft') if unit == 'ft' else unit}"


class Distance(Kind):
    """A sheet's speed or range."""

    def read(self, value: object, path: KeyPath, reading: Reading) -> float:
        return read_distance(value, unit_of(reading.rules))


def unit_of(rules: object) -> str:
    return str(getattr(rules, "distance_unit", "m"))
