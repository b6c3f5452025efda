"""Whom a fighter can get at on a map, and what it would take to get at the others."""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from systems.core.errors import Illegal
from systems.core.play.fight import Fight
from systems.core.play.movement import Go, after_step, run_left, runs_needed, step_left, travel, zone_words
from systems.core.play.prompts import Move, Rule
from systems.core.play.words import quote
from systems.core.sheets.distances import in_units
from systems.core.sheets.sheet import Weapon
from systems.core.state import places
from systems.core.state.fighter import UP, Fighter
from systems.core.wording.language import _
from systems.core.wording.text import slug

#: The twist by which the GM says the distance, in place of the map.
TYPED_RANGE = "range"


class Shortfall(NamedTuple):
    """Why a target cannot be got at."""

    #: In a few words, without the distance.
    takes: str
    #: The step that would bring it within a shot, or else the run that leads toward it, if there is a way.
    remedy: Go | None


def gets_at(fight: Fight, actor: Fighter, target: Fighter, reach: float | None) -> bool:
    """`reach` is how far it shoots; None at close quarters, for which it may take its step."""
    if reach is not None:
        line = places.sight_line(fight, actor, target)
        return line is not None and line <= reach
    if target.zone_at == actor.zone_at:
        return target is actor or target.id in actor.engaged_with or fight.system.footwork.run(fight, actor) > 0
    return places.walk_to(fight, actor, target.zone_at) <= step_left(fight, actor)


def reach_of(fight: Fight, move: Move) -> float | None:
    return fight.system.footwork.reach(fight, move.weapon, move.twists)


def in_reach(fight: Fight, actor: Fighter, move: Move) -> bool:
    reach = reach_of(fight, move)
    return (reach is not None and TYPED_RANGE in move.twists) or gets_at(fight, actor, move.target, reach)


def require_in_reach(fight: Fight, actor: Fighter, move: Move, weapons: Sequence[Weapon]) -> None:
    for target in (move.target, *move.also):
        if not in_reach(fight, actor, Move("attack", target, move.weapon, move.twists)):
            other = next((w for w in weapons if in_reach(fight, actor, Move("attack", target, w))), None)
            line = f"attack {quote(slug(target.known_as))} with {quote(other.name)}" if other else ""
            require_reach(fight, actor, target, reach_of(fight, move), line)


def shortfall(fight: Fight, actor: Fighter, target: Fighter, reach: float | None) -> Shortfall:
    walk, unit = places.walk_to(fight, actor, target.zone_at), places.ground_of(fight).unit
    remedy = Go("run", target.zone_at) if 0 < walk < inf and run_left(fight, actor) else None
    if reach is not None:
        if remedy and (zone := after_step(fight, actor, target.zone_at)) != actor.zone_at:
            line = places.ground_of(fight).shots.between(zone, target.zone_at)
            remedy = Go("move", zone) if line is not None and line <= reach else remedy
        if places.sight_line(fight, actor, target) is None:
            return Shortfall(_("out of sight"), remedy)
        return Shortfall(_("beyond its {distance}", distance=in_units(reach, unit)), remedy)
    if remedy is None:
        return Shortfall(_("no way there"), None)
    return Shortfall(_("takes {count} {count:run|runs}", count=runs_needed(fight, actor, walk)), remedy)


def require_reach(fight: Fight, actor: Fighter, target: Fighter, reach: float | None, otherwise: str = "") -> None:
    """`otherwise` is another line that would do."""
    if gets_at(fight, actor, target, reach):
        return
    takes, remedy = shortfall(fight, actor, target, reach)
    unit, far = places.ground_of(fight).unit, places.distance(fight, actor, target)
    said = {"name": target.known_as, "zone": zone_words(fight, target.zone_at)}
    if reach is None and remedy:
        walk, step = places.walk_to(fight, actor, target.zone_at), step_left(fight, actor)
        message = _(
            "{name} is {distance} away on foot, in {zone}, and the step covers {step}.",
            **said,
            distance=in_units(walk, unit),
            step=in_units(step, unit),
        )
    elif far is None:
        message = _("{name} is in {zone}: {reason}.", **said, reason=takes)
    else:
        message = _(
            "{name} is {distance} away, in {zone}: {reason}.", **said, distance=in_units(far, unit), reason=takes
        )
    lines = filter(None, [otherwise, remedy and remedy.command()])
    raise Illegal(" ".join([message, *(_("Try: {line}.", line=line) for line in lines)]))


def set_upon(fight: Fight, actor: Fighter, move: Move) -> Rule[bool] | None:
    """What an attack does on the map, before its dice. A rule, if it needs a step that may go wrong."""
    target = move.target
    if move.verb != "attack" or target.id in actor.engaged_with:
        return None
    if fight.system.footwork.reach(fight, move.weapon, move.twists) is not None:
        return None
    if target.zone_at != actor.zone_at:
        return close_in(fight, actor, target.zone_at, target)
    places.join_battle(actor, target)
    return None


def close_in(fight: Fight, actor: Fighter, zone: str, foe: Fighter | None = None) -> Rule[bool]:
    """Take the step that a close action needs, and engage the foe. False if the actor did not get that far."""
    if zone != actor.zone_at:
        yield from travel(fight, actor, zone, running=False)
    if actor.status != UP or actor.zone_at != zone or (foe and foe.zone_at != zone):
        return False
    if foe:
        places.join_battle(actor, foe)
    return True


def usual_move(fight: Fight, actor: Fighter, weapons: Sequence[Weapon]) -> Move | None:
    """An engaged foe; else the nearest in reach with the fewest attackers; else a run toward the nearest.

    `weapons` are in order of preference.
    """
    foes = fight.foes(actor)
    engaged = [foe for foe in foes if foe.id in actor.engaged_with]
    if engaged and weapons:
        return Move("attack", next((foe for foe in engaged if foe.id == actor.last_target), engaged[0]), weapons[0])
    attackers: dict[str, int] = {}
    for other in fight.fighters.values():
        if other.status == UP and other.side == actor.side and other is not actor:
            for key in {other.last_target, *other.engaged_with}:
                attackers[key] = attackers.get(key, 0) + 1
    reaches = [(weapon, fight.system.footwork.reach(fight, weapon, {})) for weapon in weapons]
    attacks = [
        (places.distance(fight, actor, foe) or 0, attackers.get(foe.id, 0), foe.id != actor.last_target, foe, weapon)
        for foe in foes
        if (weapon := next((weapon for weapon, reach in reaches if gets_at(fight, actor, foe, reach)), None))
    ]
    if attacks:
        return Move("attack", *min(attacks, key=lambda attack: attack[:3])[3:])
    walks = {zone: places.walk_to(fight, actor, zone) for zone in places.foes_by_zone(fight, actor)}
    nearest = min(walks, key=walks.__getitem__, default=None)
    return Go("run", nearest) if nearest and 0 < walks[nearest] < inf and run_left(fight, actor) else None
