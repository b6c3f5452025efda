"""The guard against a close attack, and the dodge that celerity allows against a shot."""

from collections.abc import Iterator

from systems.core.dice.distribution import Odds
from systems.core.play.prompts import Choice, Move, Option, Roll, Rule
from systems.core.state import common_events as common
from systems.core.state.events import Check
from systems.core.wording.language import _
from systems.highlander import rolls, wording
from systems.highlander.odds import dodge_chance, mean_damage
from systems.highlander.sheet import Fight, Fighter

DODGE, TAKE = Move("dodge"), Move("take")


class Defend(Choice[Fighter]):
    """A shot is on its way to someone with celerity."""

    __slots__ = ("shot", "total")
    kind = "defend"

    def __init__(self, fight: Fight, shooter: Fighter, shot: Move, total: int) -> None:
        super().__init__(fight, shot.target, shooter)
        self.shot = shot
        self.total = total

    def question(self) -> str:
        return _("{actor}: dodge the shot from {other}?")

    def options(self) -> Iterator[Option]:
        yield Option(DODGE, _("Dodge with celerity"), "d")
        yield Option(TAKE, _("Take the shot"), "t")

    def odds(self, move: Move) -> Odds:
        if move.verb == "dodge":
            return Odds(dodge_chance(self.fight, self.actor, self.total))
        margin = self.total - rolls.attack_needs(self.fight, self.shot)
        return Odds(damage=mean_damage(self.fight, self.other, self.shot, margin))


def can_dodge(fight: Fight, fighter: Fighter) -> bool:
    return bool(
        "celerity" in fighter.sheet.faculties
        and fighter.dodges < fight.rules.dodges_per_round
        and not fighter.quickening_until
    )


def past_guard(fight: Fight, attacker: Fighter, move: Move, total: int) -> Rule[int | None]:
    """The margin by which a close attack gets through, if it does."""
    target = move.target
    dice = rolls.defence_dice(fight, target, yielded=target.yielded_to == attacker.id)
    throw = yield Roll(target, "defence", dice, attacker)
    needs = rolls.defence_needs(fight, total)
    check = Check(target, throw, rolls.defence_modifiers(fight, target), None, needs, True)
    fight.tell(common.ROLLS, target, attacker, check, purpose="defence")
    if throw.succeeds(check.total >= needs):
        fight.tell(wording.FENDS_OFF, target, attacker)
        return None
    return total - check.total


def past_dodge(fight: Fight, shooter: Fighter, shot: Move, total: int) -> Rule[int | None]:
    """The shot's margin over its difficulty, unless it is dodged."""
    target = shot.target
    if (yield Defend(fight, shooter, shot, total)).verb == "dodge":
        target.dodges += 1
        throw = yield Roll(target, "defence", rolls.pool(target.sheet, "dexterity", "dodge"), shooter)
        check = Check(target, throw, rolls.dodge_modifiers(fight, target), None, total, True)
        if throw.succeeds(check.total >= total):
            fight.tell(wording.DODGES, target, shooter, check)
            return None
        fight.tell(wording.TOO_SLOW, target, shooter, check)
    return total - rolls.attack_needs(fight, shot)
