"""The pools and modifiers of an attack."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache

from systems.framewerk import wounds
from systems.framewerk.pool import pool_for
from systems.framewerk.rules import Rules
from systems.framewerk.sheet import Fight, Fighter, Sheet, Weapon
from systems.toolkit import Dice, Modifiers, Move, places

#: Whatever the GM's modifiers, a roll stays small enough to count and to show.
MOST_DAMAGE_DICE = 100


def haste(rules: Rules, declared: int) -> Modifiers:
    """The price of declaring several actions."""
    return {"several actions": rules.action_penalty[declared - 1]}


def hindrances(rules: Rules, fighter: Fighter, modifiers: Modifiers) -> Modifiers:
    """Add what weighs on every action of this fighter's."""
    if fighter.damage:
        modifiers["wounds"] = wounds.penalty(rules, fighter)
    if fighter.dreads or fighter.shaken:
        modifiers["fear"] = rules.fear_penalty["terrified" if fighter.dreads else "shaken"]
    return modifiers


@lru_cache(maxsize=4096)
def _attack_pool(sheet: Sheet, weapon: Weapon, more: int) -> Dice:
    return pool_for(sheet.rules, sheet.skills.get(weapon.skill, 0), more)


def attack_pool(attacker: Fighter, move: Move) -> Dice:
    more = (int(move.twists["drama"]) if "drama" in move.twists else 0) - move.target.drama_on_attacker
    for other in move.also:
        more -= other.drama_on_attacker
    return _attack_pool(attacker.sheet, move.weapon, more)


def range_ends(rules: Rules, weapon: Weapon) -> Sequence[float]:
    return weapon.range or (rules.automatic_ranges if weapon.automatic else rules.gun_ranges)


def shot_modifiers(fight: Fight, shooter: Fighter, move: Move) -> Modifiers:
    """What the map says, unless the GM has typed it. A shot at the foe in one's face has no range."""
    rules, (distance, _cover, engaged) = fight.rules, places.shot_at(fight, shooter, move.target)
    modifiers = {"close combat": rules.gun_in_close_combat} if engaged else {}
    if distance and "range" not in move.twists and "close" not in move.twists:
        band = bisect_left(range_ends(rules, move.weapon), distance)
        modifiers["range"] = list(rules.range.values())[min(band, len(rules.range) - 1)]
    return modifiers


def attack_modifiers(rules: Rules, attacker: Fighter, move: Move, pace: Modifiers) -> Modifiers:
    """`pace` is the penalty for several actions, or the one that replaces it."""
    sheet, twists = attacker.sheet, move.twists
    modifiers = {"perception": sheet.perception, **pace} if move.weapon.shoots else {"agility": sheet.agility, **pace}
    if "range" in twists:
        modifiers["range"] = rules.range[twists["range"]]
    if "close" in twists:
        modifiers["close combat"] = rules.gun_in_close_combat
    if move.modifier > 0:
        modifiers["circumstance"] = move.modifier
    hindrances(rules, attacker, modifiers)
    return attacker.with_effects(modifiers, "attack") if attacker.effects else modifiers


@lru_cache(maxsize=4096)
def _defence_pool(sheet: Sheet, shot: bool, skill: str, more: int) -> Dice:
    """With the best of the skills that can oppose such an attack."""
    opposing = ("dodge",) if shot else ("dodge", "armed_fighting", *(("fighting",) if skill == "fighting" else ()))
    return pool_for(sheet.rules, max(sheet.skills.get(name, 0) for name in opposing), more)


def defence_pool(defender: Fighter, move: Move) -> Dice:
    taken = int(move.twists["hinder"]) if "hinder" in move.twists and defender is move.target else 0
    return _defence_pool(defender.sheet, move.weapon.shoots, move.weapon.skill, defender.drama_on_defence - taken)


def defence_modifiers(rules: Rules, defender: Fighter, move: Move) -> Modifiers:
    modifiers = {"agility": defender.sheet.agility}
    if move.modifier < 0:  # What hampers the attacker is a bonus to the defender.
        modifiers["circumstance"] = -move.modifier
    if "automatic" in move.twists:
        modifiers["automatic fire"] = rules.automatic_defence
    if rules.wounds_weigh_on_defence:
        modifiers["wounds"] = wounds.penalty(rules, defender)
    return defender.with_effects(modifiers, "defence") if defender.effects else modifiers


def margin_dice(rules: Rules, move: Move, margin: int) -> int:
    """The damage dice that the margin earns, a burst's bonus included."""
    bonus = rules.burst_bonus if "burst" in move.twists else 0
    step: int = rules.margin_per_die
    return -(-margin // step) + bonus if rules.burst_adds == "dice" else -(-(margin + bonus) // step)


def own_dice(sheet: Sheet, weapon: Weapon) -> int:
    """The damage dice that do not depend on the margin."""
    return weapon.damage if weapon.shoots else weapon.damage + sheet.strength_dice


def damage_dice(rules: Rules, dice: int) -> int:
    least: int = rules.least_damage_dice
    return least if dice < least else dice if dice < MOST_DAMAGE_DICE else MOST_DAMAGE_DICE


def armour_dice(target: Fighter, weapon: Weapon) -> int:
    armour = target.sheet.armour
    return armour.projectile if weapon.shoots else armour.trauma
