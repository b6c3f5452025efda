"""A map: zones, the links between them, and the shortest ways. It never changes, so all copies of a fight share it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from heapq import heappop, heappush
from typing import NamedTuple

from systems.core.sheets import fields
from systems.core.sheets.schema import write_record

MOST_ZONES = 100
NO_COVER, PARTIAL, HEAVY = COVERS = ("none", "partial", "heavy")
NEXT_TO, DOOR_TO, OVERLOOKS = LINK_KINDS = ("next_to", "door_to", "overlooks")


@dataclass(slots=True, eq=False)
class Zone:
    """A game subclasses this to add its own keys, such as `underwater`."""

    name: str = fields.text(longest=40)
    cover: str = fields.word(NO_COVER, COVERS)


class Link(NamedTuple):
    """It goes both ways. Its ends are ids."""

    first: str
    second: str
    kind: str
    length: float


class Way(NamedTuple):
    """The shortest way from somewhere to one goal."""

    length: float
    #: The zone that comes next on it; empty at the goal.
    through: str


class Network:
    """The links of one use, walking or shooting. Ways are worked out for a goal when it is first asked about."""

    def __init__(self, zones: Iterable[str], links: Iterable[Link]) -> None:
        #: For each zone, its neighbours and how far each is.
        self.exits: dict[str, dict[str, float]] = {zone: {} for zone in zones}
        for first, second, _kind, length in links:
            self.exits[first][second] = self.exits[second][first] = length
        self._ways: dict[str, dict[str, Way]] = {}

    def ways_to(self, goal: str) -> Mapping[str, Way]:
        """From every zone that has one, the nearest first."""
        ways = self._ways.get(goal)
        if ways is None:
            ways, frontier = {}, [(0.0, goal, "")]
            while frontier:
                length, zone, through = heappop(frontier)
                if zone not in ways:
                    ways[zone] = Way(length, through)
                    for neighbour, more in self.exits[zone].items():
                        if neighbour not in ways:
                            heappush(frontier, (round(length + more, 1), neighbour, zone))
            self._ways[goal] = ways
        return ways

    def around(self, zones: Iterable[str]) -> set[str]:
        """Those zones, and all that there is a way to from them."""
        found: set[str] = set()
        for zone in zones:
            if zone not in found:
                found.update(self.ways_to(zone))
        return found

    def between(self, start: str, goal: str) -> float | None:
        way = self.ways_to(goal).get(start)
        return way.length if way else None


class Ground:
    def __init__(self, zones: Mapping[str, Zone], links: Iterable[Link], unit: str) -> None:
        #: By id. Whoever is given no zone starts in the first.
        self.zones = dict(zones)
        self.links = tuple(links)
        self.unit = unit
        self.first = next(iter(self.zones))
        self.walks = Network(self.zones, (link for link in self.links if link.kind != OVERLOOKS))
        self.shots = Network(self.zones, (link for link in self.links if link.kind != DOOR_TO))
        #: What `bearing` has worked out, by the two zones.
        self.bearings: dict[str, dict[str, int]] = {zone: {} for zone in self.zones}
        self._numbers: dict[object, int] = {}

    def without(self, zone: str) -> "Ground":
        others = {key: other for key, other in self.zones.items() if key != zone}
        return Ground(others, (link for link in self.links if zone not in link[:2]), self.unit)

    def surroundings(self, here: str, there: str) -> tuple[tuple[str, ...], ...]:
        """What the zones at its ends say of an attack. Cover counts only for a target in another zone."""
        own = self._keys(here, but=("name", "cover"))
        return (own,) if here == there else (own, self._keys(there, but=("name",)))

    def _keys(self, zone: str, but: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(f"{key}={value}" for key, value in write_record(self.zones[zone]).items() if key not in but)

    def bearing(self, here: str, there: str) -> int:
        """A number above 0, shared by all attacks in such surroundings and over such a distance."""
        alike = self.surroundings(here, there), self.shots.between(here, there)
        return self.bearings[here].setdefault(there, self._numbers.setdefault(alike, len(self._numbers) + 1))

    def connects(self, first: Iterable[str], second: Iterable[str]) -> bool:
        """Whether those in two sets of zones could ever come to blows: by walking, then shooting if need be."""
        return not self.shots.around(self.walks.around(first)).isdisjoint(self.walks.around(second))
