"""How many actions to declare, which weapon and fire mode to use, and when to spend drama.

A fighter cannot read a foe's sheet, so it weighs its own attacks against an ordinary opponent.
"""

from functools import lru_cache
from random import Random
from typing import Any, NamedTuple

from systems.core.action import PASS
from systems.core.dice import Dice
from systems.core.prompts import Move
from systems.core.tactics import Tactic, weakest_foe
from systems.framewerk import ammunition, wounds
from systems.framewerk.choices import DECLARATIONS, Declare, Turn
from systems.framewerk.modifiers import hindrances, strength_dice
from systems.framewerk.odds import totals
from systems.framewerk.pool import Pool
from systems.framewerk.sheet import Fight, Fighter, Sheet, Weapon

_ORDINARY_DEFENCE = totals(Dice(Pool(2)), 6)
#: Roughly, in damage dice: what a point of margin adds, and what ordinary armour takes away.
_PER_MARGIN, _ORDINARY_ARMOUR = 0.2, 0.5


class Temper(NamedTuple):
    #: How much more damage a further action must promise to be worth its penalty.
    haste_must_pay: float
    #: The drama points that it may put on one attack, when unhurt and when hurt.
    drama: tuple[int, int]
    #: It uses automatic fire against this many foes or more.
    crowd: int


@lru_cache(maxsize=4096)
def _promise(level: int, bonus: int, dice: int) -> float:
    """About how many damage dice an attack gets through."""
    margins = totals(Dice(Pool(level or 1, halved=not level)), bonus) - _ORDINARY_DEFENCE
    hits = ((margin, ways) for margin, ways in margins.weights.items() if margin > 0)
    through = sum(ways * max(0.5, 0.5 + margin * _PER_MARGIN + dice - _ORDINARY_ARMOUR) for margin, ways in hits)
    return through / margins.total


class Arm(NamedTuple):
    """A weapon in one fighter's hands."""

    weapon: Weapon
    level: int
    attribute: int
    dice: int

    def promise(self, penalty: int = 0) -> float:
        return _promise(self.level, self.attribute + penalty, self.dice)


@lru_cache(maxsize=1024)
def _best_first(sheet: Sheet, strength: int) -> list[Arm]:
    arms = (
        Arm(weapon, sheet.skills.get(weapon.skill, 0), sheet.perception, weapon.damage)
        if weapon.shoots
        else Arm(weapon, sheet.skills.get(weapon.skill, 0), sheet.agility, weapon.damage + strength)
        for weapon in sheet.arms
    )
    return sorted(arms, key=Arm.promise, reverse=True)


def _arms(rules: Any, fighter: Fighter) -> tuple[Arm, Arm]:
    """The best weapon, and the best that is not empty."""
    arms = _best_first(fighter.sheet, strength_dice(rules, fighter.sheet.strength))
    best = arms[0]
    if not fighter.fired or ammunition.can_fire(fighter, best.weapon):
        return best, best
    return best, next(arm for arm in arms if ammunition.can_fire(fighter, arm.weapon))


@lru_cache(maxsize=4096)
def _best_pace(arm: Arm, burden: int, must_pay: float, *penalties: int) -> Move:
    chosen, most = 0, 0.0
    for index, penalty in enumerate(penalties):
        promise = (index + 1) * arm.promise(burden + penalty)
        if promise > most * must_pay:
            chosen, most = index, promise
    return DECLARATIONS[chosen]


def _sprays(fight: Fight, fighter: Fighter, weapon: Weapon, temper: Temper) -> bool:
    return (
        weapon.automatic
        and min(len(fight.foes(fighter)), weapon.targets or fight.rules.automatic_targets) >= temper.crowd
        and ammunition.can_fire(fighter, weapon, fight.rules.automatic_shots)
    )


def _reloads(best: Arm, ready: Arm) -> bool:
    """Whether an empty weapon is so much better than the one in hand as to be worth a round."""
    return best is not ready and best.promise() > 2 * ready.promise()


def _declare(fight: Fight, fighter: Fighter, temper: Temper) -> Move:
    rules = fight.rules
    best, ready = _arms(rules, fighter)
    if _reloads(best, ready) or _sprays(fight, fighter, ready.weapon, temper):
        return DECLARATIONS[0]
    burden = sum(hindrances(rules, fighter, {}).values()) + fighter.bonus("attack")
    penalties = rules.action_penalty[: wounds.most_actions(rules, fighter)]
    return _best_pace(ready, burden, temper.haste_must_pay, *penalties)


def _target(fight: Fight, fighter: Fighter) -> Fighter | None:
    target = weakest_foe(fight, fighter)
    if target and fighter.dreads and target.kind in fighter.dreads:
        return next((foe for foe in fight.foes(fighter) if foe.kind not in fighter.dreads), target)
    return target


def _drama(fighter: Fighter, level: int, temper: Temper) -> int:
    """An odd pool fumbles less than the even one above it, so the last point is kept if it would make it even."""
    points = min(temper.drama[fighter.damage > 0], fighter.drama_left)
    return 0 if not level else points - 1 if points > 1 and (level + points) % 2 == 0 else points


def _act(turn: Turn, temper: Temper) -> Move:
    fight, fighter = turn.fight, turn.actor
    rules, target = fight.rules, _target(fight, fighter)
    best, ready = _arms(rules, fighter)
    if turn.number == 1 and _reloads(best, ready):
        return Move("reload", detail=best.weapon.name)
    if target is None:
        return PASS
    weapon = ready.weapon
    twists: dict[str, str] = {}
    if fighter.sheet.drama and (points := _drama(fighter, ready.level, temper)):
        twists["drama"] = str(points)
    if weapon.automatic:
        if turn.number == 1 and _sprays(fight, fighter, weapon, temper):
            twists["spread"] = str(turn.most_targets(weapon))
        elif ammunition.can_fire(fighter, weapon, rules.burst_shots):
            twists["burst"] = ""
    return Move("attack", target, weapon, twists)


def _fighting(temper: Temper) -> Tactic:
    def choose(prompt: Declare | Turn, rng: Random) -> Move:
        return _act(prompt, temper) if isinstance(prompt, Turn) else _declare(prompt.fight, prompt.actor, temper)

    return choose


TACTICS = {
    "default": _fighting(Temper(haste_must_pay=1.0, drama=(2, 2), crowd=3)),
    "aggressive": _fighting(Temper(haste_must_pay=0.8, drama=(4, 4), crowd=2)),
    "cautious": _fighting(Temper(haste_must_pay=1.4, drama=(0, 2), crowd=3)),
}
