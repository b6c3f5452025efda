"""Moving and shooting on a map."""

from collections.abc import Mapping
from math import ceil

from systems import toolkit as core
from systems.subabysse.sheet import SHOT, Fight, Fighter, Weapon, is_underwater
from systems.toolkit import Modifiers, Move, places, read_distance


class Footwork(core.Footwork[Fighter, Fight, Weapon]):
    def step(self, fight: Fight, fighter: Fighter) -> float:
        return _slowed(fight, fighter, fight.rules.step)

    def run(self, fight: Fight, fighter: Fighter) -> float:
        return _slowed(fight, fighter, fight.rules.run)

    def reach(self, fight: Fight, weapon: Weapon, twists: Mapping[str, str]) -> float | None:
        return furthest(fight, weapon) if weapon.kind == SHOT else None


def _slowed(fight: Fight, fighter: Fighter, distance: float) -> float:
    return distance * fight.rules.underwater_pace / 100 if is_underwater(fight, fighter) else distance


def range_of(fight: Fight, weapon: Weapon) -> float:
    return weapon.range or fight.rules.usual_range or 1


def furthest(fight: Fight, weapon: Weapon) -> float:
    return range_of(fight, weapon) * len(fight.rules.range_penalties)


def shot_distance(fight: Fight, shooter: Fighter, move: Move) -> float:
    if "range" in move.twists:
        return read_distance(move.twists["range"], "m")
    return places.shot_at(fight, shooter, move.target).distance


def is_distant(fight: Fight, shooter: Fighter, move: Move) -> bool:
    if fight.scene.distant or "distant" in move.twists:
        return True
    return bool(fight.ground) and shot_distance(fight, shooter, move) > range_of(fight, move.weapon)


def shot_modifiers(fight: Fight, shooter: Fighter, move: Move) -> Modifiers:
    rules = fight.rules
    # The GM may have moved someone out of range while the dice were awaited.
    distance = min(shot_distance(fight, shooter, move), furthest(fight, move.weapon))
    band = min(ceil(distance / range_of(fight, move.weapon)), len(rules.range_penalties)) - 1
    return {
        "range": rules.point_blank_bonus if distance <= rules.point_blank else rules.range_penalties[band],
        "cover": rules.zone_cover.get(places.cover_of(fight, shooter, move.target), 0),
    }


def caught_in_blast(fight: Fight, named: list[Fighter]) -> list[Fighter]:
    zones = dict.fromkeys(fighter.zone_at for fighter in named)
    return [fighter for zone in zones for fighter in places.everyone_in(fight, zone)] if fight.ground else named


def leap_clear(fight: Fight, fighter: Fighter, blasted: set[str]) -> None:
    """To the nearest zone that the explosion spares, if there is one next door."""
    exits = places.ground_of(fight).walks.exits[fighter.zone_at]
    if zone := min((zone for zone in exits if zone not in blasted), key=exits.__getitem__, default=None):
        places.put(fight, fighter, zone)
        fight.tell(core.events.MOVES_TO, fighter, zone=places.ground_of(fight).zones[zone].name)
