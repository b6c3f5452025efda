"""Adding fighters: the bestiary, searched as one types."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from encounters.combatants import make_sheet, read_given
from encounters.files.describing import facts
from systems.core import kinds
from systems.core.errors import Refused
from systems.core.language import _
from systems.core.schema import Reading, kinds_of
from systems.core.text import fold, printable
from tui.builder import changes
from tui.builder.form import FighterForm
from tui.builder.modes import Hints, Search
from tui.widgets.picker import Item

if TYPE_CHECKING:
    from tui.builder.screen import BuilderScreen

_COUNTED = re.compile(
    r"(?P<before>[0-9]{1,6})(?: ?[x×](?= |$))? *(?P<name>.*)|(?P<named>.*?) +[x×]? ?(?P<after>[0-9]{1,6})"
)


class _Pick(NamedTuple):
    name: str
    is_template: bool


class Adding(Search):
    def __init__(self, screen: "BuilderScreen") -> None:
        super().__init__(screen)
        self.title, self.label = _("Add fighters"), _("Search:")
        self._templates = changes.templates_for(screen.draft)
        self._system = screen.draft.encounter.system

    def _wanted(self) -> tuple[int, str]:
        """`12 brute` and `brute 12` both ask for twelve."""
        found = _COUNTED.fullmatch(self.typed)
        if not found or any(fold(name) == fold(self.typed) for name in self._templates):
            return 1, self.typed
        return int(found["before"] or found["after"]), found["name"] or found["named"] or ""

    def _role(self, table: dict[str, Any]) -> str:
        """The sheet's first choice among words, such as a rank."""
        words = [key for key, kind in kinds_of(self._system.sheet).items() if isinstance(kind, kinds.Word)]
        return self._system.term(str(table.get(words[0], ""))) if words else ""

    def _closeness(self, name: str, typed: str) -> int | None:
        table, shown = self._templates[name], fold(self._system.term(name))
        notes = str(table.get("notes", ""))
        for text in dict.fromkeys((typed, typed.removesuffix("s") or typed)):
            tests = (
                text == shown,
                shown.startswith(text),
                text in shown or text in fold(name),
                text in fold(f"{self._role(table)} {table.get('side', '')}"),
                f"-{text}" in fold(f"- {notes and _(notes)} {table.get('weapons', '')}".replace("'", " ")),
            )
            if any(tests):
                return tests.index(True)
        return None

    def _item(self, name: str, count: int) -> Item:
        label = printable(self._system.term(name)) + (f" ×{count}" if count != 1 else "")
        return Item(label, _Pick(name, True), aside=self._role(self._templates[name]))

    def items(self) -> Sequence[Item]:
        count, text = self._wanted()
        if not text:
            heroes = [name for name, table in self._templates.items() if table.get("side") == "heroes"]
            sections = {_("Ready heroes"): heroes, _("Foes"): [name for name in self._templates if name not in heroes]}
            return [
                item
                for title, names in sections.items()
                if names
                for item in (Item(title), *(self._item(name, count) for name in names))
            ]
        ranks = {name: rank for name in self._templates if (rank := self._closeness(name, fold(text))) is not None}
        items = [self._item(name, count) for name in sorted(ranks, key=ranks.__getitem__)]
        if 0 not in ranks.values():
            new = Item(text + (f" ×{count}" if count != 1 else ""), _Pick(text, False), aside=_("new sheet"))
            items.append(new)
        return items

    def advice(self) -> str:
        pick = self.screen.list.value
        if pick is None or not pick.is_template:
            return _("Type any name to make a fighter of your own, and fill in its sheet.")
        table, rules = self._templates[pick.name], self.screen.draft.encounter.rules
        try:
            sheet = make_sheet(
                self._system, rules, read_given(self._system, table, (), Reading(self._system.name, rules)), False
            )
        except Refused as refusal:
            return str(refusal)
        notes = str(table.get("notes", ""))
        numbers = ", ".join(str(fact) for fact in facts(self._system, sheet, brief=True))
        return f"{_(notes)}\n{numbers}" if notes else numbers

    def hints(self) -> Hints:
        return [
            ("enter", _("add")),
            ("", _("“12 name” adds twelve; a new name makes a new sheet")),
            ("escape", _("done")),
        ]

    def pick(self, value: _Pick) -> None:
        screen, searched = self.screen, self.typed
        screen.selected = changes.add_fighter(screen.draft, value.name, self._wanted()[0])
        screen.line.open(self.label)
        if not value.is_template:
            screen.enter(FighterForm(screen))
            return
        places = [item.value for item in self.items()]
        # There is one of each hero, so Enter again takes the next; of a foe, it adds one more.
        self.cursor = places.index(value) + (not searched and self._templates[value.name].get("side") == "heroes")
