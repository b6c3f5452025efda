"""`add`: a fighter from a template, as a copy of another, or from a name alone."""

import json
from typing import TYPE_CHECKING, Any

from encounters.combatants import (
    MOST_FIGHTERS,
    Given,
    amended,
    combatant_kinds,
    given_sheet,
    read_given,
    read_setting,
    write_given,
)
from encounters.commands.command import TableCommand
from encounters.files.loader import bestiary
from encounters.views.viewer import Viewer
from systems.core.errors import Malformed
from systems.core.fight import Fight
from systems.core.fighter import Fighter
from systems.core.language import N_, _
from systems.core.schema import Reading
from systems.core.spelling import recognise
from systems.core.text import fold
from systems.core.words import Words

if TYPE_CHECKING:
    from encounters.table.table import Table

_FLAGS = ("hidden", "hazard")
_SHORT_FOR = {"as": "name", "at": "pin"}


def templates_at(table: "Table") -> dict[str, dict[str, Any]]:
    return {**bestiary(table.fight.system), **table.history.encounter.templates}


def add(table: "Table", words: Words, viewer: Viewer) -> None:
    fight = table.fight
    reading = Reading(fight.system.name, fight.rules)
    known = combatant_kinds(fight.system)
    count = words.number(1, MOST_FIGHTERS) if words.sees_number() and len(words) > 1 else 1
    if not words:
        raise Malformed(_("Say whom to add: a template, someone to copy, or a new name."))
    models = {fighter.name: fighter for fighter in fight.fighters.values()}
    models |= {fighter.group: fighter for fighter in reversed(fight.fighters.values()) if fighter.group}
    templates = templates_at(table)
    parts = [words.accept(*models, *templates) or words.word()]
    while words and not words.sees(*known, *_SHORT_FOR):
        parts.append(words.word())
    name = " ".join(parts)
    if model := recognise(name, models, translated=False):
        given = _like(models[model])
    elif template := recognise(name, templates, translated=False):
        given = {"name": template, **read_given(fight.system, templates[template], (), reading)}
    else:
        given = {"name": name}
    given = {"side": _opposition(fight), **given, "count": count}
    while words:
        key = words.choice([*known, *_SHORT_FOR])
        text = "true" if key in _FLAGS and fold(words.peek()) not in ("true", "false") else words.word()
        given = amended(given, read_setting(known, given, _SHORT_FOR.get(key, key), text, reading))
    reading.check()
    given.pop("template", None)
    draft = table.draft()
    draft.override(draft.run.words("join " + json.dumps(write_given(fight.system, given))))
    table.commit(draft, words.canonical)


def _like(model: Fighter) -> Given:
    alias = model.alias.rpartition(" ")[0] if model.group else model.alias
    pin = {"pin": model.initiative} if model.pinned else {}
    return {
        **given_sheet(model.sheet),
        **pin,
        "name": model.group or model.name,
        "side": model.side,
        "player": model.player,
        "alias": alias,
        "hidden": model.hidden,
        "notes": model.notes,
        "tactics": model.tactics,
        "hazard": model.hazard,
    }


def _opposition(fight: Fight[Any]) -> str:
    """The side that a newcomer joins unless told otherwise: the last one without a player."""
    fighters = [fighter for fighter in fight.fighters.values() if not fighter.hazard]
    played = {fighter.side for fighter in fighters if fighter.player}
    return next((fighter.side for fighter in reversed(fighters) if fighter.side not in played), "foes")


COMMANDS = (
    TableCommand(
        "add [N] TEMPLATE [as NAME] [side SIDE] [hidden] [hazard at N] [KEY VALUE ...]",
        N_("Bring in a template, a copy of someone, or a new name."),
        add,
    ),
)
