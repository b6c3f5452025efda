"""What if: other values, other tactics, and a range of values to compare."""

import re
from collections.abc import Iterable
from pathlib import Path

from encounters.files.library import locate
from encounters.files.loader import load_encounter
from encounters.files.what_if import called, with_setting
from encounters.files.zone_changes import zone_change
from encounters.opening import branch
from encounters.party.party_file import PartyFile
from encounters.saves.savefile import is_save, read_save
from encounters.sides import contenders
from encounters.simulation.position import Source
from encounters.table.table import Table
from systems.core.errors import Illegal, Malformed
from systems.core.play.fight import Fight
from systems.core.play.words import quote
from systems.core.wording.language import _
from systems.core.wording.spelling import hint, recognise
from systems.core.wording.text import printable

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
    elif section:
        table.submit(f"scene {quote(field)} {quote(value)}")
    else:
        ids = ",".join(quote(fighter.id) for fighter in called(contenders(table.fight), name, table.fight.system.name))
        places = ground and recognise(field, ("zone",))
        table.submit(f"place {ids} {quote(value)}" if places else f"set {ids} {quote(field)} {quote(value)}")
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
        chosen.update((fighter.id, tactic) for fighter in called(contenders(fight), name, fight.system.name))
    return chosen
