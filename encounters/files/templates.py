"""Templates: an encounter's own, those that it includes, and the game's bestiary behind them."""

from collections.abc import Iterable, Mapping
from functools import cache, cached_property
from typing import NamedTuple

from encounters.combatants import Given, amended, read_given
from encounters.files.bestiaries import LONGEST_CHAIN, Bestiary, Template, laid_over, templates_in
from encounters.files.library import bestiary_file
from encounters.files.parts import Part
from systems.core.errors import Refused
from systems.core.play.system import System
from systems.core.sheets import kinds
from systems.core.sheets.rulebook import Rules
from systems.core.sheets.schema import KeyPath, Reading
from systems.core.wording.language import _
from systems.core.wording.spelling import hint, recognise
from systems.core.wording.text import fold

MOST_TEMPLATES = 10_000


@cache
def bestiary(system: System) -> dict[str, Template]:
    """The game's shipped templates."""
    path = bestiary_file(system.name, system.folder)
    tables = templates_in(path) if path else {}

    def flattened(name: str, depth: int = 0) -> Template:
        if depth > LONGEST_CHAIN or not (parent := recognise(tables[name].get("template", ""), tables)):
            return dict(tables[name])
        return laid_over(system, flattened(parent, depth + 1), tables[name])

    return {name: flattened(name) for name in tables}


def known_templates(system: System, nearer: Mapping[str, Template] | None = None) -> Bestiary:
    """The shipped ones and the user's own, behind those of an encounter."""
    return Bestiary(system, bestiary(system), nearer or {})


class _Definition(NamedTuple):
    name: str
    given: Given
    part: Part
    path: KeyPath
    #: The one of the same name in an included file, which this one replaces and may amend.
    earlier: "_Definition | None"


class Templates:
    def __init__(self, system: System, rules: Rules, parts: Iterable[Part], only_shipped: bool) -> None:
        """A shipped encounter is weighed for the shipped sheets, whatever the user has imported under their names."""
        self.system, self.rules, self._only_shipped = system, rules, only_shipped
        self._defined: dict[str, _Definition] = {}
        self._shipped: dict[str, Given] = {}
        #: Whether one of the files' templates has been found in error.
        self.at_fault = False
        for part in parts:
            self._define_all(part)

    @cached_property
    def _bestiary(self) -> Mapping[str, Template]:
        return bestiary(self.system) if self._only_shipped else known_templates(self.system)

    def _define_all(self, part: Part) -> None:
        tables, path = part.table("template")
        if not isinstance(tables, Mapping) or not all(isinstance(table, Mapping) for table in tables.values()):
            part.reading.complain(
                path, _("A template starts with its name, as in {example}.", example="[template.Guard]")
            )
        elif len(tables) + len(self._defined) > MOST_TEMPLATES:
            part.reading.complain(path, _("An encounter has at most {most} templates.", most=MOST_TEMPLATES))
        else:
            for written, table in tables.items():
                self._define(written, table, part, (*path, written))

    def _define(self, written: str, table: Mapping[str, object], part: Part, path: KeyPath) -> None:
        name = part.reading.value(kinds.Text(), written, path, "")
        earlier = self._defined.get(fold(name))
        if earlier and earlier.part is part:
            message = _("“{first}” and “{second}” are the same key. Keep one.", first=earlier.name, second=name)
            part.reading.complain(path, message)
        given = read_given(self.system, table, path, part.reading)
        self._defined[fold(name)] = _Definition(name, given, part, path, earlier)

    def resolved(self, complain: bool) -> dict[str, Given]:
        """Those of the files, each with its chain worked in."""
        found = {}
        for definition in self._defined.values():
            try:
                found[definition.name] = self._resolve(definition, ())
            except Refused as refusal:
                self.at_fault = True
                if definition.part.reading.overwhelmed:
                    break
                if complain:
                    definition.part.reading.complain(definition.path, str(refusal))
        return found

    def defines(self, name: str) -> bool:
        return fold(name) in self._defined

    def applied(self, given: Given) -> Given:
        """A combatant's keys, laid over its template's."""
        name = given.get("template")
        return amended(self._named(name, self._defined.get(fold(name)), ()), given) if name else given

    def _named(self, name: str, definition: _Definition | None, chain: tuple[_Definition, ...]) -> Given:
        if definition:
            return {"name": definition.name, **self._resolve(definition, chain)}
        shipped = self._bestiary
        found = recognise(name, shipped, self.system.name)
        if found is None:
            known = [*(other.name for other in self._defined.values() if fold(other.name) != fold(name)), *shipped]
            advice = hint(name, known, self.system.name)
            raise Refused(_("There is no template called “{name}”. {hint}", name=name, hint=advice).strip())
        if found not in self._shipped:
            reading = Reading(self.system.name, self.rules)
            given = read_given(self.system, shipped[found], (found,), reading)
            reading.check()
            self._shipped[found] = given
        return {"name": found if fold(found) == fold(name) else name, **self._shipped[found]}

    def _resolve(self, definition: _Definition, chain: tuple[_Definition, ...]) -> Given:
        if any(link is definition for link in chain):
            circle = " → ".join(link.name for link in (*chain, definition))
            raise Refused(_("These templates rest on each other in a circle: {names}. Remove one link.", names=circle))
        if len(chain) >= LONGEST_CHAIN:
            raise Refused(_("A chain has at most {most} templates.", most=LONGEST_CHAIN))
        own = dict(definition.given)
        if not (name := own.pop("template", "")):
            return own
        parent = definition.earlier if fold(name) == fold(definition.name) else self._defined.get(fold(name))
        base = self._named(name, parent, (*chain, definition))
        del base["name"]
        return amended(base, own)
