"""Make a map from `[[zone]]` tables, change it, and write it back as such tables."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace

from systems.core.errors import Illegal, Malformed, Refused
from systems.core.ground.zones import DOOR_TO, LINK_KINDS, MOST_ZONES, OVERLOOKS, Ground, Link, Zone
from systems.core.sheets.distances import in_units, read_distance, unit_of
from systems.core.sheets.kinds import typed_value
from systems.core.sheets.schema import KeyPath, Reading, kinds_of, write_record
from systems.core.wording.language import _
from systems.core.wording.spelling import hint, recognise
from systems.core.wording.text import fold, nearest, slug

#: As a link's distance, it takes the link away.
NO_LINK = "none"
_TYPED_LINK = re.compile(r"(?P<name>.+?)(?:[\s=]+(?P<length>[−-]?[0-9][0-9.,]*\s*[^\d\s]*|none|aucun))?")


def zone_named(ground: Ground | None, name: str, context: str) -> str:
    """The id of a zone that must exist."""
    if ground is None:
        raise Illegal(_("There is no zone “{name}”: this encounter has no map. Add a [[zone]].", name=name[:60]))
    names = {zone.name: key for key, zone in ground.zones.items()}
    found = recognise(name, names, context)
    if found is None:
        raise Illegal(_("There is no zone “{name}”. {hint}", name=name[:60], hint=hint(name, names, context)))
    return names[found]


class MapMaker:
    """Gathers zones and links. What is wrong goes to each table's `Reading`."""

    def __init__(self, kind: type[Zone], rules: object, ground: Ground | None = None) -> None:
        """With `ground`, the tables amend that map: what they say replaces what it had."""
        self._kind, self._unit, self._amending = kind, unit_of(rules), ground is not None
        self._usual_length = getattr(rules, "link_length", 10)
        self._zones = dict(ground.zones) if ground else {}
        self._ids = {fold(key): key for key in self._zones}
        self._links: dict[frozenset[str], dict[str, Link]] = {}
        for link in ground.links if ground else ():
            self._links.setdefault(frozenset(link[:2]), {})[link.kind] = link
        #: The ids of those that have a table, in the order of the tables.
        self.described: list[str] = []
        self.full = False

    def ground(self) -> Ground | None:
        order = self._zones if self._amending else dict.fromkeys([*self.described, *self._zones])
        links = [link for pair in self._links.values() for link in pair.values()]
        return Ground({key: self._zones[key] for key in order}, links, self._unit) if order else None

    def add(self, table: object, path: KeyPath, reading: Reading) -> None:
        if not isinstance(table, Mapping) or (table and all(isinstance(cell, Mapping) for cell in table.values())):
            reading.complain(path, _("Start each zone with a {header} line, then its name.", header="[[zone]]"))
            return
        known = kinds_of(self._kind)
        given = {key: (value, at) for key, value, at in reading.entries(table, [*known, *LINK_KINDS], path)}
        name, at = given.pop("name", ("", path))
        try:
            key = self._described(name, at, reading)
        except Refused as refusal:
            reading.complain(at, str(refusal))
            return
        values = {field: reading.value(known[field], *given[field]) for field in known if field in given}
        self._zones[key] = replace(self._zones[key], **{k: value for k, value in values.items() if value is not None})
        for kind in LINK_KINDS:
            for other, length, at in self._written_links(*given[kind]) if kind in given else ():
                try:
                    self._link(key, self._zone(self._name(other, at, reading)), kind, length)
                except Refused as refusal:
                    reading.complain(at, str(refusal))
                if self.full or reading.overwhelmed:
                    return

    def _name(self, written: object, path: KeyPath, reading: Reading) -> str:
        name: str = kinds_of(Zone)["name"].read(written, path, reading)
        if not slug(name):
            raise Malformed(_("This needs a name: add {example}.", example='name = "…"'))
        return name

    def _described(self, written: object, path: KeyPath, reading: Reading) -> str:
        name = self._name(written, path, reading)
        key = self._zone(name)
        if key in self.described:
            raise Illegal(_("There are two zones called “{name}”. Rename one, or join their tables.", name=name))
        self.described.append(key)
        if not self._amending:
            # Its own table's spelling wins over that of a link.
            self._zones[key].name = name
        return key

    def _zone(self, name: str) -> str:
        """The id of the zone of that name, which is made if it is new."""
        if fold(name) not in self._ids:
            if len(self._zones) == MOST_ZONES:
                self.full = True
                raise Illegal(_("A map has at most {most} zones. Join some, or split the encounter.", most=MOST_ZONES))
            self._ids[fold(name)] = slug(name)
            self._zones[slug(name)] = self._kind(name=name)
        return self._ids[fold(name)]

    def _written_links(self, value: object, path: KeyPath) -> Iterable[tuple[object, object, KeyPath]]:
        if isinstance(value, Mapping):
            return [(name, length, (*path, name)) for name, length in value.items()]
        if isinstance(value, list):
            return [(name, self._usual_length, (*path, index)) for index, name in enumerate(value)]
        return [(value, self._usual_length, path)]

    def _link(self, first: str, second: str, kind: str, written: object) -> None:
        names = {"first": self._zones[first].name, "second": self._zones[second].name}
        if first == second:
            raise Illegal(_("“{first}” is linked to itself. Name another zone, or remove the link.", **names))
        pair = self._links.setdefault(frozenset((first, second)), {})
        if self._amending and recognise(str(written), (NO_LINK,)):
            if not pair.pop(kind, None):
                raise Illegal(_("“{first}” and “{second}” have no {kind} link to cut.", **names, kind=kind))
            return
        length = read_distance(written, self._unit)
        if not length:
            raise Illegal(_("“{first}” and “{second}” need a distance above 0, or are one zone.", **names))
        # Stairs may be the long way up to a gallery that is a short shot away.
        rivals = [link for link in pair.values() if {link.kind, kind} != {DOOR_TO, OVERLOOKS}]
        for rival in rivals:
            if self._amending:
                del pair[rival.kind]
            elif rival.kind != kind:
                message = _(
                    "“{first}” and “{second}” are linked by both {one} and {other}. Keep one.",
                    **names,
                    one=rival.kind,
                    other=kind,
                )
                raise Illegal(message)
            elif rival.length != length:
                message = _(
                    "“{first}” and “{second}” are both {one} and {other} apart. A link goes both ways: give it once.",
                    **names,
                    one=in_units(rival.length, self._unit),
                    other=in_units(length, self._unit),
                )
                raise Illegal(message)
        pair.setdefault(kind, Link(first, second, kind, length))


