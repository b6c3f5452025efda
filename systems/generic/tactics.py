"""The only real choices here are whom to attack, and with what."""

from functools import lru_cache
from random import Random

from systems.core.action import PASS
from systems.core.prompts import Move
from systems.core.tactics import Tactic, weakest_foe
from systems.generic.sheet import Sheet, Weapon
from systems.generic.turn import Turn


@lru_cache(maxsize=1024)
def _favourite(sheet: Sheet, surest: bool) -> Weapon:
    def worth(weapon: Weapon) -> tuple[float, float]:
        attack, damage = float(weapon.attack.distribution.mean()), float(weapon.damage.distribution.mean())
        return (attack, damage) if surest else (damage, attack)

    return max(sheet.weapons, key=worth)


def _fighting(surest: bool, finishing: bool) -> Tactic:
    def choose(prompt: Turn, rng: Random) -> Move:
        fight, actor = prompt.fight, prompt.actor
        target = weakest_foe(fight, actor) if finishing else fight.usual_target(actor)
        return Move("attack", target, _favourite(actor.sheet, surest)) if target and actor.sheet.weapons else PASS

    return choose


TACTICS = {
    "default": _fighting(surest=False, finishing=False),
    "aggressive": _fighting(surest=False, finishing=True),
    "cautious": _fighting(surest=True, finishing=True),
}
