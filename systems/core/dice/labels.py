"""The words that dice carry: `fire` in `2d6[fire]` and in `2d6 fire`."""

import re

from systems.core.errors import Malformed
from systems.core.wording.language import _
from systems.core.wording.text import fold, printable

_LONGEST = 40
_MOST_WORDS = 3

TYPE_WORDS = re.compile(r"(?<=\s)[^\W\d_]+(?:(?:\s+|['’-])[^\W\d_]+)*")
# Both languages at once, here and below, because a file reads the same whoever opens it.
_FILLER = re.compile(r"^(?:(?:damage|dmg|d[ée]g[âa]ts?)\b ?)?(?:of |de |d['’])?| (?:damage|dmg)$", re.IGNORECASE)
#: Words that try to change the amount, or to say when it is dealt. As a type they would silently do nothing.
_SLIPS = frozenset(
    """
    plus minus times and or per each for if on to with against vs unless until half halved double doubled twice crit
    critical max maximum min minimum average advantage disadvantage reroll exploding explodes keep drop round rounds
    turn turns save dc hp temp dice die kh kl dh dl df ro fw
    moins fois et ou par chacun pour si sur avec contre sauf moitie demi critique moyenne avantage desavantage relance
    tour tours pv des
    """.split()  # noqa: SIM905
)


def read_label(text: str) -> str:
    label = printable(" ".join(text.split()))
    if not 1 <= len(label) <= _LONGEST:
        raise Malformed(_("A label in brackets has from 1 to {most} characters, as in 2d6[fire].", most=_LONGEST))
    return label


def read_type(text: str) -> str | None:
    """The type that plain words give: "" for `damage` alone, and None if they are more likely a slip."""
    label = _FILLER.sub("", " ".join(text.split()))
    words = [fold(word) for word in label.split()]
    is_slip = any(word in _SLIPS or (len(word) == 1 and word.isascii()) for word in words)
    return None if is_slip or len(words) > _MOST_WORDS or len(label) > _LONGEST else label
