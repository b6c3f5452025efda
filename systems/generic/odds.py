"""The exact chances of an attack."""

from fractions import Fraction

from systems.core.dice.distribution import Odds
from systems.core.play.prompts import Move
from systems.generic.rolls import attack_modifiers, needed, protection
from systems.generic.sheet import Fight, Fighter


def attack_odds(fight: Fight, attacker: Fighter, move: Move) -> Odds:
    weapon, target = move.weapon, move.target
    bonus = sum(attack_modifiers(attacker, move).values())
    chance: Fraction = weapon.attack.distribution.at_least(needed(fight, target) - bonus)
    shift = attacker.bonus("damage") - protection(target)
    return Odds(chance, chance * weapon.damage.distribution.mean_above_zero(shift))
