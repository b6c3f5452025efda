"""The fifteen conditions. One is any effect that bears its name, and this table says what it does."""

import re
from collections.abc import Mapping
from functools import lru_cache

from systems.toolkit import DOWN, N_, Effect, Fighter, _, recognise

GAME = "5e"

#: Its own rolls have disadvantage.
POOR_ATTACKS, POOR_CHECKS, POOR_SAVES, POOR_DEXTERITY = "attacks", "checks", "saves", "dexterity"
#: Attacks on it have advantage; they have it only from close by, and disadvantage from afar; a close hit is critical.
EXPOSED, LYING, HELPLESS = "exposed", "lying", "helpless"
#: Its attacks have advantage, and those on it disadvantage.
UNSEEN = "unseen"
#: It has no action or reaction; it fails strength and dexterity saves.
INERT, LIMP = "inert", "limp"
#: Its speed is 0, or halved; its hit points are halved; it takes half of all damage.
STILL, SLOW, FRAIL, STONY = "still", "slow", "frail", "stony"
#: It cannot harm whoever gave it this.
SMITTEN = "smitten"

_OUT = (INERT, STILL, LIMP, EXPOSED)
CONDITIONS: Mapping[str, tuple[str, ...]] = {
    "blinded": (POOR_ATTACKS, EXPOSED),
    "charmed": (SMITTEN,),
    "deafened": (),
    "exhaustion": (POOR_CHECKS,),
    "frightened": (POOR_ATTACKS, POOR_CHECKS),
    "grappled": (STILL,),
    "incapacitated": (INERT,),
    "invisible": (UNSEEN,),
    "paralyzed": (*_OUT, HELPLESS),
    "petrified": (*_OUT, STONY),
    "poisoned": (POOR_ATTACKS, POOR_CHECKS),
    "prone": (POOR_ATTACKS, LYING),
    "restrained": (STILL, POOR_ATTACKS, POOR_DEXTERITY, EXPOSED),
    "stunned": _OUT,
    "unconscious": (*_OUT, HELPLESS, LYING),
}
_IN_WORDS = {
    POOR_ATTACKS: N_("disadvantage on its attacks"),
    POOR_CHECKS: N_("disadvantage on its checks"),
    POOR_DEXTERITY: N_("disadvantage on dexterity saves"),
    EXPOSED: N_("advantage to attack it"),
    LYING: N_("advantage to attack it close by, disadvantage from afar"),
    HELPLESS: N_("a close hit on it is critical"),
    UNSEEN: N_("advantage on its attacks, disadvantage to attack it"),
    INERT: N_("no action or reaction"),
    LIMP: N_("fails strength and dexterity saves"),
    STILL: N_("cannot move"),
    STONY: N_("takes half damage"),
    SMITTEN: N_("cannot harm the charmer"),
}
#: What exhaustion adds, and from which level.
_EXHAUSTION = {SLOW: 2, POOR_ATTACKS: 3, POOR_SAVES: 3, FRAIL: 4, STILL: 5}
FATAL_EXHAUSTION = 6
_SPELLINGS = {"paralysed": "paralyzed", "exhausted": "exhaustion", "blind": "blinded", "deaf": "deafened"}
#: As in “knocked prone” and “frightened by Maro”.
_CAUSE = re.compile(r"^knocked | (?:by|of|par) .+", re.IGNORECASE)
_NONE: Mapping[str, str] = {}


@lru_cache(maxsize=1024)
def condition_named(label: str) -> tuple[str, int]:
    """The condition that a label names, or "", and the level that follows it, or 0."""
    name, _space, level = label.rpartition(" ")
    if not (level.isdecimal() and len(level) < 3):
        name, level = _CAUSE.sub("", label), "0"
    found = recognise(name, [*CONDITIONS, *_SPELLINGS], GAME) or ""
    return _SPELLINGS.get(found, found), int(level)


def in_words(label: str) -> str:
    return ", ".join(_(_IN_WORDS[trait]) for trait in CONDITIONS.get(condition_named(label)[0], ()))


def is_condition(effect: Effect, *names: str) -> bool:
    return condition_named(effect.label)[0] in names


def plight(fighter: Fighter) -> Mapping[str, str]:
    """What its conditions do to it, each with the condition to blame. One who is down is unconscious."""
    if not fighter.effects and fighter.status != DOWN:
        return _NONE
    labels = [effect.label for effect in fighter.effects]
    return _plight("unconscious", *labels) if fighter.status == DOWN else _plight(*labels)


@lru_cache(maxsize=1024)
def _plight(*labels: str) -> Mapping[str, str]:
    found: dict[str, str] = {}
    for name, level in map(condition_named, reversed(labels)):
        found |= dict.fromkeys(CONDITIONS.get(name, ()), name)
        if name == "exhaustion":
            found |= {trait: name for trait, least in _EXHAUSTION.items() if level >= least}
    return found
