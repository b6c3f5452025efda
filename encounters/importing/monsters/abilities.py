"""An action without an attack roll: one that is resisted, or that heals."""

import re
from math import ceil
from typing import NamedTuple

from encounters.combatants import TomlTable
from encounters.importing.monsters.outcomes import resisted, unplayed
from encounters.importing.monsters.phrases import AMOUNT, COUNTS, dice_of, first_save, paragraph, says, sentences

#: It needs something that Fracas does not follow, so the tactics would use it when the rules forbid it.
_CONDITIONAL = (
    r"grappl(?:ed|ing)|swallow|engulf|charmed by"
    r"|(?:frightened|prone|sleeping|incapacitated|restrained|willing) (?:cr|hu)"
    r"|(?:starts|ends) (?:its|their) turn|\benters?\b|\bwhen(?:ever)?\b|\bwhile\b|\bobject\b|\bcorpse|attack against"
    r"|\bthat (?:is willing|has the [\w ,]{1,50} condition)|\bif (?!the target can (?:see|hear)|it can)"
)
_EVERYONE = r"\b(?:each|every|all|any) (?!of which)(?:[\w-]+ ){0,3}?(?:creature|target|humanoid|enem|foe)|\bcreatures\b"
_SEVERAL = r"\b(two|three|four|five|six) "
_FEET = r"[ -]?(?:foot|feet|ft\.?|')"
#: So many are left to the rule `area_targets`.
_FEW = 2
_HEALS = re.compile(rf"\b(?:regains?|restores?) {AMOUNT} (?:hit points|hp)\b", re.IGNORECASE)


class Ability(NamedTuple):
    table: TomlTable
    #: The sentences that are played, or that only describe it.
    described: str
    reminder: str
    #: Whether those who have met it are then immune.
    works_once: bool = False


def read_ability(text: str, name: str, creature: str, lead: str = "") -> Ability | None:
    parts = sentences(text)
    place = next((index for index, sentence in enumerate(parts) if first_save(sentence)), None)
    if place is None:
        return _healing(parts, name)
    outcome = resisted(parts[place:])
    # The text of 2024 names the targets after the save.
    whom = re.split(r",? (?:or|taking|takes?) (?!more|smaller|larger)|Failure:", parts[place])[0]
    setting = paragraph([*parts[:place], whom])
    if not outcome or says(_CONDITIONAL, re.sub("provided that[^.]*", "", setting)):
        return None
    is_area = bool(says(_EVERYONE, setting))
    table: TomlTable = {"name": name, **outcome.table(name)}
    if is_area and (several := says(_SEVERAL + "(?:creatures|targets)", setting)):
        table |= {"area": True, "targets": COUNTS[several[1].lower()], "spares_friends": True}
    elif is_area:
        table["area"] = True
        if (targets := _targets(setting)) > _FEW:
            table["targets"] = targets
        if says(r"\b(?:of (?:its|his|her|their|the [\w' -]{1,30}) choice|enem(?:y|ies)|hostile)\b", setting):
            table["spares_friends"] = True
    table["range"] = _range(setting if says(rf"\d{_FEET}", setting) else lead)
    left = unplayed(parts[place:], [outcome], creature)
    left = [one for one in parts[:place] if says(rf"\dd\d|provided that|{_SEVERAL}\w+s\b", one)] + left
    described = [sentence for sentence in parts if sentence not in left]
    works_once = is_area and bool(says(r"effect ends[^.]{0,80} immune to [^.]{0,80}24 hours", text))
    return Ability(table, paragraph(described), paragraph(left), works_once)


def _range(setting: str) -> int:
    """The first distance given is to the far end of a cone or a line, or to the point aimed at."""
    found = says(rf"\b(?:point|spot)\b[^.]{{0,30}}?(\d{{1,4}}){_FEET}", setting) or says(
        rf"\b(\d{{1,4}}){_FEET}", setting
    )
    return int(found[1]) if found else 5


def _targets(setting: str) -> int:
    """A guess at how many it catches with no map: 3 in a cone of 60 feet, and 4 within 20 feet of a point."""
    if found := says(rf"\b(\d{{1,3}}){_FEET}[ -]cone", setting):
        return 1 + ceil(int(found[1]) / 30)
    if says(r"\b(?:line|cube|square)\b", setting):
        return _FEW
    found = says(rf"\b(\d{{1,3}}){_FEET}[ -](?:radius|sphere|emanation)", setting) or says(
        rf"\b(?:creature|target|humanoid|enem|foe)[^.]*?\bwithin (\d{{1,3}}){_FEET}", setting
    )
    return int(found[1]) // 5 if found else _FEW


def _healing(parts: list[str], name: str) -> Ability | None:
    text = paragraph(parts[:2])
    found = _HEALS.search(text)
    if not found or says(rf"{_CONDITIONAL}|damage|{_EVERYONE}", text[: found.start()].replace("willing", "")):
        return None
    table: TomlTable = {"name": name, "heals": dice_of(found)}
    if says(r"touch|creature|target|\bally\b", text[: found.start()]):
        table["range"] = _range(text[: found.start()])
    else:
        table["on_self"] = True
    whole = paragraph(parts)
    return Ability(table, "", whole) if whole[found.end() :].strip(" .") else Ability(table, whole, "")
