"""An encounter's `[[combatant]]`s, made into fighters and checked against each other."""

from collections.abc import Mapping
from typing import NamedTuple

from encounters.combatants import MOST_FIGHTERS, Given, combatant_kinds, leader_named, make_fighters, read_given
from encounters.files.now import NOW, read_now
from encounters.files.parts import Part, Parts
from encounters.files.source import top_key, value_at
from encounters.files.templates import Templates
from encounters.sides import side_id
from systems.core.errors import Refused
from systems.core.sheets.schema import KeyPath, Problem
from systems.core.state.fighter import DEAD, Fighter
from systems.core.wording.language import _
from systems.core.wording.text import slug


class RosterEntry(NamedTuple):
    """One `[[combatant]]`."""

    part: Part
    path: KeyPath
    #: What it says itself, without its template.
    given: Given
    #: Empty if it is in error.
    fighters: list[Fighter]


class Roster:
    def __init__(self, parts: Parts, templates: Templates) -> None:
        self.entries: list[RosterEntry] = []
        self.fighters: list[Fighter] = []
        self._templates, self._incomplete = templates, parts.incomplete
        self._sides: dict[str, str] = {}
        #: Every id and alias, with the entry that has it.
        self._taken: dict[str, RosterEntry] = {}
        for part in parts:
            for table, path in part.items("combatant"):
                if part.reading.overwhelmed or not self._add(part, table, path):
                    return

    @property
    def whole(self) -> bool:
        return not self._incomplete and all(entry.fighters for entry in self.entries)

    def living(self) -> list[Fighter]:
        """A party's dead stay in its file, and out of every fight."""
        dead = {fighter.id for fighter in self.fighters if fighter.status == DEAD}
        for fighter in (fighter for fighter in self.fighters if fighter.acts_with in dead):
            fighter.acts_with = ""
        return [fighter for fighter in self.fighters if fighter.id not in dead]

    def find_leaders(self) -> None:
        """Turn each `acts_with` into an id, once everyone is known."""
        found: dict[str, Fighter] = {}
        for entry in self.entries if self.whole else ():
            try:
                for fighter in (fighter for fighter in entry.fighters if fighter.acts_with):
                    first = leader_named(fighter.acts_with, self.fighters)
                    leader: Fighter | None = first
                    while leader and leader is not fighter:
                        leader = found.get(leader.id)
                    if leader:
                        raise Refused(_("This goes round in a circle. Someone must have an initiative of their own."))
                    found[fighter.id], fighter.acts_with = first, first.id
            except Refused as refusal:
                entry.part.reading.complain(path_of(entry, "acts_with"), str(refusal))

    def _add(self, part: Part, table: object, path: KeyPath) -> bool:
        """False once there is no room for more."""
        reading, before = part.reading, len(part.reading.problems)
        # `[combatant.Ana]` is an easy slip, since templates are written that way.
        if not isinstance(table, Mapping) or (table and all(isinstance(value, Mapping) for value in table.values())):
            reading.complain(path, _("Start each fighter with a {header} line, then its keys.", header="[[combatant]]"))
            self._incomplete = True
            return True
        system = self._templates.system
        known = combatant_kinds(system)
        # A game whose sheet has a key of that name keeps it.
        nows = [] if NOW in known else [key for key in table if reading.key(key, (NOW, *known)) == NOW][:1]
        entry = RosterEntry(
            part, path, read_given(system, {k: v for k, v in table.items() if k not in nows}, path, reading), []
        )
        reading.problems[before:] = [better_advised(problem, path) for problem in reading.problems[before:]]
        self.entries.append(entry)
        fighters = self._make(entry, sound=len(reading.problems) == before)
        if max(len(self.entries), len(self.fighters) + len(fighters)) > MOST_FIGHTERS:
            reading.complain(path, _("An encounter has from 1 to {most} combatants.", most=MOST_FIGHTERS))
            self._incomplete = True
            return False
        for fighter in fighters:
            fighter.side = self._sides.setdefault(side_id(fighter.side), fighter.side)
        self._claim_names(entry, fighters)
        for key in nows:
            read_now(system, table[key], fighters, (*path, key), reading)
        entry.fighters.extend(fighters)
        self.fighters += fighters
        return True

    def _make(self, entry: RosterEntry, sound: bool) -> list[Fighter]:
        """What is wrong with the whole is only told if its parts are right, as it may follow from them."""
        templates = self._templates
        try:
            given = templates.applied(entry.given)
        except Refused as refusal:
            if not self._incomplete and not templates.defines(entry.given["template"]):
                entry.part.reading.complain(path_of(entry, "template"), str(refusal))
            elif not self._incomplete and not templates.at_fault:
                entry.part.reading.complain(entry.path, str(refusal))
            return []
        try:
            return make_fighters(templates.system, templates.rules, given)
        except Refused as refusal:
            if sound and not self._incomplete:
                entry.part.reading.complain(entry.path, str(refusal))
            return []

    def _claim_names(self, entry: RosterEntry, fighters: list[Fighter]) -> None:
        for fighter in fighters:
            for key, name in (("name", fighter.name), ("alias", fighter.alias)):
                other = self._taken.setdefault(slug(name), entry) if name else entry
                if other is not entry:
                    entry.part.reading.complain(path_of(entry, key), _clash(key, name, other, entry))
                    return


def path_of(entry: RosterEntry, key: str) -> KeyPath:
    table = value_at(entry.part.source.document, entry.path)
    return next(((*entry.path, written) for written in table if entry.part.reading.key(written, (key,))), entry.path)


def _clash(key: str, name: str, other: RosterEntry, entry: RosterEntry) -> str:
    source = other.part.source
    line = source.line_of(other.path)
    place = _("line {line}", line=line) if other.part is entry.part else f"{source.name}:{line}"
    where = f" ({place})" if line else ""
    if key == "alias":
        return _("Someone else is known as “{name}”{where}. Players need an alias for each.", name=name, where=where)
    return _("Someone else is called “{name}”{where}. Rename one, or use count for copies.", name=name, where=where)


def better_advised(problem: Problem, path: KeyPath) -> Problem:
    """In TOML, a key belongs to the last header above it, which surprises everyone once."""
    key = str(problem.path[-1]) if problem.path else ""
    if problem.path[:-1] == path and top_key(key) not in (None, "template", "about", "zone", "effects"):
        return problem._replace(message=_("“{key}” belongs at the top of the file, above the first [ line.", key=key))
    return problem
