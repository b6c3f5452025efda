"""What a file says of a combatant, and what changes in a fight."""

from dataclasses import dataclass

from systems import toolkit as core
from systems.generic.rules import Rules
from systems.toolkit import Dice, fields


@dataclass(slots=True, eq=False)
class Weapon(core.Weapon):
    attack: Dice = fields.d20_roll("1d20")
    damage: Dice = fields.damage("1d6")
    #: None for a close weapon.
    range: float | None = fields.distance(None)


@dataclass(slots=True, eq=False)
class Sheet(core.Sheet):
    initiative: Dice | None = fields.d20_roll(None)
    health: Dice | None = fields.dice(None)
    defence: int = fields.number(10, -1000, 1000)
    armour: int = fields.number(0, 0, 1000)
    #: None for the rules' `speed`.
    speed: float | None = fields.distance(None)
    weapons: tuple[Weapon, ...] = fields.records(Weapon)


@dataclass(slots=True, eq=False)
class Fighter(core.Fighter):
    sheet: Sheet
    #: Full health, once rolled; 0 if damage is only counted.
    health: int = 0


Fight = core.Fight[Fighter, Rules, core.Scene]
