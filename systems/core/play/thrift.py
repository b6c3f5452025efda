"""When tactics spend what will not come back before a rest. A foe has only this fight, but a hero has others."""

from math import inf

from systems.core.play.counters import left, used_by
from systems.core.play.fight import Fight
from systems.core.sheets.abilities import REST, Ability
from systems.core.sheets.sheet import Weapon, counters_of
from systems.core.state.cards import Looks
from systems.core.state.fighter import DEAD, DOWN, UP, Fighter

#: In an even fight, it must do so many times as much as what is free.
_CLEAR_GAIN = 2
#: On the scale of `Looks`: the fallen, and how much worse the foes must look for the fight to be as good as won.
_FALLEN, _WELL_AHEAD = 4, 1


def gain_wanted(fight: Fight, actor: Fighter, means: Weapon | Ability) -> float:
    """How many times better than a free action it must be: 1 if there is no reason to hold back, `inf` to keep it."""
    counter = counters_of(actor.sheet).get(name := used_by(means))
    # A weapon's counter that no rest refills is its arrows, which are there to be shot.
    if not counter or not (counter.refill == REST or (not counter.refill and isinstance(means, Ability))):
        return 1
    heals = isinstance(means, Ability) and means.heals
    if fight.reserves and not heals and left(actor, name) <= fight.held_back(actor, name):
        return inf
    # A simulated evening knows what is to come, and has set its own reserves.
    if not actor.player or (fight.reserves is not None and not fight.reserves.get((actor.id, name))):
        return 1
    kept = counter.max // 2 if fight.reserves is None else 0
    ours, theirs = _wear(fight, actor)
    our_wear, their_wear = sum(ours) / len(ours), sum(theirs) / max(1, len(theirs))
    if _FALLEN in ours or our_wear >= max(Looks.HURT, their_wear):
        return 1
    if their_wear >= our_wear + _WELL_AHEAD or left(actor, name) <= kept:
        return inf
    return 1 if heals else _CLEAR_GAIN


def _wear(fight: Fight, actor: Fighter) -> tuple[list[int], list[int]]:
    """How each of the actor's side looks, and each foe in sight."""
    sides: tuple[list[int], list[int]] = ([], [])
    for f in fight.fighters.values():
        is_foe = f.side != actor.side
        if f is actor or (f.status in (UP, DOWN, DEAD) and not (f.hazard or (is_foe and f.hidden))):
            sides[is_foe].append(fight.system.condition(f) if f.status == UP else _FALLEN)
    return sides
