"""How the engine sees this game."""

from math import ceil

from systems.generic import wording
from systems.generic.card import card
from systems.generic.commands import COMMANDS
from systems.generic.rules import Rules
from systems.generic.sheet import Fight, Fighter, Sheet, Weapon
from systems.generic.tactics import TACTICS
from systems.generic.turn import PHASES, Footwork
from systems.toolkit import Dice, Looks, RolledHealth, Rule, System, parse_dice

_HEALTH = RolledHealth("health", "health", wording.HEALTH)


class Generic(System[Fighter, Fight, Weapon]):
    name = "generic"
    title = "Generic"
    phases = PHASES
    sheet = Sheet
    fighter = Fighter
    footwork = Footwork()
    rule_values = Rules
    tactics = TACTICS
    commands = COMMANDS
    lasting = ("damage", "health")
    lasting_form = _HEALTH.lasting_form()
    enter = staticmethod(_HEALTH.find)
    card = staticmethod(card)

    def initiative_dice(self, fight: Fight, fighter: Fighter) -> Dice:
        return fighter.sheet.initiative or parse_dice(fight.rules.initiative)

    def rerolls_initiative(self, fight: Fight) -> bool:
        return fight.rules.initiative_each_round

    def life(self, fight: Fight, fighter: Fighter) -> int | None:
        return fighter.health or None

    def condition(self, fighter: Fighter) -> int:
        return fighter.damage and (Looks.of(fighter.damage, fighter.health) if fighter.health else Looks.HURT)

    def sheet_changed(self, fighter: Fighter, key: str) -> None:
        if key == "health":
            fighter.health = 0

    def reassess(self, fight: Fight, fighter: Fighter) -> Rule[None]:
        yield from _HEALTH.find(fight, fighter) or ()
        super().reassess(fight, fighter)

    def after_harm(self, fight: Fight, fighter: Fighter, amount: int) -> Rule[None] | None:
        return self.reassess(fight, fighter) if fighter.damage >= fighter.health else None

    def take_rest(self, fight: Fight, fighter: Fighter, hours: int) -> None:
        percent = fight.rules.night["health_percent"] * fight.rules.nights_in(hours)
        healed = fighter.damage if percent >= 100 else ceil((fighter.health or fighter.damage) * percent / 100)
        fighter.damage = max(0, fighter.damage - healed)
