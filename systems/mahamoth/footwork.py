"""Moving and shooting on a map."""

from collections.abc import Mapping
from math import ceil, inf

from systems import toolkit as core
from systems.mahamoth.afflictions import GRAPPLE, TRIP, suffers_from
from systems.mahamoth.gear import Weapon
from systems.mahamoth.sheet import Fight, Fighter
from systems.toolkit import Modifiers, Move, places


class Footwork(core.Footwork[Fighter, Fight, Weapon]):
    def step(self, fight: Fight, fighter: Fighter) -> float:
        if fighter.effects and suffers_from(fighter, TRIP, GRAPPLE):
            return 0
        step, agility = fight.rules.step, fighter.score("agility") if fighter.effects else fighter.sheet.agility
        return max(0, step["base"] + step["per_agility"] * agility)

    def run(self, fight: Fight, fighter: Fighter) -> float:
        return fight.rules.steps_in_a_run * self.step(fight, fighter)

    def reach(self, fight: Fight, weapon: Weapon, twists: Mapping[str, str]) -> float | None:
        if weapon.ability == "ranged" or "thrown" in twists or "range" in twists:
            return weapon.range * len(fight.rules.range_bands) or inf
        return None


def shot_modifiers(fight: Fight, shooter: Fighter, move: Move) -> Modifiers:
    """A weapon with no range, such as the gauss rail, is at 0 at any distance."""
    rules, weapon, (distance, cover, _engaged) = fight.rules, move.weapon, places.shot_at(fight, shooter, move.target)
    modifiers = {"cover": rules.cover.get(cover, 0)}
    if weapon.range and "range" not in move.twists:
        bands = list(rules.range_bands.values())
        modifiers["range"] = bands[max(0, ceil(min(distance / weapon.range, len(bands))) - 1)]
    return modifiers
