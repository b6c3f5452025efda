"""Moving and shooting on a map."""

from collections.abc import Mapping

from systems import toolkit as core
from systems.highlander.sheet import Fight, Fighter, Weapon
from systems.toolkit import Move, places


class Footwork(core.Footwork[Fighter, Fight, Weapon]):
    def step(self, fight: Fight, fighter: Fighter) -> float:
        step = fight.rules.step
        return step["base"] + step["per_dexterity"] * fighter.sheet.dexterity

    def run(self, fight: Fight, fighter: Fighter) -> float:
        return fight.rules.steps_in_a_run * self.step(fight, fighter)

    def reach(self, fight: Fight, weapon: Weapon, twists: Mapping[str, str]) -> float | None:
        return (weapon.range or fight.rules.usual_range) * fight.rules.range_multiples[-1] if weapon.ranged else None


def could_close(fight: Fight, foe: Fighter, fighter: Fighter) -> bool:
    if foe.zone_at == fighter.zone_at:
        return True
    return places.walk_to(fight, foe, fighter.zone_at) <= fight.system.footwork.step(fight, foe)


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
