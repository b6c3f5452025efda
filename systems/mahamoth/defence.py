"""The parry: a blow stopped at the last moment, at the price of this round's attack."""

from collections.abc import Callable, Iterator
from functools import lru_cache

from systems import toolkit as core
from systems.mahamoth.blows import Blow
from systems.mahamoth.rolls import SUCCESS, two_dice
from systems.mahamoth.rules import Rules
from systems.mahamoth.sheet import RABBLE, Fight, Fighter, Sheet, only_defends
from systems.mahamoth.twists import make_secret_move
from systems.toolkit import TAKE, Check, Choice, Dice, Illegal, Move, Next, Odds, Option, Test, Words, _

PARRY = Move("parry")
#: What a parry is paid with.
NOTHING, THIS_ROUND, NEXT_ROUND = "nothing", "this round", "next round"


def parry_price(fight: Fight, fighter: Fighter) -> str | None:
    """None if the fighter cannot parry."""
    rules = fight.rules
    if (fighter.sheet.rank == RABBLE and not rules.rabble_parry) or (fighter.effects and fighter.disabled_by):
        return None
    if only_defends(fight, fighter):
        return NOTHING if fighter.attacks_used < rules.helpless_parries else None
    if fighter.attacks_left() > 0:
        return THIS_ROUND
    return NEXT_ROUND if rules.parry_with_next_attack and not fighter.attacks_owed else None


def parry_test(
    rules: Rules, fighter: Fighter, attacker: Fighter, blow: Blow, move: Move, then: Callable[[Check], object]
) -> Test:
    sheet = fighter.sheet
    agility, strength = fighter.score("agility"), fighter.score("strength")
    own = {"agility": agility} if agility >= strength else {"strength": strength}
    own["melee"] = sheet.melee
    if move.modifier or move.twists:
        own |= {"secret move": sheet.careers.get(move.twists.get("secret", ""), 0), "circumstance": move.modifier}
    # An effect on defence alone has already counted against the attack.
    own = fighter.with_effects(own, "parry", counts_all=True)
    dice = _parry_dice(sheet, fighter.last_weapon)
    return Test(fighter, "defence", dice, attacker, own, then, blow.against_parry, rules.target_number)


@lru_cache(maxsize=4096)
def _parry_dice(sheet: Sheet, weapon: str) -> Dice:
    return two_dice(sheet.extra_dice("melee", sheet.arm(weapon)))


class Defend(Choice[Fighter, Fight]):
    __slots__ = ("answered", "attack", "blow", "grade", "price")
    kind = "defend"

    def __init__(
        self, attack: core.Attack[Fighter, Fight], blow: Blow, grade: int, price: str, answered: Callable[[Move], Next]
    ) -> None:
        self.fight, self.actor, self.other = attack.fight, attack.target, attack.attacker
        self.attack, self.answered = attack, answered
        self.blow, self.grade, self.price = blow, grade, price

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
        outlook = self.attack.outlook(lambda: self.answered(move))
        return Odds(None if move.verb == "take" else 1 - outlook.lands, None if self.blow.special else outlook.damage)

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


def pay_for_parry(fight: Fight, defender: Fighter, price: str, move: Move) -> None:
    if price == NEXT_ROUND:
        defender.attacks_owed += 1
    else:
        defender.attacks_used += 1
    if move.twists:
        make_secret_move(fight, defender, move.twists["secret"])
