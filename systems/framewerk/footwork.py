"""Moving and shooting on a map."""

from collections.abc import Mapping

from systems import toolkit as core
from systems.framewerk import rolls, wounds
from systems.framewerk.opportunity import offer_openings
from systems.framewerk.sheet import Fight, Fighter, Weapon
from systems.toolkit import Rule

_MODERATE, _SERIOUS = wounds.LEVELS.index("moderate"), wounds.LEVELS.index("serious")


class Footwork(core.Footwork[Fighter, Fight, Weapon]):
    def step(self, fight: Fight, fighter: Fighter) -> float:
        return _hampered(fight, fighter, fight.rules.step, crawling=0)

    def run(self, fight: Fight, fighter: Fighter) -> float:
        full = fight.rules.run_per_point * (fighter.sheet.agility + fighter.sheet.strength)
        return _hampered(fight, fighter, full, crawling=fight.rules.crawl)

    def reach(self, fight: Fight, weapon: Weapon, twists: Mapping[str, str]) -> float | None:
        return rolls.range_ends(fight.rules, weapon)[-1] if weapon.shoots else None

    def arrived(self, fight: Fight, mover: Fighter, came_from: str) -> Rule[None]:
        return offer_openings(fight, mover, came_from)


def _hampered(fight: Fight, fighter: Fighter, distance: float, crawling: float) -> float:
    level = fighter.damage and wounds.level(fighter)
    if fighter.dreads or level >= _SERIOUS:
        return crawling
    return round(distance * fight.rules.wounded_pace / 100, 1) if level == _MODERATE else distance
