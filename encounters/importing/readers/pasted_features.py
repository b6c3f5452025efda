"""The traits and actions of a pasted stat block, told apart although the bold type is gone."""

import re

from encounters.importing.stat_block import Feature, Section

_SECTIONS: dict[str, Section] = {
    "traits": "trait",
    "specialtraits": "trait",
    "actions": "action",
    "bonusactions": "bonus",
    "reactions": "reaction",
    "legendaryactions": "legendary",
    "mythicactions": "mythic",
    "lairactions": "lair",
    "regionaleffects": "other",
    "description": "other",
}
# Small capitals come apart in some PDFs: “A ctions”.
HEADING = re.compile(f"(?=[A-Z])(?i:{'|'.join(' ?'.join(title) for title in _SECTIONS)}):?")
_WORD = r"[A-ZÀ-Þ][\w'/!&-]*+,?"
_SMALL = r"(?:of|the|and|or|in|on|to|a|an|from|with|for|by|into|at|as|&)"
_NAME = rf"(?:\d\. )?{_WORD}(?: (?:{_SMALL}|{_WORD}|\+\d)){{0,7}}(?: ?\([^()]{{1,80}}\)){{0,2}}"
_ATTACK = r"(?:Melee|Ranged)(?: or Ranged)?(?: Weapon| Spell)? Attack"
_START = re.compile(rf"({_NAME})(?:\. ?(?=[A-Z(]|$)|: ?(?={_ATTACK}))|([A-Z][\w' +-]{{1,40}})[.:] (?={_ATTACK})")
_RUN_ON = re.compile(rf"(?<=[a-z)]\.) (?=(?:{_NAME}\. {_ATTACK}|{_WORD}(?: {_WORD}){{0,3}} \((?:Recharge|\d/Day)))")
_SPELL_LIST = re.compile(r"(?:at will|/day(?: each)?|slots?)\)?:", re.IGNORECASE)


def starts_feature(line: str) -> bool:
    return bool(_START.match(line))


def features_in(lines: list[str]) -> tuple[list[Feature], str, str]:
    """Also what opens the legendary actions, and any other text that is under no name."""
    features: list[Feature] = []
    section: Section = "trait"
    heading, text, legendary_rule, loose = "", "", "", ""
    for line in [*_mended(lines), "Description"]:
        start = _START.match(line)
        # “…can use its⏎Frightful Presence. It then…” is not a new feature: the sentence before it is unfinished.
        may_start = not text or text.endswith((".", "!", ")", ":", '"')) or _SPELL_LIST.search(text[-400:])
        is_new = start and (may_start or re.match(_ATTACK, line[start.end() :]))
        if not is_new and not HEADING.fullmatch(line):
            text = joined(text, line)
            continue
        if heading:
            features.append(Feature(section, heading, text))
        elif section == "legendary":
            legendary_rule = text
        else:
            loose = joined(loose, text)
        if start and is_new:
            heading, text = start[1] or start[2], line[start.end() :]
        else:
            section, heading, text = _SECTIONS[re.sub("[ :]", "", line.lower())], "", ""
    return features, legendary_rule, loose


def _mended(lines: list[str]) -> list[str]:
    """Join a name to the rest of its brackets, and part the features that were copied as one line."""
    whole: list[str] = []
    for line in lines:
        is_open = whole and whole[-1].count("(") > whole[-1].count(")") and ")" in line.partition("(")[0]
        if is_open or (whole and re.match(r"\([^()]{1,80}\)\. ", line)):
            whole[-1] = joined(whole[-1], line)
        else:
            whole.append(line)
    return [part for line in whole for part in _RUN_ON.split(line)]


def joined(text: str, line: str) -> str:
    """A hyphen at the end of a line is most often there for the line's sake alone."""
    if re.search(r"(?<!\bnon)(?<!\bhalf)(?<!\btwo)(?<=[a-z])-$", text[-6:]) and line[:1].islower():
        return text[:-1] + line
    return text + line if re.search(r"\w[-/]$", text[-2:]) else f"{text} {line}".strip()
