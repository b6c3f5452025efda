"""How the engine sees this game."""

from typing import Any

from systems.core.dice.throws import Dice
from systems.core.state.cards import Card
from systems.core.state.fighter import Modifiers
from systems.core.system import System, condition_of
from systems.highlander import immortals, rolls
from systems.highlander.card import card
from systems.highlander.commands import COMMANDS
from systems.highlander.sheet import Fight, Fighter, Scene, Sheet
from systems.highlander.tactics import TACTICS
from systems.highlander.turn import PHASES
from systems.highlander.wounds import settle


class Highlander(System[Fighter]):
    name = "highlander"
    title = "Highlander JdRA"
    phases = PHASES
    sheet = Sheet
    scene = Scene
    fighter = Fighter
    tactics = TACTICS
    commands = COMMANDS
    standing_answers = ("dodge", "take")
    lasting = ("damage", "power_gained")

    def initiative_dice(self, fight: Fight, fighter: Fighter) -> Dice:
        return rolls.pool(fighter.sheet, "dexterity", "")

    def initiative_modifiers(self, fight: Fight, fighter: Fighter) -> Modifiers:
        return rolls.modifiers(fighter.sheet, fight.scene, "dexterity", "", "initiative")

    def rerolls_initiative(self, fight: Fight) -> bool:
        return bool(fight.rules.initiative_each_round)

    def rank(self, fight: Fight, fighter: Fighter) -> tuple[int, ...]:
        return fighter.initiative, fighter.sheet.dexterity

    def life(self, fight: Fight, fighter: Fighter) -> int:
        return fighter.sheet.health

    def condition(self, fighter: Fighter) -> int:
        return condition_of(fighter.damage, fighter.sheet.health)

    def reassess(self, fight: Fight, fighter: Fighter) -> None:
        settle(fight, fighter)

    def in_fight(self, fight: Fight, fighter: Fighter) -> bool:
        return immortals.awaits_fate(fight, fighter)

    def recover(self, fight: Fight, fighter: Fighter) -> None:
        if fighter.sheet.immortal:
            immortals.end_quickening(fighter)
        else:
            fighter.damage = min(fighter.damage, fighter.sheet.health - 1)

    def sheet_changed(self, fighter: Fighter, key: str) -> None:
        if key == "power":
            fighter.power_gained = 0

    def card(self, fight: Fight, fighter: Fighter) -> Card:
        return card(fight, fighter)

    def figures(self, fighter: Fighter) -> dict[str, Any]:
        return {"damage": fighter.damage, "health": fighter.sheet.health, "power": fighter.power}
