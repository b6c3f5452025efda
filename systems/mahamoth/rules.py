"""The type of each value in `rules.toml`, which says what it means."""

from collections.abc import Mapping
from typing import ClassVar

from systems import toolkit as core


class Rules(core.Rules):
    key_spellings: ClassVar[Mapping[str, str]] = dict.fromkeys(("hp", "pv", "health"), "vitality")
    target_number: int
    attack_attributes: dict[str, str]
    naturals_decide: bool
    range_bands: dict[str, int]
    initiative: str
    scores_break_ties: bool
    parry_with_next_attack: bool
    rabble_parry: bool
    helpless_parries: int
    dodge_bonus: int
    armour_adds_up: bool
    two_handed: dict[str, int]
    two_weapons: dict[str, int]
    resisting_attributes: dict[str, str]
    resisting_abilities: dict[str, str]
    special_effects: dict[str, str]
    disarm_drops_weapon: bool
    weapon_effects: dict[str, str]
    secret_moves: int
    heroic_damage: str
    felled_before_protection: bool
    legendary_damage: str
    hero_points: int
    rerolls: int
    vitality: int
    rabble_vitality: int
    death_below: int
    villains_die: bool
    waking_percent: int
    recovery_percent: int
    boons: dict[str, dict[str, object]]
    kukula_needs_surprise: bool
    alien_penalty_dice: int
    flaws: dict[str, dict[str, object]]
    powers: dict[str, dict[str, int]]
    weapons: dict[str, dict[str, object]]
    unlisted_damage: str
    weapon_abilities: dict[str, str]
    weapon_strength: dict[str, str]
    armour: dict[str, dict[str, object]]
    step: dict[str, float]
    steps_in_a_run: int
    cover: dict[str, int]
    dodge_takes_the_round: bool
    night: dict[str, int]
    creation_points: dict[str, int]
    score_limits: dict[str, int]
    raising_boons: dict[str, str]
