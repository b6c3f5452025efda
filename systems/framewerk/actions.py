"""An attack: the contest, then damage and armour."""

from systems.core import wording as common
from systems.core.dice import dice
from systems.core.events import Check
from systems.core.fighter import UP, Modifiers
from systems.core.prompts import Interrupted, Move, Roll, Rule
from systems.framewerk import ammunition, drama, fear, modifiers, wording, wounds
from systems.framewerk.pool import SIDES
from systems.framewerk.sheet import Fight, Fighter


def attack(fight: Fight, attacker: Fighter, move: Move, pace: Modifiers) -> Rule[None]:
    if move.twists:
        move = ammunition.spread_out(fight, attacker, move)
    rules, weapon, twists = fight.rules, move.weapon, move.twists
    targets = (move.target, *move.also)
    for target in targets:
        if target.sheet.fear:
            if not (yield from _nerve_holds(fight, attacker, targets)):
                return
            break
    fight.engage(attacker, move.target, weapon.name)
    if twists:
        drama.spend(fight, attacker, int(twists.get("drama", 0)), int(twists.get("hinder", 0)))
        if "automatic" in twists:
            attacker.planned = attacker.acted
    emptied = weapon.shots and ammunition.fire(fight, attacker, weapon, twists)

    alone = None if move.also else move.target
    throw = yield from drama.roll_pool(rules, attacker, "attack", modifiers.attack_pool, move, alone)
    check = Check(attacker, throw, modifiers.attack_modifiers(rules, attacker, move, pace))
    for target in targets:
        if target.drama_on_attacker:
            drama.spend(fight, target, taken=target.drama_on_attacker)
            target.drama_on_attacker = 0
    if "automatic" in twists:
        fight.tell(wording.OPENS_FIRE, attacker, None, check, weapon=weapon.name)
    else:
        fight.tell(wording.BURSTS if "burst" in twists else common.ATTACKS, attacker, alone, check, weapon=weapon.name)

    for target in targets:
        if attacker.status == target.status == UP:
            try:
                yield from _strike(fight, attacker, target, move, check)
            except Interrupted:
                continue
    if emptied:
        fight.tell(wording.EMPTY, attacker, weapon=weapon.name)
    if attacker.sheet.fear and fear.must_face(move.target, attacker):
        yield from fear.face_horrors(fight)


def _nerve_holds(fight: Fight, attacker: Fighter, targets: tuple[Fighter, ...]) -> Rule[bool]:
    # The GM may have revealed the creature after this turn began.
    if any(fear.must_face(attacker, target) for target in targets):
        yield from fear.face_horrors(fight)
    if attacker.status != UP:
        return False
    dreaded = fear.dreaded(attacker, targets)
    return dreaded is None or (yield from fear.dares(fight, attacker, dreaded))


def _strike(fight: Fight, attacker: Fighter, target: Fighter, move: Move, attack: Check) -> Rule[None]:
    """One target's part of an attack."""
    rules, throw = fight.rules, attack.throw
    if throw.verdict is not None:
        margin = rules.ruled_hit_margin if throw.verdict else 0
    elif throw.fumbled or attack.total <= 0:
        margin = 0
    elif fight.surprised(target):
        fight.tell(wording.CAUGHT, target)
        margin = attack.total
    else:
        throw = yield from drama.roll_pool(rules, target, "defence", modifiers.defence_pool, move, attacker)
        if target.drama_on_defence:
            drama.spend(fight, target, added=target.drama_on_defence)
            target.drama_on_defence = 0
        defence = Check(target, throw, modifiers.defence_modifiers(rules, target, move), None, attack.total, True)
        if throw.fumbled or defence.total < 0:
            defence.total = 0
        fight.tell(
            wording.UNDER_FIRE if "automatic" in move.twists else common.ROLLS,
            target,
            attacker,
            defence,
            purpose="defence",
        )
        margin = attack.total - defence.total
    fight.tell(common.HITS if margin > 0 else common.MISSES, attacker, target, weapon=move.weapon.name)
    if margin > 0:
        yield from _damage(fight, attacker, target, move, margin)


def _damage(fight: Fight, attacker: Fighter, target: Fighter, move: Move, margin: int) -> Rule[None]:
    rules, weapon = fight.rules, move.weapon
    earned, own = modifiers.margin_dice(rules, move, margin), modifiers.own_dice(rules, attacker, weapon)
    count = modifiers.damage_dice(rules, earned + own)
    if fight.events is not None:
        told = wording.SHOT_DICE if weapon.shoots else wording.BLOW_DICE
        fight.tell(told, margin=margin, earned=earned, weapon=weapon.damage, strength=own - weapon.damage)
    throw = yield Roll(attacker, "damage", dice(count, SIDES), target)
    damage = Check(attacker, throw, attacker.with_effects({}, "damage"))
    fight.tell(common.ROLLS, attacker, target, damage, purpose="damage")
    stopped = 0
    rating = modifiers.armour_dice(target, weapon)
    if rating or (target.effects and target.bonus("armour")):
        worn = dice(rating, SIDES)
        throw = (yield Roll(target, "armour", worn)) if rating else worn.throw(())
        armour = Check(target, throw, target.with_effects({}, "armour"))
        fight.tell(common.ROLLS, target, attacker, armour, purpose="armour")
        stopped = max(0, armour.total)
    wounds.wound(fight, target, damage.total - stopped, attacker)
