"""Write a party to its file: only what the fights have changed, so that all else stays as the GM typed it."""

import os
from copy import deepcopy
from itertools import groupby
from pathlib import Path

from encounters.combatants import TomlTable, combatant_kinds, unnumbered
from encounters.encounter import Encounter
from encounters.files.loader import examine
from encounters.files.now import NOW
from encounters.files.rewriting import rewritten
from encounters.files.roster import RosterEntry
from encounters.files.source import Source, spelt, top_key, value_at
from encounters.files.toml_text import statement_text
from encounters.files.writing import title_for, write_atomically
from encounters.party.memory import Snapshot, Snapshots, differing
from encounters.party.party_file import PartyFile, require_party
from systems.core.errors import Illegal
from systems.core.play.system import System
from systems.core.sheets import kinds
from systems.core.sheets.schema import Reading
from systems.core.wording.language import _
from systems.core.wording.text import listed, printable, slug

_UNSAID = {"player": "", "alias": "", "notes": "", "tactics": "default", "acts_with": ""}


def write_new(path: Path, encounter: Encounter, party: Snapshots) -> None:
    system, usual = encounter.system, encounter.system.rulebook.defaults
    reading = Reading(system.name, system.rule_values(**usual))
    about = _("A party. Edit the sheets freely: “now” is how each one stands, and is all that “keep” rewrites.")
    top = f"# {about}\n" + _section("", {"title": title_for(path), "system": system.name})
    if encounter.rules.named_effects:
        top += _section("[effects]", dict(encounter.rules.named_effects))
    own_rules = {key: getattr(encounter.rules, key) for key in usual if getattr(encounter.rules, key) != usual[key]}
    source = None
    # The encounter's house rules would follow the party everywhere, so they come only if a sheet cannot do without.
    for rules, heading in ((reading.rules, top), (encounter.rules, top + _section("[rules]", own_rules))):
        reading = Reading(system.name, rules)
        tables = _new_tables(system, reading, list(party.values()), _needs_mark(party))
        source = Source.of_text(heading + "".join(_section("[[combatant]]", table) for table in tables), path)
        if not (reading.problems or examine(source).faults):
            break
    assert source
    require_party(examine(source))
    write_atomically(path, source.text.replace("\n", os.linesep))


def _section(header: str, table: TomlTable) -> str:
    return (header and f"\n{header}\n") + "".join(statement_text(*pair) + "\n" for pair in table.items())


def _needs_mark(party: Snapshots) -> bool:
    """Whether only its `now` lines, even empty, would tell this party from an encounter."""
    return len({member.side for member in party.values()}) > 1 or not any(m.keys["player"] for m in party.values())


def _new_tables(system: System, reading: Reading, members: list[Snapshot], marked: bool) -> list[TomlTable]:
    blank, tables = _blank_keys(system), []
    for _alike, run in groupby(members, lambda m: (m.group or m.keys["name"], m.side, _shared_keys(m))):
        copies = list(run)
        names = [f"{copies[0].group} {number}" for number in range(1, len(copies) + 1)]
        whole = len(copies) > 1 and [member.keys["name"] for member in copies] == names
        for crowd in [copies] if whole else [[member] for member in copies]:
            first = crowd[0]
            keys = _shared_keys(first) if whole else first.keys
            table = {"name": first.group if whole else keys["name"], "side": first.side}
            table |= {"count": len(crowd)} if whole else {}
            for key, value in keys.items():
                if key != "name" and value != blank.get(key):
                    table[key] = _briefly(system, key, value, reading)
            now = _now_value([member.now for member in crowd])
            tables.append(table | {NOW: now} if now or marked else table)
    return tables


def _shared_keys(member: Snapshot) -> TomlTable:
    return member.keys | {"name": "", "alias": unnumbered(str(member.keys["alias"]))}


def _blank_keys(system: System) -> TomlTable:
    known, sheet = combatant_kinds(system), system.sheet()
    usual = {key: getattr(sheet, key, None) for key in known}
    return {key: known[key].write(value) for key, value in usual.items() if value is not None} | _UNSAID


def _briefly(system: System, key: str, value: object, reading: Reading) -> object:
    kind = combatant_kinds(system)[key]
    read = reading.value(kind, value, (key,))
    if isinstance(kind, kinds.Rollable) and str(value).isdecimal():
        return int(str(value))
    return value if read is None else kinds.briefly(kind, read, reading)


def _names(members: list[Snapshot]) -> str:
    return listed(str(member.keys["name"]) for member in members)


def _now_value(tables: list[TomlTable]) -> object:
    return tables[0] if all(table == tables[0] for table in tables) else tables


