"""In a simulated evening: from the end of one fight to the start of the next, and what is saved for later."""

from collections.abc import Sequence
from random import Random

from encounters.party.members import hand_down
from encounters.party.unaided import play_unaided
from encounters.simulation.position import Position
from systems.core.play.fight import Fight
from systems.core.play.resting import let_rest, recover, supplies_of
from systems.core.sheets.abilities import REST
from systems.core.sheets.sheet import counters_of
from systems.core.state.fighter import DEAD, REMOVED


def carry(ended: Fight, fresh: Fight, ids: Sequence[str], hours: int, rng: Random) -> Fight:
    """A copy of `fresh`, with the party as `ended` leaves it. `ended` is used up."""
    living = [member for key in ids if (member := ended.fighters.get(key)) and member.status not in (DEAD, REMOVED)]
    for member in living:
        recover(ended, member)
    if hours:
        play_unaided(let_rest(ended, living, hours), rng)
    fight = fresh.copy()
    for new in filter(None, map(fight.fighters.get, ids)):
        old = ended.fighters.get(new.id)
        if old and old.status not in (DEAD, REMOVED):
            hand_down(fight.system, old, new)
            fight.timed = fight.timed or any(effect.acts_by_itself for effect in new.effects)
        else:
            new.status = REMOVED
    return fight


def reserves(fight: Fight, ids: Sequence[str], to_come: Sequence[Position]) -> dict[tuple[str, str], int]:
    """What each hero saves: an even share for every fight until the supply comes back.

    `to_come` starts with this fight.
    """
    later = len(to_come) - 1
    before_night = next((n for n, own in enumerate(to_come) if fight.rules.nights_in(own.rest_after)), later)
    saved = {}
    for member in filter(None, map(fight.fighters.get, ids)) if later else ():
        counters = counters_of(member.sheet)
        for name, (left, _most) in supplies_of(fight.system, member).items():
            fights = {"": later, REST: before_night}.get(counters[name].refill if name in counters else REST, 0)
            saved[member.id, name] = left * fights // (fights + 1)
    return saved
