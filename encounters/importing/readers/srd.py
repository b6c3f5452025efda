"""5e-database and Open5e, whose records are cousins: most of their keys are the same."""

import re
from collections.abc import Iterator

from encounters.importing.readers.node import Node
from encounters.importing.stat_block import SCORES, Feature, Section, StatBlock, score_named
from systems.core.errors import Malformed
from systems.core.wording.language import _

_LISTS: dict[str, Section] = {
    "special_abilities": "trait",
    "traits": "trait",
    "actions": "action",
    "bonus_actions": "bonus",
    "reactions": "reaction",
    "legendary_actions": "legendary",
    "mythic_actions": "other",
    "lair_actions": "other",
}
#: Open5e's second version has one list of actions.
_ACTION_TYPES: dict[str, Section] = {
    "ACTION": "action",
    "BONUS_ACTION": "bonus",
    "REACTION": "reaction",
    "LEGENDARY_ACTION": "legendary",
}
_SENSES = ("blindsight", "darkvision", "tremorsense", "truesight")


def is_srd_record(record: Node) -> bool:
    return _fields(record).has("hit_points", "armor_class")


def srd_name(record: Node) -> Node:
    return _fields(record).get("name")


def _fields(record: Node) -> Node:
    """Open5e's repository wraps each record."""
    return record.get("fields") if record.has("fields") else record


def read_srd_record(wrapped: Node) -> StatBlock:
    record = _fields(wrapped)
    if str(wrapped.get("model").value).startswith("api_v2"):
        raise Malformed(_("Its actions are in other files. Import Open5e's Monster.json, or an answer of its API."))
    armours = record.get("armor_class").items() or [record.get("armor_class")]
    # The first is without a shield, where there is one. Any other needs a spell, or holds only at times.
    worn = next((armour for armour in armours if armour.get("type").value == "armor"), armours[0])
    scores = record.get("ability_scores") if record.has("ability_scores") else record
    subtype = record.get("subtype").text()
    kind = f"{_word(record.get('size')).capitalize()} {_word(record.get('type'))}" + f" ({subtype})" * bool(subtype)
    saves, skills = _bonuses(record)
    return StatBlock(
        name=record.get("name").text(),
        hit_points=record.get("hit_points").number(),
        armour_class=(worn.get("value") if worn.has("value") else worn).number(),
        kind=", ".join(filter(None, (kind.strip(), record.get("alignment").text()))),
        hit_dice=record.get("hit_points_roll", "hit_dice").text(),
        speed=_distances(_packed(record, "speed")),
        initiative=record.get("initiative_bonus").optional_number(),
        scores={score: scores.get(score).number() for score in SCORES if scores.get(score).value is not None},
        saves=saves,
        skills=skills,
        vulnerabilities=_defences(record, "damage_vulnerabilities"),
        resistances=_defences(record, "damage_resistances", "nonmagical_attack_resistance"),
        immunities="; ".join(
            (
                _defences(record, "damage_immunities", "nonmagical_attack_immunity"),
                _defences(record, "condition_immunities"),
            )
        ),
        challenge=record.get("challenge_rating_text", "challenge_rating", "cr").text(),
        experience=record.get("xp", "experience_points").optional_number(),
        features=list(_features(record)),
        legendary_rule=record.get("legendary_desc").text(),
        details={
            "Armor Class": record.get("armor_desc", "armor_detail").text() or _armour_in_words(armours),
            "Senses": _senses(record),
            "Languages": record.get("languages").text(),
            "Description": record.get("desc").text("\n"),
        },
    )


def _packed(record: Node, key: str) -> Node:
    return record.get(f"{key}_json").unpacked() if record.has(f"{key}_json") else record.get(key)


def _word(node: Node) -> str:
    """A word may be given as the address of its page."""
    text = node.text()
    return text.rstrip("/").rpartition("/")[2] if "://" in text else text


def _defences(record: Node, key: str, nonmagical: str = "") -> str:
    table = record.get("resistances_and_immunities") if record.has("resistances_and_immunities") else record
    if worded := table.get(f"{key}_display").text():
        return worded
    words = [_word(item) for item in table.get(key).items()]
    return "; ".join([*words, *["nonmagical attacks"] * (record.get(nonmagical).value is True)])


def _distances(table: Node) -> str:
    if not isinstance(table.value, dict):
        return table.text()
    parts = (
        key if distance.value is True else f"{key.replace('_', ' ')} {distance.text()}"
        for key, distance in table.pairs()
        if distance.value and key != "unit"
    )
    return ", ".join(re.sub(r"^(?!passive)(\w+ \d+)$", r"\1 ft.", part) for part in parts)


def _senses(record: Node) -> str:
    ranges = {sense: record.get(f"{sense}_range").value for sense in _SENSES}
    ranges["passive_perception"] = record.get("passive_perception").value
    return _distances(record.get("senses") if record.has("senses") else Node(ranges))


def _armour_in_words(armours: list[Node]) -> str:
    def in_words(armour: Node) -> str:
        cause = armour.get("armor", "spell", "condition", "desc", "type").text()
        return f"{armour.get('value').text()} ({cause})" if cause and cause != "dex" else ""

    return ", ".join(filter(None, map(in_words, armours)))


def _bonuses(record: Node) -> tuple[dict[str, int], dict[str, int]]:
    saves = {score: record.get(f"{score}_save") for score in SCORES} | dict(record.get("saving_throws").pairs())
    skills = dict((*_packed(record, "skills").pairs(), *record.get("skill_bonuses").pairs()))
    for entry in record.get("proficiencies").items():
        sort, _colon, name = (entry.get("proficiency").text() or entry.text()).partition(": ")
        (skills if sort == "Skill" else saves)[name] = entry.get("value")
    return (
        {score_named(name) or name: bonus.number() for name, bonus in saves.items() if bonus.value is not None},
        {name: bonus.number() for name, bonus in skills.items()},
    )


def _features(record: Node) -> Iterator[Feature]:
    for key, section in _LISTS.items():
        for entry in _packed(record, key).items():
            if not entry.has("name", "desc"):
                raise Malformed(_("Its “{label}” cannot be read.", label=key))
            sort = entry.get("action_type").text()
            heading = entry.get("name").text() + _limit(entry)
            yield Feature(_ACTION_TYPES.get(sort, "other") if sort else section, heading, entry.get("desc").text("\n"))


def _limit(entry: Node) -> str:
    """What a book would put after the name."""
    usage = entry.get("usage", "usage_limits")
    sort = (usage.get("type").text() or entry.get("uses_type").text()).lower().replace("_", " ")
    figure = usage.get("times", "min_value", "param").text() or entry.get("uses_param").text()
    limits = {
        "per day": f"{figure}/Day",
        "recharge on roll": f"Recharge {figure}",
        "recharge": f"Recharge {figure}",
        "recharge after rest": "Recharges after a Short or Long Rest",
    }
    cost = entry.get("legendary_action_cost", "legendary_cost").optional_number() or 1
    notes = (
        limits.get(sort),
        cost > 1 and f"Costs {cost} Actions",
        entry.get("form_condition", "limited_to_form").text(),
    )
    return "".join(f" ({note})" for note in notes if note)
