"""What a file says of a combatant, and what changes in a fight."""

import re
from dataclasses import dataclass
from typing import Any

from systems.core.dice.notation import parse_dice
from systems.core.dice.throws import Dice
from systems.core.sheets import fields, kinds, sheet
from systems.core.sheets.schema import KeyPath, Reading
from systems.core.state import fighter
from systems.core.state.fight import Fight as BaseFight


class _D20Roll(kinds.Rollable):
    """Dice, a fixed number, or a bonus such as "+5", which a GM means on top of a d20."""

    def read(self, value: Any, path: KeyPath, reading: Reading) -> Any:
        is_bonus = isinstance(value, str) and re.fullmatch(r"\s*[+−-]\s*[0-9]+\s*", value)
        return super().read(f"1d20{value}" if is_bonus else value, path, reading)

    def write(self, value: Any) -> str:
        # A fixed number below zero must not read back as a bonus.
        return f"0{value}" if str(value).startswith("-") and not value.sides else str(value)


@dataclass(slots=True, eq=False)
class Weapon(sheet.Weapon):
    attack: Dice = fields.of_kind(_D20Roll(), parse_dice("1d20"))
    damage: Dice = fields.dice("1d6")


@dataclass(slots=True, eq=False)
class Sheet(sheet.Sheet):
    initiative: Dice | None = fields.of_kind(_D20Roll(), None)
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
