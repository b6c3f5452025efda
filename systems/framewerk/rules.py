"""The type of each value in `rules.toml`, which says what it means."""

from systems import toolkit as core


class Rules(core.Rules):
    base_vitality: int
    actions_from: dict[str, int]
    drama: dict[str, int]
    shortest_run: int
    fumble_percent: int
    difficulties: dict[str, int]
    critical_margin: int
    attribute_per_die: int
    skill_attributes: dict[str, str]
    initiative: str
    initiative_each_round: bool
    wounds_weigh_on_initiative: bool
    reflex_breaks_ties: bool
    action_penalty: list[int]
    slowest_declares_first: bool
    opportunity_penalty: list[int]
    wounds_weigh_on_defence: bool
    range: dict[str, int]
    gun_in_close_combat: int
    automatic_defence: int
    automatic_targets: int
    automatic_shots: int
    burst_shots: int
    burst_bonus: int
    burst_adds: str
    ruled_hit_margin: int
    margin_per_die: int
    strength_dice: dict[str, int]
    least_damage_dice: int
    wound_penalty: dict[str, int]
    wound_actions: dict[str, int]
    deaths_door: str
    wounds_cancel_actions: bool
    recovery: dict[str, int]
    fear_table: dict[str, int]
    fear_penalty: dict[str, int]
    terror_test: str
    faint_rounds: str
    step: float
    run_per_point: float
    crawl: float
    wounded_pace: int
    gun_ranges: list[float]
    automatic_ranges: list[float]
    cover: dict[str, int]
    night: dict[str, int]
