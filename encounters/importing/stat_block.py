"""A fifth-edition creature in its source's own words, whichever format it came in."""

import html
import re
import unicodedata
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from systems.core.errors import Malformed
from systems.core.wording.language import _
from systems.core.wording.text import printable

SCORES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
SIZES = ("tiny", "small", "medium", "large", "huge", "gargantuan")
#: Many times a dragon's. The patterns that read a creature are only ever run on this much.
MOST_CHARACTERS = 50_000

Section = Literal["trait", "action", "bonus", "reaction", "legendary", "lair", "mythic", "other"]

_MARKUP = re.compile(r"[<&*_\\\x00-\x1f\x7f]")
_LINE_BREAK = re.compile(r"<br ?/?>|</(?:p|li|div)>|\r\n?|\\n", re.IGNORECASE)
_TAG = re.compile(r"</?(?:p|i|b|u|em|strong|span|div|ul|li)>", re.IGNORECASE)
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3}|_{1,3})(?=[^\s*_])([^*_\n]{1,200})\1(?![^\W_])")
_LOOKALIKES = str.maketrans("−–‑‐’‘⁄", "----''/", "\u00ad\u200b\ufeff") | str.maketrans(
    {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "½": "1/2", "¼": "1/4", "⅛": "1/8"}
)


class Feature(NamedTuple):
    section: Section
    #: With what limits it, as in “Fire Breath (Recharge 5-6)”.
    heading: str
    text: str


@dataclass
class StatBlock:
    name: str
    hit_points: int
    armour_class: int
    #: Such as “Large dragon, chaotic evil”.
    kind: str = ""
    hit_dice: str = ""
    speed: str = ""
    initiative: int | None = None
    scores: dict[str, int] = field(default_factory=dict)
    saves: dict[str, int] = field(default_factory=dict)
    skills: dict[str, int] = field(default_factory=dict)
    vulnerabilities: str = ""
    resistances: str = ""
    #: To damage and to conditions, which many sources list together.
    immunities: str = ""
    challenge: str = ""
    experience: int | None = None
    is_character: bool = False
    features: list[Feature] = field(default_factory=list)
    #: The sentence that says how many legendary actions it has.
    legendary_rule: str = ""
    #: What is only for reading, by its label: senses, languages, a description.
    details: dict[str, str] = field(default_factory=dict)


class Skipped(NamedTuple):
    name: str
    reason: str


def plain(text: str) -> str:
    """Without the markup and the typography that it was published in."""
    if text.isascii() and not _MARKUP.search(text):
        return " ".join(text.split())
    text = html.unescape(_TAG.sub("", _LINE_BREAK.sub("\n", text)))
    text = _EMPHASIS.sub(r"\2", unicodedata.normalize("NFC", text).translate(_LOOKALIKES))
    return "\n".join(printable(" ".join(line.split())) for line in text.split("\n")).strip()


def score_named(word: str) -> str | None:
    return next((score for score in SCORES if word.lower() in (score, score[:3])), None)


def leading_number(text: str, label: str) -> int:
    """The figure that “68 (8d10 + 24)” or “1,100” starts with."""
    found = re.match(r"\s*([+-]?\d{1,3}(?:,\d{3}){1,2}|[+-]?\d{1,9})(?![\dd]|[.,]0*[1-9])", text)
    if found:
        return int(found[1].replace(",", ""))
    if not text.strip():
        raise Malformed(_("It has no “{label}”.", label=label))
    raise Malformed(_("Its “{label}” is not a whole number: {value}", label=label, value=text[:40]))


def check_length(characters: int) -> None:
    if characters > MOST_CHARACTERS:
        raise Malformed(_("Its text is over 50,000 characters, the most that a creature may have."))
