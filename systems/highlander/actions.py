"""An attack, from the roll to the wound."""

from systems.core.play.prompts import Move, Roll, Rule
from systems.core.state import common_events as common
from systems.core.state.events import Check
from systems.highlander import rolls
from systems.highlander.defence import can_dodge, past_dodge, past_guard
from systems.highlander.immortals import note_sacrilege, take_head
from systems.highlander.sheet import Fight, Fighter
from systems.highlander.wounds import settle


def attack(fight: Fight, attacker: Fighter, move: Move) -> Rule[None]:
    target, weapon = move.target, move.weapon
    fight.engage(attacker, target, weapon.name)
    if fight.scene.holy_ground:
        note_sacrilege(fight, attacker, target)
    throw = yield Roll(attacker, "attack", rolls.pool(attacker.sheet, "dexterity", weapon.speciality), target)
    needs = rolls.attack_needs(fight, move)
    check = Check(attacker, throw, rolls.attack_modifiers(fight, attacker, move), None, needs)
    if not throw.succeeds(check.total >= needs):
        fight.tell(common.MISSES, attacker, target, check, weapon=weapon.name)
        return
    # A close attack is one contest, so the GM's `hit` settles all of it, and by no margin.
    ruled = throw.verdict and not weapon.ranged
    if not ruled and (can_dodge(fight, target) if weapon.ranged else not target.quickening_until):
        fight.tell(common.ATTACKS, attacker, target, check, weapon=weapon.name)
        margin = yield from (past_dodge if weapon.ranged else past_guard)(fight, attacker, move, check.total)
        if margin is None:
            return
        fight.tell(common.HITS, attacker, target, weapon=weapon.name)
    else:
        margin = 0 if ruled else check.total - needs
        fight.tell(common.HITS, attacker, target, check, weapon=weapon.name)
    if "behead" in move.twists:
        take_head(fight, attacker, target)
    else:
        yield from _wound(fight, attacker, move, margin)


def _wound(fight: Fight, attacker: Fighter, move: Move, margin: int) -> Rule[None]:
    target = move.target
    throw = yield Roll(attacker, "damage", move.weapon.damage, target)
    damage = Check(
        attacker, throw, rolls.damage_modifiers(attacker, move), rolls.target_modifiers(fight, target, margin)
    )
    fight.tell(common.ROLLS, attacker, target, damage, purpose="damage")
    fight.hurt(target, damage.total, attacker)
    if target.damage >= target.sheet.health:
        settle(fight, target)
