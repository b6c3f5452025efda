"""A template as the builder's search sees it. There may be thousands, so its sheet is made only to be shown."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property

from encounters.combatants import make_sheet, read_given
from encounters.encounter import Encounter
from encounters.files.bestiaries import Bestiary
from encounters.views.describing import facts
from systems.core.errors import Refused
from systems.core.sheets import kinds
from systems.core.sheets.schema import Reading, kinds_of
from systems.core.sheets.sheet import Sheet
from systems.core.wording.language import _
from systems.core.wording.text import fold

#: Those of an imported creature may run to pages.
_LONGEST_NOTES = 300


class Listing:
    def __init__(self, encounter: Encounter, name: str, templates: Bestiary) -> None:
        self._encounter, self._templates = encounter, templates
        #: One of the user's bestiary, where each is a file. It is found by its name alone, and read to be shown.
        self.is_own = templates.is_own(name)
        self._table: Mapping[str, object] = {} if self.is_own else templates[name]
        self.name, self.label = name, name if self.is_own else encounter.system.term(name)
        self.folded_name, self._folded_label = fold(name), fold(self.label)
        self.is_hero = self._table.get("side") == "heroes"

    @cached_property
    def role(self) -> str:
        """What its game lists it by, or else the sheet's first choice among words, such as a rank."""
        system = self._encounter.system
        if self.is_own:
            seen = system.listed_by and self._templates.glance(self.name, system.listed_by)
            return f"{_('yours')} · {system.term(system.listed_by)} {seen}" if seen else _("your bestiary")
        if system.listed_by:
            value = self._table.get(system.listed_by, "")
            return "" if value == "" else f"{system.term(system.listed_by)} {value}"
        key = next((key for key, kind in kinds_of(system.sheet).items() if isinstance(kind, kinds.Word)), "")
        if not key:
            return ""
        try:
            return system.term(str(self._table.get(key) or getattr(self._sheet(self._table), key) or ""))
        except Refused:
            return ""

    def _sheet(self, table: Mapping[str, object]) -> Sheet:
        system, rules = self._encounter.system, self._encounter.rules
        return make_sheet(system, rules, read_given(system, table, (), Reading(system.name, rules)), False)

    @cached_property
    def _words(self) -> str:
        """What it mentions, each word after a hyphen: its notes, and the names of its gear and scores."""
        named = (word for key, value in self._table.items() if key != "notes" for word in _names_in(value))
        terms = " ".join(map(self._encounter.system.term, named))
        return fold(f"- {self.role} {_notes(self._table)} {terms}")

    @cached_property
    def about(self) -> str:
        system = self._encounter.system
        try:
            table = self._templates[self.name]
            sheet = self._sheet(table)
        except Refused as refusal:
            return str(refusal)
        numbers = ", ".join(map(str, sorted(facts(system, sheet, brief=True), key=lambda fact: fact.long)))
        return f"{_notes(table)}\n{numbers}".strip()

    def closeness(self, spellings: Iterable[str]) -> int | None:
        """Lower is closer: its name counts before its role, and that before any word about it."""
        label = self._folded_label
        for text in spellings:
            if text in label:
                return 0 if text == label else 1 if label.startswith(text) else 2
            if text in self.folded_name:
                return 2
            if not self.is_own and "-" + text in self._words:
                return 3 if text in fold(self.role) else 4
        return None


def ranked(listings: Iterable[Listing], text: str) -> dict[Listing, int]:
    """Those that match, with their closeness. A plural finds its singular."""
    typed = fold(text)
    spellings = (typed, typed[:-1]) if typed[1:].endswith("s") else (typed,)
    likely = [one for one in listings if not one.is_own or spellings[-1] in one.folded_name]
    return {one: rank for one in likely if (rank := one.closeness(spellings)) is not None}


def _notes(table: Mapping[str, object]) -> str:
    notes = str(table.get("notes", ""))
    return notes and _(notes)[:_LONGEST_NOTES]


def _names_in(value: object) -> Iterator[str]:
    if isinstance(value, list):
        for item in value:
            yield from _names_in(item)
    elif isinstance(value, Mapping):
        yield from [str(value["name"])] if "name" in value else value
    elif isinstance(value, str):
        yield value
