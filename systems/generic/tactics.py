"""The only real choices here are whom to attack, and with what."""

from dataclasses import dataclass
from random import Random

from systems.generic.attack import Attack
from systems.generic.sheet import Fight, Fighter, Weapon
from systems.generic.turn import Turn
from systems.toolkit import PASS, Move, best_first, planned, weakest_foe


@planned
def _favourite(bout: Fight, fighter: Fighter, foe: Fighter, surest: bool) -> Weapon:
    return best_first(Attack, bout, fighter, foe, fighter.sheet.weapons, surest)[0]


@dataclass(frozen=True, slots=True)
class FightingStyle:
    #: It takes the weapon most likely to hit, not the one that hurts most.
    surest: bool

    def choose(self, prompt: Turn, rng: Random) -> Move:
        fight, actor = prompt.fight, prompt.actor
        target = weakest_foe(fight, actor, rng)
        if not (target and actor.sheet.weapons):
            return PASS
        return Move("attack", target, _favourite(fight, actor, self.surest))


TACTICS = {
    "default": FightingStyle(surest=False).choose,
    "cautious": FightingStyle(surest=True).choose,
}
