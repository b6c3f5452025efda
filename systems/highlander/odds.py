"""Exact chances of an attack, a dodge and a yield."""

from collections import Counter
from fractions import Fraction

from systems.core.odds import Odds
from systems.core.prompts import Move
from systems.highlander import rolls
from systems.highlander.sheet import Fight, Fighter


def _margins(fight: Fight, attacker: Fighter, move: Move, yielded: bool) -> tuple[Counter[int], int]:
    """The ways to hit with each margin, and the number of ways in all."""
    target, needs = move.target, rolls.attack_needs(fight, move)
    attack = rolls.dexterity_dice(fight, attacker, move.weapon.speciality).distribution
    bonus = sum(rolls.attack_modifiers(fight, attacker, move).values())
    totals = {value + bonus: ways for value, ways in attack.weights.items() if value + bonus >= needs}
    if move.weapon.ranged or target.quickening_until:
        return Counter({total - needs: ways for total, ways in totals.items()}), attack.total
    defence = rolls.defence_dice(fight, target, yielded).distribution
    guard = sum(rolls.defence_modifiers(fight, target).values())
    margins: Counter[int] = Counter()
    for total, ways in totals.items():
        to_stop = rolls.defence_needs(fight, total)
        for value, defence_ways in defence.weights.items():
            if value + guard < to_stop:
                margins[total - value - guard] += ways * defence_ways
    return margins, attack.total * defence.total


def mean_damage(fight: Fight, attacker: Fighter, move: Move, margin: int) -> Fraction:
    shift = sum(rolls.damage_modifiers(attacker, move).values())
    shift += sum(rolls.target_modifiers(fight, move.target, margin).values())
    mean: Fraction = move.weapon.damage.distribution.mean_above_zero(shift)
    return mean


def attack_odds(fight: Fight, attacker: Fighter, move: Move) -> Odds:
    """A shot's odds leave out celerity, which is the target's choice."""
    margins, outcomes = _margins(fight, attacker, move, move.target.yielded_to == attacker.id)
    chance = Fraction(margins.total(), outcomes)
    if "behead" in move.twists:
        return Odds(chance)
    damage = sum((ways * mean_damage(fight, attacker, move, margin) for margin, ways in margins.items()), Fraction(0))
    return Odds(chance, damage / outcomes, open_chance=move.weapon.ranged)


def dodge_chance(fight: Fight, dodger: Fighter, shot_total: int) -> Fraction:
    bonus = sum(rolls.dodge_modifiers(fight, dodger).values())
    return rolls.dexterity_dice(fight, dodger, "dodge").distribution.at_least(shot_total - bonus)


def yield_odds(fight: Fight, yielder: Fighter, foe: Fighter) -> Odds:
    """The chance that the foe, opening with the weapon in hand, does not hit."""
    margins, outcomes = _margins(fight, foe, Move("attack", yielder, foe.in_hand()), yielded=True)
    return Odds(1 - Fraction(margins.total(), outcomes))
