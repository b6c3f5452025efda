"""Where fighters stand, and what follows from that. All of it is for a fight that has a map."""

from math import inf
from typing import NamedTuple

from systems.core.ground.zones import NO_COVER, Ground
from systems.core.state import common_events as common
from systems.core.state.fight_state import F, FightState
from systems.core.state.fighter import DOWN, UP, Fighter


class Shot(NamedTuple):
    """What the map says of a shot. A game turns it into its own modifiers."""

    #: Infinite out of sight, where only a range that the GM has typed allows the shot.
    distance: float
    #: "none", "partial" or "heavy".
    cover: str
    #: The shooter is engaged, with anyone.
    engaged: bool


def ground_of(fight: FightState) -> Ground:
    assert fight.ground
    return fight.ground


def sight_line(fight: FightState, viewer: Fighter, other: Fighter) -> float | None:
    """How far a shot has to go; None if the other is out of sight."""
    if viewer.zone_at == other.zone_at:
        return 0 if viewer is other or other.id in viewer.engaged_with else fight.rules.zone_width
    return ground_of(fight).shots.between(viewer.zone_at, other.zone_at)


def distance(fight: FightState, first: Fighter, second: Fighter) -> float | None:
    """As a shot goes, or failing that on foot; None if there is no way at all."""
    seen = sight_line(fight, first, second)
    return ground_of(fight).walks.between(first.zone_at, second.zone_at) if seen is None else seen


def shot_at(fight: FightState, shooter: Fighter, target: Fighter) -> Shot:
    here, there = shooter.zone_at, target.zone_at
    if here == there:
        engaged = shooter.engaged_with
        return Shot(0 if target.id in engaged else fight.rules.zone_width, NO_COVER, bool(engaged))
    ground = ground_of(fight)
    way = ground.shots.ways_to(there).get(here)
    return Shot(way.length if way else inf, ground.zones[there].cover, bool(shooter.engaged_with))


def cover_of(fight: FightState, shooter: Fighter, target: Fighter) -> str:
    """A zone's cover counts against shots from another."""
    return NO_COVER if shooter.zone_at == target.zone_at else ground_of(fight).zones[target.zone_at].cover


def way_from(ground: Ground, zone: str, toward: str, gone: float, goal: str) -> tuple[float, str]:
    """How far there is to walk, and the zone that comes next, for one who has `gone` part way `toward` another."""
    ways = ground.walks.ways_to(goal)
    if zone not in ways:
        return inf, ""
    link = ground.walks.exits[zone].get(toward) if toward and zone != goal else None
    if link is not None and (onward := round(max(0, link - gone) + ways[toward].length, 1)) <= ways[zone].length:
        return onward, toward
    return ways[zone]


def walk_to(fight: FightState, fighter: Fighter, goal: str) -> float:
    """Infinite if there is no way."""
    return way_from(ground_of(fight), fighter.zone_at, fighter.zone_toward, fighter.zone_gone, goal)[0]


def put(fight: FightState, fighter: Fighter, zone: str, toward: str = "", gone: float = 0.0) -> None:
    if fighter.engaged_with:
        fight.disengage(fighter)
    if zone != fighter.zone_at:
        fight.forget_zone_of(fighter)
    fighter.zone_at, fighter.zone_toward, fighter.zone_gone = zone, toward, float(gone)


def join_battle(attacker: Fighter, target: Fighter) -> None:
    if target.id not in attacker.engaged_with and attacker.side != target.side and target.status == UP:
        attacker.engaged_with += (target.id,)
        target.engaged_with += (attacker.id,)
        attacker.zone_toward, attacker.zone_gone = "", 0.0


def foes_by_zone(fight: FightState[F], fighter: Fighter) -> dict[str, list[F]]:
    """As `foes`. It is shared: do not change it."""
    zones = fight.foes_by_zone.get(fighter.side)
    if zones is None:
        zones = fight.foes_by_zone[fighter.side] = {}
        for foe in fight.foes(fighter):
            if foe.zone_at in zones:
                zones[foe.zone_at].append(foe)
            else:
                zones[foe.zone_at] = [foe]
    return zones


def everyone_in(fight: FightState[F], zone: str) -> list[F]:
    """Those who can still be hurt or helped, the hidden included."""
    return [f for f in fight.fighters.values() if f.zone_at == zone and f.status in (UP, DOWN) and not f.hazard]


def lying_weapons(fighter: Fighter) -> dict[str, str]:
    """The zone in which each of its thrown or dropped weapons lies."""
    return dict(zip(fighter.weapons_lying[::2], fighter.weapons_lying[1::2], strict=False))


def leave_weapon(owner: Fighter, weapon: str, zone: str | None) -> None:
    """With no zone, it is back in hand."""
    lying = {**lying_weapons(owner), weapon: zone}
    owner.weapons_lying = tuple(word for name, where in lying.items() if where is not None for word in (name, where))


def drop(fight: FightState, owner: Fighter, weapon: str, zone: str) -> None:
    """It lies there, and is gone from its owner's choices until `pickup`. Without a map, the zone is empty."""
    leave_weapon(owner, weapon, zone)
    if fight.ground:
        fight.tell(common.WEAPON_LIES, owner, weapon=weapon, zone=fight.ground.zones[zone].name)
    else:
        fight.tell(common.DROPS, owner, weapon=weapon)
