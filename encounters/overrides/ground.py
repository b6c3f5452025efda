"""Overrides of where people stand, and of the map itself."""

from encounters import wording
from systems.core.errors import Illegal, Malformed
from systems.core.ground.reading import amended_ground, zone_named
from systems.core.ground.zones import LINK_KINDS, Ground, Link
from systems.core.play.commands import Override
from systems.core.play.fight import Fight
from systems.core.play.prompts import Prompt
from systems.core.play.words import Words
from systems.core.sheets.distances import plainly
from systems.core.sheets.schema import Reading, kinds_of
from systems.core.state import common_events as common
from systems.core.state import places
from systems.core.state.events import EventType
from systems.core.state.fighter import DOWN, UP, WAITING
from systems.core.wording.language import N_, _
from systems.core.wording.text import listed

_REMOVE = "remove"


def place(fight: Fight, words: Words, interrupted: Prompt) -> None:
    if fight.ground is None:
        raise Illegal(_("This fight has no map. Start one with a line such as: zone Hall next_to Yard 20"))
    fighters = words.fighters(leave=1)
    zone = words.zone(fight.ground, after=("in", "to"))
    words.end()
    for fighter in fighters:
        places.put(fight, fighter, zone)
        fight.tell(common.PLACED, fighter, zone=fight.ground.zones[zone].name)


def set_zone(fight: Fight, words: Words, interrupted: Prompt) -> None:
    keys = [*kinds_of(fight.system.zone), *LINK_KINDS, _REMOVE]
    keys.remove("name")
    parts = [words.word()]
    while words and not words.sees(*keys):
        parts.append(words.word())
    if not words and len(parts) > 1:
        raise Malformed(_("After the zone's name, give one of: {keys}.", keys=", ".join(keys)))
    name, key = " ".join(parts), words.accept(*keys) or ""
    if key == _REMOVE:
        words.end()
        _remove_zone(fight, zone_named(fight.ground, name, fight.system.name))
        return
    text = words.rest()
    if key and not text:
        raise Malformed(_("A value is missing after “{key}”.", key=key))
    reading = Reading(fight.system.name, fight.rules)
    _redraw(fight, amended_ground(fight.system.zone, fight.ground, name, key, text, reading))
    if key and key not in LINK_KINDS:
        fight.tell(wording.ZONE_SET, label=name, key=key, text=text)


def _remove_zone(fight: Fight, zone: str) -> None:
    ground, fighters = places.ground_of(fight), fight.fighters.values()
    there = [f for f in fighters if f.zone_at == zone and f.status in (UP, DOWN, WAITING) and not f.hazard]
    if there or len(ground.zones) == 1:
        names = listed(fighter.name for fighter in there or fighters)
        raise Illegal(_("First use “place” to take these out of the zone: {names}.", names=names))
    _redraw(fight, ground.without(zone))
    fight.tell(wording.ZONE_REMOVED, zone=ground.zones[zone].name)


def _redraw(fight: Fight, ground: Ground) -> None:
    """Change the map, tell what differs, and leave nobody and nothing where there is no longer a place."""
    before, fight.ground = fight.ground, ground
    for fighter in fight.fighters.values():
        if fighter.zone_at not in ground.zones:
            fighter.zone_at = ground.first
        if fighter.zone_toward not in ground.walks.exits[fighter.zone_at]:
            fighter.zone_toward, fighter.zone_gone = "", 0.0
        for weapon, where in places.lying_weapons(fighter).items():
            if where not in ground.zones:
                places.leave_weapon(fighter, weapon, fighter.zone_at)
    for key, zone in ground.zones.items():
        if not (before and key in before.zones):
            fight.tell(wording.ZONE_ADDED, zone=zone.name)
    if before:
        kept = {(frozenset(link[:2]), link.kind) for link in ground.links}
        for link in before.links:
            if (frozenset(link[:2]), link.kind) not in kept and {*link[:2]} <= ground.zones.keys():
                _tell_of(fight, wording.UNLINKED, link)
    for link in ground.links:
        if not (before and link in before.links):
            _tell_of(fight, wording.LINKED, link)


def _tell_of(fight: Fight, change: EventType, link: Link) -> None:
    ground = places.ground_of(fight)
    first, second = (ground.zones[end].name for end in link[:2])
    fight.tell(change, zone=first, key=link.kind, other=second, text=f"{plainly(link.length)} {ground.unit}")


COMMANDS = (
    Override("place NAME[,NAME] ZONE", N_("Put someone in a zone, at no cost to them."), place),
    Override(
        "zone ZONE [KEY VALUE]",
        N_("Add or change a zone: zone Roof next_to Yard 15. “none” cuts a link, and “remove” the zone."),
        set_zone,
    ),
)
