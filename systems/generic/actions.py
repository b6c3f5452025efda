"""Attacks, and health."""

from systems.core.play.prompts import Move, Roll, Rule
from systems.core.state import common_events as common
from systems.core.state.events import Check
from systems.core.state.fighter import DOWN
from systems.generic import wording
from systems.generic.rolls import attack_modifiers, needed, protection
from systems.generic.sheet import Fight, Fighter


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
    damage = Check(attacker, throw, attacker.with_effects({}, "damage"), {"armour": -protection(target)})
    fight.tell(common.ROLLS, attacker, target, damage, purpose="damage")
    fight.hurt(target, damage.total, attacker)
    if target.damage >= target.health > 0:
        fight.set_status(target, DOWN)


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
