"""Which weapon, and how large a feint. A foe's defence is not known, so it is guessed."""

from functools import lru_cache
from random import Random
from typing import Any, NamedTuple

from systems.core.action import PASS
from systems.core.prompts import Move
from systems.core.tactics import Tactic, weakest_foe
from systems.subabysse.sheet import SHOT, Sheet, Weapon
from systems.subabysse.turn import Turn, feints

#: The protection that a foe is taken to wear.
_PROTECTION = 2
#: A foe's defence is taken to be halfway between this and one's own skill.
_ORDINARY = 50


class Style(NamedTuple):
    #: Added to that guess. The better the foe, the larger the feint that pays.
    respect: int
    #: Choose the weapon most likely to land, not the one that hurts most.
    surest: bool
    #: Spend a turn on a dropped weapon if it is so many times better than what is left.
    fetches_at: float


class Plan(NamedTuple):
    worth: float
    weapon: Weapon
    twists: dict[str, str]


def _share(score: int) -> float:
    return min(max(score, 5), 95) / 100


@lru_cache(maxsize=4096)
def _plan(style: Style, sheet: Sheet, arms: tuple[Weapon, ...], penalty: int, sizes: range, helpless: bool) -> Plan:
    plans = []
    for weapon in arms:
        skill = sheet.full[weapon.aptitude]
        harm = 1 if style.surest else float(weapon.damage.distribution.mean_above_zero(-_PROTECTION))
        if helpless or weapon.kind == SHOT:
            plans.append(Plan(_share(skill + penalty) * harm, weapon, {}))
            continue
        defence = (skill + _ORDINARY) // 2 + style.respect
        for feint in (0, *sizes):
            succeeds, stopped = _share(skill + penalty - feint), _share(defence - feint)
            lands = succeeds - (succeeds - _share(0)) * stopped
            plans.append(Plan(lands * harm, weapon, {"feint": str(feint)} if feint else {}))
    return max(plans, key=lambda plan: plan.worth)


def _fighting(style: Style) -> Tactic:
    def choose(prompt: Any, rng: Random) -> Move:
        if not isinstance(prompt, Turn):
            move: Move = prompt.default()
            return move
        fight, actor = prompt.fight, prompt.actor
        target, arms = weakest_foe(fight, actor), actor.in_hand()
        if not (target and arms):
            return PASS
        situation = (actor.penalty, feints(fight.rules), target.stunned > 0)
        plan = _plan(style, actor.sheet, arms, *situation)
        if actor.dropped:
            best = _plan(style, actor.sheet, actor.sheet.arms, *situation)
            if best.worth > style.fetches_at * plan.worth:
                return Move("pickup", detail=best.weapon.name)
        return Move("attack", target, plan.weapon, plan.twists)

    return choose


TACTICS = {
    "default": _fighting(Style(respect=0, surest=False, fetches_at=1.5)),
    "aggressive": _fighting(Style(respect=20, surest=False, fetches_at=3)),
    "cautious": _fighting(Style(respect=-20, surest=True, fetches_at=1)),
}
