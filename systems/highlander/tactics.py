"""When to yield, what to strike with, and what to do with a fallen immortal."""

from dataclasses import dataclass
from random import Random

from systems.highlander.attack import DODGE, Attack, Defend
from systems.highlander.immortals import lies_open
from systems.highlander.sheet import Fight, Fighter, Weapon, scene_at
from systems.highlander.turn import Turn
from systems.highlander.wounds import open_to_beheading
from systems.toolkit import PASS, Looks, Move, best_first, planned, weakest_foe

#: It tries a beheading stroke only if that has this good a chance against an ordinary foe.
_MASTERY = 0.85


@planned
def _favourite(bout: Fight, fighter: Fighter, foe: Fighter) -> tuple[Weapon, bool]:
    """Its best weapon, and whether it is master enough with it to try for a head."""
    weapon = best_first(Attack, bout, fighter, foe, fighter.sheet.arms)[0]
    stroke = Attack(bout, fighter, Move("attack", foe, weapon, {"behead": ""}))
    return weapon, weapon.blade and stroke.prospects().lands >= _MASTERY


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
        felled = fight.fighters.get(actor.last_target)
        # A foe who never rises, and full health afterwards, are well worth a helpless round.
        if (
            felled
            and lies_open(felled)
            and felled.side != actor.side
            and felled.zone_at == actor.zone_at
            and self._takes_heads(fight, actor)
        ):
            return Move("behead", felled)
        target = weakest_foe(fight, actor, rng)
        if target is None:
            fallen = prompt.undecided()
            beheads = fallen and self._takes_heads(fight, actor) and fallen[0].zone_at == actor.zone_at
            return Move("behead" if beheads else "spare", fallen[0]) if fallen else PASS
        if (
            prompt.can_yield_to(target)
            and _threatens(target, actor)
            and fight.system.condition(target) <= self.patience
        ):
            return Move("yield", target)
        weapon, masterly = _favourite(fight, actor)
        if self.headhunter and masterly and self._takes_heads(fight, actor) and open_to_beheading(fight, target):
            return Move("attack", target, weapon, {"behead": ""})
        return Move("attack", target, weapon)

    def _takes_heads(self, fight: Fight, fighter: Fighter) -> bool:
        sheet = fighter.sheet
        return bool(sheet.blade) and not (self.merciful or (sheet.immortal and scene_at(fight, fighter).holy_ground))


TACTICS = {
    "default": FightingStyle(patience=Looks.BADLY_HURT).choose,
    "aggressive": FightingStyle(patience=Looks.UNHURT, headhunter=True).choose,
    "cautious": FightingStyle(patience=Looks.NEAR_COLLAPSE, merciful=True).choose,
}
