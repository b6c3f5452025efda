"""Which weapon, and how large a feint. A foe's defence is not known, so it is guessed."""

from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import NamedTuple

from systems.core.play.action import PASS
from systems.core.play.prompts import Move
from systems.core.play.tactics import weakest_foe
from systems.subabysse.defence import Defend, helpless
from systems.subabysse.sheet import SHOT, Sheet, Weapon
from systems.subabysse.turn import Turn, feints

#: The protection that a foe is taken to wear.
_PROTECTION = 2
#: A foe's defence is taken to be halfway between this and one's own skill.
_ORDINARY = 50


class Plan(NamedTuple):
    worth: float
    weapon: Weapon
    twists: dict[str, str]


def _share(score: int) -> float:
    return min(max(score, 5), 95) / 100


@lru_cache(maxsize=4096)
def _plan(
    style: "FightingStyle", sheet: Sheet, dropped: tuple[str, ...], penalty: int, undefended: bool
) -> Plan | None:
    """None if it has nothing to attack with."""
    plans = []
    for weapon in sheet.arms:
        if weapon.name in dropped:
            continue
        skill = sheet.full[weapon.aptitude]
        harm = 1 if style.surest else float(weapon.damage.distribution.mean_above_zero(-_PROTECTION))
        if undefended or weapon.kind == SHOT:
            plans.append(Plan(_share(skill + penalty) * harm, weapon, {}))
            continue
        defence = (skill + _ORDINARY) // 2 + style.respect
        for feint in (0, *feints(sheet.rules)):
            succeeds, stopped = _share(skill + penalty - feint), _share(defence - feint)
            lands = succeeds - (succeeds - _share(0)) * stopped
            plans.append(Plan(lands * harm, weapon, {"feint": str(feint)} if feint else {}))
    return max(plans, key=lambda plan: plan.worth, default=None)


@dataclass(frozen=True, slots=True, eq=False)
class FightingStyle:
    #: Added to the guess at a foe's defence. The better the foe, the larger the feint that pays.
    respect: int
    #: Choose the weapon most likely to land, not the one that hurts most.
    surest: bool
    #: Spend a turn on a dropped weapon if it is so many times better than what is left.
    fetches_at: float

    def choose(self, prompt: Turn | Defend, rng: Random) -> Move:
        if not isinstance(prompt, Turn):
            return prompt.default()
        fight, actor = prompt.fight, prompt.actor
        target = weakest_foe(fight, actor, rng)
        if target is None:
            return PASS
        undefended = helpless(fight, target)
        plan = _plan(self, actor.sheet, actor.dropped, actor.penalty, undefended)
        best = _plan(self, actor.sheet, (), actor.penalty, undefended) if actor.dropped else None
        if best and best.weapon.name in actor.dropped and (not plan or best.worth > self.fetches_at * plan.worth):
            return Move("pickup", detail=best.weapon.name)
        return Move("attack", target, plan.weapon, plan.twists) if plan else PASS


TACTICS = {
    "default": FightingStyle(respect=0, surest=False, fetches_at=1.5).choose,
    "aggressive": FightingStyle(respect=20, surest=False, fetches_at=3).choose,
    "cautious": FightingStyle(respect=-20, surest=True, fetches_at=1).choose,
}
