"""An attack, from the roll to what it does."""

from functools import partial
from itertools import chain, islice

from systems.core import effects
from systems.core import wording as common
from systems.core.dice import Throw
from systems.core.events import Check
from systems.core.fighter import DOWN, UP, Effect
from systems.core.prompts import Move, Roll, Rule
from systems.mahamoth import wording
from systems.mahamoth.blows import Blow, attack_modifiers, damage_modifiers, guard, protection
from systems.mahamoth.gear import look_up
from systems.mahamoth.health import wound
from systems.mahamoth.parry import Defend, can_parry, parry
from systems.mahamoth.rolls import HEROIC, LEGENDARY, attempt, grade_of, spend_points, two_dice
from systems.mahamoth.sheet import RABBLE, Fight, Fighter
from systems.mahamoth.twists import blow_of, pay_for

_OUTCOMES = (common.MISSES, common.HITS, wording.HEROIC_HIT)


def attack(fight: Fight, attacker: Fighter, move: Move) -> Rule[None]:
    target, blow = move.target, blow_of(fight, attacker, move)
    fight.engage(attacker, target, blow.weapon.name)
    attacker.attacks_used += 1
    attacker.second_weapon = blow.second_weapon
    if blow.costly:
        pay_for(fight, attacker, target, blow)

    roll = Roll(attacker, "attack", blow.dice, target)
    grade = _judge(fight, attacker, move, blow, (yield roll))
    if attacker.sheet.hero_points > attacker.points_spent:
        grade = yield from spend_points(fight, roll, grade, partial(_judge, fight, attacker, move, blow), LEGENDARY)
    if not grade:
        return

    if blow.close and can_parry(fight, target):
        answer = yield Defend(fight, target, attacker, blow, grade)
        if answer.verb == "parry" and (yield from parry(fight, target, attacker, blow, answer)):
            return

    if grade >= HEROIC and target.sheet.rank == RABBLE and not blow.special:
        yield from _sweep(fight, attacker, target, blow, grade)
        return
    throw = yield Roll(attacker, "damage", blow.damage_dice[grade], target)
    damage = Check(attacker, throw, damage_modifiers(attacker, blow), protection(target))
    fight.tell(common.ROLLS, attacker, target, damage, purpose="damage")
    amount = damage.total
    if blow.special:
        yield from _resist(fight, target, attacker, blow.special, max(0, amount))
        return
    if blow.weapon.stuns:
        amount = min(amount, target.vitality - fight.rules.death_below)
    if fall := wound(fight, target, amount, attacker):
        yield from fall


def _judge(fight: Fight, attacker: Fighter, move: Move, blow: Blow, throw: Throw) -> int:
    rules, target = fight.rules, move.target
    own = attack_modifiers(attacker, blow, move.modifier)
    check = Check(attacker, throw, own, guard(rules, target), rules.target_number)
    grade = grade_of(rules, check)
    fight.tell(_OUTCOMES[grade], attacker, target, check, weapon=blow.weapon.name)
    return grade


def _sweep(fight: Fight, attacker: Fighter, target: Fighter, blow: Blow, grade: int) -> Rule[None]:
    """Damage is the number of rabble felled. A legendary success rolls it twice, modifiers and all."""
    throw = yield Roll(attacker, "damage", blow.sweep_dice[grade], target)
    times = 1 + grade - HEROIC
    check = Check(attacker, throw, {name: times * by for name, by in damage_modifiers(attacker, blow).items()})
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
        lost = max(0, victim.vitality)
        victim.damage += lost
        victim.taken += lost
        attacker.dealt += lost
        fight.set_status(victim, DOWN)


def _resist(fight: Fight, target: Fighter, attacker: Fighter, effect: str, penalty: int) -> Rule[None]:
    rules = fight.rules

    def judge(throw: Throw) -> int:
        attribute = look_up(rules.resisting_attributes, effect, max(("strength", "agility"), key=target.score))
        ability = look_up(rules.resisting_abilities, effect, "defence")
        own = {attribute: target.score(attribute), ability: getattr(target.sheet, ability), "damage": -penalty}
        check = Check(target, throw, target.with_effects(own, "test"), None, rules.target_number)
        grade = grade_of(rules, check)
        fight.tell(wording.RESISTS if grade else wording.SUCCUMBS, target, attacker, check, effect=effect)
        return grade

    if not (yield from attempt(fight, Roll(target, "resistance", two_dice(), attacker), judge)):
        # What it means is the GM's to say, so it stays on the card until cleared.
        effects.give(fight, target, Effect(effect))
