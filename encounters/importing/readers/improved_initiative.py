"""Improved Initiative's creatures and characters."""

from encounters.importing.readers.node import Node
from encounters.importing.stat_block import SCORES, Feature, Section, StatBlock, score_named

_LISTS: dict[str, Section] = {
    "Traits": "trait",
    "Actions": "action",
    "BonusActions": "bonus",
    "Reactions": "reaction",
    "LegendaryActions": "legendary",
    "MythicActions": "other",
}


def is_improved_initiative(record: Node) -> bool:
    return _stat_block(record).has("HP", "AC") and _stat_block(record).has("Name", "Abilities")


def _stat_block(record: Node) -> Node:
    """A character that lasts between fights holds one."""
    return record.get("StatBlock") if record.has("StatBlock") else record


def improved_initiative_name(record: Node) -> Node:
    return (record if record.has("Name") else _stat_block(record)).get("Name")


def read_improved_initiative(outer: Node) -> StatBlock:
    record = _stat_block(outer)
    abilities = record.get("Abilities")
    scores = {score: abilities.get(key).number() for score in SCORES if abilities.has(key := score[:3].title())}
    # It is added to the dexterity modifier.
    extra = record.get("InitiativeModifier").optional_number()
    return StatBlock(
        name=improved_initiative_name(outer).text(),
        hit_points=_figure(record.get("HP")),
        armour_class=_figure(record.get("AC")),
        kind=record.get("Type").text(),
        hit_dice=record.get("HP").get("Notes").text(),
        speed=record.get("Speed").text(),
        initiative=(scores.get("dexterity", 10) - 10) // 2 + extra if extra else None,
        scores=scores,
        saves={score_named(name) or name: bonus for name, bonus in _bonuses(record.get("Saves")).items()},
        skills=_bonuses(record.get("Skills")),
        vulnerabilities=record.get("DamageVulnerabilities").text(),
        resistances=record.get("DamageResistances").text(),
        immunities=f"{record.get('DamageImmunities').text()}; {record.get('ConditionImmunities').text()}",
        challenge=record.get("Challenge").text(),
        is_character=record.get("Player").value == "player",
        features=[_feature(section, entry) for key, section in _LISTS.items() for entry in record.get(key).items()],
        details={
            "Armor Class": record.get("AC").get("Notes").text().strip("()"),
            "Senses": record.get("Senses").text(),
            "Languages": record.get("Languages").text(),
            "Description": record.get("Description").text(),
            "Notes": outer.get("Notes").text(),
        },
    )


def _figure(node: Node) -> int:
    return Node(node.get("Value").value if node.has("Value") else node.value, node.label).number()


def _bonuses(node: Node) -> dict[str, int]:
    return {entry.get("Name").text(): entry.get("Modifier").number() for entry in node.items()}


def _feature(section: Section, entry: Node) -> Feature:
    usage = entry.get("Usage").text().strip("()")
    return Feature(section, entry.get("Name").text() + f" ({usage})" * bool(usage), entry.get("Content").text())
