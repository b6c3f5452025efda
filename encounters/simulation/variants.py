"""What if: other values, other tactics, and a range of values to compare."""

import re
from collections.abc import Iterable
from pathlib import Path

from encounters.files.library import locate
from encounters.files.loader import load_encounter
from encounters.files.what_if import with_setting
from encounters.files.zone_changes import zone_change
from encounters.opening import branch
from encounters.party.party_file import PartyFile
from encounters.saves.savefile import is_save, read_save
from encounters.sides import contenders
from encounters.simulation.position import Source
from encounters.table.table import Table
from systems.core.errors import Ambiguous, Illegal, Malformed
from systems.core.play.fight import Fight
from systems.core.play.words import quote
from systems.core.state.fighter import Fighter
from systems.core.wording.language import _
from systems.core.wording.spelling import hint, recognise
from systems.core.wording.text import fold, listed, printable

MOST_VALUES = 50
_RANGE = re.compile(r"([+-]?[0-9]{1,6})\s*\.\.\s*([+-]?[0-9]{1,6})")
_COMMA_OUTSIDE_BRACKETS = re.compile(r",(?![^\[{]*[\]}])")


def open_source(name: str | Path, recover: bool = False) -> tuple[Source, list[str]]:
    """An encounter, or a save where it stands, and what the user should be told of it. The file is only read."""
    path = locate(name)
    if not is_save(path):
        return load_encounter(name), []
    history, notices = read_save(path, recover)
    table = branch(history, len(history.steps) - 1, seed=0, dice="ask", save=False)
    return table, notices + table.notices


def with_party(source: Source, party: str | Path | None) -> Source:
    if party is None:
        return source
    if isinstance(source, Table):
        raise Illegal(_("A save has its own fighters. --party goes with an encounter."))
    return PartyFile.read(party).joining(source)


def detached(table: Table) -> Table:
    """The same fight at a table of its own, which saves nothing and rolls nothing."""
    twin = branch(table.history, len(table.history.steps) - 1, seed=0, dice="ask", save=False)
    twin.settings = {"dice": "ask"}
    return twin


def split_setting(text: str, example: str) -> tuple[str, str]:
    key, _equals, value = (part.strip() for part in printable(text).partition("="))
    if not (key and value):
        raise Malformed(_("“{text}” should look like {example}.", text=printable(text)[:60], example=example))
    return key, value


def values_in(text: str) -> list[str]:
    """`1..4`, `1d6,2d6` or both: `1..3,5`."""
    values: list[str] = []
    for item in filter(None, map(str.strip, _COMMA_OUTSIDE_BRACKETS.split(text))):
        if ends := _RANGE.fullmatch(item):
            first, last = int(ends[1]), int(ends[2])
            step = 1 if first <= last else -1
            values += map(str, range(first, last + step, step)[: MOST_VALUES + 1])
        elif ".." in item:
            raise Malformed(_("“{text}” is not a range of whole numbers, such as 1..8.", text=item[:60]))
        else:
            values.append(item)
    if not 0 < len(values) <= MOST_VALUES:
        raise Illegal(_("Give from 1 to {most} values to compare.", most=MOST_VALUES))
    return list(dict.fromkeys(values))


def varied(source: Source, key: str, value: str) -> Source:
    """The source with one value changed. In a save, that is the GM's own `set` or `scene`."""
    if not isinstance(source, Table):
        return with_setting(source, key, value)
    name, dot, field = key.partition(".")
    if not (dot and field):
        raise Malformed(_("“{text}” should look like {example}.", text=key[:60], example="NAME.KEY"))
    table = detached(source)
    section = recognise(name, ("rules", "scene"))
    if section == "rules" or recognise(field, ("count", "template", "hazard")):
        raise Illegal(
            _("“{key}” is settled once a fight has begun. To change it, simulate the encounter, not its save.", key=key)
        )
    ground, fighters = table.fight.ground, table.fight.fighters.values()
    if ground and not section and (change := zone_change(ground, table.fight.system, key, fighters)):
        zone, zone_key, text = change.with_value(value)
        table.submit(f"zone {quote(zone)} {zone_key} {text}")
    elif ground and not section and recognise(field, ("zone",)):
        table.submit(f"place {','.join(quote(fighter.id) for fighter in _called(table.fight, name))} {quote(value)}")
    elif section:
        table.submit(f"scene {quote(field)} {quote(value)}")
    else:
        ids = ",".join(quote(fighter.id) for fighter in _called(table.fight, name))
        table.submit(f"set {ids} {quote(field)} {quote(value)}")
    return table


def tactics_by_id(fight: Fight, orders: Iterable[str]) -> dict[str, str]:
    """Read `NAME=TACTIC`, `SIDE=TACTIC` or `all=TACTIC`. Later orders win."""
    chosen: dict[str, str] = {}
    known = fight.system.all_tactics
    for order in orders:
        name, typed = split_setting(order, "Cultist=aggressive")
        tactic = recognise(typed, known, fight.system.name)
        if tactic is None:
            raise Illegal(_("There are no tactics called “{name}”. {hint}", name=typed[:60], hint=hint(typed, known)))
        chosen.update((fighter.id, tactic) for fighter in _called(fight, name))
    return chosen


def _called(fight: Fight, name: str) -> list[Fighter]:
    """One fighter, all its copies, a side or `all`. A unique prefix will do, but not for one copy among others."""
    everyone = contenders(fight)
    known: dict[str, list[Fighter]] = {}
    for fighter in everyone:
        known.setdefault(fold(fighter.group or fighter.name), []).append(fighter)
    for side in dict.fromkeys(fighter.side for fighter in everyone):
        known.setdefault(fold(side), [fighter for fighter in everyone if fighter.side == side])
    typed = fold(name)
    if exact := known.get(typed) or [fighter for fighter in everyone if fold(fighter.id) == typed]:
        return exact
    if recognise(name, ("all",)):
        return everyone
    if translated := recognise(name, [n for f in everyone for n in (f.group or f.name, f.side)], fight.system.name):
        return known[fold(translated)]
    starting = [key for key in known if key.startswith(typed)]
    if not starting:
        raise Illegal(_("Nobody here is called “{name}”. {hint}", name=name[:60], hint=hint(name, known)))
    if any(known[key] != known[starting[0]] for key in starting):
        raise Ambiguous(_("“{word}” could be {candidates}.", word=name[:60], candidates=listed(starting)))
    return known[starting[0]]