def read_ground(
    kind: type[Zone], tables: Iterable[object], reading: Reading, over: Ground | None = None
) -> Ground | None:
    """A map from tables that are no file's, or `over` amended by them. Raises `Refused`."""
    maker = MapMaker(kind, reading.rules, over)
    for table in tables:
        maker.add(table, (), reading)
        reading.check()
    return maker.ground()


def amended_ground(kind: type[Zone], ground: Ground | None, name: str, key: str, text: str, reading: Reading) -> Ground:
    """The map after a typed `ZONE KEY VALUE`. A link's value is as in a file, or `Yard 15, Dock`."""
    names = [zone.name for zone in ground.zones.values()] if ground else []
    if ground and (known := recognise(name, names, reading.context)):
        name = known
    elif ground and key:
        _refuse_a_slip(name, names)
    value = typed_value(text)
    if key in LINK_KINDS and isinstance(value, str):
        links = (_TYPED_LINK.fullmatch(item.strip()) for item in re.split(r",(?![0-9])", value))
        value = dict(_typed_link(link, names, reading) for link in links if link)
    amended = read_ground(kind, [{"name": name, **({key: value} if key else {})}], reading, ground)
    assert amended
    return amended


def _refuse_a_slip(name: str, known: list[str]) -> None:
    """A known name that is misspelt, or has a stray word after it. Room 3 beside Room 2 is no slip."""
    close = None if name[-1:].isdigit() else nearest(name, known, 0.81)
    if close := close or next((one for one in known if fold(name).startswith(f"{fold(one)}-")), None):
        line = f'zone "{name[:60]}"'
        raise Illegal(_("Did you mean “{word}”? If it is a new zone, add it first: {line}", word=close, line=line))


def _typed_link(typed: re.Match[str], names: list[str], reading: Reading) -> tuple[str, object]:
    """A number is a distance, unless it ends the name of a zone that there is, such as Room 2."""
    whole = recognise(typed[0].strip('"'), names, reading.context)
    name = typed["name"].strip('"')
    length = (None if whole else typed["length"]) or getattr(reading.rules, "link_length", 10)
    if not (known := whole or recognise(name, names, reading.context)):
        _refuse_a_slip(name, names)
    return known or name, length


def write_ground(ground: Ground) -> list[dict[str, object]]:
    """The tables that give this map again."""
    tables: dict[str, dict[str, object]] = {}
    links: dict[str, dict[str, dict[str, float]]] = {key: {} for key in ground.zones}
    for link in ground.links:
        links[link.first].setdefault(link.kind, {})[ground.zones[link.second].name] = link.length
    for key, zone in ground.zones.items():
        tables[key] = {**own_values(zone), **links[key]}
    return list(tables.values())


def own_values(zone: Zone) -> dict[str, object]:
    """Its name, and the keys that are not at their default."""
    usual = write_record(type(zone)())
    return {key: value for key, value in write_record(zone).items() if value != usual.get(key)}
