"""An encounter's own templates: sheets that several fighters, or several encounters, start from."""

from collections.abc import Sequence
from typing import ClassVar, NamedTuple

from textual.binding import Binding, BindingType

from encounters.combatants import TomlTable, make_fighters, read_given
from encounters.files.editing import EditedEncounter
from encounters.files.source import spelt, value_at
from systems.core.errors import Illegal, Refused
from systems.core.sheets.schema import KeyPath
from systems.core.wording.language import _
from systems.core.wording.text import fold
from tui.builder import changes
from tui.builder.form import Form
from tui.builder.panel import ListPanel
from tui.builder.questions import shortened
from tui.builder.rows import Row
from tui.builder.subject import Subject
from tui.controls.footer import Hints
from tui.controls.item import Item, under_headings

#: What stays with a fighter when its sheet becomes a template.
_ONE_FIGHTERS = ("side", "player", "count", "hidden", "alias", "arrives", "pin", "zone", "acts_with")


def _own(draft: EditedEncounter) -> dict[str, TomlTable]:
    return dict(draft.examined.root.table("template")[0])


def _put(draft: EditedEncounter, document: TomlTable, name: str, table: TomlTable | None) -> None:
    path, tables = draft.examined.root.table("template")[1], {**_own(draft), name: table}
    holder = value_at(document, path[:-1])
    holder[path[-1]] = {name: table for name, table in tables.items() if table is not None}
    if not holder[path[-1]]:
        del document[str(path[0])]


def _from_fighter(draft: EditedEncounter, index: int) -> str:
    """Move a fighter's sheet to a template of its name, on which it then rests."""
    subject, entry = changes.fighter_subject(draft, index), draft.entries[index]
    name = entry.fighters[0].group or entry.fighters[0].name
    kept = {key: value for key, value in subject.table.items() if subject.reading.key(key, _ONE_FIGHTERS)}
    named = spelt(subject.table, "name", subject.known, subject.reading)
    with draft.changing() as document:
        value_at(document, entry.path[:-1])[entry.path[-1]] = {named: name, **kept, "template": name}
        _put(draft, document, name, {key: value for key, value in subject.table.items() if key not in (*kept, named)})
    return name


class TemplateForm(Form):
    def __init__(self, draft: EditedEncounter, name: str) -> None:
        self._template = name
        super().__init__(draft)

    def heading(self) -> str:
        return f"{_('Template')} · {self._template}"

    def subject(self) -> Subject:
        encounter, table = self.draft.encounter, _own(self.draft)[self._template]
        system, reading = encounter.system, changes.reading_for(self.draft)
        name = next(name for name in encounter.templates if fold(name) == fold(self._template))
        given = {"name": name, **read_given(system, encounter.templates[name], (), reading)}
        subject = changes.subject_of(self.draft, make_fighters(system, encounter.rules, given), table, ("template",))
        subject.values = {**subject.values, "template": table.get(spelt(table, "template", subject.known, reading))}
        return subject

    def choices(self, row: Row) -> list[str]:
        return list(changes.templates_for(self.draft)) if row.steps == ("template",) else super().choices(row)

    def put(self, steps: KeyPath, value: object) -> None:
        before = self.draft.examined
        with self.draft.changing() as document:
            _put(self.draft, document, self._template, self.subject().with_value(steps, value))
        try:
            self.subject()  # A file is only checked for the templates that it uses.
        except Refused:
            if self.draft.examined is not before:
                self.draft.undo()
            raise


class _Pick(NamedTuple):
    name: str
    #: For a new one: the template that it amends, or the entry whose sheet it takes.
    source: str | int | None = None
    exists: bool = False


class TemplatesPanel(ListPanel[_Pick]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("delete", "drop")]

    def __init__(self, draft: EditedEncounter) -> None:
        super().__init__(_("Templates"), _("Type a new name, or search the bestiary"))
        self._draft = draft

    def items(self) -> Sequence[Item[_Pick]]:
        draft, typed, own = self._draft, fold(self.typed), _own(self._draft)
        taken, term = set(map(fold, own)), draft.encounter.system.term
        uses = [fold(entry.given.get("template", "")) for entry in draft.entries]
        mine = [(index, entry) for index, entry in enumerate(draft.entries) if entry.part is draft.examined.root]
        sheets = {entry.fighters[0].group or entry.fighters[0].name: index for index, entry in mine}
        others = changes.templates_for(draft) if typed else draft.encounter.templates
        sections = {
            _("In this encounter"): [
                Item(name, _Pick(name, exists=True), aside=_("in use") * (fold(name) in uses)) for name in own
            ],
            _("Make one from a fighter"): [
                Item(name, _Pick(name, index)) for name, index in sheets.items() if fold(name) not in taken
            ],
            _("Make your own version of"): [
                Item(term(name), _Pick(name, name)) for name in others if fold(name) not in taken
            ],
        }
        items = under_headings(sections, lambda item: typed in fold(item.label))
        if typed and all(fold(item.label) != typed for item in items if item.value):
            items.insert(0, Item(self.typed, _Pick(self.typed), aside=_("new")))
        return shortened(items, len(items))

    def advice(self) -> str:
        return _("A template is a sheet to use again: add it by its name, here or in the middle of the fight.")

    def hints(self) -> Hints:
        pick = self.list.value
        own = [("enter", _("edit")), ("delete", _("remove"))] if pick and pick.exists else [("enter", _("make it"))]
        return [*own, ("escape", _("done"))]

    def pick(self, value: _Pick) -> None:
        if isinstance(value.source, int):
            _from_fighter(self._draft, value.source)
        elif not value.exists:
            with self._draft.changing() as document:
                _put(self._draft, document, value.name, {"template": value.source} if value.source else {})
        self.fill()
        self.list.show(self.items(), list(_own(self._draft)).index(value.name) + 1)
        self.panels.enter(TemplateForm(self._draft, value.name))

    def action_drop(self) -> None:
        if (pick := self.list.value) and pick.exists:
            try:
                with self._draft.changing() as document:
                    _put(self._draft, document, pick.name, None)
            except Refused:
                raise Illegal(_("{name} is in use. Remove what rests on it first.", name=pick.name)) from None
