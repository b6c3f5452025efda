"""The type of each value in `rules.toml`, which says what it means."""

from collections.abc import Mapping
from typing import ClassVar

from systems import toolkit as core

SCORES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
SHORT_SCORES = {score[:3]: score for score in SCORES}


class Rules(core.Rules):
    key_spellings: ClassVar[Mapping[str, str]] = SHORT_SCORES | {
        "health": "hp",
        "pv": "hp",
        "defence": "ac",
        "defense": "ac",
        "ca": "ac",
        "cr": "challenge",
    }
    cover: dict[str, int]
    stand_up: bool
    concentration_dc: int
    death_save_dc: int
    death_saves: int
    stabilise_dc: int
