"""The exact chances of an attack: the contest, and the damage that gets through."""

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Any

from systems.core.dice.distribution import Distribution, Odds
from systems.core.dice.throws import Dice, dice
from systems.core.play.prompts import Move
from systems.core.state.fighter import Modifiers
from systems.framewerk import ammunition, fear, rolls
from systems.framewerk.pool import SIDES, outcomes_of
from systems.framewerk.sheet import Fight, Fighter


@lru_cache(maxsize=4096)
def totals(pool: Dice, bonus: int) -> Distribution:
    """A side's total in a contest. A critical failure is 0, and nothing is less."""
    sound, fumbled = outcomes_of(pool)
    weights = defaultdict(int, {0: sum(fumbled.values())})
    for worth, ways in sound.items():
        weights[max(0, worth + bonus)] += ways
    return Distribution(weights)


NO_DEFENCE = Distribution({0: 1})


@lru_cache(maxsize=4096)
def mean_damage(count: int, bonus: int, armour: int, armour_bonus: int) -> Fraction:
    """What so many damage dice get through so many armour dice."""
    stopped = dice(armour, SIDES).distribution.map(lambda value: max(0, value + armour_bonus))
    mean = Fraction(count * (SIDES + 1), 2) + bonus - stopped.mean()
    most = max(stopped.weights)
    if count + bonus >= most:
        return mean
    # Armour that stops more than there is does not heal: give the excess back.
    rolled = dice(count, SIDES).distribution
    excess = sum(
        (stop - value - bonus) * ways * stop_ways
        for value, ways in rolled.weights.items()
        if value + bonus < most
        for stop, stop_ways in stopped.weights.items()
        if stop > value + bonus
    )
    return mean + Fraction(excess, rolled.total * stopped.total)


def hits_by_dice(rules: Any, move: Move, own: int, margins: Distribution) -> Mapping[int, Fraction]:
    """The chance of a hit with each number of damage dice."""
    ways_to: defaultdict[int, int] = defaultdict(int)
    for margin, ways in margins.weights.items():
        if margin > 0:
            ways_to[rolls.damage_dice(rules, rolls.margin_dice(rules, move, margin) + own)] += ways
    return {count: Fraction(ways, margins.total) for count, ways in ways_to.items()}


def attack_odds(fight: Fight, attacker: Fighter, move: Move, pace: Modifiers) -> Odds:
    """The chance to hit the first target, and the damage to all of them."""
    move = ammunition.spread_out(fight, attacker, move)
    rules, targets = fight.rules, (move.target, *move.also)
    bonus = sum(rolls.attack_modifiers(rules, attacker, move, pace).values())
    attack = totals(rolls.attack_pool(attacker, move), bonus)
    own, extra = rolls.own_dice(attacker.sheet, move.weapon), attacker.bonus("damage")
    chances, damage = [], Fraction(0)
    for target in targets:
        hits = hits_by_dice(rules, move, own, attack - _defence(fight, target, move))
        armour = rolls.armour_dice(target, move.weapon), target.bonus("armour")
        chances.append(sum(hits.values(), Fraction(0)))
        damage += sum(chance * mean_damage(count, extra, *armour) for count, chance in hits.items())
    nerve = _nerve(rules, attacker) if fear.dreaded(attacker, targets) else 1
    return Odds(nerve * chances[0], nerve * damage)


def _defence(fight: Fight, target: Fighter, move: Move) -> Distribution:
    if fight.surprised(target):
        return NO_DEFENCE
    bonus = sum(rolls.defence_modifiers(fight.rules, target, move).values())
    return totals(rolls.defence_pool(target, move), bonus)


def _nerve(rules: Any, fighter: Fighter) -> Fraction:
    test = totals(fear.tenacity_pool(rules, fighter), sum(fear.tenacity_modifiers(fighter).values()))
    return test.at_least(fear.nerve_needed(rules))
