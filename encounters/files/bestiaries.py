"""The templates that every encounter of a game sees: those that are shipped, and the user's own."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from encounters.combatants import combatant_kinds
from encounters.files.own_bestiary import bestiary_folder, own_creatures
from encounters.files.parts import Part
from encounters.files.source import BadFile, Fault, read_source
from systems.core.play.system import System
from systems.core.sheets import kinds
from systems.core.sheets.schema import Data
from systems.core.wording.language import _
from systems.core.wording.spelling import recognise
from systems.core.wording.text import fold

LONGEST_CHAIN = 10
#: A template as plain data. Equipment stays named, so an encounter's `[rules]` apply to it.
Template = Data


def templates_in(path: Path) -> dict[str, Template]:
    part = Part(read_source(path))
    if faults := part.faults():
        raise BadFile(faults)
    tables = part.table("template")[0]
    return tables if isinstance(tables, dict) else {}


def laid_over(system: System, base: Template, table: Template) -> Template:
    scores = (key for key, kind in combatant_kinds(system).items() if isinstance(kind, kinds.Scores))
    shared = {key: base[key] | table[key] for key in scores if key in base and isinstance(table.get(key), dict)}
    own = {key: value for key, value in table.items() if key != "template"}
    return {key: value for key, value in base.items() if key != "name"} | own | shared


class Bestiary(Mapping[str, Template]):
    """One of the user's creatures takes the place of a shipped one of that name. It is read when it is asked for."""

    def __init__(self, system: System, shipped: Mapping[str, Template], nearer: Mapping[str, Template]) -> None:
        """`nearer` has an encounter's templates, which go before both."""
        self._system, self._nearer = system, nearer
        self._shipped, self._files = shipped, own_creatures(system.name)
        self._names = list({fold(name): name for name in (*self._shipped, *self._files, *self._nearer)}.values())

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)

    def __contains__(self, name: object) -> bool:
        return name in self._names

    def is_own(self, name: str) -> bool:
        """Whether it is the user's, and so costs the reading of a file."""
        return name in self._files and name not in self._nearer

    def glance(self, name: str, key: str) -> str:
        """One plain value of one of the user's, for a list: to read a hundred files whole would hold up a key."""
        try:
            data = (bestiary_folder(self._system.name) / self._files[name]).read_bytes()
        except OSError:
            return ""
        found = re.search(rf'^{key} *= *"?([\w/.]{{1,12}})"?\s*$'.encode(), data, re.MULTILINE)
        return found[1].decode() if found else ""

    def __getitem__(self, name: str) -> Template:
        if name in self._nearer:
            return self._nearer[name]
        return self._own(name, ()) if name in self._files else self._shipped[name]

    def _own(self, name: str, chain: tuple[str, ...]) -> Template:
        path = bestiary_folder(self._system.name) / self._files[name]
        tables = list(templates_in(path).values())
        if len(tables) != 1 or not isinstance(table := tables[0], dict):
            message = _("A file of the bestiary holds one creature, under {header}.", header=f'[template."{name}"]')
            raise BadFile([Fault(str(path), 0, message)])
        if not (wanted := str(table.get("template", ""))):
            return table
        parent = recognise(wanted, self._files, translated=False)
        if parent and parent not in (*chain, name) and len(chain) < LONGEST_CHAIN:
            return laid_over(self._system, self._own(parent, (*chain, name)), table)
        if parent := recognise(wanted, self._shipped, self._system.name):
            return laid_over(self._system, self._shipped[parent], table)
        message = _("There is no template called “{name}”. {hint}", name=wanted[:80], hint="")
        raise BadFile([Fault(str(path), 0, message.strip())])
