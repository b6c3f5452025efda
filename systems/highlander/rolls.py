"""The dice and modifiers of each roll. The rolls and the odds both take them from here.

Modifiers are shared between rolls, and so never changed.
"""

from functools import lru_cache
from typing import Any

from systems.core.dice.throws import Dice, dice
from systems.core.play.prompts import Move
from systems.core.state.fighter import Modifiers
from systems.highlander.sheet import Fight, Fighter, Scene, Sheet


@lru_cache(maxsize=4096)
def pool(sheet: Sheet, attribute: str, speciality: str, bonus_dice: int = 0) -> Dice:
    rules, points = sheet.rules, getattr(sheet, attribute) + sheet.specialities.get(speciality, 0)
    return dice((points if rules.roll == "pool" else 1) + bonus_dice, rules.die)


@lru_cache(maxsize=4096)
def modifiers(sheet: Sheet, scene: Scene, attribute: str, speciality: str, purpose: str) -> Modifiers:
    """`purpose` is a key of the rule `footing`, or "test"."""
    rules = sheet.rules
    found: Modifiers = {}
    if rules.roll != "pool":
        found[attribute] = getattr(sheet, attribute)
        found[speciality] = sheet.specialities.get(speciality, 0)
    if purpose == "test" or rules.footing[purpose]:
        found["weather"] = rules.weather[scene.weather]
        found["terrain"] = rules.terrain[sheet.terrain or scene.terrain]
    found["age"] = sheet.age_penalty(scene.era)
    return {name: amount for name, amount in found.items() if amount}


def beheading_modifier(rules: Any) -> int:
    return int(rules.beheading_modifier if rules.roll == "pool" else rules.single_die_scale["beheading_modifier"])


def ladder(rules: Any) -> dict[str, int]:
    rungs: dict[str, int] = rules.ladder if rules.roll == "pool" else rules.single_die_ladder
    return rungs


def attack_modifiers(fight: Fight, attacker: Fighter, move: Move) -> Modifiers:
    weapon = move.weapon
    purpose = "shots" if weapon.ranged else "close_combat"
    found = modifiers(attacker.sheet, fight.scene, "dexterity", weapon.speciality, purpose)
    if move.modifier:
        found = {**found, "circumstance": move.modifier}
    if "behead" in move.twists:
        found = {**found, "beheading": beheading_modifier(fight.rules)}
    return attacker.with_effects(found, "attack") if attacker.effects else found


def attack_needs(fight: Fight, move: Move) -> int:
    """The total under which an attack fails by itself."""
    rules = fight.rules
    if move.weapon.ranged:
        return ladder(rules)[rules.ranges[move.twists.get("range") or fight.scene.range]]
    floor: int = rules.close_attack_floor if rules.roll == "pool" else rules.single_die_scale["close_attack_floor"]
    return floor


def defence_dice(fight: Fight, defender: Fighter, yielded: bool) -> Dice:
    return pool(defender.sheet, "dexterity", defender.sheet.guard, fight.rules.yield_dice if yielded else 0)


def defence_modifiers(fight: Fight, defender: Fighter) -> Modifiers:
    found = modifiers(defender.sheet, fight.scene, "dexterity", defender.sheet.guard, "close_combat")
    return defender.with_effects(found, "defence") if defender.effects else found


def defence_needs(fight: Fight, attack_total: int) -> int:
    return attack_total + 1 if fight.rules.ties_hit else attack_total


def dodge_modifiers(fight: Fight, dodger: Fighter) -> Modifiers:
    return dodger.with_effects(modifiers(dodger.sheet, fight.scene, "dexterity", "dodge", "dodges"), "defence")


def damage_modifiers(attacker: Fighter, move: Move) -> Modifiers:
    return attacker.with_effects({} if move.weapon.ranged else {"strength": attacker.sheet.strength}, "damage")


def protection(target: Fighter) -> int:
    armour = target.sheet.armour
    return max(0, armour + target.bonus("armour")) if target.effects else armour


def target_modifiers(fight: Fight, target: Fighter, margin: int) -> Modifiers:
    """The target's part in the damage. The margin is here because it would give the defence away."""
    rules = fight.rules
    step = rules.margin_step if rules.roll == "pool" else max(1, rules.single_die_scale["margin_step"])
    return {"margin": margin // step if margin > 0 else 0, "armour": -protection(target)}
