"""The only real choices here are whom to attack, and with what."""

from dataclasses import dataclass
from fractions import Fraction
from random import Random

from systems.generic.attack import Attack
from systems.generic.sheet import Fight, Fighter, Weapon
from systems.generic.turn import Turn
from systems.toolkit import PASS, Move, planned, weakest_foe


@planned
def _favourite(bout: Fight, fighter: Fighter, foe: Fighter, surest: bool) -> Weapon:
    def worth(weapon: Weapon) -> tuple[Fraction, Fraction]:
        lands, damage, *_rest = Attack(bout, fighter, Move("attack", foe, weapon)).prospects()
        return (lands, damage) if surest else (damage, lands)

    return max(fighter.sheet.weapons, key=worth)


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
