"""A fighter's sheet or the scene, as a form. Each value counts as soon as it is given."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from encounters.files.starter import takes
from encounters.views.describing import DERIVED_MARK, label_of, sides_of
from systems.core.errors import Refused
from systems.core.sheets import kinds
from systems.core.sheets.schema import KeyPath
from systems.core.wording.language import N_, _, colon
from systems.core.wording.spelling import recognise
from systems.core.wording.text import fold
from tui.builder import changes
from tui.builder.modes import Hints, Mode, Suggest
from tui.builder.rows import Row, Subject, new_score
from tui.widgets.picker import Item

if TYPE_CHECKING:
    from tui.builder.screen import BuilderScreen

_WIDEST_LABEL = 24
_MOVES = ("up", "down", "pageup", "pagedown", "tab", "shift+tab")
_MEANINGS = {
    "side": N_("Those of one side fight together."),
    "player": N_("Who plays this fighter. Without a player, the GM does."),
    "count": N_("How many numbered copies."),
    "hidden": N_("Players do not see it until it attacks or is revealed."),
    "alias": N_("The only name that players know it by."),
    "arrives": N_("The round in which it joins the fight."),
    "notes": N_("For the GM's eyes."),
    "tactics": N_("How it acts when Fracas plays it."),
    "hazard": N_("It holds a place in the order, and is on nobody's side."),
    "pin": N_("A fixed initiative."),
    "surprised": N_("A side that is caught off guard."),
}


class Form(Mode):
    def __init__(self, screen: "BuilderScreen") -> None:
        super().__init__(screen)
        self.label = _("New value:")
        self._opened: KeyPath | None = None
        #: What is typed was turned down: a new letter starts afresh, and an arrow leaves it behind.
        self._refused = False
        self.subject()  # Refused here, if it cannot be edited.

    def subject(self) -> Subject:
        raise NotImplementedError

    def put(self, steps: KeyPath, value: Any) -> None:
        raise NotImplementedError

    def _rows(self) -> list[Row]:
        return list(self.subject().rows(self._opened))

    @property
    def row(self) -> Row:
        rows = self._rows()
        return rows[min(self.cursor, len(rows) - 1)]

    def items(self) -> Sequence[Item]:
        subject = self.subject()
        rows = list(subject.rows(self._opened))
        values = [(subject.shown(row) or ("" if row.adds else "–")) + DERIVED_MARK * row.derived for row in rows]
        if self.typed:
            values[self.cursor] = f"→ {self.typed}"
        column = min(_WIDEST_LABEL, max(len(row.label) for row in rows))
        return [Item(f"{row.label:{column}}  {value}", row) for row, value in zip(rows, values, strict=True)]

    def advice(self) -> str:
        row, subject = self.row, self.subject()
        if isinstance(row.kind, kinds.Scores):
            return _("Type a name and a number, such as “stealth 3”.")
        if isinstance(row.kind, kinds.Record):
            return (
                _("Enter lists what there is. Or type a name, even one of your own.")
                if row.adds
                else subject.shown(row)
            )
        meaning = _MEANINGS.get(str(row.steps[0]), "")
        origin = _("Worked out from the rest of the sheet, unless you give a value.") if row.derived else ""
        first = f"{row.label.strip()}{colon()} {takes(subject.system, row.kind, subject.reading.rules)}"
        return f"{first}\n{meaning and _(meaning)}{origin}"

    def hints(self) -> Hints:
        row = self.row
        if self.typed:
            return [("enter", _("set")), ("escape", _("cancel"))]
        if row.adds:
            return [("enter", _("add")), ("escape", _("done"))]
        is_item, is_number = isinstance(row.steps[-1], int), isinstance(row.kind, kinds.Number)
        return [
            ("", _("type a value")),
            *([("left", _("less")), ("right", _("more"))] if is_number else []),
            ("enter", _("next") if is_number else _("details") if isinstance(row.kind, kinds.Record) else _("change")),
            ("delete", _("remove") if is_item else _("reset")),
            ("escape", _("done")),
        ]

    def press(self, key: str) -> None:
        line = self.screen.line
        if self._refused and (key in _MOVES or len(key) == 1):
            line.open(self.label)
        self._refused = False
        if self.typed and key in ("enter", *_MOVES):
            row, self._refused = self.row, True
            self._give(row, self.typed)
            self._refused = False
            line.open(self.label)
            if key != "enter" or not row.adds:
                self._move("down" if key == "enter" else key)
        elif key in _MOVES:
            self._move(key)
        elif self.typed and key == "escape":
            line.open(self.label)
        elif self.typed:
            line.edit(key)
        elif key in ("left", "right"):
            self._step(self.row, 1 if key == "right" else -1)
        elif key == "delete":
            if not self.row.adds:
                self.put(self.row.steps, None)
        elif key in ("enter", "escape", "home", "end"):
            super().press(key)
        elif key != "space":
            line.edit(key)
        elif isinstance(self.row.kind, kinds.Flag):
            self._step(self.row, 1)

    def _move(self, key: str) -> None:
        self.screen.list.show(self.items(), self.cursor)
        self.screen.list.press({"tab": "down", "shift+tab": "up"}.get(key, key))

    def _choices(self, row: Row) -> list[str]:
        if row.steps in (("side",), ("surprised",)):
            return sides_of(self.screen.draft.encounter)
        return self.subject().choices(row)

    def _step(self, row: Row, by: int) -> None:
        choices = self._choices(row)
        if isinstance(row.kind, kinds.Flag):
            self.put(row.steps, not row.value)
        elif isinstance(row.kind, kinds.Number):
            self.put(row.steps, max(row.kind.low, min(row.kind.high, (row.value or 0) + by)))
        elif choices and not row.adds and not isinstance(row.kind, kinds.Record):
            self.put(row.steps, choices[(choices.index(row.value) + by) % len(choices) if row.value in choices else 0])

    def pick(self, value: Row) -> None:
        row, system = value, self.subject().system
        if self.typed:
            self.press("enter")
        elif isinstance(row.kind, kinds.Flag):
            self._step(row, 1)
        elif isinstance(row.kind, kinds.Number):
            self._move("down")
        elif isinstance(row.kind, kinds.Record) and not row.adds:
            self._open(None if self._opened == row.steps else row.steps, row.steps)
        elif choices := self._choices(row):
            known = [Item(system.term(choice), choice) for choice in choices]
            free = not isinstance(row.kind, kinds.Word) and row.steps != ("surprised",)
            title = row.label.strip("+ ")
            self.screen.enter(Suggest(self.screen, title, known, lambda text: self._give(row, text), free))
        elif row.value:
            self.screen.line.open(self.label, str(row.kind.write(row.value)))

    def _open(self, opened: KeyPath | None, cursor_on: KeyPath) -> None:
        self._opened = opened
        self.cursor = [row.steps for row in self._rows()].index(cursor_on)

    def _give(self, row: Row, text: str) -> None:
        subject, kind = self.subject(), row.kind
        if isinstance(kind, kinds.Scores):
            name, number = new_score(text)
            checked = self._read(kind, {name: number})
            self.put((*row.steps, *checked), *checked.values())
        elif isinstance(kind, kinds.Record):
            name = self._completed(row, text)
            listed = name in subject.choices(row)
            bare_number = kind.from_number and text.isdecimal()
            self.put(row.steps, int(text) if bare_number else name if listed else {"name": name})
            if not listed and not bare_number:
                self._open(row.steps, row.steps)
                self.cursor += 2 * row.adds  # Past the item and its name, to the first thing to fill in.
            elif row.adds:
                self.cursor += 1
        else:
            closed = isinstance(kind, kinds.Word) or row.steps == ("surprised",)
            self.put(row.steps, kind.write(self._read(kind, self._completed(row, text) if closed else text)))

    def _completed(self, row: Row, text: str) -> str:
        """The choice that the text spells or begins, or else the text."""
        system, choices = self.subject().system, self._choices(row)
        starting = [choice for choice in choices if fold(system.term(choice)).startswith(fold(text))]
        return recognise(text, choices, system.name) or (starting[0] if len(starting) == 1 else text)

    def _read(self, kind: Any, value: Any) -> Any:
        reading = self.subject().reading
        result = reading.value(kind, value, ())
        if reading.problems:
            raise Refused(reading.problems[0].message)
        return result


class FighterForm(Form):
    def __init__(self, screen: "BuilderScreen") -> None:
        self._index = screen.selected
        super().__init__(screen)
        # Its name is known by now.
        self.cursor = 1

    def subject(self) -> Subject:
        self.title = label_of(self.screen.draft.encounter.system, self.screen.draft.entries[self._index].fighters)
        return changes.fighter_subject(self.screen.draft, self._index)

    def put(self, steps: KeyPath, value: Any) -> None:
        changes.set_in_fighter(self.screen.draft, self._index, steps, value)


class SceneForm(Form):
    def subject(self) -> Subject:
        self.title = _("Scene")
        return changes.scene_subject(self.screen.draft)

    def put(self, steps: KeyPath, value: Any) -> None:
        changes.set_in_scene(self.screen.draft, steps, value)
