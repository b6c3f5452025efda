"""An attack, from the roll to the wound."""

from systems.core.dice.throws import Throw
from systems.core.play.prompts import Move, Roll, Rule
from systems.core.state import common_events as common
from systems.core.state.events import Check
from systems.subabysse import wording
from systems.subabysse.defence import Defend, defend, may_defend
from systems.subabysse.fumbles import fumble
from systems.subabysse.rolls import (
    D10,
    D100,
    FAILURE,
    TOTAL_FAILURE,
    TOTAL_SUCCESS,
    attack_score,
    feint_of,
    grade,
    protection,
    roll_under,
)
from systems.subabysse.sheet import SHOT, Fight, Fighter
from systems.subabysse.wounds import at_location, inflict, severity_of


def attack(fight: Fight, attacker: Fighter, move: Move) -> Rule[None]:
    target, weapon, feint = move.target, move.weapon, feint_of(move)
    fight.engage(attacker, target, weapon.name)
    if feint:
        fight.tell(wording.FEINTS, attacker, target, amount=feint)
    throw = yield Roll(attacker, "attack", D100, target)
    check = roll_under(attacker, throw, attack_score(fight, attacker, move))
    result = grade(fight.rules, check)
    if result <= FAILURE:
        told = wording.FAILS_TOTALLY if result == TOTAL_FAILURE else common.MISSES
        fight.tell(told, attacker, target, check, weapon=weapon.name)
        if result == TOTAL_FAILURE and weapon.kind != SHOT:
            yield from fumble(fight, attacker, weapon)
        return
    if result == TOTAL_SUCCESS:
        fight.tell(wording.SUCCEEDS_TOTALLY, attacker, target, check, weapon=weapon.name)
    elif not may_defend(fight, attacker, move):
        fight.tell(common.HITS, attacker, target, check, weapon=weapon.name)
    else:
        fight.tell(wording.ON_TARGET, attacker, target, check, weapon=weapon.name)
        defended = yield from defend(Defend(fight, target, attacker, weapon.kind, feint))
        if defended and not (weapon.kind == SHOT and _beats_cover(fight, attacker, move, throw)):
            return
    throw = yield Roll(attacker, "damage", weapon.damage, target)
    if fight.events is not None:
        damage = Check(attacker, throw, attacker.with_effects({}, "damage"), {"protection": -protection(target)})
        fight.tell(common.ROLLS, attacker, target, damage, purpose="damage")
    yield from strike(fight, attacker, target, throw.total + attacker.bonus("damage"))


def _beats_cover(fight: Fight, shooter: Fighter, move: Move, throw: Throw) -> bool:
    """The same die is read again with the penalty, so that nobody dives from a shot that was going wide."""
    check = roll_under(shooter, throw, attack_score(fight, shooter, move, covered=True))
    hits = grade(fight.rules, check) > FAILURE
    fight.tell(common.HITS if hits else common.MISSES, shooter, move.target, check, weapon=move.weapon.name)
    return hits


def strike(fight: Fight, attacker: Fighter | None, target: Fighter, damage: int) -> Rule[None]:
    """Damage meets the suit, then the protection, then some part of the body."""
    rules, armour = fight.rules, target.sheet.armour
    through = damage - protection(target)
    if armour.suit and not target.pierced:
        piercing = damage if rules.pierced_before_protection else through
        if piercing > 0 and piercing >= rules.suit_pierced_at * armour.protection:
            target.pierced = True
            fight.tell(wording.PIERCED, target)
    if through <= 0:
        fight.hurt(target, 0, attacker)
        return
    roller = attacker or target
    throw = yield Roll(roller, "location", D10, target if attacker else None)
    location = rules.locations[throw.value - 1]
    if fight.events is not None:
        fight.tell(wording.LOCATED, attacker, target, Check(roller, throw, {}), location=location)
    fight.hurt(target, through, attacker)
    yield from inflict(fight, target, at_location(rules, severity_of(rules, through), location))
