"""Exact chances of an attack, from the same dice and modifiers as its rolls."""

from fractions import Fraction
from typing import Any

from systems.core.dice.distribution import Odds
from systems.core.play.prompts import Move
from systems.mahamoth.blows import Blow, attack_modifiers, damage_modifiers, guard, protection
from systems.mahamoth.rolls import HEROIC, SUCCESS, chance_of
from systems.mahamoth.sheet import RABBLE, Fight, Fighter
from systems.mahamoth.twists import blow_of


def mean_damage(rules: Any, attacker: Fighter, target: Fighter, blow: Blow, grade: int) -> Fraction:
    """What the target itself can expect to lose to a blow that lands."""
    bonus = damage_modifiers(attacker, blow).total
    if grade >= HEROIC and target.sheet.rank == RABBLE:
        times = 1 + grade - HEROIC
        shift = times * bonus + (0 if rules.felled_before_protection else protection(target).total)
        return target.vitality_left() * blow.sweep_dice[grade].distribution.at_least(1 - shift)
    return blow.damage_dice[grade].distribution.mean_above_zero(bonus + protection(target).total)


def attack_odds(fight: Fight, attacker: Fighter, move: Move) -> Odds:
    """Before any parry, which is the target's choice, and any hero point."""
    rules, target, blow = fight.rules, move.target, blow_of(attacker, move)
    bonus = attack_modifiers(attacker, blow, move.modifier).total + guard(target).total
    hit, heroic = chance_of(rules, blow.dice, bonus), chance_of(rules, blow.dice, bonus, HEROIC)
    if blow.special:
        return Odds(hit)
    plain_damage, heroic_damage = (mean_damage(rules, attacker, target, blow, grade) for grade in (SUCCESS, HEROIC))
    return Odds(hit, (hit - heroic) * plain_damage + heroic * heroic_damage)
