"""The dice and modifiers of each roll.

Modifiers are shared between rolls, and so never changed.
"""

from functools import lru_cache

from systems.highlander.footwork import cover_bonus, range_band
from systems.highlander.rules import Rules
from systems.highlander.sheet import Fight, Fighter, Scene, Sheet, scene_at
from systems.toolkit import Dice, Modifiers, Move, dice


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


def beheading_modifier(rules: Rules) -> int:
    return rules.beheading_modifier if rules.roll == "pool" else rules.single_die_scale["beheading_modifier"]


def ladder(rules: Rules) -> dict[str, int]:
    return rules.ladder if rules.roll == "pool" else rules.single_die_ladder


def attack_modifiers(fight: Fight, attacker: Fighter, move: Move) -> Modifiers:
    weapon = move.weapon
    purpose = "shots" if weapon.ranged else "close_combat"
    # A blow is struck where its target stands, once the step is taken.
    scene = scene_at(fight, attacker if weapon.ranged else move.target or attacker) if fight.ground else fight.scene
    found = modifiers(attacker.sheet, scene, "dexterity", weapon.speciality, purpose)
    if move.modifier:
        found = {**found, "circumstance": move.modifier}
    if "behead" in move.twists:
        found = {**found, "beheading": beheading_modifier(fight.rules)}
    return attacker.with_effects(found, "attack") if attacker.effects else found


def attack_needs(fight: Fight, attacker: Fighter, move: Move) -> int:
    """The total under which an attack fails by itself."""
    rules = fight.rules
    if move.weapon.ranged:
        return ladder(rules)[rules.ranges[range_band(fight, attacker, move)]] + cover_bonus(
            fight, attacker, move.target
        )
    return rules.close_attack_floor if rules.roll == "pool" else rules.single_die_scale["close_attack_floor"]


def defence_dice(fight: Fight, defender: Fighter, yielded: bool) -> Dice:
    return pool(defender.sheet, "dexterity", defender.sheet.guard, fight.rules.yield_dice if yielded else 0)


def defence_modifiers(fight: Fight, defender: Fighter) -> Modifiers:
    found = modifiers(defender.sheet, scene_at(fight, defender), "dexterity", defender.sheet.guard, "close_combat")
    return defender.with_effects(found, "defence") if defender.effects else found


def dodge_modifiers(fight: Fight, dodger: Fighter) -> Modifiers:
    return dodger.with_effects(
        modifiers(dodger.sheet, scene_at(fight, dodger), "dexterity", "dodge", "dodges"), "defence"
    )


def protection(target: Fighter) -> int:
    armour = target.sheet.armour
    return max(0, armour + target.bonus("armour")) if target.effects else armour


def margin_bonus(rules: Rules, margin: int) -> int:
    step = rules.margin_step if rules.roll == "pool" else max(1, rules.single_die_scale["margin_step"])
    return max(0, margin // step)
