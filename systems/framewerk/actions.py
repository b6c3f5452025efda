"""An attack: the contest, then damage and armour."""

from systems.core.dice.throws import Throw, dice
from systems.core.play.prompts import Interrupted, Move, Roll, Rule
from systems.core.state import common_events as common
from systems.core.state.events import Check
from systems.core.state.fighter import UP, Modifiers
from systems.framewerk import ammunition, drama, fear, rolls, wording, wounds
from systems.framewerk.pool import SIDES
from systems.framewerk.sheet import Fight, Fighter


def attack(fight: Fight, attacker: Fighter, move: Move, pace: Modifiers) -> Rule[None]:
    if "spread" in move.twists:
        move = ammunition.spread_out(fight, attacker, move)
    rules, weapon, twists = fight.rules, move.weapon, move.twists
    targets = (move.target, *move.also)
    for target in targets:
        if target.sheet.fear and (attacker.dreads or fear.must_face(attacker, target)):
            if not (yield from fear.nerve_holds(fight, attacker, targets)):
                return
            break
    fight.engage(attacker, move.target, weapon.name)
    if "drama" in twists or "hinder" in twists:
        drama.spend(fight, attacker, int(twists.get("drama", 0)), int(twists.get("hinder", 0)))
    if "automatic" in twists:
        attacker.planned = attacker.acted
    emptied = weapon.shots and ammunition.fire(fight, attacker, weapon, twists)

    alone = None if move.also else move.target
    roll = drama.PoolRoll(attacker, "attack", rolls.attack_pool, move, alone)
    try:
        throw = yield roll
    except Interrupted:
        throw = yield from roll.again()
    modifiers = rolls.attack_modifiers(rules, attacker, move, pace)
    total = throw.total + sum(modifiers.values())
    for target in targets:
        if target.drama_on_attacker:
            drama.spend(fight, target, taken=target.drama_on_attacker)
            target.drama_on_attacker = 0
    if fight.events is not None:
        _tell_attack(fight, attacker, move, Check(attacker, throw, modifiers))

    for target in targets:
        if attacker.status == target.status == UP:
            try:
                yield from _strike(fight, attacker, target, move, throw, total)
            except Interrupted:
                continue
    if emptied:
        fight.tell(wording.EMPTY, attacker, weapon=weapon.name)
    if attacker.sheet.fear and fear.must_face(move.target, attacker):
        yield from fear.face_horrors(fight)


def _tell_attack(fight: Fight, attacker: Fighter, move: Move, check: Check) -> None:
    if "automatic" in move.twists:
        fight.tell(wording.OPENS_FIRE, attacker, None, check, weapon=move.weapon.name)
    else:
        told = wording.BURSTS if "burst" in move.twists else common.ATTACKS
        fight.tell(told, attacker, move.target, check, weapon=move.weapon.name)


def _strike(fight: Fight, attacker: Fighter, target: Fighter, move: Move, throw: Throw, total: int) -> Rule[None]:
    """One target's part of an attack."""
    rules = fight.rules
    if throw.verdict is not None:
        margin = rules.ruled_hit_margin if throw.verdict else 0
    elif throw.fumbled or total <= 0:
        margin = 0
    elif fight.surprised(target):
        fight.tell(wording.CAUGHT, target)
        margin = total
    else:
        roll = drama.PoolRoll(target, "defence", rolls.defence_pool, move, attacker)
        try:
            throw = yield roll
        except Interrupted:
            throw = yield from roll.again()
        if target.drama_on_defence:
            drama.spend(fight, target, added=target.drama_on_defence)
            target.drama_on_defence = 0
        modifiers = rolls.defence_modifiers(rules, target, move)
        defence = 0 if throw.fumbled else max(0, throw.total + sum(modifiers.values()))
        if fight.events is not None:
            check = Check(target, throw, modifiers, None, total, True)
            check.total = defence
            told = wording.UNDER_FIRE if "automatic" in move.twists else common.ROLLS
            fight.tell(told, target, attacker, check, purpose="defence")
        margin = total - defence
    if fight.events is not None:
        fight.tell(common.HITS if margin > 0 else common.MISSES, attacker, target, weapon=move.weapon.name)
    if margin > 0:
        yield from _damage(fight, attacker, target, move, margin)


def _damage(fight: Fight, attacker: Fighter, target: Fighter, move: Move, margin: int) -> Rule[None]:
    rules, weapon = fight.rules, move.weapon
    earned, own = rolls.margin_dice(rules, move, margin), rolls.own_dice(attacker.sheet, weapon)
    count = rolls.damage_dice(rules, earned + own)
    if fight.events is not None:
        told = wording.SHOT_DICE if weapon.shoots else wording.BLOW_DICE
        fight.tell(told, margin=margin, earned=earned, weapon=weapon.damage, strength=own - weapon.damage)
    throw = yield Roll(attacker, "damage", dice(count, SIDES), target)
    damage = throw.total + attacker.bonus("damage")
    if fight.events is not None:
        check = Check(attacker, throw, attacker.with_effects({}, "damage"))
        fight.tell(common.ROLLS, attacker, target, check, purpose="damage")
    rating = rolls.armour_dice(target, weapon)
    if rating or (target.effects and target.bonus("armour")):
        worn = dice(rating, SIDES)
        throw = (yield Roll(target, "armour", worn)) if rating else worn.throw(())
        damage -= max(0, throw.total + target.bonus("armour"))
        if fight.events is not None:
            check = Check(target, throw, target.with_effects({}, "armour"))
            fight.tell(common.ROLLS, target, attacker, check, purpose="armour")
    wounds.wound(fight, target, damage, attacker)
