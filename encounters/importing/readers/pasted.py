"""Stat blocks copied from a PDF or a web page, in the layouts of 2014 and 2024. A line may break anywhere."""

import re
from collections.abc import Iterator
from functools import reduce
from itertools import pairwise

from encounters.importing.readers.pasted_features import HEADING, features_in, joined, starts_feature
from encounters.importing.stat_block import (
    SCORES,
    SIZES,
    Skipped,
    StatBlock,
    check_length,
    leading_number,
    plain,
    score_named,
)
from systems.core.errors import Malformed, Refused
from systems.core.wording.language import _

_KIND = re.compile(rf"(?:{'|'.join(SIZES)})(?: or \w+)? [a-z][^.:]{{2,90}}$", re.IGNORECASE)
_ARMOUR = re.compile(r"(?:Armou?r Class|AC)\b:? ?(?:\d|$)", re.IGNORECASE)
_HIT_POINTS = re.compile(r"(?:Hit Points|HP)\b:? ?\d", re.IGNORECASE)
_PLAIN_HIT_POINTS = re.compile(r"[\d, ]+(?:\([\ddD +-]+\))?")
_CHALLENGE = re.compile(r"(?:Challenge(?: Rating)?|CR)\b:? ?(?:[\d—-]|None|$)", re.IGNORECASE)
_LABELS = {
    "Armor Class": "Armou?r Class|AC",
    "Hit Points": "Hit Points|HP",
    "Initiative": "Initiative",
    "Speed": "Speed",
    "scores": "(?:(?:Ability |Score |MOD SAVE )+)?(?:STR|Strength)",
    "saves": "Saving Throws|Saves",
    "skills": "Skills",
    "vulnerabilities": "(?:Damage )?Vulnerabilit(?:ies|y)",
    "resistances": "(?:Damage )?Resistances?",
    "conditions": "Condition Immunit(?:ies|y)",
    "immunities": "(?:Damage )?Immunit(?:ies|y)",
    "Gear": "Gear",
    "Senses": "Senses",
    "Languages": "Languages?",
    "challenge": "Challenge(?: Rating)?|CR",
    "proficiency": "Proficiency Bonus",
}
# A label is capitalised, which tells it from “the languages it knew in life”.
_LABEL = re.compile(
    r"(?<![\w(])(?=[A-Z])(?i:" + "|".join(f"({pattern})" for pattern in _LABELS.values()) + r")(?![A-Za-z]):?"
)
_BONUS = re.compile(r"([A-Za-z][A-Za-z ]{1,30}?) ?([+-]) ?(\d{1,2})\b")
_SHORT_SCORE = "|".join(f"{score[:3]}(?:{score[3:]})?" for score in SCORES)


def blocks_in(text: str) -> list[list[str]]:
    """Each creature's lines, from its name on."""
    # Small capitals come apart in some PDFs.
    text = re.sub(r"\b([SDCIW]) ((?i:tr|ex|on|nt|is|ha))(?=\s\d)", r"\1\2", plain(text.replace("|", " ")))
    lines = [line for line in map(_bare, text.split("\n")) if line]
    starts: list[int] = []
    for index, line in enumerate(lines):
        if _ARMOUR.match(line) or _HIT_POINTS.match(line):
            start = _start_of_block(lines, index)
            if start is not None and (not starts or start > starts[-1] + 4):
                starts.append(start)
    return [lines[start:end] for start, end in pairwise([*starts, len(lines)])]


def _start_of_block(lines: list[str], index: int) -> int | None:
    """In a creature's text, a line may begin with “AC 10” by chance. A true one follows a size, or precedes a speed."""
    kind = next((place for place in range(index - 1, max(index - 4, -1), -1) if _KIND.match(lines[place])), None)
    if kind is not None:
        return max(0, kind - 1)
    has_speed = any(line.lower().startswith("speed") for line in lines[index : index + 5])
    return index - 1 if index and has_speed else None


def _bare(line: str) -> str:
    """Without Markdown's quotes, headings, bullets, rules and tables."""
    line = line.lstrip(">#•*_ ").removeprefix("- ")
    return line if line.strip("-:=_~` ") else ""


