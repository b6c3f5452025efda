"""The map in words, for line mode."""

from collections.abc import Iterator, Sequence
from itertools import chain

from encounters.views.cards import STATUS_WORDS
from encounters.views.ground import MapView, ZoneView, cover_in_words
from systems.core.ground.zones import DOOR_TO, NEXT_TO, OVERLOOKS
from systems.core.wording.language import N_, _
from tui.map.crowd import Token, folded, melees, name_of
from tui.map.frame import Crowds

_LINKS = {
    NEXT_TO: N_("next to {zone}, {distance}"),
    DOOR_TO: N_("door to {zone}, {distance}"),
    OVERLOOKS: N_("in view of {zone}, {distance}"),
}


def map_lines(view: MapView, crowds: Crowds) -> Iterator[str]:
    """For each zone: who is there, then its links."""
    names = {zone.id: zone.name for zone in view.zones}
    exits: dict[str, list[str]] = {zone: [] for zone in names}
    for link in view.links:
        for here, there in (link[:2], link[1::-1]):
            exits[here].append(_(_LINKS[link.kind], zone=names[there], distance=link.length))
    for zone in view.zones:
        yield _("{actor}: {text}", actor=_title(zone), text="; ".join(_people(crowds[zone.id])) or _("nobody"))
        if exits[zone.id]:
            yield "  " + "; ".join(exits[zone.id])


def _title(zone: ZoneView) -> str:
    remarks = ", ".join(filter(None, [cover_in_words(zone.cover), *zone.traits]))
    return f"{zone.name} ({remarks})" if remarks else zone.name


def _people(crowd: Sequence[Token]) -> Iterator[str]:
    for first, *others in melees(crowd):
        names, foes = (", ".join(_remarked([token]) for token in side) for side in (first, chain(*others)))
        yield _("{names} engaged with {foes}", names=names, foes=foes) if foes else names
    yield from map(_remarked, folded(token for token in crowd if not token.engaged))


def _remarked(copies: Sequence[Token]) -> str:
    token = copies[0]
    name = name_of([copy._replace(hidden=False) for copy in copies])
    remarks = [
        _("hidden") if token.hidden else "",
        "" if token.standing else _(STATUS_WORDS[token.status]),
        token.toward and _("on the way to {zone}", zone=token.toward),
    ]
    return f"{name} ({', '.join(filter(None, remarks))})" if any(remarks) else name
