"""The only real choices here are whom to attack, and with what."""

from dataclasses import dataclass
from functools import lru_cache
from random import Random

from systems.core.play.action import PASS
from systems.core.play.prompts import Move
from systems.core.play.tactics import weakest_foe
from systems.generic.sheet import Sheet, Weapon
from systems.generic.turn import Turn


@lru_cache(maxsize=1024)
def _favourite(sheet: Sheet, surest: bool) -> Weapon:
    def worth(weapon: Weapon) -> tuple[float, float]:
        attack, damage = float(weapon.attack.distribution.mean()), float(weapon.damage.distribution.mean())
        return (attack, damage) if surest else (damage, attack)

    return max(sheet.weapons, key=worth)


@dataclass(frozen=True, slots=True)
class FightingStyle:
    #: It takes the weapon most likely to hit, not the one that hurts most.
    surest: bool

    def choose(self, prompt: Turn, rng: Random) -> Move:
        fight, actor = prompt.fight, prompt.actor
        target = weakest_foe(fight, actor, rng)
        return Move("attack", target, _favourite(actor.sheet, self.surest)) if target and actor.sheet.weapons else PASS


TACTICS = {
    "default": FightingStyle(surest=False).choose,
    "cautious": FightingStyle(surest=True).choose,
}
