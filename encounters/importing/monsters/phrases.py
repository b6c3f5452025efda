"""The phrases that stat blocks are made of: damage, saving throws and sentences."""

import re
from functools import cache
from typing import NamedTuple

from encounters.importing.stat_block import SCORES, score_named

PHYSICAL = ("bludgeoning", "piercing", "slashing")
TYPES = (*PHYSICAL, "acid", "cold", "fire", "force", "lightning", "necrotic", "poison", "psychic", "radiant", "thunder")
CONDITIONS = (
    *("blinded", "charmed", "deafened", "exhaustion", "frightened", "grappled", "incapacitated", "invisible"),
    *("paralyzed", "petrified", "poisoned", "prone", "restrained", "stunned", "unconscious"),
)
COUNTS = {
    **{word: count for count, word in enumerate(("one", "two", "three", "four", "five", "six", "seven", "eight"), 1)},
    **{"nine": 9, "ten": 10, "once": 1, "twice": 2, "thrice": 3},
    **{str(count): count for count in range(1, 11)},
}

DICE = r"\d{1,3} ?d ?\d{1,3}(?: ?[+-] ?\d{1,3}(?:d\d{1,3})?\b(?! ?\(\d)){0,4}"
AMOUNT = (
    rf"(?:(?:\d{{1,4}} ?)?[(\[] ?(?P<bracketed>{DICE}) ?[)\]]?|(?P<bare>{DICE})|(?P<flat>\d{{1,4}})\b(?: \(\d+\))?)"
)
_TYPE = "|".join(TYPES)
DAMAGE = re.compile(
    rf"{AMOUNT},? ?(?:points of )?(?:(?:non)?magical )?"
    rf"(?:(?P<type>{_TYPE})\b(?P<choice>(?:,? (?:or |and )?(?:{_TYPE})\b){{1,8}})?(?: damage)?|damage\b"
    # A type of the author's own, or a misspelt one. After bracketed dice, it may be left out.
    rf"|(?!{'|'.join(SCORES)}|extra|additional|more)(?P<other>[a-z]{{3,20}}) damage\b|(?<=\))(?=\.|$))",
    re.IGNORECASE,
)
_SCORE = "|".join(f"{score[:3]}(?:{score[3:]})?" for score in SCORES)
_THROW = r"(?:saving throws?|saves?)\b"
_SAVES = tuple(
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"\bDC ?(?P<dc>\d{{1,2}}) (?P<score>{_SCORE})(?: or (?:{_SCORE}))? (?:{_THROW}|(?=half|negates))",
        rf"\b(?P<score>{_SCORE}) {_THROW}[:,]? \(?DC ?(?P<dc>\d{{1,2}})\b\)?",
    )
)
_SENTENCE_END = re.compile(r"(?<!\bft)(?<!\bvs)\. ?(?=[A-Z])|(?<=\bft)\. (?=[A-Z][a-z])|\.?\s*\n\s*")


class Save(NamedTuple):
    #: As a sheet says it: “dexterity against 14”.
    test: str
    start: int
    end: int


def first_save(text: str) -> Save | None:
    found = min(filter(None, (pattern.search(text) for pattern in _SAVES)), key=re.Match.start, default=None)
    return Save(f"{score_named(found['score'])} against {int(found['dc'])}", *found.span()) if found else None


def dice_of(found: re.Match[str]) -> str:
    """Of a match for `AMOUNT`."""
    return (found["bracketed"] or found["bare"] or found["flat"]).replace(" ", "").lower()


def damage_of(found: re.Match[str]) -> str:
    return f"{dice_of(found)} {(found['type'] or found['other'] or '').lower()}".strip()


def sentences(text: str) -> list[str]:
    """Each without its full stop."""
    return [sentence.strip(" .") for sentence in _SENTENCE_END.split(text) if sentence.strip(" .")]


def paragraph(parts: list[str]) -> str:
    return " ".join(part if part.endswith((":", "!", "?")) else f"{part}." for part in parts)


def says(pattern: str, text: str) -> re.Match[str] | None:
    return _compiled(pattern).search(text)


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)
