"""Adding fighters: the bestiary, searched as one types."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from encounters.combatants import make_sheet, read_given
from encounters.encounter import Encounter
from encounters.views.describing import facts
from systems.core.errors import Illegal, Refused
from systems.core.sheets import kinds
from systems.core.sheets.schema import Reading, kinds_of
from systems.core.wording.language import _
from systems.core.wording.text import fold, printable, slug
from tui.builder import changes
from tui.builder.form import FighterForm
from tui.builder.modes import Hints, Search
from tui.widgets.picker import Item

if TYPE_CHECKING:
    from tui.builder.screen import BuilderScreen

_COUNTED = re.compile(
    r"(?P<before>[0-9]{1,6})(?: ?[x×](?= |$))? *(?P<name>.*)|(?P<named>.*?) +[x×]? ?(?P<after>[0-9]{1,6})"
)
_MENTIONED = 4


class _Pick(NamedTuple):
    name: str
    is_template: bool


class _Listing(NamedTuple):
    """What the list shows of a template."""

    label: str
    #: The sheet's first choice among words, such as a rank.
    role: str
    notes: str
    numbers: str
    is_hero: bool

    def closeness(self, name: str, typed: str) -> int | None:
        """Lower is closer: its name counts before its role, and that before any word about it."""
        label, words = fold(self.label), fold(f"- {self.notes} {self.numbers}")
        for text in (typed, typed.removesuffix("s") or typed):
            tests = (
                text == label,
                label.startswith(text),
                text in label or text in fold(name),
                text in fold(self.role),
                f"-{text}" in words,
            )
            if any(tests):
                return tests.index(True)
        return None


def _listing(encounter: Encounter, name: str, table: dict[str, Any]) -> _Listing:
    system, rules = encounter.system, encounter.rules
    label, notes, is_hero = printable(system.term(name)), str(table.get("notes", "")), table.get("side") == "heroes"
    try:
        sheet = make_sheet(system, rules, read_given(system, table, (), Reading(system.name, rules)), False)
    except Refused as refusal:
        return _Listing(label, "", str(refusal), "", is_hero)
    words = (getattr(sheet, key) for key, kind in kinds_of(system.sheet).items() if isinstance(kind, kinds.Word))
    numbers = ", ".join(map(str, sorted(facts(system, sheet, brief=True), key=lambda fact: fact.long)))
    return _Listing(label, system.term(next(words, None) or ""), notes and _(notes), numbers, is_hero)


class Adding(Search):
    def __init__(self, screen: "BuilderScreen") -> None:
        super().__init__(screen)
        self.title, self.label = _("Add fighters"), _("Search:")
        templates = changes.templates_for(screen.draft)
        self._listings = {name: _listing(screen.draft.encounter, name, table) for name, table in templates.items()}

    def _wanted(self) -> tuple[int, str]:
        """`12 brute` and `brute 12` both ask for twelve."""
        found = _COUNTED.fullmatch(self.typed)
        if not found or any(fold(name) == fold(self.typed) for name in self._listings):
            return 1, self.typed
        return int(found["before"] or found["after"]), found["name"] or found["named"] or ""

    def items(self) -> Sequence[Item]:
        count, text = self._wanted()
        times = f" ×{count}" * (count != 1)
        item = {
            name: Item(one.label + times, _Pick(name, True), aside=one.role) for name, one in self._listings.items()
        }
        if not text:
            heroes = [item[name] for name, one in self._listings.items() if one.is_hero]
            foes = [item[name] for name, one in self._listings.items() if not one.is_hero]
            sections = {_("Ready heroes"): heroes, _("Foes"): foes}
            return [entry for title, section in sections.items() if section for entry in (Item(title), *section)]
        ranks = {
            name: rank for name, one in self._listings.items() if (rank := one.closeness(name, fold(text))) is not None
        }
        found = [item[name] for name in sorted(ranks, key=ranks.__getitem__)]
        if 0 not in ranks.values():
            # A name of the GM's own goes before templates that only mention it.
            place = sum(rank < _MENTIONED for rank in ranks.values())
            found.insert(place, Item(text + times, _Pick(text, False), aside=_("new sheet")))
        return found

    def advice(self) -> str:
        pick = self.screen.list.value
        if pick is None or not pick.is_template:
            return _("Type any name to make a fighter of your own, and fill in its sheet.")
        listing = self._listings[pick.name]
        return f"{listing.notes}\n{listing.numbers}".strip()

    def hints(self) -> Hints:
        return [
            ("enter", _("add")),
            ("", _("“12 name” adds twelve; a new name makes a new sheet")),
            ("escape", _("done")),
        ]

    def pick(self, value: _Pick) -> None:
        screen, searched, count = self.screen, self.typed, self._wanted()[0]
        is_hero = value.is_template and self._listings[value.name].is_hero
        if (
            is_hero
            and count == 1
            and any(fighter.id == slug(value.name) for fighter in screen.draft.encounter.fighters)
        ):
            raise Illegal(_("{name} is already here.", name=value.name))
        screen.selected = changes.add_fighter(screen.draft, value.name, count)
        screen.line.open(self.label)
        if value.is_template:
            # There is one of each hero, so Enter again takes the next; of a foe, it adds one more.
            self.cursor = [item.value for item in self.items()].index(value) + (is_hero and not searched)
        else:
            screen.enter(FighterForm(screen))
