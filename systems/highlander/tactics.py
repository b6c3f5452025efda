"""When to yield, what to strike with, and what to do with a fallen immortal."""

from dataclasses import dataclass
from functools import lru_cache
from random import Random

from systems.core.play.action import PASS
from systems.core.play.prompts import Move
from systems.core.play.tactics import weakest_foe
from systems.core.system import BADLY_HURT, NEAR_COLLAPSE, UNHURT
from systems.highlander.defence import DODGE, Defend
from systems.highlander.immortals import lies_open
from systems.highlander.sheet import Fighter, Sheet, Weapon
from systems.highlander.turn import Turn
from systems.highlander.wounds import open_to_beheading

#: With fewer points than this, a beheading stroke's penalty leaves it too little chance.
_MASTERY = 8


def _points(sheet: Sheet, weapon: Weapon) -> int:
    return sheet.dexterity + sheet.specialities.get(weapon.speciality, 0)


@lru_cache(maxsize=1024)
def _favourite(sheet: Sheet) -> Weapon:
    """The best blend of skill and damage. A shot counts double, since it meets no defence."""

    def worth(weapon: Weapon) -> float:
        damage = float(weapon.damage.distribution.mean())
        return _points(sheet, weapon) ** 2 * (2 * damage if weapon.ranged else damage + sheet.strength)

    return max(sheet.arms, key=worth)


def _threatens(foe: Fighter, fighter: Fighter) -> bool:
    """The foe looks set to close with this fighter, so that a yielded die would count."""
    return foe.last_target in ("", fighter.id) and not foe.in_hand().ranged


@dataclass(frozen=True, slots=True)
class FightingStyle:
    #: It yields only to a foe who looks no worse than this: one who looks worse may fall to the first blow.
    patience: int
    #: It tries for the head of a foe who still stands.
    headhunter: bool = False
    merciful: bool = False

    def choose(self, prompt: Turn | Defend, rng: Random) -> Move:
        if isinstance(prompt, Defend):
            return DODGE
        fight, actor = prompt.fight, prompt.actor
        sheet = actor.sheet
        takes_heads = sheet.blade and not (self.merciful or (fight.scene.holy_ground and sheet.immortal))
        felled = fight.fighters.get(actor.last_target)
        # A foe who never rises, and full health afterwards, are well worth a helpless round.
        if takes_heads and felled and lies_open(felled) and felled.side != actor.side:
            return Move("behead", felled)
        target = weakest_foe(fight, actor, rng)
        if target is None:
            fallen = prompt.undecided()
            return Move("behead" if takes_heads else "spare", fallen[0]) if fallen else PASS
        if (
            prompt.can_yield_to(target)
            and _threatens(target, actor)
            and fight.system.condition(target) <= self.patience
        ):
            return Move("yield", target)
        weapon = _favourite(sheet)
        bold = self.headhunter and takes_heads and weapon.blade and _points(sheet, weapon) >= _MASTERY
        if bold and open_to_beheading(fight, target):
            return Move("attack", target, weapon, {"behead": ""})
        return Move("attack", target, weapon)


TACTICS = {
    "default": FightingStyle(patience=BADLY_HURT).choose,
    "aggressive": FightingStyle(patience=UNHURT, headhunter=True).choose,
    "cautious": FightingStyle(patience=NEAR_COLLAPSE, merciful=True).choose,
}
