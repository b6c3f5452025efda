"""How the engine sees this game."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import ClassVar

from systems.fifth import afflictions, resting, rolls, wounds
from systems.fifth.asides import Footwork
from systems.fifth.card import card
from systems.fifth.commands import COMMANDS
from systems.fifth.conditions import (
    CONDITIONS,
    GAME,
    POOR_CHECKS,
    STONY,
    condition_named,
    in_words,
    is_condition,
    plight,
)
from systems.fifth.features import Weapon
from systems.fifth.rules import Rules
from systems.fifth.sheet import Fight, Fighter, Sheet
from systems.fifth.tactics import TACTICS
from systems.fifth.turn import PHASES
from systems.toolkit import DOWN, N_, Dice, Looks, Modifiers, System, Test, Words


class Fifth(System[Fighter, Fight, Weapon]):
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
    effect_keys = ("save", "check")
    has_concentration = True
    round_seconds = 6
    feels_temporary_damage = True
    lasting = ("damage", "full_hp", "stable", "hit_dice_used", "resistances_used")
    lasting_form = wounds.HIT_POINTS.lasting_form()
    ordinary_foe: ClassVar[Mapping[str, object]] = {"ac": 14}

    enter = staticmethod(wounds.HIT_POINTS.find)
    after_harm = staticmethod(wounds.wounded)
    reassess = staticmethod(wounds.reassess)
    revive = staticmethod(wounds.revive)
    resists_anyway = staticmethod(rolls.resists_anyway)
    condition_in_words = staticmethod(in_words)
    admit_effect = staticmethod(afflictions.admit)
    take_rest = staticmethod(resting.rest)
    supplies_of = staticmethod(resting.supplies)
    card = staticmethod(card)

    def initiative_dice(self, fight: Fight, fighter: Fighter) -> Dice:
        return rolls.d20(False, POOR_CHECKS in plight(fighter)) if fighter.effects else rolls.D20

    def initiative_modifiers(self, fight: Fight, fighter: Fighter) -> Modifiers:
        return {"dexterity": fighter.sheet.initiative}

    def rank(self, fight: Fight, fighter: Fighter) -> tuple[float, ...]:
        return fighter.initiative, -1 if fighter.hazard else fighter.sheet.dexterity

    def read_test(self, fight: Fight, fighter: Fighter, words: Words) -> Callable[[], Test]:
        return partial(rolls.save_in(words.rest(), tuple(fighter.sheet.skills)).test, fight, fighter)

    def is_condition(self, label: str) -> bool:
        return bool(condition_named(label)[0])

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

    def recover(self, fight: Fight, fighter: Fighter) -> None:
        """Once a fight is over, there is time to bind the wounds of the dying, to get up, and to get free."""
        fighter.stable = fighter.status == DOWN
        fighter.effects = tuple(worn for worn in fighter.effects if not is_condition(worn, "prone", *afflictions.BONDS))

    def figures(self, fighter: Fighter) -> dict[str, object]:
        return {
            "damage": fighter.damage,
            "hp": max(0, fighter.most_hp - fighter.damage) if fighter.full_hp else None,
            "death_saves": {"passed": fighter.saves_passed, "failed": fighter.saves_failed},
            "stable": fighter.stable,
        }
