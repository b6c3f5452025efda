"""The map, in the reader's words. The ground itself is no secret: who stands on it comes from the cards."""

from dataclasses import dataclass
from functools import lru_cache
from math import inf
from typing import NamedTuple

from systems.core.ground.reading import own_values
from systems.core.ground.zones import HEAVY, NO_COVER, Ground, Zone
from systems.core.play.abilities import Use
from systems.core.play.fight import Fight
from systems.core.play.movement import Go, going_in_words
from systems.core.play.prompts import Move
from systems.core.play.reach import reach_of
from systems.core.sheets.distances import in_units, plainly
from systems.core.state import places
from systems.core.state.fighter import Fighter
from systems.core.wording.language import _, language, term


class ZoneView(NamedTuple):
    id: str
    name: str
    cover: str
    #: The game's own keys, in words, such as "underwater".
    traits: tuple[str, ...]
    #: As the encounter spells it.
    given_name: str


class LinkView(NamedTuple):
    first: str
    second: str
    kind: str
    #: With its unit.
    length: str
    distance: float


@dataclass(frozen=True, eq=False)
class MapView:
    """There is one for each map and language, so what is drawn from it is cached by its identity."""

    zones: tuple[ZoneView, ...]
    links: tuple[LinkView, ...]

    def name_of(self, key: str) -> str:
        return next((zone.name for zone in self.zones if zone.id == key), key)


def zone_in_words(name: str, game: str) -> str:
    """The zones of shipped encounters are translated."""
    return name if "_" in name else term(name, game)


def cover_in_words(cover: str) -> str:
    return "" if cover == NO_COVER else _("heavy cover") if cover == HEAVY else _("partial cover")


def map_view(ground: Ground, game: str) -> MapView:
    return _map_view(ground, game, language.get())


@lru_cache(maxsize=16)
def _map_view(ground: Ground, game: str, _language: str) -> MapView:
    zones = ground.zones.items()
    return MapView(
        tuple(
            ZoneView(key, zone_in_words(zone.name, game), zone.cover, _traits(zone, game), zone.name)
            for key, zone in zones
        ),
        tuple(LinkView(*link[:3], in_units(link.length, ground.unit), link.length) for link in ground.links),
    )


def _traits(zone: Zone, game: str) -> tuple[str, ...]:
    def in_words(key: str, value: object) -> str:
        if isinstance(value, bool):
            return term(key, game) if value else _("not {trait}", trait=term(key, game))
        return f"{term(key, game)} {term(str(value), game)}"

    return tuple(in_words(key, value) for key, value in own_values(zone).items() if key not in ("name", "cover"))


class Placing(NamedTuple):
    """What the map adds to an option."""

    zone: str = ""
    distance: float | None = None
    words: str = ""


def placing(fight: Fight, actor: Fighter, move: Move) -> Placing:
    ground = places.ground_of(fight)
    if isinstance(move, Go):
        cover = cover_in_words(ground.zones[move.detail].cover) if move.detail != actor.zone_at else ""
        return Placing(move.detail, None, ", ".join(filter(None, [going_in_words(fight, actor, move), cover])))
    if isinstance(move, Use) and move.zone:
        return Placing(move.zone)
    if not move.target or move.target is actor or (far := places.distance(fight, actor, move.target)) is None:
        return Placing()
    if move.target.id in actor.engaged_with:
        return Placing("", 0, _("engaged"))
    shot = move.is_attack and reach_of(fight, move) is not None
    cover = cover_in_words(places.cover_of(fight, actor, move.target)) if shot else ""
    walk = places.walk_to(fight, actor, move.target.zone_at) if move.is_attack and not shot else 0
    shown = in_units(walk if 0 < walk < inf else far, ground.unit)
    return Placing("", plainly(far), ", ".join(filter(None, [shown, cover])))
