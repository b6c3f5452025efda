"""Attacks, and health."""

from fractions import Fraction

from systems.core import wording as common
from systems.core.events import Check
from systems.core.fighter import DOWN, Modifiers
from systems.core.odds import Odds
from systems.core.prompts import Move, Roll, Rule
from systems.generic import wording
from systems.generic.sheet import Fight, Fighter


def attack_modifiers(attacker: Fighter, move: Move) -> Modifiers:
    return attacker.with_effects({"circumstance": move.modifier}, "attack")


def needed(fight: Fight, target: Fighter) -> int:
    return target.sheet.defence + target.bonus("defence") + (0 if fight.rules.ties_hit else 1)


def protection(target: Fighter) -> Modifiers:
    return {"armour": -max(0, target.sheet.armour + target.bonus("armour"))}


def attack(fight: Fight, attacker: Fighter, move: Move) -> Rule[None]:
    target, weapon = move.target, move.weapon
    fight.engage(attacker, target, weapon.name)
    throw = yield Roll(attacker, "attack", weapon.attack, target)
    needs = needed(fight, target)
    check = Check(attacker, throw, attack_modifiers(attacker, move), None, needs, True)
    hit = throw.succeeds(check.total >= needs)
    fight.tell(common.HITS if hit else common.MISSES, attacker, target, check, weapon=weapon.name)
    if not hit:
        return
    throw = yield Roll(attacker, "damage", weapon.damage, target)
    damage = Check(attacker, throw, attacker.with_effects({}, "damage"), protection(target))
    fight.tell(common.ROLLS, attacker, target, damage, purpose="damage")
    fight.hurt(target, damage.total, attacker)
    if target.damage >= target.health > 0:
        fight.set_status(target, DOWN)


def attack_odds(fight: Fight, attacker: Fighter, move: Move) -> Odds:
    weapon, target = move.weapon, move.target
    bonus = sum(attack_modifiers(attacker, move).values())
    chance: Fraction = weapon.attack.distribution.at_least(needed(fight, target) - bonus)
    shift = attacker.bonus("damage") + sum(protection(target).values())
    return Odds(chance, chance * weapon.damage.distribution.mean_above_zero(shift))


def roll_health(fight: Fight, fighter: Fighter) -> Rule[None]:
    """Each copy rolls its own. A survivor of an earlier fight has it already."""
    dice = fighter.sheet.health
    if dice is None or fighter.health:
        return
    if dice.sides:
        check = Check(fighter, (yield Roll(fighter, "health", dice)), {})
        fighter.health = max(1, check.total)
        fight.tell(wording.HEALTH, fighter, None, check, total=fighter.health)
    else:
        fighter.health = max(1, dice.flat)
