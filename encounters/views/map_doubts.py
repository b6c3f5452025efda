"""What a map allows, but seldom means."""

from itertools import combinations

from encounters.encounter import Encounter
from systems.core.wording.language import _
from systems.core.wording.text import fold, nearest


def map_doubts(encounter: Encounter) -> list[str]:
    return [*sides_apart(encounter), *_likely_slips(encounter)]


def sides_apart(encounter: Encounter) -> list[str]:
    ground = encounter.ground
    if ground is None:
        return []
    zones: dict[str, set[str]] = {}
    for fighter in encounter.fighters:
        if not fighter.hazard:
            zones.setdefault(fighter.side, set()).add(fighter.zone_at)
    return [
        _("“{first}” and “{second}” can never reach or see each other. Link their zones.", first=first, second=second)
        for first, second in combinations(list(zones)[:20], 2)
        if not ground.connects(zones[first], zones[second])
    ]


def _likely_slips(encounter: Encounter) -> list[str]:
    """A misspelt link makes a zone of its own, with that one link. Hall 1 and Hall 2 are no slip."""
    ground = encounter.ground
    if ground is None:
        return []
    ends = [end for link in ground.links for end in link[:2]]
    plain = {key: zone.name for key, zone in ground.zones.items() if len(fold(zone.name).rpartition("-")[2]) > 3}
    slips = []
    for place, (key, name) in enumerate(plain.items()):
        earlier = [other for other in list(plain.values())[:place] if not any(map(str.isdigit, other))]
        if ends.count(key) == 1 and (close := nearest(name, earlier, cutoff=0.82)):
            slips.append(_("“{first}” and “{second}” are two zones. Is one a slip?", first=close, second=name))
    return slips
