"""Close attacks, shots, and the dodge that celerity allows."""

from collections.abc import Iterator

from systems.core import wording as common
from systems.core.events import Check
from systems.core.language import _
from systems.core.odds import Odds
from systems.core.prompts import Choice, Move, Option, Roll, Rule
from systems.highlander import rolls, wording
from systems.highlander.immortals import note_sacrilege, take_head
from systems.highlander.odds import dodge_chance, mean_damage
from systems.highlander.sheet import Fight, Fighter
from systems.highlander.wounds import settle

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


def attack(fight: Fight, attacker: Fighter, move: Move) -> Rule[None]:
    target, weapon = move.target, move.weapon
    fight.engage(attacker, target, weapon.name)
    if fight.scene.holy_ground:
        note_sacrilege(fight, attacker, target)
    throw = yield Roll(attacker, "attack", rolls.dexterity_dice(fight, attacker, weapon.speciality), target)
    needs = rolls.attack_needs(fight, move)
    check = Check(attacker, throw, rolls.attack_modifiers(fight, attacker, move), None, needs)
    if not throw.succeeds(check.total >= needs):
        fight.tell(common.MISSES, attacker, target, check, weapon=weapon.name)
        return
    # A close attack is one contest, so the GM's `hit` settles all of it, and by no margin.
    ruled = throw.verdict and not weapon.ranged
    if not ruled and (can_dodge(fight, target) if weapon.ranged else not target.quickening_until):
        fight.tell(common.ATTACKS, attacker, target, check, weapon=weapon.name)
        margin = yield from (_past_dodge if weapon.ranged else _past_guard)(fight, attacker, move, check.total)
        if margin is None:
            return
        fight.tell(common.HITS, attacker, target, weapon=weapon.name)
    else:
        margin = 0 if ruled else check.total - needs
        fight.tell(common.HITS, attacker, target, check, weapon=weapon.name)
    if "behead" in move.twists:
        take_head(fight, attacker, target)
    else:
        yield from _wound(fight, attacker, move, margin)


def _past_guard(fight: Fight, attacker: Fighter, move: Move, total: int) -> Rule[int | None]:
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


def _past_dodge(fight: Fight, shooter: Fighter, shot: Move, total: int) -> Rule[int | None]:
    """The shot's margin over its difficulty, unless it is dodged."""
    target = shot.target
    if (yield Defend(fight, shooter, shot, total)).verb == "dodge":
        target.dodges += 1
        throw = yield Roll(target, "defence", rolls.dexterity_dice(fight, target, "dodge"), shooter)
        check = Check(target, throw, rolls.dodge_modifiers(fight, target), None, total, True)
        if throw.succeeds(check.total >= total):
            fight.tell(wording.DODGES, target, shooter, check)
            return None
        fight.tell(wording.TOO_SLOW, target, shooter, check)
    return total - rolls.attack_needs(fight, shot)


def _wound(fight: Fight, attacker: Fighter, move: Move, margin: int) -> Rule[None]:
    target = move.target
    throw = yield Roll(attacker, "damage", move.weapon.damage, target)
    damage = Check(
        attacker, throw, rolls.damage_modifiers(attacker, move), rolls.target_modifiers(fight, target, margin)
    )
    fight.tell(common.ROLLS, attacker, target, damage, purpose="damage")
    fight.hurt(target, damage.total, attacker)
    settle(fight, target)
