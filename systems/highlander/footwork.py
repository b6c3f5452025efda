"""Moving and shooting on a map."""

from collections.abc import Mapping

from systems import toolkit as core
from systems.highlander.sheet import Fight, Fighter, Weapon
from systems.toolkit import Move, places


class Footwork(core.Footwork[Fighter, Fight, Weapon]):
    def step(self, fight: Fight, fighter: Fighter) -> float:
        return step_of(fight, fighter)

    def run(self, fight: Fight, fighter: Fighter) -> float:
        return fight.rules.steps_in_a_run * step_of(fight, fighter)

    def reach(self, fight: Fight, weapon: Weapon, twists: Mapping[str, str]) -> float | None:
        return (weapon.range or fight.rules.usual_range) * fight.rules.range_multiples[-1] if weapon.ranged else None


def step_of(fight: Fight, fighter: Fighter) -> float:
    return fight.rules.step["base"] + fight.rules.step["per_dexterity"] * fighter.sheet.dexterity


def could_close(fight: Fight, foe: Fighter, fighter: Fighter) -> bool:
    return foe.zone_at == fighter.zone_at or places.walk_to(fight, foe, fighter.zone_at) <= step_of(fight, foe)


def range_band(fight: Fight, shooter: Fighter, move: Move) -> str:
    """As the GM has typed it, or as the map or else the scene has it."""
    if "range" in move.twists or not fight.ground:
        return move.twists.get("range") or fight.scene.range
    rules, distance = fight.rules, places.shot_at(fight, shooter, move.target).distance
    for band, times in zip(rules.ranges, rules.range_multiples, strict=False):
        if distance <= times * (move.weapon.range or rules.usual_range):
            return band
    return band


def cover_bonus(fight: Fight, shooter: Fighter, target: Fighter) -> int:
    return fight.rules.cover.get(places.cover_of(fight, shooter, target), 0) if fight.ground else 0
