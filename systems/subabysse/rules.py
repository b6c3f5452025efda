"""The type of each value in `rules.toml`, which says what it means."""

from typing import TypedDict

from systems import toolkit as core


class Care(TypedDict):
    modifier: int
    within: int
    treated: str
    untreated: str


class Rules(core.Rules):
    usual_capacity: int
    aptitudes: dict[str, str]
    other_aptitudes: str
    luck: str
    modifier_limit: int
    difficulties: dict[str, int]
    total_success: int
    total_failure: int
    initiative: str
    combat_speed: int
    initiative_each_round: bool
    dexterity_per_initiative: int
    penalty_per_initiative: int
    feint_step: int
    bare_hands_parry_blades: bool
    cover: int
    underwater_dodge: int
    suit_pierced_at: int
    pierced_before_protection: bool
    weapons: dict[str, dict[str, object]]
    wound_thresholds: dict[str, int]
    wounds_that_merge: int
    locations: list[str]
    location_shifts: dict[str, int]
    extremity_shift: int
    extremity_limit: str
    wound_penalties: dict[str, int]
    only_worst_wound_counts: bool
    serious_resistance: int
    stun_rounds: int
    stunned_defend: bool
    unconscious_rounds: str
    critical_resistance: int
    fatal_coma_hours: str
    unarmed_mishaps: list[str]
    blade_mishaps: list[str]
    off_balance_penalty: int
    getting_up_penalty: int
    strain_damage: str
    care: dict[str, Care]
    treated_penalties: dict[str, int]
    easing: dict[str, dict[str, int]]
    critical_care: int
    critical_hours: int
    light_wound_hours: int
    step: float
    run: float
    underwater_pace: int
    usual_range: float
    point_blank: float
    point_blank_bonus: int
    range_penalties: list[int]
    zone_cover: dict[str, int]
