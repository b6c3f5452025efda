"""The dice and modifiers of each roll. Play and odds both take them from here."""

from systems.core.dice import Dice, dice
from systems.core.fighter import Modifiers
from systems.core.prompts import Move
from systems.highlander.sheet import Fight, Fighter


def pool(fight: Fight, points: int, bonus_dice: int = 0) -> Dice:
    """What is thrown for so many points of attribute and speciality."""
    rules = fight.rules
    return dice((points if rules.roll == "pool" else 1) + bonus_dice, rules.die)


def modifiers(fight: Fight, fighter: Fighter, attribute: str, speciality: str, footing: bool) -> Modifiers:
    rules, scene, sheet = fight.rules, fight.scene, fighter.sheet
    found: Modifiers = {}
    if rules.roll != "pool":
        found[attribute] = getattr(sheet, attribute)
        found[speciality] = sheet.specialities.get(speciality, 0)
    if footing:
        found["weather"] = rules.weather[scene.weather]
        found["terrain"] = rules.terrain[sheet.terrain or scene.terrain]
    found["age"] = sheet.ageing[scene.era]
    return found


def beheading_modifier(fight: Fight) -> int:
    rules = fight.rules
    return int(rules.beheading_modifier if rules.roll == "pool" else rules.single_die_scale["beheading_modifier"])


def ladder(fight: Fight) -> dict[str, int]:
    rungs: dict[str, int] = fight.rules.ladder if fight.rules.roll == "pool" else fight.rules.single_die_ladder
    return rungs


def dexterity_dice(fight: Fight, fighter: Fighter, speciality: str, bonus_dice: int = 0) -> Dice:
    sheet = fighter.sheet
    return pool(fight, sheet.dexterity + sheet.specialities.get(speciality, 0), bonus_dice)


def attack_modifiers(fight: Fight, attacker: Fighter, move: Move) -> Modifiers:
    weapon = move.weapon
    footing = fight.rules.footing["shots" if weapon.ranged else "close_combat"]
    found = modifiers(fight, attacker, "dexterity", weapon.speciality, footing)
    if move.modifier:
        found["circumstance"] = move.modifier
    if "behead" in move.twists:
        found["beheading"] = beheading_modifier(fight)
    return attacker.with_effects(found, "attack")


def attack_needs(fight: Fight, move: Move) -> int:
    """The total under which an attack fails by itself."""
    rules = fight.rules
    if move.weapon.ranged:
        return ladder(fight)[rules.ranges[move.twists.get("range") or fight.scene.range]]
    floor: int = rules.close_attack_floor if rules.roll == "pool" else rules.single_die_scale["close_attack_floor"]
    return floor


def defence_dice(fight: Fight, defender: Fighter, yielded: bool) -> Dice:
    return dexterity_dice(fight, defender, defender.sheet.guard, fight.rules.yield_dice if yielded else 0)


def defence_modifiers(fight: Fight, defender: Fighter) -> Modifiers:
    found = modifiers(fight, defender, "dexterity", defender.sheet.guard, fight.rules.footing["close_combat"])
    return defender.with_effects(found, "defence")


def defence_needs(fight: Fight, attack_total: int) -> int:
    return attack_total + 1 if fight.rules.ties_hit else attack_total


def dodge_modifiers(fight: Fight, dodger: Fighter) -> Modifiers:
    return dodger.with_effects(modifiers(fight, dodger, "dexterity", "dodge", fight.rules.footing["dodges"]), "defence")


def damage_modifiers(attacker: Fighter, move: Move) -> Modifiers:
    return attacker.with_effects({} if move.weapon.ranged else {"strength": attacker.sheet.strength}, "damage")


def target_modifiers(fight: Fight, target: Fighter, margin: int) -> Modifiers:
    """The target's part in the damage. The margin is here because it would give the defence away."""
    rules = fight.rules
    step = rules.margin_step if rules.roll == "pool" else rules.single_die_scale["margin_step"]
    return {
        "margin": max(0, margin) // max(1, step),
        "armour": -max(0, target.sheet.armour + target.bonus("armour")),
    }
