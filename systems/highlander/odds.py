"""Exact chances of an attack, a dodge and a yield."""

from collections import Counter
from fractions import Fraction

from systems.core.dice.distribution import Odds
from systems.core.play.prompts import Move
from systems.highlander import rolls
from systems.highlander.sheet import Fight, Fighter


def _margins(fight: Fight, attacker: Fighter, move: Move, yielded: bool) -> tuple[Counter[int], int]:
    """The ways to hit with each margin, and the number of ways in all."""
    target, needs = move.target, rolls.attack_needs(fight, move)
    attack = rolls.pool(attacker.sheet, "dexterity", move.weapon.speciality).distribution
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


def _added_to_damage(fight: Fight, attacker: Fighter, move: Move, margin: int) -> int:
    own, theirs = rolls.damage_modifiers(attacker, move), rolls.target_modifiers(fight, move.target, margin)
    return sum(own.values()) + sum(theirs.values())


def mean_damage(fight: Fight, attacker: Fighter, move: Move, margin: int) -> Fraction:
    mean: Fraction = move.weapon.damage.distribution.mean_above_zero(_added_to_damage(fight, attacker, move, margin))
    return mean


def _expected(fight: Fight, attacker: Fighter, move: Move, yielded: bool) -> tuple[Fraction, Fraction]:
    """The chance of a hit, and the damage of an attack."""
    margins, outcomes = _margins(fight, attacker, move, yielded)
    damage = sum((ways * mean_damage(fight, attacker, move, margin) for margin, ways in margins.items()), Fraction(0))
    return Fraction(margins.total(), outcomes), damage / outcomes


def _felling_chance(fight: Fight, attacker: Fighter, move: Move) -> Fraction:
    margins, outcomes = _margins(fight, attacker, move, move.target.yielded_to == attacker.id)
    left, rolled = move.target.sheet.health - move.target.damage, move.weapon.damage.distribution
    fells = (
        ways * rolled.at_least(left - _added_to_damage(fight, attacker, move, margin))
        for margin, ways in margins.items()
    )
    return sum(fells, Fraction(0)) / outcomes


def attack_odds(fight: Fight, attacker: Fighter, move: Move) -> Odds:
    """A shot's odds leave out celerity, which is the target's choice."""
    chance, damage = _expected(fight, attacker, move, move.target.yielded_to == attacker.id)
    return Odds(chance) if "behead" in move.twists else Odds(chance, damage, open_chance=move.weapon.ranged)


def dodge_chance(fight: Fight, dodger: Fighter, shot_total: int) -> Fraction:
    bonus = sum(rolls.dodge_modifiers(fight, dodger).values())
    return rolls.pool(dodger.sheet, "dexterity", "dodge").distribution.at_least(shot_total - bonus)


def yield_odds(fight: Fight, yielder: Fighter, foe: Fighter) -> Odds:
    """The chance that the foe, opening with the weapon in hand, does not hit; and the damage that yielding spares.

    That is beside striking first, which may fell the foe before its blow. So it is negative when yielding does not pay.
    """
    blow = Move("attack", yielder, foe.in_hand())
    hit, damage = _expected(fight, foe, blow, yielded=True)
    otherwise = _expected(fight, foe, blow, yielded=False)[1]
    survives = 1 - _felling_chance(fight, yielder, Move("attack", foe, yielder.in_hand()))
    return Odds(1 - hit, survives * otherwise - damage)