class Update:
    """The changes to a party file that exists. `known` is the party as that file had it, as far as the table knows."""

    def __init__(self, file: PartyFile, party: Snapshots, known: Snapshots, edited: bool) -> None:
        self._file, self._system = file, file.encounter.system
        self._party, self._known = party, known
        #: The file was written after the fight began.
        self._edited = edited
        self._reading = Reading(self._system.name, file.encounter.rules)
        self._source = file.examined.root.source
        #: For the GM: the changes of the fight that give way to the file's.
        self.notes: list[str] = []

    def write(self, removable: bool = False) -> None:
        """With `removable`, one whom the file had and has no longer is taken to have been struck out."""
        by_name = {slug(str(member.keys["name"])): key for key, member in self._party.items()}
        ids = by_name | {key: key for key in self._party}
        living = [key for key, member in self._party.items() if not member.now.get("dead")]
        ids |= {own: key for own, key in self._file.ids_at_table(self._known, living).items() if key in self._party}
        for entry in self._file.examined.entries:
            self._update(entry, [ids.get(fighter.id, "") for fighter in entry.fighters])
        filed = {ids.get(member.id) for member in self._file.members}
        struck = [m for key, m in self._party.items() if key not in filed and removable and key in self._known]
        new = [m for key, m in self._party.items() if key not in filed and m not in struck]
        if new:
            self.notes.append(_("Added to it: {names}.", names=_names(new)))
        if struck:
            self.notes.append(_("No longer in it, and so not kept: {names}.", names=_names(struck)))
        self._add(new)
        self._file.become(self._source)

    def _update(self, entry: RosterEntry, ids: list[str]) -> None:
        rules = self._file.encounter.rules
        filed = [Snapshot.of(self._system, rules, fighter) for fighter in entry.fighters]
        nows = [self._now(key, theirs) if key else theirs.now for key, theirs in zip(ids, filed, strict=True)]
        changes = self._sheet_changes(ids, filed[0])
        if nows != [theirs.now for theirs in filed]:
            changes[NOW] = _now_value(nows)
        if not changes:
            return
        if entry.part is not self._file.examined.root:
            message = _(
                "{name} comes from {file}, and only the party's own file is written. Move that sheet into {path}.",
                name=entry.fighters[0].name,
                file=entry.part.source.name,
                path=self._file.path,
            )
            raise Illegal(printable(message))
        document = deepcopy(self._source.document)
        table, known = value_at(document, entry.path), [*combatant_kinds(self._system), NOW]
        for key, value in changes.items():
            own = spelt(table, key, known, self._reading)
            is_needless = key == NOW and not (value or _needs_mark(self._party) or self._has_comment(entry, own))
            if value is None or is_needless:
                table.pop(own, None)
            elif key == NOW and isinstance(value, dict) and isinstance(typed := table.get(own), dict):
                # What has not changed stays in the GM's own words.
                table[own] = {k: typed.get(k, v) if v == filed[0].now.get(k) else v for k, v in value.items()}
            else:
                table[own] = value
        self._source = rewritten(self._source, document)

    def _has_comment(self, entry: RosterEntry, key: str) -> bool:
        place = self._source.places.get((*entry.path, key))
        return bool(place and self._source.text[place.end :].lstrip(" \t").startswith("#"))

    def _now(self, key: str, theirs: Snapshot) -> TomlTable:
        mine = self._party[key].now
        base = self._known[key].now if key in self._known else {}
        edits = differing(theirs.now, base) if self._edited else []
        if any(mine.get(name) not in (base.get(name), theirs.now.get(name)) for name in edits):
            message = _(
                "How {name} stands was changed in {path} after this fight began, so nothing is written. "
                "Keep the party in another file.",
                name=theirs.keys["name"],
                path=self._file.path,
            )
            raise Illegal(printable(message))
        if theirs.now and theirs.now not in (base, mine) and not self._edited:
            note = _("This fight was not played with the file's {name}, who had: {now}.")
            self.notes.append(note.format(name=theirs.keys["name"], now=statement_text(NOW, theirs.now)))
        merged = mine | {name: theirs.now.get(name) for name in edits}
        return {name: value for name, value in merged.items() if value is not None}

    def _sheet_changes(self, ids: list[str], theirs: Snapshot) -> TomlTable:
        """What `set` changed in the fights, unless the file has changed it too."""
        pairs = [(self._party[key].keys, self._known[key].keys) for key in ids if key in self._known]
        changes: TomlTable = {}
        for mine, base in pairs:
            # The GM plays an absent player's hero for one evening only.
            for key in (key for key in differing(mine, base) if key != "player" or mine.get(key)):
                value = mine.get(key)
                shared = len(pairs) == len(ids) and all(other.get(key) == value for other, _base in pairs)
                if shared and theirs.keys.get(key) == base.get(key):
                    changes[key] = None if value is None else _briefly(self._system, key, value, self._reading)
                elif not shared or theirs.keys.get(key) != value:
                    note = _("{name}: the file's {key} stays.", name=mine["name"], key=self._system.term(key))
                    self.notes.append(note)
        return changes

    def _add(self, members: list[Snapshot]) -> None:
        sides = {member.side for member in self._file.members}
        if len(sides) == 1 == len({member.side for member in self._party.values()}):
            members = [Snapshot(member.keys, member.now, min(sides), member.group) for member in members]
        key = next((written for written in self._source.document if top_key(written) == "combatant"), "combatant")
        for table in _new_tables(self._system, self._reading, members, _needs_mark(self._party)):
            document = deepcopy(self._source.document)
            others = document.get(key, [])
            document[key] = [*(others if isinstance(others, list) else [others]), table]
            self._source = rewritten(self._source, document)
