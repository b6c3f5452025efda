"""Weapons, armour, boons and flaws, as a sheet or the tables of `rules.toml` give them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from systems import toolkit as core
from systems.mahamoth.rules import Rules
from systems.toolkit import Dice, Illegal, _, fields, fold, parse_dice

ATTRIBUTES = ("strength", "agility", "mind", "aura")
WAYS_TO_ATTACK = ("brawl", "melee", "ranged")
ABILITIES = (*WAYS_TO_ATTACK, "defence")


def look_up(table: Mapping[str, str], name: str, otherwise: str) -> str:
    if name in table:
        return table[name]
    return next((value for key, value in table.items() if fold(key) == fold(name)), otherwise)


@dataclass(slots=True, eq=False)
class Weapon(core.Weapon):
    """A way to attack, from the catalogue or of the GM's own."""

    ability: str = fields.word(None, WAYS_TO_ATTACK)
    damage: Dice = fields.damage(None)
    attack: int = fields.number(0, -20, 20)
    #: How much of the wielder's strength goes into its damage.
    strength: str = fields.word(None, ("full", "half", "none"))
    two_handed: bool = fields.flag()
    thrown: bool = fields.flag()
    #: In metres; 0 if distance makes no difference.
    range: int = fields.number(0, 0, 100_000)
    oversized: bool = fields.flag()
    oversized_damage: Dice | None = fields.dice(None)
    stuns: bool = fields.flag()
    alien: bool = fields.flag()

    def completed(self, rules: Rules) -> "Weapon":
        """A copy with all that the sheet left unsaid."""
        damage = self.oversized_damage if self.oversized else self.damage or parse_dice(rules.unlisted_damage)
        if damage is None:
            raise Illegal(_("“{name}” has no oversized form. Give its damage instead.", name=self.name))
        ability = self.ability or look_up(rules.weapon_abilities, self.name, "melee")
        strength = self.strength or look_up(rules.weapon_strength, self.name, "half" if ability == "ranged" else "full")
        return replace(self, ability=ability, damage=damage, strength=strength)


@dataclass(slots=True, eq=False)
class Armour:
    name: str = fields.text()
    protection: int = fields.number(0, 0, 100)
    initiative: int = fields.number(0, -20, 20)
    perception: int = fields.number(0, -20, 20)


@dataclass(slots=True, eq=False)
class Boon:
    """An advantage, and when it counts."""

    name: str = fields.text()
    #: What must be in hand, or worn, for it to count.
    weapon: str = fields.text()
    worn: str = fields.text()
    #: The ability whose rolls get a bonus die.
    die: str | None = fields.word(None, WAYS_TO_ATTACK)
    attack: int = fields.number(0, -20, 20)
    defence: int = fields.number(0, -20, 20)
    #: What its defence can be traded for.
    trade_attack: int = fields.number(0, 0, 20)
    trade_damage: Dice | None = fields.dice(None)
    #: Added, with a bonus die, to one attack by surprise on each foe.
    surprise_damage: Dice | None = fields.dice(None)
    #: The vitality that buys one more attack a round.
    extra_attack_cost: int = fields.number(0, 0, 20)
    #: More secret moves with `career`, which is the best one unless named.
    secret_moves: int = fields.number(0, 0, 20)
    career: str = fields.text()
    recovery: int = fields.number(0, 0, 100)
    alien_weapons: bool = fields.flag()

    @property
    def word(self) -> str:
        """What calls on it in an attack."""
        return fold(self.name)

    @property
    def trades(self) -> bool:
        return bool(self.trade_attack or self.trade_damage)


@dataclass(slots=True, eq=False)
class Flaw:
    name: str = fields.text()
    #: The ability whose rolls get a penalty die.
    die: str | None = fields.word(None, WAYS_TO_ATTACK)
    #: For how many rounds the fighter can only defend.
    paralysis: Dice | None = fields.dice(None)
