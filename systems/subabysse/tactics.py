"""Which weapon, and how large a feint. A foe's defence is not known, so it is guessed."""

from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from systems.subabysse.attack import Attack
from systems.subabysse.defence import Defend, helpless
from systems.subabysse.sheet import SHOT, Fight, Fighter, Weapon
from systems.subabysse.turn import Turn, feints
from systems.toolkit import PASS, Effect, Move, planned, weakest_foe


class Plan(NamedTuple):
    worth: float
    weapon: Weapon
    twists: dict[str, str]


@planned
def _plan(
    bout: Fight,
    fighter: Fighter,
    foe: Fighter,
    style: "FightingStyle",
    dropped: tuple[str, ...],
    penalty: int,
    stunned: bool,
) -> Plan | None:
    """None if it has nothing to attack with."""
    fighter.dropped, fighter.penalty, foe.stunned = dropped, penalty, stunned
    plans = []
    for weapon in fighter.in_hand():
        # The foe's defence is taken to be halfway between an ordinary one and the fighter's own skill.
        respect = (fighter.sheet.full[weapon.aptitude] - foe.sheet.full["dodge"]) // 2 + style.respect
        foe.effects = (Effect("respect", (("defence", respect),)),)
        for feint in (0,) if stunned or weapon.kind == SHOT else (0, *feints(bout.rules)):
            twists = {"feint": str(feint)} if feint else {}
            outlook = Attack(bout, fighter, Move("attack", foe, weapon, twists)).prospects(opposed=True)
            plans.append(Plan(float(outlook.lands if style.surest else outlook.damage), weapon, twists))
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
        plan = _plan(fight, actor, self, actor.dropped, actor.penalty, undefended)
        best = _plan(fight, actor, self, (), actor.penalty, undefended) if actor.dropped else None
        at_hand = best and best.weapon.name in prompt.within_grasp()
        if best and at_hand and (not plan or best.worth > self.fetches_at * plan.worth):
            return Move("pickup", detail=best.weapon.name)
        return Move("attack", target, plan.weapon, plan.twists) if plan else PASS


TACTICS = {
    "default": FightingStyle(respect=0, surest=False, fetches_at=1.5).choose,
    "aggressive": FightingStyle(respect=20, surest=False, fetches_at=3).choose,
    "cautious": FightingStyle(respect=-20, surest=True, fetches_at=1).choose,
}
