"""How the engine sees this game."""

from collections.abc import Mapping
from types import MappingProxyType

from systems.mahamoth import wounds
from systems.mahamoth.card import card
from systems.mahamoth.commands import COMMANDS, read_test
from systems.mahamoth.cost import cost
from systems.mahamoth.footwork import Footwork
from systems.mahamoth.gear import ATTRIBUTES, Weapon
from systems.mahamoth.rules import Rules
from systems.mahamoth.sheet import HERO, Fight, Fighter, Sheet
from systems.mahamoth.tactics import TACTICS
from systems.mahamoth.turn import PHASES, roll_paralysis
from systems.toolkit import Cost, Dice, Looks, Modifiers, Rule, Supplies, System, parse_dice


class Mahamoth(System[Fighter, Fight, Weapon]):
    name = "mahamoth"
    title = "Mahamoth"
    phases = PHASES
    sheet = Sheet
    fighter = Fighter
    footwork = Footwork()
    rule_values = Rules
    tactics = TACTICS
    commands = COMMANDS
    standing_answers = ("take", "parry")
    effect_keys = (*ATTRIBUTES, "parry", "actions")
    ordinary_foe = MappingProxyType({"strength": 1, "brawl": 2, "defence": 1, "armour": 1})
    lasting = ("damage", "points_spent", "points_lost", "serious_wound", "stance")
    reassess = staticmethod(wounds.reassess)
    after_harm = staticmethod(wounds.wounded)
    read_test = staticmethod(read_test)
    card = staticmethod(card)

    def initiative_dice(self, fight: Fight, fighter: Fighter) -> Dice:
        return parse_dice(fight.rules.initiative)

    def initiative_modifiers(self, fight: Fight, fighter: Fighter) -> Modifiers:
        modifiers = {"agility": fighter.score("agility")}
        for piece in fighter.sheet.armour:
            if piece.initiative:
                modifiers[piece.name] = piece.initiative
        return modifiers

    def rank(self, fight: Fight, fighter: Fighter) -> tuple[float, ...]:
        return (
            (fighter.initiative, *fighter.sheet.tie_break) if fight.rules.scores_break_ties else (fighter.initiative,)
        )

    def enter(self, fight: Fight, fighter: Fighter) -> Rule[None] | None:
        return roll_paralysis(fight, fighter) if fighter.sheet.flaws else None

    def life(self, fight: Fight, fighter: Fighter) -> int:
        return fighter.sheet.vitality

    def condition(self, fighter: Fighter) -> int:
        return fighter.damage and Looks.of(fighter.damage, fighter.sheet.vitality)

    def revive(self, fight: Fight, fighter: Fighter) -> None:
        fighter.fighting_on = False
        super().revive(fight, fighter)

    def recover(self, fight: Fight, fighter: Fighter) -> None:
        wounds.recover(fight.rules, fighter)

    def take_rest(self, fight: Fight, fighter: Fighter, hours: int) -> None:
        wounds.rest(fight.rules, fighter, hours)

    def supplies_of(self, fighter: Fighter) -> Supplies:
        return {"hero_points": (fighter.points_left(), fighter.sheet.hero_points)} if fighter.sheet.hero_points else {}

    def sheet_changed(self, fighter: Fighter, key: str) -> None:
        if key == "hero_points":
            fighter.points_spent = fighter.points_lost = 0
        elif key == "weapons":
            fighter.second_weapon = ""

    def ready_effects(self, rules: Rules) -> Mapping[str, Mapping[str, int]]:
        return rules.powers

    def cost_of(self, fighter: Fighter) -> Cost | None:
        return cost(fighter.sheet) if fighter.sheet.rank == HERO else None

    def figures(self, fighter: Fighter) -> dict[str, object]:
        return {
            "damage": fighter.damage,
            "vitality": fighter.vitality_left(),
            "hero_points": max(0, fighter.points_left()),
        }
