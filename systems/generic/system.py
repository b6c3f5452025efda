"""How the engine sees this game."""

from systems.core.dice.notation import parse_dice
from systems.core.dice.throws import Dice
from systems.core.play.prompts import Rule
from systems.core.state.cards import Card
from systems.core.system import System, condition_of
from systems.generic.actions import roll_health
from systems.generic.card import card
from systems.generic.commands import COMMANDS
from systems.generic.sheet import Fight, Fighter, Sheet
from systems.generic.tactics import TACTICS
from systems.generic.turn import PHASES


class Generic(System[Fighter]):
    name = "generic"
    title = "Generic"
    phases = PHASES
    sheet = Sheet
    fighter = Fighter
    tactics = TACTICS
    commands = COMMANDS
    lasting = ("damage", "health")

    def initiative_dice(self, fight: Fight, fighter: Fighter) -> Dice:
        return fighter.sheet.initiative or parse_dice(fight.rules.initiative)

    def rerolls_initiative(self, fight: Fight) -> bool:
        return bool(fight.rules.initiative_each_round)

    def enter(self, fight: Fight, fighter: Fighter) -> Rule[None]:
        return roll_health(fight, fighter)

    def life(self, fight: Fight, fighter: Fighter) -> int | None:
        return fighter.health or None

    def condition(self, fighter: Fighter) -> int:
        return condition_of(fighter.damage, fighter.health) if fighter.health else super().condition(fighter)

    def sheet_changed(self, fighter: Fighter, key: str) -> None:
        if key == "health":
            fighter.health = 0

    def reassess(self, fight: Fight, fighter: Fighter) -> Rule[None]:
        yield from roll_health(fight, fighter)
        super().reassess(fight, fighter)

    def card(self, fight: Fight, fighter: Fighter) -> Card:
        return card(fight, fighter)
