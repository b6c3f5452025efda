"""The type of each value in `rules.toml`, which says what it means."""

from systems import toolkit as core


class Rules(core.Rules):
    roll: str
    die: int
    ladder: dict[str, int]
    single_die_ladder: dict[str, int]
    weather: dict[str, int]
    terrain: dict[str, int]
    footing: dict[str, bool]
    age_penalties: list[int]
    age_bands: dict[str, list[int]]
    initiative_each_round: bool
    yield_dice: int
    close_attack_floor: int
    ties_hit: bool
    ranges: dict[str, str]
    dodges_per_round: int
    health: dict[str, int]
    margin_step: int
    death_below_zero: int
    weapons: dict[str, dict[str, object]]
    regeneration: int
    rising_rounds: str
    rising_percent: int
    beheading_percent: int
    beheading_modifier: int
    quickening_rounds: int
    single_die_scale: dict[str, int]
    step: dict[str, float]
    steps_in_a_run: int
    usual_range: float
    range_multiples: list[int]
    cover: dict[str, int]
    night: dict[str, int]
