"""The changes that the builder makes to a draft's map. Zones go by name, and the file keeps its own spellings."""

from collections.abc import Iterator
from contextlib import contextmanager

from encounters.combatants import TomlTable
from encounters.files.editing import EditedEncounter
from encounters.files.source import spelt
from systems.core.ground.zones import DOOR_TO, LINK_KINDS, OVERLOOKS
from systems.core.sheets.schema import kinds_of
from systems.core.wording.text import fold
from tui.builder.changes import reading_for
from tui.builder.subject import items_of


class _Tables:
    """The `[[zone]]` and `[[combatant]]` tables of a file that is being changed."""

    def __init__(self, draft: EditedEncounter, document: TomlTable) -> None:
        self._draft, self._reading = draft, reading_for(draft)
        self._known = ["zone", *kinds_of(draft.encounter.system.zone), *LINK_KINDS]
        self.zones, self.fighters = (
            [table for table in items_of(document.get(draft.spelt(key))) if isinstance(table, dict)]
            for key in ("zone", "combatant")
        )

    def key(self, table: TomlTable, key: str) -> str:
        return spelt(table, key, self._known, self._reading)

    def says(self, table: TomlTable, key: str, name: str) -> bool:
        return fold(str(table.get(self.key(table, key), ""))) == fold(name)

    def of(self, name: str) -> TomlTable:
        """A zone that was only named in a link is given a table."""
        if not any(self.says(table, "name", name) for table in self.zones):
            self.zones.append({"name": name})
        return next(table for table in self.zones if self.says(table, "name", name))

    def relink(self, table: TomlTable, kind: str, old: str, new: str | None) -> None:
        """Point a table's link at another name, or with None take it out."""
        key = self.key(table, kind)
        links = table.get(key)
        if not any(fold(str(name)) == fold(old) for name in (links if isinstance(links, dict) else items_of(links))):
            return
        if isinstance(links, dict):
            table[key] = {to: far for name, far in links.items() if (to := new if fold(name) == fold(old) else name)}
        else:
            table[key] = [to for name in items_of(links) if (to := new if fold(str(name)) == fold(old) else name)]
        if not table[key]:
            del table[key]

    def link(self, table: TomlTable, kind: str, other: str, length: object) -> None:
        key = self.key(table, kind)
        links, usual = table.get(key), self._draft.encounter.rules.link_length
        links = links if isinstance(links, dict) else dict.fromkeys(map(str, items_of(links)), usual)
        table[key] = {**links, other: length}


@contextmanager
def _changing(draft: EditedEncounter) -> Iterator[_Tables]:
    with draft.changing() as document:
        tables = _Tables(draft, document)
        yield tables
        document[draft.spelt("zone")] = tables.zones
        if not tables.zones:
            del document[draft.spelt("zone")]


def set_in_zone(draft: EditedEncounter, name: str, key: str = "", value: object = None) -> None:
    """With no key, only make sure that the zone is there. With no value, the key is back at its default."""
    with _changing(draft) as tables:
        table = tables.of(name)
        if value is None:
            table.pop(tables.key(table, key), None)
        else:
            table[tables.key(table, key)] = value


def set_link(draft: EditedEncounter, name: str, kind: str, other: str, length: object) -> None:
    """It takes the place of those that it contradicts. With no length, it is only taken out."""
    with _changing(draft) as tables:
        own, theirs = tables.of(name), tables.of(other)
        rivals = [one for one in LINK_KINDS if {one, kind} != {DOOR_TO, OVERLOOKS}] if length else [kind]
        for rival in rivals:
            tables.relink(own, rival, other, None)
            tables.relink(theirs, rival, name, None)
        if length:
            tables.link(own, kind, other, length)


def rename_zone(draft: EditedEncounter, old: str, new: str | None) -> None:
    """With None it is removed, and those who started there start in the first zone."""
    ground = draft.encounter.ground
    with _changing(draft) as tables:
        own = tables.of(old)
        if new:
            own[tables.key(own, "name")] = new
        else:
            # Those that only it named must not go with it.
            for zone in ground.zones.values() if ground else ():
                if any(fold(zone.name) == fold(str(name)) for kind in LINK_KINDS for name in _named(tables, own, kind)):
                    tables.of(zone.name)
            tables.zones.remove(own)
        for table in tables.zones:
            for kind in LINK_KINDS:
                tables.relink(table, kind, old, new)
        for fighter in (fighter for fighter in tables.fighters if tables.says(fighter, "zone", old)):
            if new:
                fighter[tables.key(fighter, "zone")] = new
            else:
                del fighter[tables.key(fighter, "zone")]


def _named(tables: _Tables, table: TomlTable, kind: str) -> list[object]:
    links = table.get(tables.key(table, kind))
    return list(links) if isinstance(links, dict) else items_of(links)
