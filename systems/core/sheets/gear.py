"""What several games' weapons have in common."""

from systems.core.sheets import kinds
from systems.core.sheets.rulebook import Rules
from systems.core.sheets.schema import Reading
from systems.core.sheets.sheet import W


def listed_weapon(kind: type[W], name: str, game: str, rules: Rules) -> W:
    """A row of the rules' `weapons`, such as the fists that everyone has."""
    reading = Reading(game, rules)
    weapon: W = kinds.Record(kind, "weapons").read(name, ("rules", "weapons", name), reading)
    reading.check()
    return weapon
