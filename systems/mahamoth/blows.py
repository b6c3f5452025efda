"""The numbers of an attack: what the attacker's sheet, weapon and twists bring, and what the target opposes."""

from collections.abc import Mapping
from functools import lru_cache
from math import ceil

from systems.mahamoth.gear import Boon, Weapon
from systems.mahamoth.rolls import HEROIC, LEGENDARY, against, two_dice
from systems.mahamoth.rules import Rules
from systems.mahamoth.sheet import Fighter, Sheet
from systems.toolkit import Dice, Illegal, Modifiers, _, hint, parse_dice, plus


def range_modifier(rules: Rules, weapon: Weapon, distance: str) -> int:
    """For a band's name, or a number of metres."""
    bands = rules.range_bands
    if distance in bands:
        return bands[distance]
    if not (distance.isascii() and distance.isdigit() and len(distance) < 7):
        raise Illegal(_("Give a range in metres, or its band. {hint}", hint=hint(distance, bands, "mahamoth")))
    band = max(0, ceil(int(distance) / weapon.range) - 1) if weapon.range else list(bands).index("close")
    if band >= len(bands):
        raise Illegal(_("This weapon reaches {most} metres at most.", most=weapon.range * len(bands)))
    return list(bands.values())[band]


class Blow:
    """One way of striking, before effects and circumstances."""

    def __init__(self, rules: Rules, sheet: Sheet, weapon: Weapon, twists: Mapping[str, str]) -> None:
        self.weapon = weapon
        thrown = weapon.ability != "ranged" and ("thrown" in twists or "range" in twists)
        self.ability = "ranged" if thrown else weapon.ability
        self.close = self.ability != "ranged"
        self.attribute = "strength" if "strength" in twists else rules.attack_attributes[self.ability]
        self.strength_share = "half" if thrown and weapon.strength == "full" else weapon.strength
        self.second_weapon = twists.get("two-weapons", "") if self.close else ""
        self.career = twists.get("secret", "")
        self.special = twists.get("special", "")[:60]
        boons = sheet.boons_with(weapon)
        called = [boon for boon in boons if boon.word in twists]
        self.traded = tuple(boon.word for boon in called if boon.trades)
        self.by_surprise = any(boon.surprise_damage for boon in called)
        self.vitality_cost = sum(boon.extra_attack_cost for boon in called)
        #: Making it uses something up.
        self.costly = bool(self.career or self.traded or self.by_surprise or self.vitality_cost)

        extra = sheet.extra_dice(self.ability, weapon) + self.by_surprise + ("boon" in twists) - ("flaw" in twists)
        if weapon.alien and not any(boon.alien_weapons for boon in boons):
            extra -= rules.alien_penalty_dice
        self.dice = two_dice(extra)
        attack = {
            self.attribute: getattr(sheet, self.attribute),
            self.ability: getattr(sheet, self.ability),
            weapon.name: weapon.attack,
            **{boon.name: boon.attack + boon.trade_attack * (boon in called) for boon in boons},
            "range": 0 if self.close else range_modifier(rules, weapon, twists.get("range", "close")),
            "two weapons": rules.two_weapons["attack"] if self.second_weapon else 0,
            "secret move": sheet.careers.get(self.career, 0),
        }
        # A shot's range keeps its place, for the map to fill in.
        self.attack = {name: by for name, by in attack.items() if by or (name == "range" and not self.close)}
        self.against_parry = against({"attacker's skill": getattr(sheet, self.ability)})
        self.damage = {
            "strength": self.strength_in_damage(sheet.strength),
            "two-handed": rules.two_handed["damage"] if weapon.two_handed and self.close else 0,
            "two weapons": rules.two_weapons["damage"] if self.second_weapon == "damage" else 0,
        }
        usual = _damage_dice(weapon, called)
        heroic, legendary = parse_dice(rules.heroic_damage), parse_dice(rules.legendary_damage)
        #: By the grade of the success: against most, and as a number of rabble felled.
        self.damage_dice = (usual, usual, plus(usual, heroic), plus(usual, legendary))
        self.sweep_dice = {HEROIC: usual, LEGENDARY: plus(usual, usual)}
        #: Their means, which anyone who sees the weapon can guess.
        self.menace = [float(dice.distribution.mean()) for dice in self.damage_dice]

    def strength_in_damage(self, strength: int) -> int:
        return strength if self.strength_share == "full" else strength // 2 if self.strength_share == "half" else 0


def _damage_dice(weapon: Weapon, called: list[Boon]) -> Dice:
    dice = weapon.damage
    for boon in called:
        for more in filter(None, (boon.trade_damage, boon.surprise_damage)):
            dice = plus(dice, more)
    return dice


@lru_cache(maxsize=4096)
def blow_with(sheet: Sheet, weapon: Weapon, *twists: tuple[str, str]) -> Blow:
    return Blow(sheet.rules, sheet, weapon, dict(twists))


def attack_modifiers(attacker: Fighter, blow: Blow, circumstance: int) -> Modifiers:
    if not (attacker.effects or circumstance):
        return blow.attack
    modifiers = attacker.with_effects({**blow.attack, "circumstance": circumstance}, blow.attribute)
    return attacker.with_effects(modifiers, "attack")


def damage_modifiers(attacker: Fighter, blow: Blow) -> Modifiers:
    if not attacker.effects:
        return blow.damage
    strength = blow.strength_in_damage(attacker.score("strength"))
    return attacker.with_effects({**blow.damage, "strength": strength}, "damage")


def guard(target: Fighter) -> Modifiers:
    """What the target's defence takes off an attack."""
    usual = _guard(target.sheet, target.last_weapon, target.dodging, target.traded, target.second_weapon)
    return usual | against(target.with_effects({}, "defence")) if target.effects else usual


@lru_cache(maxsize=4096)
def _guard(sheet: Sheet, last_weapon: str, dodging: bool, traded: tuple[str, ...], second_weapon: str) -> Modifiers:
    rules, weapon = sheet.rules, sheet.arm(last_weapon)
    parts = against(
        {
            "defence": sheet.defence,
            **{boon.name: boon.defence for boon in sheet.boons_with(weapon) if boon.word not in traded},
            "two-handed": rules.two_handed["defence"] if weapon.two_handed else 0,
            "two weapons": rules.two_weapons["defence"] if second_weapon == "defence" and not dodging else 0,
            "dodge": rules.dodge_bonus if dodging else 0,
        }
    )
    return {name: by for name, by in parts.items() if by}


def protection(target: Fighter) -> Modifiers:
    """What the target's armour takes off damage."""
    stops = target.sheet.protection + target.bonus("armour") if target.effects else target.sheet.protection
    return {"protection": -stops if stops > 0 else 0}
