"""The parry: a blow stopped at the last moment, at the price of this round's attack."""

from collections.abc import Iterator
from functools import partial

from systems.core.dice import Dice, Throw
from systems.core.errors import Illegal
from systems.core.events import Check
from systems.core.fighter import VERBATIM, Modifiers
from systems.core.language import _
from systems.core.odds import Odds
from systems.core.prompts import Choice, Move, Option, Roll, Rule
from systems.core.words import Words
from systems.mahamoth import wording
from systems.mahamoth.blows import Blow
from systems.mahamoth.odds import mean_damage
from systems.mahamoth.rolls import FAILURE, attempt, chance_of, grade_of, two_dice
from systems.mahamoth.sheet import RABBLE, Fight, Fighter, only_defends
from systems.mahamoth.twists import make_secret_move

PARRY, TAKE = Move("parry"), Move("take")


def can_parry(fight: Fight, fighter: Fighter) -> bool:
    rules = fight.rules
    if fighter.sheet.rank == RABBLE and not rules.rabble_parry:
        return False
    if only_defends(fight, fighter):
        return bool(fighter.attacks_used < rules.helpless_parries)
    return fighter.attacks_left() > 0 or (rules.parry_with_next_attack and not fighter.attacks_owed)


def parry_dice(fighter: Fighter) -> Dice:
    key, known = ("parry", fighter.last_weapon), fighter.sheet.known
    dice: Dice | None = known.get(key)
    if dice is None:
        dice = known[key] = two_dice(fighter.sheet.extra_dice("melee", fighter.in_hand()))
    return dice


def parry_modifiers(fighter: Fighter, move: Move) -> Modifiers:
    sheet = fighter.sheet
    strength, agility = fighter.score("strength"), fighter.score("agility")
    modifiers = {"strength": strength} if strength > agility else {"agility": agility}
    modifiers["melee"] = sheet.melee
    if move.modifier or move.twists:
        modifiers["secret move"] = sheet.careers.get(move.twists.get("secret", ""), 0)
        modifiers["circumstance"] = move.modifier
    for effect in fighter.effects:
        # An effect on defence alone has already counted against the attack.
        modifiers[VERBATIM + effect.label] = sum(by for key, by in effect.modifiers if key in ("parry", "all"))
    return modifiers


def _opposition(attacker: Fighter, blow: Blow) -> Modifiers:
    return {"attacker's skill": -getattr(attacker.sheet, blow.ability)}


class Defend(Choice[Fighter]):
    __slots__ = ("blow", "grade")
    kind = "defend"

    def __init__(self, fight: Fight, defender: Fighter, attacker: Fighter, blow: Blow, grade: int) -> None:
        self.fight, self.actor, self.other = fight, defender, attacker
        self.blow = blow
        self.grade = grade

    def question(self) -> str:
        return _("{actor}: parry?")

    def options(self) -> Iterator[Option]:
        left = self.actor.attacks_left()
        if only_defends(self.fight, self.actor):
            label = _("Parry, with no attack to lose")
        elif left > 1:
            label = _("Parry, and give up one of this round's attacks")
        elif left == 1:
            label = _("Parry, and give up this round's attack")
        else:
            label = _("Parry, and give up next round's attack")
        yield Option(PARRY, label, "p")
        yield Option(TAKE, _("Take the blow"), "t")

    def default(self) -> Move:
        return TAKE

    def odds(self, move: Move) -> Odds:
        damage = mean_damage(self.other, self.actor, self.blow, self.grade)
        if move.verb == "take":
            return Odds(None, damage)
        bonus = sum(parry_modifiers(self.actor, move).values()) + sum(_opposition(self.other, self.blow).values())
        chance = chance_of(self.fight.rules, parry_dice(self.actor), bonus)
        return Odds(chance, (1 - chance) * damage)

    def read(self, words: Words) -> Move:
        """Read `take`, or `parry [+N|-N] [secret CAREER]`."""
        if not words.accept("parry"):
            return super().read(words)
        modifier, twists = words.modifier() or 0, {}
        if words.accept("secret"):
            if not (careers := self.actor.secrets_left()):
                raise Illegal(_("{name} has no secret move left.", name=self.actor.known_as))
            twists["secret"] = words.choice(careers)
        modifier += words.modifier() or 0
        words.end()
        return Move("parry", twists=twists, modifier=modifier)


def parry(fight: Fight, defender: Fighter, attacker: Fighter, blow: Blow, move: Move) -> Rule[bool]:
    """Whether the blow is stopped."""
    if defender.attacks_left() > 0 or only_defends(fight, defender):
        defender.attacks_used += 1
    else:
        defender.attacks_owed += 1
    if move.twists:
        make_secret_move(fight, defender, move.twists["secret"])
    roll = Roll(defender, "defence", parry_dice(defender), attacker)
    return (yield from attempt(fight, roll, partial(_judge, fight, defender, attacker, blow, move))) != FAILURE


def _judge(fight: Fight, defender: Fighter, attacker: Fighter, blow: Blow, move: Move, throw: Throw) -> int:
    rules = fight.rules
    check = Check(defender, throw, parry_modifiers(defender, move), _opposition(attacker, blow), rules.target_number)
    grade = grade_of(rules, check)
    fight.tell(wording.PARRIES if grade else wording.FAILS_TO_PARRY, defender, attacker, check)
    return grade
