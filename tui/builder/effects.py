"""The encounter's `[effects]`: names that stand for whole effects."""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType

from encounters.files.editing import EditedEncounter
from systems.core.errors import Refused
from systems.core.wording.language import _
from systems.core.wording.spelling import recognise
from systems.core.wording.text import fold
from tui.builder.panel import ListPanel
from tui.builder.questions import Ask
from tui.controls.footer import Hints
from tui.controls.item import Item


def _set_effect(draft: EditedEncounter, name: str, words: str | None) -> None:
    with draft.changing() as document:
        table = document.setdefault(key := draft.spelt("effects"), {})
        written = recognise(name, table, translated=False)
        if words is not None:
            table[written or name] = words
        elif written:
            del table[written]
        else:
            raise Refused(_("“{name}” comes from an included file. Change it there.", name=name))
        if not table:
            del document[key]


class EffectsPanel(ListPanel[str]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("delete", "drop")]

    def __init__(self, draft: EditedEncounter) -> None:
        super().__init__(_("Named effects"), _("Type a name, such as Burning"))
        self._draft = draft

    @property
    def _named(self) -> dict[str, str]:
        return self._draft.encounter.rules.named_effects

    def items(self) -> Sequence[Item[str]]:
        typed = fold(self.typed)
        items = [Item(name, name, detail=words) for name, words in self._named.items() if typed in fold(name)]
        is_new = self.typed and all(fold(item.label) != typed for item in items)
        return [*items, Item(self.typed, self.typed, aside=_("new effect"))] if is_new else items

    def advice(self) -> str:
        return _("In the fight, the effect key lists these. A weapon can inflict one, and a fighter start with one.")

    def hints(self) -> Hints:
        removes = [("delete", _("remove"))] if self.list.value in self._named else []
        return [("enter", _("edit")), *removes, ("escape", _("done"))]

    def pick(self, value: str) -> None:
        advice = _("What it does, as in: takes 1d6 fire for 3 rounds · regains 5 · attack +1d4 · cannot act")
        self.fill()
        self.panels.enter(
            Ask(value, advice, partial(_set_effect, self._draft, value), typed=self._named.get(value, ""))
        )

    def action_drop(self) -> None:
        if (name := self.list.value) and name in self._named:
            _set_effect(self._draft, name, None)
