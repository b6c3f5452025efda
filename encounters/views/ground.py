"""The map, in the reader's words. The ground itself is no secret: who stands on it comes from the cards."""

from functools import lru_cache
from typing import NamedTuple

from systems.core.ground.reading import own_values
from systems.core.ground.zones import HEAVY, NO_COVER, Ground, Zone
from systems.core.sheets.distances import in_units
from systems.core.wording.language import _, language, term


class ZoneView(NamedTuple):
    id: str
    name: str
    cover: str
    #: The game's own keys, in words, such as "underwater".
    traits: tuple[str, ...]


class LinkView(NamedTuple):
    first: str
    second: str
    kind: str
    #: With its unit.
    length: str


class MapView(NamedTuple):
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
        tuple(ZoneView(key, zone_in_words(zone.name, game), zone.cover, _traits(zone, game)) for key, zone in zones),
        tuple(LinkView(*link[:3], in_units(link.length, ground.unit)) for link in ground.links),
    )


def _traits(zone: Zone, game: str) -> tuple[str, ...]:
    def in_words(key: str, value: object) -> str:
        if isinstance(value, bool):
            return term(key, game) if value else _("not {trait}", trait=term(key, game))
        return f"{term(key, game)} {term(str(value), game)}"

    return tuple(in_words(key, value) for key, value in own_values(zone).items() if key not in ("name", "cover"))
