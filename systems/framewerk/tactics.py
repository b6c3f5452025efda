"""How many actions to declare, which weapon and fire mode to use, and when to spend drama.

A fighter cannot read a foe's sheet, so it weighs its own attacks against an ordinary opponent.
"""

from dataclasses import dataclass
from random import Random

from systems.framewerk import ammunition, wounds
from systems.framewerk.attack import Attack
from systems.framewerk.choices import DECLARATIONS, Declare, Turn
from systems.framewerk.opportunity import DECLINE, STRIKE, Opening
from systems.framewerk.rolls import hindrances
from systems.framewerk.sheet import Fight, Fighter, Weapon
from systems.toolkit import PASS, Move, best_first, places, planned, weakest_foe

#: A gun that is so many times better than what is left makes up for the round of reloading within five.
_WORTH_RELOADING = 1.25


@planned
def _promise(bout: Fight, fighter: Fighter, foe: Fighter, weapon: Weapon, penalty: int) -> float:
    return float(Attack(bout, fighter, Move("attack", foe, weapon), {"pace": penalty}).prospects().damage)


@planned
def _best_first(bout: Fight, fighter: Fighter, foe: Fighter) -> list[Weapon]:
    return best_first(Attack, bout, fighter, foe, fighter.sheet.arms)


def _weapon(fight: Fight, fighter: Fighter, may_reload: bool) -> tuple[Weapon, bool]:
    """The one to use, and whether it is empty but so much better than the rest as to be worth a round."""
    arms = _best_first(fight, fighter)
    best = arms[0]
    if not fighter.fired or ammunition.can_fire(fighter, best):
        return best, False
    ready = next(weapon for weapon in arms if ammunition.can_fire(fighter, weapon))
    reloads = may_reload and _promise(fight, fighter, best, 0) > _WORTH_RELOADING * _promise(fight, fighter, ready, 0)
    return best if reloads else ready, reloads


@planned
def _best_pace(
    bout: Fight, fighter: Fighter, foe: Fighter, weapon: Weapon, burden: int, most: int, must_pay: float
) -> Move:
    chosen, best = 0, 0.0
    for index, penalty in enumerate(bout.rules.action_penalty[:most]):
        promise = (index + 1) * _promise(bout, fighter, weapon, burden + penalty)
        if promise > best * must_pay:
            chosen, best = index, promise
    return DECLARATIONS[chosen]


def _least_dreaded(fight: Fight, fighter: Fighter, rng: Random) -> Fighter | None:
    target = weakest_foe(fight, fighter, rng)
    if target and target.kind in fighter.dreads:
        return next((foe for foe in fight.foes(fighter) if foe.kind not in fighter.dreads), target)
    return target


def _largest_crowd(fight: Fight, fighter: Fighter) -> list[Fighter]:
    if fight.ground:
        return max(places.foes_by_zone(fight, fighter).values(), key=len, default=[])
    return fight.foes(fighter)


@dataclass(frozen=True, slots=True)
class FightingStyle:
    #: How much more damage a further action must promise to be worth its penalty.
    haste_must_pay: float
    #: The drama points that it may put on one attack, when unhurt and when hurt. Twice as many on one roll at a crowd.
    drama: tuple[int, int]
    #: It uses automatic fire against this many foes or more.
    crowd: int

    def choose(self, prompt: Declare | Turn | Opening, rng: Random) -> Move:
        fight, fighter = prompt.fight, prompt.actor
        if not isinstance(prompt, Turn):
            if isinstance(prompt, Opening):
                # A gun is better fired now than from within a melee, unless that costs further actions.
                charged = prompt.other.zone_at == fighter.zone_at and not fighter.engaged_with
                return STRIKE if charged and prompt.blow.weapon.shoots and fighter.planned == prompt.number else DECLINE
            return self._declare(fight, fighter)
        weapon, reloads = _weapon(fight, fighter, prompt.number == 1)
        if reloads:
            return Move("reload", detail=weapon.name)
        # With a gun to reload next round, it does not charge out of its place for one blow.
        charges = fighter.fired and fight.ground and not (weapon.shoots or fighter.engaged_with)
        if charges and _weapon(fight, fighter, True)[1]:
            return PASS
        target = _least_dreaded(fight, fighter, rng) if fighter.dreads else weakest_foe(fight, fighter, rng)
        if target is None:
            return PASS
        twists: dict[str, str] = {}
        sprays = weapon.automatic and prompt.number == 1 and self._sprays(fight, fighter, weapon)
        if fighter.sheet.drama > fighter.drama_spent and (points := self._drama(fight, fighter, weapon, sprays)):
            twists["drama"] = str(points)
        if sprays:
            target = target if target in (crowd := _largest_crowd(fight, fighter)) else crowd[0]
            twists["spread"] = str(prompt.most_targets(weapon))
        elif weapon.automatic and ammunition.can_fire(fighter, weapon, fight.rules.burst_shots):
            twists["burst"] = ""
        return Move("attack", target, weapon, twists)

    def _declare(self, fight: Fight, fighter: Fighter) -> Move:
        rules = fight.rules
        weapon, reloads = _weapon(fight, fighter, True)
        if reloads or (weapon.automatic and self._sprays(fight, fighter, weapon)):
            return DECLARATIONS[0]
        burden = sum(hindrances(rules, fighter, {}).values()) + fighter.bonus("attack")
        return _best_pace(fight, fighter, weapon, burden, wounds.most_actions(rules, fighter), self.haste_must_pay)

    def _sprays(self, fight: Fight, fighter: Fighter, weapon: Weapon) -> bool:
        return (
            len(_largest_crowd(fight, fighter)) >= self.crowd
            and (weapon.targets or fight.rules.automatic_targets) >= self.crowd
            and ammunition.can_fire(fighter, weapon, fight.rules.automatic_shots)
        )

    def _drama(self, fight: Fight, fighter: Fighter, weapon: Weapon, sprays: bool) -> int:
        """An odd pool fumbles less than the even one above it, so the last point is kept if it would make it even."""
        most, level = self.drama[fighter.damage > 0] * (1 + sprays), fighter.sheet.skills.get(weapon.skill, 0)
        spare = fighter.drama_left - fight.held_back(fighter, "drama")
        points = most if most < spare else spare if spare > 0 else 0
        return 0 if not level else points - 1 if points > 1 and (level + points) % 2 == 0 else points


TACTICS = {
    "default": FightingStyle(haste_must_pay=1.0, drama=(2, 2), crowd=3).choose,
    "aggressive": FightingStyle(haste_must_pay=0.8, drama=(4, 4), crowd=2).choose,
    "cautious": FightingStyle(haste_must_pay=1.4, drama=(0, 2), crowd=3).choose,
}
