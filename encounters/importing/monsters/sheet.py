"""A stat block as the keys of a fifth-edition sheet."""

import re
from collections.abc import Collection
from typing import NamedTuple

from encounters.combatants import TomlTable
from encounters.importing.monsters.defences import read_defences
from encounters.importing.monsters.features import Features
from encounters.importing.monsters.phrases import DICE, says
from encounters.importing.stat_block import SIZES, StatBlock, check_length
from systems.core.errors import Malformed
from systems.core.sheets.distances import read_distance
from systems.core.sheets.kinds import MOST_ITEMS
from systems.core.wording.language import _

GAME = "5e"
_FRACTIONS = {"0.125": "1/8", "0.25": "1/4", "0.5": "1/2"}


class Converted(NamedTuple):
    table: TomlTable
    #: The actions that are played, wholly or in their main part.
    automated: list[str]
    #: The actions that are only text.
    manual: list[str]


def convert(block: StatBlock, refused: Collection[str] = ()) -> Converted:
    if len(block.features) > 2 * MOST_ITEMS:
        raise Malformed(_("It has over {most} traits and actions.", most=2 * MOST_ITEMS))
    check_length(sum(len(feature.text) for feature in block.features))
    features = Features(block, refused)
    size = says(rf"^(?:{'|'.join(SIZES)})\b", block.kind)
    dice = says(DICE, block.hit_dice)
    speeds = re.findall(r"\b\d{1,4}(?:(?:[.,]\d)? ?m(?:[eè]t(?:er|re)s?)?)?\b", re.sub(r"\([^()]*\)", "", block.speed))
    modifiers = {score: (value - 10) // 2 for score, value in block.scores.items()}
    skills = {"_".join(skill.lower().split()): bonus for skill, bonus in block.skills.items()}
    features.keep("Skills", ", ".join(f"{skill} {bonus:+}" for skill, bonus in skills.items() if skill in refused))
    table: TomlTable = {
        "notes": block.kind[:200],
        "size": size and size[0].lower(),
        "challenge": "" if block.is_character else _challenge(block.challenge),
        "xp": block.experience,
        "hp": block.hit_points,
        "hit_dice": dice and dice[0].replace(" ", "").lower(),
        "ac": block.armour_class,
        "speed": max((round(read_distance(speed, "ft")) for speed in speeds), default=None),
        "initiative": block.initiative,
        **block.scores,
        "saves": {score: bonus for score, bonus in block.saves.items() if bonus != modifiers.get(score)},
        "skills": {skill: bonus for skill, bonus in skills.items() if skill not in refused},
        **_defences(block, features),
        **features.keys,
        "counters": features.counters,
        "short_rest": features.short_rest,
        "weapons": features.weapons,
        "abilities": features.abilities,
        "legendary": features.legendary,
        "texts": features.texts,
    }
    is_plain = re.fullmatch(r"(?:walk )?\d+ ?(?:ft\.?)?", block.speed)
    for label, text in {"Speed": "" if is_plain else block.speed, **block.details}.items():
        features.keep(label, text if text.strip("-—") else "")
    return Converted(
        {key: value for key, value in table.items() if value not in (None, "", [], {})},
        [name for name, is_played in features.actions if is_played],
        [name for name, is_played in features.actions if not is_played],
    )


def _challenge(written: str) -> str:
    found = re.match(r"\d+(?:[./]\d+)?", written)
    figure = re.sub(r"(\.\d*?)0+$", r"\1", found[0]).rstrip(".") if found else ""
    return _FRACTIONS.get(figure, figure)


def _defences(block: StatBlock, features: Features) -> TomlTable:
    table: TomlTable = {}
    for key, label, text in (
        ("vulnerable", "Vulnerabilities", block.vulnerabilities),
        ("resists", "Resistances", block.resistances),
        ("immune", "Immunities", block.immunities),
    ):
        table[key], conditions, is_whole = read_defences(text)
        if key == "immune":
            table["condition_immunities"] = conditions
        if not is_whole or (conditions and key != "immune"):
            features.keep(label, text.strip("; "), "hurt")
    return table
