"""The parry: a blow stopped at the last moment, at the price of this round's attack."""

from collections.abc import Iterator
from functools import lru_cache, partial

from systems.core.dice.distribution import Odds
from systems.core.dice.throws import Dice, Throw
from systems.core.errors import Illegal
from systems.core.play.prompts import Choice, Move, Option, Roll, Rule
from systems.core.play.words import Words
from systems.core.state.fighter import VERBATIM, Modifiers
from systems.core.wording.language import _
from systems.mahamoth import wording
from systems.mahamoth.blows import Blow
from systems.mahamoth.odds import mean_damage
from systems.mahamoth.rolls import FAILURE, SUCCESS, Outcomes, chance_of, judge, spend_points, two_dice
from systems.mahamoth.sheet import RABBLE, Fight, Fighter, Sheet, only_defends
from systems.mahamoth.terms import Terms
from systems.mahamoth.twists import make_secret_move

PARRY, TAKE = Move("parry"), Move("take")
#: What a parry is paid with.
NOTHING, THIS_ROUND, NEXT_ROUND = "nothing", "this round", "next round"
_PARRY = Outcomes((wording.FAILS_TO_PARRY, wording.PARRIES, wording.PARRIES))


def parry_price(fight: Fight, fighter: Fighter) -> str | None:
    """None if the fighter cannot parry."""
    rules = fight.rules
    if fighter.sheet.rank == RABBLE and not rules.rabble_parry:
        return None
    if only_defends(fight, fighter):
        return NOTHING if fighter.attacks_used < rules.helpless_parries else None
    if fighter.attacks_left() > 0:
        return THIS_ROUND
    return NEXT_ROUND if rules.parry_with_next_attack and not fighter.attacks_owed else None


def parry_roll(fighter: Fighter, move: Move) -> tuple[Dice, Terms]:
    sheet = fighter.sheet
    dice, usual = usual_parry(sheet, fighter.last_weapon)
    if not (fighter.effects or move.modifier or move.twists):
        return dice, usual
    named = _scores(fighter.score("agility"), fighter.score("strength"), sheet.melee)
    named |= {"secret move": sheet.careers.get(move.twists.get("secret", ""), 0), "circumstance": move.modifier}
    for effect in fighter.effects:
        # An effect on defence alone has already counted against the attack.
        named[VERBATIM + effect.label] = sum(by for key, by in effect.modifiers if key in ("parry", "all"))
    return dice, Terms(named)


@lru_cache(maxsize=4096)
def usual_parry(sheet: Sheet, weapon: str) -> tuple[Dice, Terms]:
    dice = two_dice(sheet.extra_dice("melee", sheet.arm(weapon)))
    return dice, Terms(_scores(sheet.agility, sheet.strength, sheet.melee))


def _scores(agility: int, strength: int, melee: int) -> Modifiers:
    return {"agility": agility, "melee": melee} if agility >= strength else {"strength": strength, "melee": melee}


class Defend(Choice[Fighter]):
    __slots__ = ("blow", "grade", "price")
    kind = "defend"

    def __init__(self, fight: Fight, defender: Fighter, attacker: Fighter, blow: Blow, grade: int, price: str) -> None:
        self.fight, self.actor, self.other = fight, defender, attacker
        self.blow = blow
        self.grade = grade
        self.price = price

    def question(self) -> str:
        if self.blow.special:
            return _("{actor}: parry the special effect?")
        return _("{actor}: parry the heroic blow?") if self.grade > SUCCESS else _("{actor}: parry?")

    def options(self) -> Iterator[Option]:
        if self.price == NOTHING:
            label = _("Parry, with no attack to lose")
        elif self.price == NEXT_ROUND:
            label = _("Parry, and give up next round's attack")
        elif self.actor.attacks_left() > 1:
            label = _("Parry, and give up one of this round's attacks")
        else:
            label = _("Parry, and give up this round's attack")
        yield Option(PARRY, label, "p")
        yield Option(TAKE, _("Take the blow"), "t")

    def default(self) -> Move:
        return TAKE

    def odds(self, move: Move) -> Odds:
        rules = self.fight.rules
        damage = None if self.blow.special else mean_damage(rules, self.other, self.actor, self.blow, self.grade)
        if move.verb == "take":
            return Odds(None, damage)
        dice, own = parry_roll(self.actor, move)
        chance = chance_of(rules, dice, own.total + self.blow.against_parry.total)
        return Odds(chance, damage and (1 - chance) * damage)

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


def parry(asked: Defend, move: Move) -> Rule[bool]:
    """Whether the blow is stopped."""
    fight, defender = asked.fight, asked.actor
    if asked.price == NEXT_ROUND:
        defender.attacks_owed += 1
    else:
        defender.attacks_used += 1
    if move.twists:
        make_secret_move(fight, defender, move.twists["secret"])
    roll = Roll(defender, "defence", parry_roll(defender, move)[0], asked.other)
    grade = _read_parry(fight, roll, asked.blow, move, (yield roll))
    if not grade and defender.points_left() > 0:
        grade = yield from spend_points(
            fight, roll, grade, partial(_read_parry, fight, roll, asked.blow, move), SUCCESS
        )
    return grade != FAILURE


def _read_parry(fight: Fight, roll: Roll, blow: Blow, move: Move, throw: Throw) -> int:
    return judge(fight, roll, throw, parry_roll(roll.actor, move)[1], blow.against_parry, _PARRY)
