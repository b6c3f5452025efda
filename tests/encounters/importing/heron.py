"""One invented creature, as each tool would publish it."""

import json

_TRAIT = {"name": "Still as Stone", "desc": "While it stands in the dark, the héron looks like a stalagmite."}
_CROAK = (
    "The héron croaks in a 15-foot cone. Each creature in it must make a DC 12 Constitution saving throw, taking "
    "7 (2d6) thunder damage on a failed save, or half as much damage on a successful one."
)
_SCORES = {"strength": 16, "dexterity": 14, "constitution": 15, "intelligence": 3, "wisdom": 12, "charisma": 6}
_BLOWS = "bludgeoning, piercing, and slashing from nonmagical attacks"
_SKILLS = {"perception": 3, "sleight_of_hand": 4}
_COMMON = {"name": "Cave Héron", "alignment": "unaligned", "hit_points": 45, "hit_dice": "6d10+12"}


def _actions(**croak):
    return [
        {"name": "Multiattack", "desc": "The héron can use its Croak. It then makes two beak attacks."},
        {"name": "Beak", "desc": "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 7 (1d8 + 3) piercing damage."},
        {"name": "Croak", "desc": _CROAK, **croak},
        {"name": "Wade", "desc": "The héron crosses any shallow water."},
    ]  # fmt: skip


_NAMED = _actions(name="Croak (Recharge 5-6)")
DATABASE = _COMMON | _SCORES | {
    "size": "Large", "type": "beast", "armor_class": [{"type": "natural", "value": 13}], "hit_dice": "6d10",
    "hit_points_roll": "6d10+12", "speed": {"walk": "20 ft.", "fly": "50 ft."}, "challenge_rating": 0.5, "xp": 100,
    "proficiencies": [
        {"value": bonus, "proficiency": {"name": name}}
        for name, bonus in (("Saving Throw: DEX", 4), ("Skill: Perception", 3), ("Skill: Sleight of Hand", 4))
    ],
    "damage_resistances": ["cold", _BLOWS], "damage_immunities": ["poison"], "condition_immunities": [{"name": "Poisoned"}],
    "special_abilities": [_TRAIT], "actions": _actions(usage={"type": "recharge on roll", "min_value": 5}),
}  # fmt: skip
_OPEN5E = _COMMON | _SCORES | {
    "size": "Large", "type": "Beast", "armor_class": 13, "armor_desc": None, "challenge_rating": "1/2",
    "strength_save": None, "dexterity_save": 4, "damage_resistances": f"cold; {_BLOWS}", "damage_immunities": "poison",
    "condition_immunities": "poisoned",
}  # fmt: skip
_LISTS = {"speed": {"walk": 20, "fly": 50}, "skills": _SKILLS, "special_abilities": [_TRAIT], "actions": _NAMED}
OPEN5E_ANSWER = {"count": 1, "next": None, "results": [_OPEN5E | _LISTS | {"reactions": ""}]}
OPEN5E_FILE = {
    "model": "api.monster",
    "fields": _OPEN5E | {f"{key}_json": json.dumps(value) for key, value in (_LISTS | {"reactions": None}).items()},
}
OPEN5E_SECOND = _COMMON | {
    "size": {"name": "Large"}, "type": {"name": "Beast"}, "armor_class": 13, "ability_scores": _SCORES,
    "speed": {"walk": 20.0, "unit": "feet", "fly": 50.0}, "challenge_rating": 0.5, "saving_throws": {"dexterity": 4},
    "skill_bonuses": _SKILLS, "traits": [_TRAIT],
    "resistances_and_immunities": {
        "damage_resistances_display": f"cold; {_BLOWS}", "damage_immunities": [{"name": "Poison"}],
        "condition_immunities": [{"name": "Poisoned"}],
    },
    "actions": [one | {"action_type": "ACTION"} for one in _actions(usage_limits={"type": "RECHARGE_ON_ROLL", "param": 5})],
}  # fmt: skip
IMPROVED = {
    "Name": "Cave Héron", "Type": "Large beast, unaligned", "HP": {"Value": 45, "Notes": "(6d10+12)"}, "AC": {"Value": 13},
    "Speed": ["20 ft.", "fly 50 ft."], "Abilities": {score[:3].title(): value for score, value in _SCORES.items()},
    "Saves": [{"Name": "Dex", "Modifier": 4}], "Challenge": "1/2", "Player": "",
    "Skills": [{"Name": "Perception", "Modifier": 3}, {"Name": "Sleight of Hand", "Modifier": 4}],
    "DamageResistances": ["cold", *_BLOWS.split(", ")], "DamageImmunities": ["poison"], "ConditionImmunities": ["poisoned"],
    "Traits": [{"Name": _TRAIT["name"], "Content": _TRAIT["desc"]}],
    "Actions": [{"Name": one["name"], "Content": one["desc"], "Usage": ""} for one in _NAMED],
}  # fmt: skip

SHEET = _SCORES | {
    "size": "large", "challenge": "1/2", "hp": 45, "hit_dice": "6d10+12", "ac": 13, "speed": 50,
    "saves": {"dexterity": 4}, "skills": _SKILLS, "immune": ["poison"], "condition_immunities": ["poisoned"],
    "resists": ["cold", "bludgeoning unless magical", "piercing unless magical", "slashing unless magical"],
    "multiattack": ["Croak", "Beak", "Beak"], "counters": {"croak": {"max": 1, "refill": "5-6"}},
    "weapons": [{"name": "Beak", "attack": "+5", "damage": "1d8+3 piercing"}],
    "abilities": [
        {"name": "Croak", "resist": "constitution against 12", "damage": "2d6 thunder", "half": True, "area": True, "range": 15, "uses": "croak"}
    ],
}  # fmt: skip
