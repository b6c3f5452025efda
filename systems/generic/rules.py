"""The type of each value in `rules.toml`, which says what it means."""

from systems import toolkit as core


class Rules(core.Rules):
    initiative: str
    initiative_each_round: bool
    ties_hit: bool
    speed: float
    cover: dict[str, int]
    night: dict[str, int]
