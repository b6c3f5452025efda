"""The numbers of an attack. The rolls and the odds both take them from here."""

from systems.core.play.prompts import Move
from systems.core.state.fighter import Modifiers
from systems.generic.sheet import Fight, Fighter


def attack_modifiers(attacker: Fighter, move: Move) -> Modifiers:
    return attacker.with_effects({"circumstance": move.modifier}, "attack")


def needed(fight: Fight, target: Fighter) -> int:
    return target.sheet.defence + target.bonus("defence") + (0 if fight.rules.ties_hit else 1)


def protection(target: Fighter) -> int:
    armour = target.sheet.armour
    return max(0, armour + target.bonus("armour")) if target.effects else armour
