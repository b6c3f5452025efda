"""How the engine sees this game."""

from types import MappingProxyType

from systems.framewerk import ammunition, wounds
from systems.framewerk.attempts import read_test
from systems.framewerk.card import card
from systems.framewerk.choices import DECLARATIONS
from systems.framewerk.commands import COMMANDS
from systems.framewerk.footwork import Footwork
from systems.framewerk.lasting import Lasting
from systems.framewerk.opportunity import DECLINE, STRIKE
from systems.framewerk.pool import Pool
from systems.framewerk.rules import Rules
from systems.framewerk.sheet import Fight, Fighter, Sheet, Weapon
from systems.framewerk.tactics import TACTICS
from systems.framewerk.turn import PHASES
from systems.toolkit import UP, Dice, Looks, Modifiers, Supplies, System, parse_dice

#: How each wound level looks to a foe.
_LOOKS = (
    Looks.UNHURT,
    Looks.HURT,
    Looks.HURT,
    Looks.BADLY_HURT,
    Looks.NEAR_COLLAPSE,
    Looks.NEAR_COLLAPSE,
    Looks.NEAR_COLLAPSE,
)


class Framewerk(System[Fighter, Fight, Weapon]):
    name = "framewerk"
    title = "Framewerk"
    phases = PHASES
    sheet = Sheet
    fighter = Fighter
    footwork = Footwork()
    rule_values = Rules
    tactics = TACTICS
    commands = COMMANDS
    standing_answers = tuple(move.command() for move in (*DECLARATIONS, STRIKE, DECLINE))
    notations = MappingProxyType({"fw": Pool})
    ordinary_foe = MappingProxyType({"agility": 6, "skills": {"dodge": 2}})
    defence_is_rolled = True
    lasting = ("damage", "drama_spent", "fired", "faced")
    lasting_form = Lasting
    read_test = staticmethod(read_test)
    reassess = staticmethod(wounds.settle)
    after_harm = staticmethod(wounds.wounded)
    card = staticmethod(card)

    def initiative_dice(self, fight: Fight, fighter: Fighter) -> Dice:
        return parse_dice(fight.rules.initiative)

    def initiative_modifiers(self, fight: Fight, fighter: Fighter) -> Modifiers:
        if fight.rules.wounds_weigh_on_initiative:
            return {"reflex": fighter.sheet.reflex, "wounds": wounds.penalty(fight.rules, fighter)}
        return {"reflex": fighter.sheet.reflex}

    def rerolls_initiative(self, fight: Fight) -> bool:
        return fight.rules.initiative_each_round

    def rank(self, fight: Fight, fighter: Fighter) -> tuple[float, ...]:
        return (fighter.initiative, fighter.sheet.reflex) if fight.rules.reflex_breaks_ties else (fighter.initiative,)

    def enter(self, fight: Fight, fighter: Fighter) -> None:
        """A survivor of an earlier fight may still be at Death's Door."""
        if fighter.damage:
            wounds.settle(fight, fighter)

    def life(self, fight: Fight, fighter: Fighter) -> int:
        return wounds.life(fighter)

    def condition(self, fighter: Fighter) -> int:
        return fighter.damage and _LOOKS[wounds.level(fighter)]

    def revive(self, fight: Fight, fighter: Fighter) -> None:
        fighter.wakes = 0
        super().revive(fight, fighter)
        wounds.settle(fight, fighter)

    def recover(self, fight: Fight, fighter: Fighter) -> None:
        rest = fight.rules.recovery
        fighter.damage = max(0, fighter.damage - rest["damage"])
        fighter.drama_spent = max(0, fighter.drama_spent - rest["drama"])
        if rest["reload"]:
            fighter.fired = ()

    def take_rest(self, fight: Fight, fighter: Fighter, hours: int) -> None:
        night, nights = fight.rules.night, fight.rules.nights_in(hours)
        fighter.damage = max(0, fighter.damage - nights * night["levels"] * fighter.sheet.vitality)
        fighter.drama_spent = max(0, fighter.drama_spent - nights * night["drama"])
        fighter.fired = ()

    def supplies_of(self, fighter: Fighter) -> Supplies:
        sheet = fighter.sheet
        drama = {"drama": (max(0, sheet.drama - fighter.drama_spent), sheet.drama)} if sheet.drama else {}
        return drama | {w.name: (ammunition.shots_left(fighter, w), w.shots) for w in sheet.weapons if w.shots}

    def sheet_changed(self, fighter: Fighter, key: str) -> None:
        if key == "drama":
            fighter.drama_spent = fighter.drama_on_defence = fighter.drama_on_attacker = 0
        elif key == "weapons":
            fighter.fired = ()

    def figures(self, fighter: Fighter) -> dict[str, object]:
        return {
            "damage": fighter.damage,
            "wound_level": wounds.LEVELS[wounds.level(fighter)],
            "declared": fighter.declared,
            "actions_left": max(0, fighter.planned - fighter.acted) if fighter.status == UP else 0,
            "drama": fighter.drama_left,
            "shots": {w.name: ammunition.shots_left(fighter, w) for w in fighter.sheet.weapons if w.shots},
        }
