"""How the engine sees this game."""

from collections.abc import Callable, Mapping
from typing import ClassVar

from systems.fifth import afflictions, rest, wounds
from systems.fifth.asides import Footwork
from systems.fifth.card import card
from systems.fifth.commands import COMMANDS
from systems.fifth.conditions import CONDITIONS, GAME, POOR_CHECKS, STONY, is_condition, plight
from systems.fifth.rolls import D20, d20, read_roll, resists_anyway
from systems.fifth.rules import Rules
from systems.fifth.sheet import Fight, Fighter, Sheet
from systems.fifth.tactics import TACTICS
from systems.fifth.turn import PHASES
from systems.toolkit import (
    DOWN,
    N_,
    Card,
    Dice,
    Effect,
    Looks,
    Malformed,
    Modifiers,
    Rule,
    Supplies,
    System,
    Test,
    Words,
    _,
    rolled_health,
)


class Fifth(System[Fighter, Fight]):
    name = GAME
    title = N_("Fifth edition")
    phases = PHASES
    sheet = Sheet
    fighter = Fighter
    footwork = Footwork()
    rule_values = Rules
    tactics = TACTICS
    commands = COMMANDS
    listed_by = "challenge"
    standing_answers = ("strike", "resist", "decline")
    has_concentration = True
    feels_temporary_damage = True
    lasting = ("damage", "full_hp", "stable", "hit_dice_used", "resistances_used")
    lasting_form = rolled_health("full_hp", "hp")
    ordinary_foe: ClassVar[Mapping[str, object]] = {"ac": 14}

    def initiative_dice(self, fight: Fight, fighter: Fighter) -> Dice:
        return d20(False, POOR_CHECKS in plight(fighter)) if fighter.effects else D20

    def initiative_modifiers(self, fight: Fight, fighter: Fighter) -> Modifiers:
        return {"dexterity": fighter.sheet.initiative}

    def rank(self, fight: Fight, fighter: Fighter) -> tuple[float, ...]:
        return fighter.initiative, -1 if fighter.hazard else fighter.sheet.dexterity

    def enter(self, fight: Fight, fighter: Fighter) -> Rule[None] | None:
        return wounds.find_hit_points(fight, fighter)

    def read_test(self, fight: Fight, fighter: Fighter, words: Words) -> Callable[[], Test]:
        declare = read_roll(fight, fighter, words, "save")[1]
        if declare().needs is None:
            raise Malformed(_("Say what the save needs, as in: dexterity against 14"))
        return declare

    def resists_anyway(self, fight: Fight, fighter: Fighter, damage: int | None) -> Rule[bool]:
        return resists_anyway(fight, fighter, damage)

    def admit(self, fight: Fight, fighter: Fighter, effect: Effect, source: Fighter | None) -> Effect | None:
        return afflictions.admit(fight, fighter, effect, source)

    def softened(self, fighter: Fighter, amount: int) -> int:
        return amount // 2 if STONY in plight(fighter) else amount

    def ready_effects(self, rules: Rules) -> Mapping[str, Mapping[str, int]]:
        return {name: {} for name in CONDITIONS}

    def life(self, fight: Fight, fighter: Fighter) -> int | None:
        return fighter.most_hp or None

    def condition(self, fighter: Fighter) -> int:
        return Looks.of(fighter.damage, fighter.full_hp) if fighter.full_hp else super().condition(fighter)

    def sheet_changed(self, fighter: Fighter, key: str) -> None:
        if key == "hp":
            fighter.full_hp = 0
        elif key == "legendary_resistances":
            fighter.resistances_used = 0
        elif key == "legendary_actions":
            fighter.legendary_used = 0

    def reassess(self, fight: Fight, fighter: Fighter) -> Rule[None]:
        yield from wounds.find_hit_points(fight, fighter) or ()
        wounds.reassess(fight, fighter)

    def wounded(self, fight: Fight, fighter: Fighter, amount: int) -> Rule[None] | None:
        return wounds.wounded(fight, fighter, amount)

    def revive(self, fight: Fight, fighter: Fighter) -> None:
        if fighter.full_hp:
            fighter.damage = min(fighter.damage, fighter.most_hp - 1)
        wounds.come_round(fight, fighter)

    def recover(self, fight: Fight, fighter: Fighter) -> None:
        """Once a fight is over, there is time to bind the wounds of the dying, to get up, and to get free."""
        fighter.stable = fighter.status == DOWN
        fighter.effects = tuple(worn for worn in fighter.effects if not is_condition(worn, "prone", *afflictions.BONDS))

    def rest(self, fight: Fight, fighter: Fighter, hours: int) -> Rule[None]:
        return rest.rest(fight, fighter, hours)

    def supplies(self, fighter: Fighter) -> Supplies:
        return rest.supplies(fighter)

    def card(self, fight: Fight, fighter: Fighter) -> Card:
        return card(fight, fighter)

    def figures(self, fighter: Fighter) -> dict[str, object]:
        return {
            "damage": fighter.damage,
            "hp": max(0, fighter.most_hp - fighter.damage) if fighter.full_hp else None,
            "death_saves": {"passed": fighter.saves_passed, "failed": fighter.saves_failed},
            "stable": fighter.stable,
        }
