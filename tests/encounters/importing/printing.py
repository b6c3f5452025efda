"""Lay a stat block out as a book does, and break its lines as a PDF's column would."""

import textwrap

from encounters.importing.stat_block import SCORES

_TITLES = {"action": "Actions", "bonus": "Bonus Actions", "reaction": "Reactions", "legendary": "Legendary Actions"}


def printed(block, width):
    def bonuses(table):
        return ", ".join(f"{name.title()} {bonus:+}" for name, bonus in table.items())

    damage, _semicolon, conditions = block.immunities.rpartition("; ")
    figures = {
        "Armor Class": block.armour_class,
        "Hit Points": f"{block.hit_points} ({block.hit_dice})",
        "Speed": block.speed,
        "STR DEX CON INT WIS CHA": " ".join(
            f"{block.scores[one]} ({(block.scores[one] - 10) // 2:+})" for one in SCORES
        ),
        "Saving Throws": bonuses({score[:3]: bonus for score, bonus in block.saves.items()}),
        "Skills": bonuses(block.skills),
        "Damage Vulnerabilities": block.vulnerabilities,
        "Damage Resistances": block.resistances,
        "Damage Immunities": damage,
        "Condition Immunities": conditions.lower(),
        "Senses": block.details["Senses"],
        "Languages": block.details["Languages"] or "—",
        "Challenge": f"{block.challenge} ({block.experience:,} XP)",
    }
    paragraphs = [block.kind, *(f"{label} {value}" for label, value in figures.items() if value)]
    section = "trait"
    for feature in block.features:
        paragraphs += [_TITLES.get(feature.section)] * (feature.section != section)
        paragraphs += f"{feature.heading}. {feature.text}".split("\n")
        section = feature.section
    return "\n".join([block.name, *(line for text in paragraphs for line in textwrap.wrap(text, width))])
