"""A fighter's sheet, a template or the scene, as a form. Each value counts as soon as it is given."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from encounters.files.editing import EditedEncounter
from encounters.files.starter import takes
from encounters.views.describing import DERIVED_MARK, in_words, label_of
from encounters.views.doubts import sides_of
from systems.core.errors import Refused
from systems.core.sheets import kinds
from systems.core.sheets.schema import KeyPath
from systems.core.wording.language import _, colon
from tui.builder import changes
from tui.builder.meanings import MEANINGS
from tui.builder.panel import ListPanel
from tui.builder.questions import Suggest
from tui.builder.rows import More, Outline, Row
from tui.builder.subject import Subject, items_of, named_kind
from tui.builder.typed_values import Typed
from tui.controls.footer import Hints
from tui.controls.item import Item
from tui.controls.text import inked


class Form(ListPanel[Row]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1)"),
        Binding("right", "step(1)"),
        Binding("delete", "reset"),
    ]

    def __init__(self, draft: EditedEncounter, cursor: int = 0) -> None:
        super().__init__("", _("Type a new value"))
        self.draft, self.system = draft, draft.encounter.system
        self.outline = Outline(self.system.term)
        #: What was typed and turned down: a new letter starts afresh, and an arrow leaves it behind.
        self._refused = ""
        self.list.show(self.items(), cursor)  # Refused here, if it cannot be edited.

    def compose(self) -> ComposeResult:
        yield self.list
        yield self.field

    def heading(self) -> str:
        raise NotImplementedError

    def subject(self) -> Subject:
        raise NotImplementedError

    def put(self, steps: KeyPath, value: object) -> None:
        raise NotImplementedError

    def choices(self, row: Row) -> list[str]:
        if row.steps in (("side",), ("surprised",)):
            return sides_of(self.draft.encounter)
        if row.steps == ("zone",) and (ground := self.draft.encounter.ground):
            return [zone.name for zone in ground.zones.values()]
        return self.subject().choices(row.kind)

    @property
    def row(self) -> Row:
        assert self.list.value, "a form has rows"
        return self.list.value

    def redraw(self) -> None:
        self.border_title = inked(self.heading())
        super().redraw()

    def items(self) -> Sequence[Item[Row]]:
        rows = self.outline.rows(self.subject())
        items = [
            Item(
                row.label,
                row,
                detail=self._shown(row),
                ink="dim" if row.adds or isinstance(row.kind, More) else "plain",
            )
            for row in rows
        ]
        if self.typed and self.list.cursor < len(items):
            items[self.list.cursor] = items[self.list.cursor]._replace(detail=f"→ {self.typed}", ink="key")
        return items

    def _shown(self, row: Row) -> str:
        if isinstance(row.kind, More):
            return ", ".join(self.system.term(str(key)) for key in items_of(row.value))
        return "" if row.adds else (in_words(self.system, row.kind, row.value) or "–") + DERIVED_MARK * row.derived

    def advice(self) -> str:
        row = self.row
        key = next(step for step in reversed(row.steps) if isinstance(step, str))
        meaning = _(MEANINGS[key]) if key in MEANINGS else ""
        if isinstance(row.kind, More):
            return f"{_('Enter shows or hides the keys that are seldom needed.')}\n{self._shown(row)}"
        if named_kind(row.kind):
            return meaning or _("Type a name and a number, such as “stealth 3”.")
        if isinstance(row.kind, kinds.Record):
            listed = _("Enter lists what there is. Or type a name, even one of your own.")
            adding = listed if self.choices(row) else _("Type a name to add one.")
            return f"{adding if row.adds else self._shown(row) if row.value else ''}\n{meaning}".strip()
        origin = _("Worked out from the rest of the sheet, unless you give a value.") if row.derived else ""
        first = f"{row.label.strip('+ ')}{colon()} {takes(self.system, row.kind, self.draft.encounter.rules)}"
        return f"{first}\n{meaning}{origin}"

    def hints(self) -> Hints:
        row = self.row
        if self.typed:
            return [("enter", _("set")), ("escape", _("cancel"))]
        if row.adds or isinstance(row.kind, More):
            return [("enter", _("add") if row.adds else _("details")), ("escape", _("done"))]
        is_item, is_number = isinstance(row.steps[-1], int), isinstance(row.kind, kinds.Number)
        return [
            ("", _("type a value")),
            *([("left", _("less")), ("right", _("more"))] if is_number else []),
            ("enter", _("next") if is_number else _("details") if isinstance(row.kind, kinds.Record) else _("change")),
            ("delete", _("remove") if is_item else _("reset")),
            ("escape", _("done")),
        ]

    def retyped(self) -> None:
        if not self.typed:
            toggles = self.field.value == " " and isinstance(self.row.kind, kinds.Flag)
            self.fill()
            if toggles:
                self.action_step(1)

    def action_back(self) -> None:
        if self.typed:
            self.fill()
        else:
            self.panels.back()

    def action_move(self, how: str) -> None:
        if self.typed and self.typed != self._refused:
            self._take_typed()
        self.fill()
        super().action_move(how)

    def action_reset(self) -> None:
        if not (self.typed or self.row.adds or isinstance(self.row.kind, More)):
            self.put(self.row.steps, None)

    def action_step(self, by: int) -> None:
        row, choices = self.row, self.choices(self.row)
        if row.adds:
            return
        if isinstance(row.kind, kinds.Flag):
            self.put(row.steps, not row.value)
        elif isinstance(row.kind, kinds.Number):
            number = row.value if isinstance(row.value, int) else 0
            self.put(row.steps, max(row.kind.low, min(row.kind.high, number + by)))
        elif choices and not isinstance(row.kind, kinds.Record):
            here = choices.index(str(row.value)) if row.value in choices else -by
            self.put(row.steps, choices[(here + by) % len(choices)])

    def pick(self, value: Row) -> None:
        row = value
        if self.typed:
            if not self._take_typed() and not row.adds:
                self.list.step(1)
        elif isinstance(row.kind, kinds.Flag):
            self.action_step(1)
        elif isinstance(row.kind, kinds.Number) and not row.adds:
            self.list.step(1)
        elif isinstance(row.kind, kinds.Record | More) and not row.adds:
            self.outline.toggle(row)
            self._go_to(row.steps)
        elif choices := self.choices(row):
            known = [Item(self.system.term(choice), choice) for choice in choices]
            free = not isinstance(row.kind, kinds.Word) and row.steps not in (("surprised",), ("template",))
            self.panels.enter(Suggest(row.label.strip("+ "), known, lambda text: self._give(row, text), free))
        elif row.value:
            self.fill(str(row.kind.write(row.value)))

    def _go_to(self, steps: KeyPath) -> None:
        items = self.items()
        places = (place for place, item in enumerate(items) if item.value and item.value.steps == steps)
        self.list.show(items, next(places, self.list.cursor))

    def _take_typed(self) -> bool:
        typed, self._refused = self.typed, ""
        self.fill()
        try:
            return self._give(self.row, typed)
        except Refused:
            self._refused = typed
            self.fill(typed)
            self.field.select_all()
            raise

    def _give(self, row: Row, text: str) -> bool:
        """True if that has opened a new record, and put the cursor in it."""
        if isinstance(row.kind, More):
            raise Refused(_("Press Enter to open its details."))
        values = Typed(row, self.choices(row), self.subject().reading, self.system.term).values(text)
        if named_kind(row.kind):
            table = values[0] if isinstance(values[0], dict) else {}
            for name, value in table.items():
                self.put((*row.steps, name), value)
            blank = next((name for name, value in table.items() if value == {}), None)
            return self._open((*row.steps, blank)) if blank else self._stay(row.steps)
        index = row.steps[-1]
        if not isinstance(index, int):
            self.put(row.steps, values[0])
            return self._stay(row.steps)
        self.put(row.steps, values)
        for place, value in enumerate(values, index):
            if isinstance(value, dict) and list(value) == ["name"]:
                self.panels.tell(_("“{name}” is your own: fill in its numbers.", name=value["name"]), "caution")
                return self._open((*row.steps[:-1], place))
        return self._stay((*row.steps[:-1], index + len(values) * row.adds))

    def _stay(self, steps: KeyPath) -> bool:
        self._go_to(steps)
        return False

    def _open(self, steps: KeyPath) -> bool:
        """With the cursor on the first thing to fill in."""
        self.outline.opened = steps
        self._go_to(steps)
        self.list.step(1)
        if self.row.steps[-1] == "name":
            self.list.step(1)
        return True


class FighterForm(Form):
    def __init__(self, draft: EditedEncounter, index: int) -> None:
        self._index = index
        super().__init__(draft, cursor=1)  # Its name is known by now.

    def heading(self) -> str:
        return label_of(self.system, self.draft.entries[self._index].fighters)

    def subject(self) -> Subject:
        return changes.fighter_subject(self.draft, self._index)

    def put(self, steps: KeyPath, value: object) -> None:
        changes.set_in_fighter(self.draft, self._index, steps, value)


class SceneForm(Form):
    def heading(self) -> str:
        return _("Scene")

    def subject(self) -> Subject:
        return changes.scene_subject(self.draft)

    def put(self, steps: KeyPath, value: object) -> None:
        changes.set_in_scene(self.draft, steps, value)
