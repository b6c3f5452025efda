"""An encounter's `[[zone]]`s, and who starts in which."""

from collections.abc import Iterable

from encounters.combatants import station
from encounters.files.parts import Parts
from encounters.files.roster import RosterEntry, better_advised, path_of
from systems.core.errors import Refused
from systems.core.ground.reading import MapMaker
from systems.core.ground.zones import Ground
from systems.core.play.system import System
from systems.core.sheets.rulebook import Rules


def read_map(system: System, rules: Rules, parts: Parts) -> Ground | None:
    maker = MapMaker(system.zone, rules)
    for part in parts:
        for table, path in part.items("zone"):
            if maker.full or part.reading.overwhelmed:
                break
            problems, before = part.reading.problems, len(part.reading.problems)
            maker.add(table, path, part.reading)
            problems[before:] = [better_advised(problem, path) for problem in problems[before:]]
    return maker.ground()


def station_all(ground: Ground | None, entries: Iterable[RosterEntry]) -> None:
    for entry in entries:
        try:
            station(ground, entry.fighters, entry.part.reading.context)
        except Refused as refusal:
            entry.part.reading.complain(path_of(entry, "zone"), str(refusal))
            for fighter in entry.fighters:
                fighter.zone_at = ground.first if ground else ""
