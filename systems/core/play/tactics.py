"""What every game's tactics share.

A tactic uses only what its fighter could know: its own sheet, and how the foes in sight look (`condition`). So it ranks
its attacks by their odds against the game's `ordinary_foe`.
"""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from math import floor
from random import Random
from typing import TypeVar, TypeVarTuple

from systems.core.play.attack import Attack
from systems.core.play.fight import Fight, Played
from systems.core.play.prompts import Move
from systems.core.play.system import System
from systems.core.sheets.rulebook import Rules
from systems.core.sheets.schema import Reading, read_record
from systems.core.sheets.sheet import Sheet, W
from systems.core.state import places
from systems.core.state.fight_state import F
from systems.core.state.fighter import UP

#: How many foes a fighter looks over for a wounded one, so that a crowd costs no more than a band.
_GLANCE = 4
#: Copies whose side has more than this many to each foe are a mob: they spread out, rather than pile on the weakest.
_MOB = 2
_MOST_PLANS = 4096
Given = TypeVarTuple("Given")
T = TypeVar("T")


def weakest_foe(fight: Fight[F], fighter: F, rng: Random) -> F | None:
    """The target in hand, or else the one who looks worst among a few. On a map, those at close quarters come first.

    The few start anywhere in the line, or whoever comes first in the file would draw every first blow.
    """
    last, engaged = fight.fighters.get(fighter.last_target), fighter.engaged_with
    in_hand = last and last.status == UP and not last.hidden and last.side != fighter.side
    if in_hand and (not engaged or fighter.last_target in engaged):
        return last
    if len(engaged) == 1 and not (foe := fight.fighters[engaged[0]]).hidden and foe.side != fighter.side:
        return foe
    near = fight.ground and (fight.foes_by_zone.get(fighter.side) or places.foes_by_zone(fight, fighter))
    foes = (near and near.get(fighter.zone_at)) or fight.foes(fighter)
    if fighter.group and foes and not engaged and len(fight.foes(foes[0])) > _MOB * len(foes):
        number = fighter.id.rpartition("-")[2]
        return foes[(fight.round + (int(number) if number.isdecimal() else 0)) % len(foes)]
    return weakest_of(fight, (engaged and [foe for foe in foes if foe.id in engaged]) or foes, rng)


def weakest_of(fight: Fight[F], foes: Sequence[F], rng: Random) -> F | None:
    condition, count = fight.system.condition, len(foes)
    start, weakest, worst = floor(rng.random() * count), None, -1
    for place in range(start, start - (count if count < _GLANCE else _GLANCE), -1):
        if (looks := condition(foes[place])) > worst:
            weakest, worst = foes[place], looks
    return weakest


def best_first(
    rule: type[Attack[F, Played]], bout: Played, fighter: F, foe: F, weapons: Iterable[W], surest: bool = False
) -> list[W]:
    """By the damage that each promises; with `surest`, by its chance to hit."""

    def worth(weapon: W) -> tuple[Fraction, Fraction]:
        lands, damage, *_rest = rule(bout, fighter, Move("attack", foe, weapon)).prospects()
        return (lands, damage) if surest else (damage, lands)

    return sorted(weapons, key=worth, reverse=True)


@lru_cache(maxsize=64)
def ordinary_sheet(system: System, rules: Rules) -> Sheet:
    reading = Reading(system.name, rules)
    sheet = read_record(system.sheet, system.ordinary_foe, (), reading)
    reading.check()
    sheet.complete(rules, has_player=False)
    return sheet


def sparring(fight: Played, fighter: F) -> tuple[Played, F, F]:
    """A fight apart, in the same scene, between a fresh fighter with this one's sheet and an ordinary foe."""
    kind = type(fighter)
    own = kind("own", "own", fighter.sheet, "own", status=UP)
    foe = kind("foe", "foe", ordinary_sheet(fight.system, fight.rules), "foe", status=UP)
    bout = type(fight)(fight.system, fight.rules, fight.scene, [own, foe])
    bout.order = [own.id, foe.id]
    return bout, own, foe


def planned(plan: Callable[[Played, F, F, *Given], T]) -> Callable[[Played, F, *Given], T]:
    """Work a plan out by `sparring`, once for each sheet and scene and whatever else it is given."""
    plans: dict[tuple[object, ...], T] = {}

    def plan_for(fight: Played, fighter: F, *given: *Given) -> T:
        key = (fighter.sheet, fight.scene, given)
        try:
            return plans[key]
        except KeyError:
            if len(plans) >= _MOST_PLANS:
                plans.clear()
            plans[key] = plan(*sparring(fight, fighter), *given)
            return plans[key]

    return plan_for
