"""What a list shows of an encounter file, read at a glance and never checked."""

import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from encounters.files.library import DIFFICULTIES, LIBRARY
from encounters.files.source import read_source, top_key
from systems.core.errors import Refused
from systems.core.sheets.schema import Reading
from systems.core.wording.language import SHARED_TERMS
from systems.core.wording.spelling import recognise
from systems.core.wording.text import fold, printable
from systems.registry import system_names

_TELLING = ("side", "player", "now")


class Summary(NamedTuple):
    """What a list of encounters shows of one."""

    path: Path
    title: str
    #: The system's name, which may not be installed; empty if an included file names it.
    system: str
    about: str
    #: One of `DIFFICULTIES`, or empty.
    difficulty: str
    has_map: bool = False
    is_party: bool = False
    #: Those whom the file itself lists.
    names: tuple[str, ...] = ()


def summary_of(path: Path) -> Summary | None:
    """None for a file that is not an encounter. It loads no system and checks nothing, so a broken one is listed."""
    # The home screen lists them all, and ours need neither a forgiving reading nor the list of installed games.
    shipped = path.parent.parent == LIBRARY
    try:
        document = tomllib.loads(path.read_text(encoding="utf-8")) if shipped else read_source(path).document
    except (Refused, OSError, ValueError):
        return None
    top = {top_key(key): value for key, value in document.items()}
    if "combatant" not in top and not ("system" in top and "include" in top):
        return None
    title, system, about, difficulty = (
        printable(str(top.get(key, ""))[:300]).strip() for key in ("title", "system", "about", "difficulty")
    )
    system = system if shipped else recognise(system, system_names()) or fold(system)
    difficulty = recognise(difficulty, DIFFICULTIES) or ""
    title, names = title or printable(path.stem), tuple(map(_name_in, _combatants(top)))
    return Summary(path, title, system, about, difficulty, "zone" in top, _is_party(top), tuple(filter(None, names)))


def _combatants(top: dict[str | None, object]) -> list[dict[str, object]]:
    listed = top.get("combatant")
    return [table for table in (listed if isinstance(listed, list) else [listed]) if isinstance(table, dict)]


def _name_in(table: dict[str, object]) -> str:
    return printable(str(table.get("name") or table.get("nom") or table.get("template") or "")[:60])


def _is_party(top: dict[str | None, object]) -> bool:
    """At a glance, from the file's own lines. `party.party_file.is_party` has the last word."""
    reading = Reading(SHARED_TERMS)
    played: set[str] = set()
    sides, kept = set(), False
    for table in _combatants(top):
        # French is only looked up where the English is missing, since loading it would slow the home screen.
        said = table if "name" in table or "template" in table else {reading.key(k, _TELLING): table[k] for k in table}
        sides.add(side := fold(str(said.get("side") or ("players" if said.get("player") else "foes"))))
        played |= {side} if said.get("player") else set()
        kept = kept or "now" in said
    alone = len(sides) == 1 and "include" not in top
    return (alone and bool(played or kept)) or (kept and played == sides)


def summaries(paths: Iterable[Path]) -> list[Summary]:
    return [summary for path in paths if (summary := summary_of(path))]
