"""An encounter's `[rules]`: each value with its origin, so that a GM who owns the book can correct a guess."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType

from encounters.combatants import TomlTable
from encounters.files.editing import EditedEncounter
from encounters.files.source import spelt, value_at
from encounters.files.toml_text import value_text
from encounters.views.typed_lines import clauses_in_words
from systems.core.errors import Refused
from systems.core.sheets import kinds
from systems.core.sheets.rulebook import ORIGINS, RuleEntry
from systems.core.sheets.schema import Reading, open_key
from systems.core.wording.language import _, language
from systems.core.wording.text import fold
from tui.builder import changes
from tui.builder.panel import ListPanel
from tui.builder.questions import Ask, Suggest
from tui.controls.footer import Hints
from tui.controls.item import Item
from tui.rules_text import origin_in_words

#: A rule's key, and in a table of rules, a row and a column.
Steps = tuple[str, ...]


def _at(values: object, steps: Steps) -> object:
    for step in steps:
        values = values.get(step, values.get(open_key(step))) if isinstance(values, Mapping) else None
    return values


def _laid(written: object, known: object, steps: Steps, new: object, reading: Reading) -> TomlTable:
    """The user's table with one value changed, or with None, taken out, and so any table that this empties."""
    table = dict(written) if isinstance(written, Mapping) else {}
    key = spelt(table, steps[0], [*(known if isinstance(known, Mapping) else ()), steps[0]], reading)
    table[key] = (_laid(table.get(key), _at(known, steps[:1]), steps[1:], new, reading) or None) if steps[1:] else new
    return {key: value for key, value in table.items() if value is not None}


def set_rule(draft: EditedEncounter, steps: Steps, new: object) -> None:
    """None gives it back to the rulebook. Anything else is written as the rules will read it: `"3"` as 3."""
    encounter, reading = draft.encounter, changes.reading_for(draft)
    if new not in (None, {}):
        read = encounter.system.rulebook.read(_laid({}, {}, steps, new, reading), (), reading, over=encounter.rules)
        if reading.problems:
            raise Refused(reading.problems[0].message)
        new = _at(vars(read), steps)
    written, path = draft.examined.root.table("rules")
    with draft.changing() as document:
        table = value_at(document, path[:-1])[path[-1]] = _laid(written, vars(encounter.rules), steps, new, reading)
        if not table:
            del document[str(path[0])]


def _as_typed(value: object) -> str:
    if isinstance(value, list) and not any(isinstance(item, list | dict) for item in value):
        return ", ".join(map(str, value))
    return value_text(value) if isinstance(value, list) else str(value)


class RulesPanel(ListPanel[Steps]):
    wide = True
    BINDINGS: ClassVar[list[BindingType]] = [Binding("delete", "reset")]

    def __init__(self, draft: EditedEncounter, within: Steps = ()) -> None:
        """`within` a table of rules, it lists that table's rows, or a row's columns."""
        self._draft, self._within, self._system = draft, within, draft.encounter.system
        self._takes_rows = len(within) == 1 and self._entry(within).open
        prompt = _("Type to search, or a new name") if self._takes_rows else _("Type to search")
        super().__init__(" · ".join([_("Rules"), *map(self._system.term, within)]), prompt)

    def _entry(self, steps: Steps) -> RuleEntry:
        return self._system.rulebook.entries[steps[0]]

    def _value(self, steps: Steps) -> object:
        return _at(vars(self._draft.encounter.rules), steps)

    def _model(self, steps: Steps) -> object:
        """Its value, or where it has none yet, that of a neighbour which has the same shape."""
        rows = self._value(steps[:1])
        others = (_at(row, steps[2:]) for row in rows.values()) if isinstance(rows, Mapping) else iter(())
        return next((value for value in (self._value(steps), *others) if value is not None), 0)

    def _keys(self) -> list[str]:
        if not self._within:
            # Our guesses first: they are the ones to correct.
            return sorted(self._system.rulebook.defaults, key=lambda key: -ORIGINS.index(self._entry((key,)).origin))
        tables, rows = [self._value(self._within)], self._value(self._within[:1])
        if len(self._within) == 2 and self._entry(self._within).open and isinstance(rows, Mapping):
            tables += rows.values()
        return list(dict.fromkeys(key for table in tables if isinstance(table, Mapping) for key in table))

    def _in_words(self, value: object) -> str:
        if isinstance(value, Mapping):
            return ", ".join(
                self._system.term(key) + ("" if isinstance(cell, Mapping) else f" {self._in_words(cell)}")
                for key, cell in value.items()
            )
        if isinstance(value, bool):
            return self._system.term("yes" if value else "no")
        if isinstance(value, str) and language.get() != "en":
            return self._system.term(clauses_in_words(value, {}, self._system.name))
        return "" if value is None else _as_typed(value)

    def _usual(self, steps: Steps) -> object:
        return _at(self._system.rulebook.defaults, steps)

    def items(self) -> Sequence[Item[Steps]]:
        words, named, mentioned = fold(self.typed).split("-"), list[Item[Steps]](), list[Item[Steps]]()
        for key in self._keys():
            steps, label = (*self._within, key), self._system.term(key)
            value, entry = self._value(steps), self._entry(steps)
            changed = value != self._usual(steps)
            aside = f"{'◄ ' + _('changed') + ' · ' if changed else ''}{origin_in_words(entry.origin)}"
            item = Item(label, steps, "", aside, self._in_words(value) or "–", "caution" if changed else "plain")
            if all(word in fold(f"{key} {label}") for word in words):
                named.append(item)
            elif not self._within and all(word in fold(f"{aside} {_(entry.about)}") for word in words):
                mentioned.append(item)
        named.sort(key=lambda item: fold(item.label) != fold(self.typed))
        if self._takes_rows and self.typed and self._value((*self._within, self.typed)) is None:
            mentioned.append(Item(self.typed, (*self._within, self.typed), aside=_("new")))
        return named + mentioned

    def advice(self) -> str:
        if (steps := self.list.value) is None:
            return ""
        usual = self._usual(steps)
        changed = usual not in (None, self._value(steps)) and not isinstance(usual, Mapping)
        return (_("Usually {value}.", value=self._in_words(usual)) + " ") * changed + _(self._entry(steps).about)

    def hints(self) -> Hints:
        return [("enter", _("change")), ("delete", _("reset")), ("escape", _("done"))]

    def pick(self, value: Steps) -> None:
        steps, model, entry = value, self._model(value), self._entry(value)
        title, put = self._system.term(steps[-1]), partial(set_rule, self._draft, steps)
        if isinstance(model, Mapping):
            if self._value(steps) is None:
                put({})
            self.panels.enter(RulesPanel(self._draft, steps))
        elif isinstance(model, bool):
            put(not self._value(steps))
        elif isinstance(model, str) and model in entry.choices:
            known = [Item(self._system.term(choice), choice) for choice in entry.choices]
            self.panels.enter(Suggest(title, known, put, free=False))
        else:

            def accept(text: str) -> None:
                typed = kinds.typed_value(text)
                if text and isinstance(model, list) and isinstance(typed, str):
                    put([item.strip() for item in text.split(",")])
                elif text:
                    put(typed)

            now = "" if self._value(steps) is None else _as_typed(model)
            ask = Ask(title, _(entry.about), accept, now or "…", now if isinstance(model, list) else "")
            ask.wide = True
            self.panels.enter(ask)

    def action_reset(self) -> None:
        if steps := self.list.value:
            set_rule(self._draft, steps, None)
