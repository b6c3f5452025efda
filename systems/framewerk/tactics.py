"""How many actions to declare, which weapon and fire mode to use, and when to spend drama.

A fighter cannot read a foe's sheet, so it weighs its own attacks against an ordinary opponent.
"""

from dataclasses import dataclass
from functools import lru_cache
from random import Random

from systems.core.dice.throws import Dice
from systems.core.play.action import PASS
from systems.core.play.prompts import Move
from systems.core.play.tactics import weakest_foe
from systems.framewerk import ammunition, wounds
from systems.framewerk.choices import DECLARATIONS, Declare, Turn
from systems.framewerk.odds import totals
from systems.framewerk.pool import Pool
from systems.framewerk.rolls import hindrances, own_dice
from systems.framewerk.sheet import Fight, Fighter, Sheet, Weapon

_ORDINARY_DEFENCE = totals(Dice(Pool(2)), 6)
#: Roughly, in damage dice: what a point of margin adds, and what ordinary armour takes away.
_PER_MARGIN, _ORDINARY_ARMOUR = 0.2, 0.5


@lru_cache(maxsize=4096)
def _promise(level: int, bonus: int, dice: int) -> float:
    """About how many damage dice an attack gets through."""
    margins = totals(Dice(Pool(level or 1, halved=not level)), bonus) - _ORDINARY_DEFENCE
    hits = ((margin, ways) for margin, ways in margins.weights.items() if margin > 0)
    through = sum(ways * max(0.5, 0.5 + margin * _PER_MARGIN + dice - _ORDINARY_ARMOUR) for margin, ways in hits)
    return through / margins.total


@dataclass(frozen=True, slots=True, eq=False)
class Arm:
    """A weapon in one fighter's hands."""

    weapon: Weapon
    level: int
    attribute: int
    dice: int

    def promise(self, penalty: int = 0) -> float:
        return _promise(self.level, self.attribute + penalty, self.dice)


@lru_cache(maxsize=1024)
def _best_first(sheet: Sheet) -> list[Arm]:
    arms = (
        Arm(w, sheet.skills.get(w.skill, 0), sheet.perception if w.shoots else sheet.agility, own_dice(sheet, w))
        for w in sheet.arms
    )
    return sorted(arms, key=Arm.promise, reverse=True)


def _arm(fighter: Fighter, may_reload: bool) -> tuple[Arm, bool]:
    """The weapon to use, and whether it is empty but so much better than the rest as to be worth a round."""
    arms = _best_first(fighter.sheet)
    best = arms[0]
    if not fighter.fired or ammunition.can_fire(fighter, best.weapon):
        return best, False
    ready = next(arm for arm in arms if ammunition.can_fire(fighter, arm.weapon))
    return (best, True) if may_reload and best.promise() > 2 * ready.promise() else (ready, False)


@lru_cache(maxsize=4096)
def _best_pace(arm: Arm, burden: int, must_pay: float, *penalties: int) -> Move:
    chosen, most = 0, 0.0
    for index, penalty in enumerate(penalties):
        promise = (index + 1) * arm.promise(burden + penalty)
        if promise > most * must_pay:
            chosen, most = index, promise
    return DECLARATIONS[chosen]


def _least_dreaded(fight: Fight, fighter: Fighter, rng: Random) -> Fighter | None:
    target = weakest_foe(fight, fighter, rng)
    if target and target.kind in fighter.dreads:
        return next((foe for foe in fight.foes(fighter) if foe.kind not in fighter.dreads), target)
    return target


@dataclass(frozen=True, slots=True)
class FightingStyle:
    #: How much more damage a further action must promise to be worth its penalty.
    haste_must_pay: float
    #: The drama points that it may put on one attack, when unhurt and when hurt.
    drama: tuple[int, int]
    #: It uses automatic fire against this many foes or more.
    crowd: int

    def choose(self, prompt: Declare | Turn, rng: Random) -> Move:
        fight, fighter = prompt.fight, prompt.actor
        if not isinstance(prompt, Turn):
            return self._declare(fight, fighter)
        arm, reloads = _arm(fighter, prompt.number == 1)
        weapon = arm.weapon
        if reloads:
            return Move("reload", detail=weapon.name)
        target = _least_dreaded(fight, fighter, rng) if fighter.dreads else weakest_foe(fight, fighter, rng)
        if target is None:
            return PASS
        twists: dict[str, str] = {}
        if fighter.sheet.drama and (points := self._drama(fighter, arm.level)):
            twists["drama"] = str(points)
        if weapon.automatic:
            if prompt.number == 1 and self._sprays(fight, fighter, weapon):
                twists["spread"] = str(prompt.most_targets(weapon))
            elif ammunition.can_fire(fighter, weapon, fight.rules.burst_shots):
                twists["burst"] = ""
        return Move("attack", target, weapon, twists)

    def _declare(self, fight: Fight, fighter: Fighter) -> Move:
        rules = fight.rules
        arm, reloads = _arm(fighter, True)
        if reloads or (arm.weapon.automatic and self._sprays(fight, fighter, arm.weapon)):
            return DECLARATIONS[0]
        burden = sum(hindrances(rules, fighter, {}).values()) + fighter.bonus("attack")
        penalties = rules.action_penalty[: wounds.most_actions(rules, fighter)]
        return _best_pace(arm, burden, self.haste_must_pay, *penalties)

    def _sprays(self, fight: Fight, fighter: Fighter, weapon: Weapon) -> bool:
        return (
            len(fight.foes(fighter)) >= self.crowd
            and (weapon.targets or fight.rules.automatic_targets) >= self.crowd
            and ammunition.can_fire(fighter, weapon, fight.rules.automatic_shots)
        )

    def _drama(self, fighter: Fighter, level: int) -> int:
        """An odd pool fumbles less than the even one above it, so the last point is kept if it would make it even."""
        points = min(self.drama[fighter.damage > 0], fighter.drama_left)
        return 0 if not level else points - 1 if points > 1 and (level + points) % 2 == 0 else points


TACTICS = {
    "default": FightingStyle(haste_must_pay=1.0, drama=(2, 2), crowd=3).choose,
    "aggressive": FightingStyle(haste_must_pay=0.8, drama=(4, 4), crowd=2).choose,
    "cautious": FightingStyle(haste_must_pay=1.4, drama=(0, 2), crowd=3).choose,
}