def read_block(lines: list[str]) -> StatBlock | Skipped:
    name = "" if _KIND.match(lines[0]) and _ARMOUR.match(lines[1]) else lines[0]
    try:
        check_length(sum(map(len, lines)))
        return _read(name.title() if name.isupper() else name, lines[bool(name) :])
    except Refused as refusal:
        return Skipped(lines[0][:80], str(refusal))


def _read(name: str, lines: list[str]) -> StatBlock:
    end = _end_of_figures(lines)
    kind, given = _labelled(reduce(joined, lines[:end], ""))
    scores, saves = _scores(given.get("scores", ""))
    saves |= {score_named(word) or word: bonus for word, bonus in _bonuses(given.get("saves", ""))}
    challenge = given.get("challenge", "")
    experience = re.search(r"(\d[\d, ]{0,8}) ?XP|XP (\d[\d,]{0,8})", challenge)
    armour = given.get("Armor Class", "")
    features, legendary_rule, loose = features_in(lines[end:])
    return StatBlock(
        name=name,
        hit_points=leading_number(given.get("Hit Points", ""), "Hit Points"),
        armour_class=leading_number(armour, "Armor Class"),
        kind=kind,
        hit_dice=given["Hit Points"],
        speed=given.get("Speed", ""),
        initiative=leading_number(given["Initiative"], "Initiative") if "Initiative" in given else None,
        scores=scores,
        saves=saves,
        skills=dict(_bonuses(given.get("skills", ""))),
        vulnerabilities=given.get("vulnerabilities", ""),
        resistances=given.get("resistances", ""),
        immunities=f"{given.get('immunities', '')}; {given.get('conditions', '')}",
        challenge=challenge.partition("(")[0].strip(),
        experience=int(re.sub(r"\D", "", experience[0])) if experience else None,
        features=features,
        legendary_rule=legendary_rule,
        details={
            "Armor Class": "" if armour.isdigit() else armour,
            "Hit Points": "" if _PLAIN_HIT_POINTS.fullmatch(given["Hit Points"]) else given["Hit Points"],
            **{label: given.get(label, "") for label in ("Gear", "Senses", "Languages")},
            "Description": loose,
        },
    )


def _end_of_figures(lines: list[str]) -> int:
    for index, line in enumerate(lines):
        if HEADING.fullmatch(line) or (index > 2 and not _LABEL.match(line) and starts_feature(line)):
            return index
    after = (index + 1 for index, line in enumerate(lines) if _CHALLENGE.match(line) and line.endswith(")"))
    return next(after, len(lines))


def _labelled(text: str) -> tuple[str, dict[str, str]]:
    """What comes before the first label, and what follows each."""
    names = list(_LABELS)
    first: dict[str, re.Match[str]] = {}
    for found in _LABEL.finditer(text):
        first.setdefault(names[(found.lastindex or 1) - 1], found)
    bounds = [*(found.start() for found in first.values()), len(text)]
    given = {
        name: text[found.start() if name == "scores" else found.end() : end].strip(" ,;")
        for (name, found), end in zip(first.items(), bounds[1:], strict=True)
    }
    return text[: bounds[0]].strip(), given


def _bonuses(text: str) -> Iterator[tuple[str, int]]:
    return ((name.strip(), int(sign + digits)) for name, sign, digits in _BONUS.findall(text))


def _scores(text: str) -> tuple[dict[str, int], dict[str, int]]:
    """Each name may stand beside its figures, or all six above them. In 2024 a third figure is the save."""
    beside = re.findall(rf"\b({_SHORT_SCORE}):? ?(\d+)(?: \(?[+-]?\d+\)?(?: ([+-]?\d+))?)?", text, re.IGNORECASE)
    if [score_named(row[0]) for row in beside] == list(SCORES):
        rows = dict(zip(SCORES, beside, strict=True))
        saves = {score: leading_number(row[2], score) for score, row in rows.items() if row[2]}
        return {score: leading_number(row[1], score) for score, row in rows.items()}, saves
    figures = re.findall(r"(?<![\d+-])\d{1,2}\b", re.sub(r"\([^()]{0,8}\)", " ", text))
    if len(figures) != len(SCORES):
        raise Malformed(_("Its six ability scores cannot be read. Copy them again, from STR to CHA."))
    return dict(zip(SCORES, map(int, figures), strict=True)), {}
