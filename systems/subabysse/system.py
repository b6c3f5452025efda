"""How the engine sees this game."""

from types import MappingProxyType

from systems.subabysse import wording
from systems.subabysse.card import card
from systems.subabysse.care import pull_through, rest, shake_off
from systems.subabysse.commands import COMMANDS, read_test
from systems.subabysse.footwork import Footwork
from systems.subabysse.lasting import Lasting
from systems.subabysse.rules import Rules
from systems.subabysse.sheet import Fight, Fighter, Scene, Sheet, Weapon, Zone
from systems.subabysse.tactics import TACTICS
from systems.subabysse.turn import PHASES, initiative_modifiers
from systems.subabysse.wounds import (
    CRITICAL,
    LIGHT,
    MORTAL,
    NORMAL,
    SERIOUS,
    come_to,
    inflict,
    set_wounds,
    severity_of,
    wounds_of,
)
from systems.toolkit import DEAD, DOWN, UP, Dice, Looks, Rule, System, parse_dice


class Subabysse(System[Fighter, Fight, Weapon]):
    name = "subabysse"
    title = "Subabysse"
    phases = PHASES
    sheet = Sheet
    scene = Scene
    zone = Zone
    fighter = Fighter
    footwork = Footwork()
    rule_values = Rules
    tactics = TACTICS
    commands = COMMANDS
    standing_answers = ("dodge", "parry", "take")
    ordinary_foe = MappingProxyType({"aptitudes": {"dodge": 25}, "armour": 2})
    defence_is_rolled = True
    has_health = False
    lasting = (
        "wounds",
        "wounds_treated_as",
        "wounds_age",
        "wounds_heal_in",
        "wounds_mended",
        "coma",
        "hours_to_live",
        "pierced",
    )
    lasting_form = Lasting
    initiative_modifiers = staticmethod(initiative_modifiers)
    read_test = staticmethod(read_test)
    take_rest = staticmethod(rest)
    card = staticmethod(card)

    def initiative_dice(self, fight: Fight, fighter: Fighter) -> Dice:
        return parse_dice(fight.rules.initiative)

    def rerolls_initiative(self, fight: Fight) -> bool:
        return fight.rules.initiative_each_round

    def rank(self, fight: Fight, fighter: Fighter) -> tuple[float, ...]:
        return (fighter.off_balance_in != fight.round, fighter.initiative, fighter.sheet.dexterity)

    def enter(self, fight: Fight, fighter: Fighter) -> None:
        """A survivor's wounds weigh by this encounter's rules, and may keep them down."""
        if fighter.wounds:
            set_wounds(fight.rules, fighter, wounds_of(fighter))
            self.reassess(fight, fighter)

    def condition(self, fighter: Fighter) -> int:
        wounds = fighter.wounds
        if not wounds:
            return Looks.UNHURT
        if wounds[0] in (LIGHT, NORMAL):
            return Looks.HURT
        return Looks.BADLY_HURT if wounds[0] == SERIOUS and wounds.count(SERIOUS) == 1 else Looks.NEAR_COLLAPSE

    def reassess(self, fight: Fight, fighter: Fighter) -> None:
        if fighter.status == UP and CRITICAL in fighter.wounds:
            fight.set_status(fighter, DOWN)

    def after_harm(self, fight: Fight, fighter: Fighter, amount: int) -> Rule[None]:
        return inflict(fight, fighter, severity_of(fight.rules, amount))

    def heal(self, fight: Fight, fighter: Fighter, amount: int) -> None:
        """Remove the worst wounds, and with them the stun, faint, coma or death that they caused."""
        wounds = wounds_of(fighter)
        gone = [wound.degree for wound in wounds[:amount]]
        set_wounds(fight.rules, fighter, wounds[amount:])
        for degree in gone:
            fight.tell(wording.WOUND_HEALED, fighter, degree=degree)
        if not gone:
            fight.tell(wording.NOTHING_HEALED, fighter)
            return
        if MORTAL in gone and MORTAL not in fighter.wounds and fighter.status == DEAD:
            fight.set_status(fighter, DOWN if CRITICAL in fighter.wounds else UP)
        if SERIOUS not in fighter.wounds:
            fighter.stunned = fighter.unconscious_until = 0
        if CRITICAL not in fighter.wounds and not fighter.unconscious_until:
            come_to(fight, fighter)

    def revive(self, fight: Fight, fighter: Fighter) -> None:
        shake_off(fighter)
        pull_through(fight, fighter)
        fight.set_status(fighter, UP)

    def recover(self, fight: Fight, fighter: Fighter) -> None:
        shake_off(fighter)

    def sheet_changed(self, fighter: Fighter, key: str) -> None:
        if key == "armour":
            fighter.pierced = False
        elif key == "weapons":
            fighter.dropped = fighter.weapons_lying = ()

    def figures(self, fighter: Fighter) -> dict[str, object]:
        return {"wounds": list(fighter.wounds)}
