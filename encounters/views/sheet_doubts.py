"""What a sheet allows, but seldom means, in a game where a d20 must reach a defence."""

from collections.abc import Iterator
from contextlib import suppress
from math import inf

from encounters.encounter import Encounter
from encounters.views.naming import name_in_words
from systems.core.dice.throws import Dice
from systems.core.errors import Refused
from systems.core.sheets import kinds
from systems.core.sheets.schema import kinds_of
from systems.core.sheets.sheet import Weapon, weapons_of
from systems.core.state.fighter import Fighter
from systems.core.wording.language import _

_MOST_TOLD = 10


def sheet_doubts(encounter: Encounter) -> list[str]:
    fighters = list({(f.side, f.group or f.id): f for f in encounter.fighters if not f.hazard}.values())
    return list(dict.fromkeys([*_fixed_attacks(encounter, fighters), *_walls(encounter, fighters)]))[:_MOST_TOLD]


def _name(encounter: Encounter, fighter: Fighter) -> str:
    return name_in_words(fighter.group or fighter.name, encounter.system)


def _attack_roll(weapon: Weapon) -> Dice | None:
    is_d20 = isinstance(kinds_of(type(weapon)).get("attack"), kinds.D20Roll)
    return getattr(weapon, "attack", None) if is_d20 else None


def _fixed_attacks(encounter: Encounter, fighters: list[Fighter]) -> Iterator[str]:
    """TOML reads `+5` as the number 5."""
    for fighter in fighters:
        for weapon in weapons_of(fighter.sheet):
            if (roll := _attack_roll(weapon)) and not roll.sides:
                yield _(
                    "{name} always rolls {number} with “{weapon}”. For a d20 and a bonus, write: {spelling}",
                    name=_name(encounter, fighter),
                    number=roll.flat,
                    weapon=weapon.name,
                    spelling=f'{encounter.system.term("attack")} = "{roll.flat:+}"',
                )


def _most_damage(weapon: Weapon) -> float:
    """Infinite if it is not simply its dice."""
    with suppress(Refused):
        if _attack_roll(weapon) and isinstance(dice := getattr(weapon, "damage", None), Dice):
            return max(dice.distribution.weights)
    return inf


def _walls(encounter: Encounter, fighters: list[Fighter]) -> Iterator[str]:
    """Other games call their defence “armour class”."""
    armours = [(f, n) for f in fighters if isinstance(n := getattr(f.sheet, "armour", 0), int) and n > 0]
    hardest: dict[str, float] = {}
    for fighter in fighters if armours and "defence" in kinds_of(encounter.system.sheet) else ():
        for weapon in weapons_of(fighter.sheet):
            hardest[fighter.side] = max(hardest.get(fighter.side, 0), _most_damage(weapon))
    for fighter, armour in armours:
        most = max((damage for side, damage in hardest.items() if side != fighter.side), default=inf)
        if most <= armour:
            yield _(
                "No foe's weapon can hurt {name}: armour takes {armour} off each blow, and the hardest deals {most}. "
                "If {armour} is the number to hit, write: {spelling}",
                name=_name(encounter, fighter),
                armour=armour,
                most=int(most),
                spelling=f"{encounter.system.term('defence')} = {armour}",
            )
