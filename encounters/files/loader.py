"""Read an encounter file."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from encounters.combatants import amended, make_fighters, read_given, side_as_spelt, write_given
from encounters.encounter import Encounter
from encounters.files.library import bestiary_file, locate
from systems.core.errors import Refused
from systems.core.fighter import Fighter
from systems.core.schema import Reading, read_record
from systems.core.system import System
from systems.registry import load_system


def load_encounter(name: str | Path) -> Encounter:
    """`name` is a file or a shipped encounter. Raises `Refused` with every problem in it."""
    path = locate(name)
    try:
        document = tomllib.loads(path.read_text(encoding="utf-8"))
    except (OSError, ValueError) as error:
        raise Refused(f"{path}: {error}") from None
    return read_encounter(document)


def read_encounter(document: dict[str, Any]) -> Encounter:
    system = load_system(document["system"])
    reading = Reading(system.name)
    reading.rules = system.rulebook.read(document.get("rules", {}), ("rules",), reading)
    scene = read_record(system.scene, document.get("scene", {}), ("scene",), reading)
    templates = {
        name: read_given(system, table, ("template", name), reading)
        for name, table in document.get("template", {}).items()
    }
    fighters: list[Fighter] = []
    for index, table in enumerate(document.get("combatant", [])):
        given = read_given(system, table, ("combatant", index), reading)
        if name := given.get("template"):
            base = templates.get(name) or read_given(system, bestiary(system)[name], (), reading)
            given = amended({"name": name, **base}, given)
        reading.check()
        for fighter in make_fighters(system, reading.rules, given):
            fighter.side = side_as_spelt(fighter.side, fighters)
            fighters.append(fighter)
    reading.check()
    plain = {name: write_given(system, given) for name, given in templates.items()}
    return Encounter(document.get("title", ""), system, reading.rules, scene, fighters, plain)


@cache
def bestiary(system: System[Any]) -> dict[str, dict[str, Any]]:
    """The game's shipped templates, as plain data."""
    path = bestiary_file(system.name, system.folder)
    return tomllib.loads(path.read_text(encoding="utf-8")).get("template", {}) if path else {}
