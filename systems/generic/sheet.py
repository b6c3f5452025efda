"""What a file says of a combatant, and what changes in a fight."""

from dataclasses import dataclass

from systems.core import fields, fighter, sheet
from systems.core.dice import Dice
from systems.core.fight import Fight as BaseFight


@dataclass(slots=True, eq=False)
class Weapon(sheet.Weapon):
    attack: Dice = fields.dice("1d20")
    damage: Dice = fields.dice("1d6")


@dataclass(slots=True, eq=False)
class Sheet(sheet.Sheet):
    initiative: Dice | None = fields.dice(None)
    health: Dice | None = fields.dice(None)
    defence: int = fields.number(10, -1000, 1000)
    armour: int = fields.number(0, 0, 1000)
    weapons: tuple[Weapon, ...] = fields.records(Weapon)


@dataclass(slots=True, eq=False)
class Fighter(fighter.Fighter):
    sheet: Sheet
    #: Full health, once rolled; 0 if damage is only counted.
    health: int = 0


Fight = BaseFight[Fighter]
