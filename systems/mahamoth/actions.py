"""An attack, from the roll to what it does."""

from functools import partial
from itertools import chain, islice

from systems.core.dice.throws import Throw
from systems.core.play import effects
from systems.core.play.prompts import Move, Roll, Rule
from systems.core.state import common_events as common
from systems.core.state.events import Check
from systems.core.state.fighter import DOWN, UP, Effect
from systems.mahamoth import wording
from systems.mahamoth.blows import Blow, attack_modifiers, damage_modifiers, guard, protection
from systems.mahamoth.defence import Defend, parry, parry_price
from systems.mahamoth.gear import look_up
from systems.mahamoth.rolls import HEROIC, LEGENDARY, Outcomes, attempt, judge, spend_points, two_dice
from systems.mahamoth.sheet import RABBLE, Fight, Fighter
from systems.mahamoth.terms import Terms
from systems.mahamoth.twists import blow_of, pay_for
from systems.mahamoth.wounds import wound

_ATTACK = Outcomes((common.MISSES, common.HITS, wording.HEROIC_HIT), "weapon")
_RESISTANCE = Outcomes((wording.SUCCUMBS, wording.RESISTS, wording.RESISTS), "effect")


def attack(fight: Fight, attacker: Fighter, move: Move) -> Rule[None]:
    target, blow = move.target, blow_of(attacker, move)
    fight.engage(attacker, target, blow.weapon.name)
    attacker.attacks_used += 1
    attacker.second_weapon = blow.second_weapon
    if blow.costly:
        pay_for(fight, attacker, target, blow)

    roll = Roll(attacker, "attack", blow.dice, target)
    grade = _read_attack(fight, roll, blow, move.modifier, (yield roll))
    if attacker.sheet.hero_points and attacker.points_left() > 0:
        reread = partial(_read_attack, fight, roll, blow, move.modifier)
        grade = yield from spend_points(fight, roll, grade, reread, LEGENDARY)
    if not grade:
        return

    if blow.close and (price := parry_price(fight, target)):
        blocking = Defend(fight, target, attacker, blow, grade, price)
        answer = yield blocking
        if answer.verb == "parry" and (yield from parry(blocking, answer)):
            return

    if grade >= HEROIC and target.sheet.rank == RABBLE and not blow.special:
        yield from _sweep(fight, attacker, target, blow, grade)
        return
    throw = yield Roll(attacker, "damage", blow.damage_dice[grade], target)
    own, theirs = damage_modifiers(attacker, blow), protection(target)
    amount = throw.total + own.total + theirs.total
    if fight.events is not None:
        fight.tell(common.ROLLS, attacker, target, Check(attacker, throw, own.named, theirs.named), purpose="damage")
    if blow.special:
        yield from _resist(fight, target, attacker, blow.special, max(0, amount))
        return
    if blow.weapon.stuns:
        amount = min(amount, target.vitality_left() - fight.rules.death_below)
    if fall := wound(fight, target, amount, attacker):
        yield from fall


def _read_attack(fight: Fight, roll: Roll, blow: Blow, circumstance: int, throw: Throw) -> int:
    own = attack_modifiers(roll.actor, blow, circumstance)
    return judge(fight, roll, throw, own, guard(roll.other), _ATTACK, blow.weapon.name)


def _sweep(fight: Fight, attacker: Fighter, target: Fighter, blow: Blow, grade: int) -> Rule[None]:
    """Damage is the number of rabble felled. A legendary success rolls it twice, modifiers and all."""
    throw = yield Roll(attacker, "damage", blow.sweep_dice[grade], target)
    times = 1 + grade - HEROIC
    own = {name: times * by for name, by in damage_modifiers(attacker, blow).named.items()}
    check = Check(attacker, throw, own, None if fight.rules.felled_before_protection else protection(target).named)
    fight.tell(common.ROLLS, attacker, target, check, purpose="damage")
    others = (
        other
        for other in fight.fighters.values()
        if other.status == UP
        and other.side == target.side
        and other.sheet.rank == RABBLE
        and not (other.hidden or other.hazard or other is target or other is attacker)
    )
    felled = list(islice(chain([target], others), max(0, check.total)))
    fight.tell(wording.SWEEPS, attacker, target, count=len(felled))
    for victim in felled:
        lost = max(0, victim.vitality_left())
        victim.damage += lost
        victim.taken += lost
        attacker.dealt += lost
        fight.set_status(victim, DOWN)


def _resist(fight: Fight, target: Fighter, attacker: Fighter, effect: str, penalty: int) -> Rule[None]:
    rules, roll = fight.rules, Roll(target, "resistance", two_dice(), attacker)

    def read(throw: Throw) -> int:
        attribute = look_up(rules.resisting_attributes, effect, max(("strength", "agility"), key=target.score))
        ability = look_up(rules.resisting_abilities, effect, "defence")
        own = {attribute: target.score(attribute), ability: getattr(target.sheet, ability), "damage": -penalty}
        return judge(fight, roll, throw, Terms(target.with_effects(own, "test")), None, _RESISTANCE, effect)

    if not (yield from attempt(fight, roll, read)):
        # What it means is the GM's to say, so it stays on the card until cleared.
        effects.give(fight, target, Effect(effect))
