"""How the engine sees this game."""

from types import MappingProxyType

from systems.highlander import immortals, rolls
from systems.highlander.card import card
from systems.highlander.commands import COMMANDS, read_test
from systems.highlander.footwork import Footwork
from systems.highlander.rules import Rules
from systems.highlander.sheet import Fight, Fighter, Scene, Sheet, Weapon, Zone, scene_at
from systems.highlander.tactics import TACTICS
from systems.highlander.turn import PHASES
from systems.highlander.wounds import settle
from systems.toolkit import Dice, Looks, Modifiers, System


class Highlander(System[Fighter, Fight, Weapon]):
    name = "highlander"
    title = "Highlander JdRA"
    phases = PHASES
    sheet = Sheet
    scene = Scene
    zone = Zone
    fighter = Fighter
    footwork = Footwork()
    rule_values = Rules
    tactics = TACTICS
    commands = COMMANDS
    standing_answers = ("dodge", "take")
    ordinary_foe = MappingProxyType({"dexterity": 2, "specialities": {"dodge": 1}})
    defence_is_rolled = True
    lasting = ("damage", "power_gained")
    read_test = staticmethod(read_test)
    reassess = staticmethod(settle)
    in_fight = staticmethod(immortals.awaits_fate)
    card = staticmethod(card)

    def initiative_dice(self, fight: Fight, fighter: Fighter) -> Dice:
        return rolls.pool(fighter.sheet, "dexterity", "")

    def initiative_modifiers(self, fight: Fight, fighter: Fighter) -> Modifiers:
        return rolls.modifiers(fighter.sheet, scene_at(fight, fighter), "dexterity", "", "initiative")

    def rerolls_initiative(self, fight: Fight) -> bool:
        return fight.rules.initiative_each_round

    def rank(self, fight: Fight, fighter: Fighter) -> tuple[float, ...]:
        return fighter.initiative, fighter.sheet.dexterity

    def life(self, fight: Fight, fighter: Fighter) -> int:
        return fighter.sheet.health

    def condition(self, fighter: Fighter) -> int:
        return Looks.of(fighter.damage, fighter.sheet.health)

    def after_harm(self, fight: Fight, fighter: Fighter, amount: int) -> None:
        if fighter.damage >= fighter.sheet.health:
            settle(fight, fighter)

    def recover(self, fight: Fight, fighter: Fighter) -> None:
        if fighter.sheet.immortal:
            immortals.end_quickening(fighter)
        else:
            fighter.damage = min(fighter.damage, fighter.sheet.health - 1)

    def take_rest(self, fight: Fight, fighter: Fighter, hours: int) -> None:
        self.recover(fight, fighter)
        nightly = fight.rules.night["per_constitution"] * fighter.sheet.constitution
        fighter.damage = max(0, fighter.damage - nightly * fight.rules.nights_in(hours))

    def sheet_changed(self, fighter: Fighter, key: str) -> None:
        if key == "power":
            fighter.power_gained = 0

    def figures(self, fighter: Fighter) -> dict[str, object]:
        return {"damage": fighter.damage, "health": fighter.sheet.health, "power": fighter.power}
