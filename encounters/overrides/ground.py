"""Overrides of where people stand, and of the map itself."""

from encounters import wording
from systems.core.errors import Illegal, Malformed
from systems.core.ground.reading import amended_ground
from systems.core.ground.zones import LINK_KINDS
from systems.core.play.commands import Override
from systems.core.play.fight import Fight
from systems.core.play.prompts import Prompt
from systems.core.play.words import Words
from systems.core.sheets.schema import Reading, kinds_of
from systems.core.state import common_events as common
from systems.core.state import places
from systems.core.wording.language import N_, _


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
    keys = [*kinds_of(fight.system.zone), *LINK_KINDS]
    keys.remove("name")
    name = [words.word()]
    while words and not words.sees(*keys):
        name.append(words.word())
    if not words and len(name) > 1:
        raise Malformed(_("After the zone's name, give one of: {keys}.", keys=", ".join(keys)))
    key = words.accept(*keys) or ""
    text = words.rest()
    if key and not text:
        raise Malformed(_("A value is missing after “{key}”.", key=key))
    before = fight.ground
    reading = Reading(fight.system.name, fight.rules)
    ground = fight.ground = amended_ground(fight.system.zone, before, " ".join(name), key, text, reading)
    for fighter in fight.fighters.values():
        fighter.zone_at = fighter.zone_at or ground.first
        if fighter.zone_toward not in ground.walks.exits[fighter.zone_at]:
            fighter.zone_toward, fighter.zone_gone = "", 0.0
    for zone in ground.zones:
        if not (before and zone in before.zones):
            fight.tell(wording.ZONE_ADDED, zone=ground.zones[zone].name)
    if key:
        fight.tell(wording.ZONE_SET, label=" ".join(name), key=key, text=text)


COMMANDS = (
    Override("place NAME[,NAME] ZONE", N_("Put someone in a zone, at no cost to them."), place),
    Override(
        "zone ZONE [KEY VALUE]",
        N_("Add or change a zone, as in: zone Roof next_to Yard 15. A distance of “none” cuts a link."),
        set_zone,
    ),
)
