"""`add`: a fighter from a template, as a copy of another, or from a name alone."""

import json
import re
from collections.abc import Collection

from encounters.combatants import (
    MOST_FIGHTERS,
    amended,
    combatant_kinds,
    given_of,
    kept_defaults,
    mask_for,
    read_given,
    read_setting,
    unnumbered,
    write_given,
)
from encounters.files.bestiaries import Bestiary
from encounters.files.templates import known_templates
from encounters.table.table import Table, TableCommand
from encounters.views.viewer import Viewer
from systems.core.errors import Ambiguous, Malformed
from systems.core.play.fight import Fight
from systems.core.play.words import Words
from systems.core.sheets.schema import Reading
from systems.core.wording.language import N_, _
from systems.core.wording.spelling import recognise
from systems.core.wording.text import fold, listed, slug

_JOINED = re.compile(r"[x×](?P<times>[0-9]+)|(?P<key>[^=]+)=(?P<value>.+)")
_FLAGS = ("hidden", "hazard")
_SHORT_FOR = {"as": "name", "at": "pin"}


def templates_at(table: Table) -> Bestiary:
    return known_templates(table.fight.system, table.history.encounter.templates)


def add(table: Table, words: Words, viewer: Viewer) -> str | None:
    fight = table.fight
    reading = Reading(fight.system.name, fight.rules)
    known = combatant_kinds(fight.system)
    count = words.number(1, MOST_FIGHTERS) if words.sees_number() and len(words) > 1 else 1
    leading = {flag: True for flag in _FLAGS if len(words) > 1 and words.accept(flag)}
    if not words:
        raise Malformed(_("Say whom to add: a template, someone to copy, or a new name."))
    models = {fighter.name: fighter for fighter in fight.fighters.values()}
    models |= {fighter.group: fighter for fighter in reversed(fight.fighters.values()) if fighter.group}
    templates = templates_at(table)
    taken = {slug(name) for name in (*models, *templates)} if any(f.alias for f in models.values()) else set()
    models |= {unnumbered(f.alias): f for f in models.values() if f.alias and slug(unnumbered(f.alias)) not in taken}
    literal = words.quoted
    parts = [words.accept(*models, *templates) or words.word()]
    while words and not (words.sees(*known, *_SHORT_FOR) or _JOINED.fullmatch(words.peek())):
        parts.append(words.word())
    name = " ".join(parts)
    groups = [key for key, model in models.items() if key == (model.group or model.name)]
    meant = recognise(name, [*templates, *models], translated=False)
    meant = meant or (None if literal else _loosely(name, [*templates, *groups], reading))
    if model := meant and recognise(meant, models, translated=False):
        given = {key: value for key, value in given_of(models[model]).items() if key != "arrives"}
        given |= kept_defaults(fight.system, fight.rules, models[model])
    elif meant:
        given = {"name": meant, **read_given(fight.system, templates[meant], (), reading)}
    else:
        given = {"name": name}
    is_one_copy = bool(model and models[model].group not in ("", model) and given["alias"])
    if not is_one_copy and (alias := mask_for(given["name"], fight.fighters.values())):
        given["alias"] = alias
    given = {"side": _opposition(fight), **given, **leading, "count": count}
    while words:
        given = amended(given, read_setting(known, given, *_key_and_value(words, known), reading))
    reading.check()
    given.pop("template", None)
    draft = table.draft()
    draft.override(draft.run.words("join " + json.dumps(write_given(fight.system, given))))
    table.commit(draft, words.canonical)
    return (
        None
        if meant or given.get("hazard")
        else _("No template is called “{name}”, so it has a blank sheet.", name=name)
    )


def _loosely(name: str, candidates: list[str], reading: Reading) -> str | None:
    """The one that a plural or a prefix means. A short name is more likely somebody new."""
    if plural_of := reading.key(name, candidates):
        return plural_of
    starting = {fold(known): known for known in candidates if len(name) > 3 and fold(known).startswith(fold(name))}
    if len(starting) > 1:
        raise Ambiguous(_("“{word}” could be {candidates}.", word=name, candidates=listed(starting.values())))
    return next(iter(starting.values()), None)


def _key_and_value(words: Words, known: Collection[str]) -> tuple[str, str]:
    if joined := _JOINED.fullmatch(words.peek()):
        words.word()
        key, text = ("count", joined["times"]) if joined["times"] else (joined["key"], joined["value"])
    else:
        key = words.choice([*known, *_SHORT_FOR])
        text = "true" if key in _FLAGS and fold(words.peek()) not in ("true", "false") else words.word()
    return _SHORT_FOR.get(key, key), text


def _opposition(fight: Fight) -> str:
    """The side that a newcomer joins unless told otherwise: the last one without a player."""
    fighters = [fighter for fighter in fight.fighters.values() if not fighter.hazard]
    played = {fighter.side for fighter in fighters if fighter.player}
    return next((fighter.side for fighter in reversed(fighters) if fighter.side not in played), "foes")


COMMANDS = (
    TableCommand(
        "add [N] TEMPLATE [as NAME] [side SIDE] [hidden] [hazard at N] [KEY VALUE ...]",
        N_("Bring in a template, a copy of someone, or a new name."),
        add,
        plays=True,
    ),
)
