"""Read an encounter, or say all that is wrong with it."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from encounters.combatants import write_given
from encounters.encounter import Encounter
from encounters.files.library import is_shipped, locate, shipped_encounters, toml_files_in
from encounters.files.maps import read_map, station_all
from encounters.files.named_effects import check_rule_effects, read_named_effects
from encounters.files.parts import Part, Parts
from encounters.files.roster import Roster, RosterEntry, better_advised
from encounters.files.source import BadFile, Fault, Source, read_source
from encounters.files.templates import Templates
from encounters.sides import side_named
from systems.core.errors import Refused
from systems.core.play.system import System
from systems.core.sheets.schema import Data, KeyPath, read_values
from systems.core.sheets.sheet import Scene
from systems.core.wording.language import _
from systems.core.wording.spelling import recognise
from systems.core.wording.text import listed, nearest, printable
from systems.registry import load_system, system_names


@dataclass
class Examined:
    """As much as could be made of a file."""

    root: Part
    faults: list[Fault]
    #: None if the game is unknown. With faults, it lacks whatever they spoil.
    encounter: Encounter | None = None
    entries: list[RosterEntry] = field(default_factory=list)

    def sound(self) -> Encounter:
        if self.faults or self.encounter is None:
            raise BadFile(self.faults)
        return self.encounter

    def playable(self) -> Encounter:
        encounter = self.sound()
        if not encounter.fighters:
            message = _("Nobody fights here. Add a {header} line, and a name under it.", header="[[combatant]]")
            raise BadFile([Fault(self.root.source.name, 0, message)])
        return encounter


def load_encounter(name: str | Path) -> Encounter:
    """`name` is a file or a shipped encounter. Raises `Refused` with every problem in it."""
    return examine(read_source(existing(name))).playable()


def read_encounter(document: Data) -> Encounter:
    """The same for a file's contents. Includes are relative to the working folder."""
    return examine(Source(document)).playable()


def existing(name: str | Path) -> Path:
    path = locate(name)
    if os.path.lexists(path):
        return path
    message = _("There is no such file, and no shipped encounter of that name.")
    if close := nearest(str(name), [*map(str, toml_files_in(path.parent)), *shipped_encounters()]):
        message += " " + _("Did you mean “{word}”?", word=close)
    raise BadFile([Fault(str(name), 0, message)])


def examine(source: Source) -> Examined:
    parts = Parts(source)
    system = _system(parts)
    if system is None:
        return Examined(parts.root, parts.faults())
    rules = None
    for part in parts:
        part.reading.context = system.name
        rules = system.rulebook.read(*part.table("rules"), part.reading, over=rules)
    for part in parts:
        part.reading.rules = rules
    assert rules
    read_named_effects(system, rules, parts)
    check_rule_effects(system, rules, parts)
    templates = Templates(system, rules, parts, only_shipped=bool(source.path and is_shipped(source.path)))
    plain = {name: write_given(system, given) for name, given in templates.resolved(not parts.incomplete).items()}
    roster = Roster(parts, templates)
    roster.find_leaders()
    scene = _scene(system, parts, roster)
    title = parts.root.heading.get("title") or (printable(source.path.stem) if source.path else "")
    encounter = Encounter(title, system, rules, scene, roster.living(), plain)
    encounter.ground = read_map(system, rules, parts)
    station_all(encounter.ground, roster.entries)
    return Examined(parts.root, parts.faults(), encounter, roster.entries)


def _system(parts: Parts) -> System | None:
    """The game that the encounter names, or else one of its included files."""
    naming = [part for part in (parts.root, *parts.all[:-1]) if part.heading.get("system")]
    if not naming:
        if not parts.incomplete or not parts.faults():
            games = listed(system_names())
            message = _('Name the game at the top of the file, as in system = "…". Choose from: {games}.', games=games)
            parts.root.reading.complain(parts.root.path_of("system"), message)
        return None
    try:
        system = load_system(naming[0].heading["system"])
    except Refused as refusal:
        naming[0].reading.complain(naming[0].path_of("system"), str(refusal))
        return None
    strangers = [part for part in naming if not recognise(part.heading["system"], (system.name,))]
    for part in strangers:
        message = _(
            "This file is for “{other}”, and the encounter for “{game}”.",
            other=part.heading["system"],
            game=system.name,
        )
        part.reading.complain(part.path_of("system"), message)
    return None if strangers else system


def _scene(system: System, parts: Parts, roster: Roster) -> Scene:
    values: Data = {}
    surprise: tuple[Part, KeyPath] | None = None
    for part in parts:
        table, path = part.table("scene")
        own = read_values(system.scene, table, path, part.reading)
        part.reading.problems[:] = [better_advised(problem, path) for problem in part.reading.problems]
        values |= own
        if "surprised" in own:
            surprise = part, (*path, next(key for key in table if part.reading.key(key, ("surprised",))))
    if surprise and values["surprised"] and roster.whole and roster.fighters:
        try:
            values["surprised"] = side_named(values["surprised"], roster.fighters)
        except Refused as refusal:
            surprise[0].reading.complain(surprise[1], str(refusal))
    return system.scene(**values)
