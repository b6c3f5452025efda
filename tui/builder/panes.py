"""The builder's own panes."""

from collections.abc import Callable

from encounters.files.editing import EditedEncounter
from encounters.views.describing import DERIVED_MARK, circumstances, facts, label_of
from encounters.views.naming import side_in_words
from systems.core.state.fighter import Fighter
from systems.core.wording.language import _
from systems.core.wording.text import printable
from tui.widgets.drawing import Row, Span, box, flow, more_marks, spread, wrap
from tui.widgets.pane import Pane
from tui.widgets.picker import Item


class Heading(Pane):
    DEFAULT_CSS = "Heading { height: 1; }"
    draft: EditedEncounter | None = None

    def draw(self, width: int, height: int) -> list[Row]:
        if self.draft is None:
            return [[Span(" " + _("New encounter"), "strong")]]
        encounter, path = self.draft.encounter, self.draft.path
        title = [
            Span(" " + (_(encounter.title) or _("New encounter")), "strong"),
            Span(f" · {_(encounter.system.title)}", "dim"),
        ]
        state = [Span(f"  {printable(path.name)} " if path else " ", "dim")]
        return [
            spread(
                title, [*state, Span("● " + _("not saved") + " ", "caution")] if self.draft.unsaved else state, width
            )
        ]


class Note(Pane):
    """Advice on what is selected, or the outcome of the last key."""

    DEFAULT_CSS = "Note { height: 3; }"
    text, ink = "", "dim"

    def draw(self, width: int, height: int) -> list[Row]:
        lines = [line for part in self.text.splitlines() for line in wrap(printable(part), max(4, width - 2), 0)]
        if len(lines) > height:
            lines[height - 1] += " " + lines[height]  # Too long for its row, which so ends in an ellipsis.
        return [[Span(" " + line, self.ink)] for line in lines]


class SheetPane(Pane):
    """The selected fighter, as the rules will see it."""

    DEFAULT_CSS = "SheetPane { height: 1fr; }"

    def __init__(self, shown: Callable[[], tuple[EditedEncounter | None, list[Fighter]]]) -> None:
        super().__init__()
        self._shown, self.first = shown, 0

    def wheel(self, steps: int) -> None:
        self.first = max(0, self.first + steps)
        self.redraw()

    def draw(self, width: int, height: int) -> list[Row]:
        (draft, copies), inner = self._shown(), max(4, width - 4)
        if not (draft and copies):
            return box([], width, height)
        system, fighter = draft.encounter.system, copies[0]
        sheet = list(facts(system, fighter.sheet))
        rows = [
            [Span(line, "talk")]
            for line in wrap(" · ".join([side_in_words(fighter.side), *circumstances(system, fighter)]), inner)
        ]
        rows += flow(
            (
                [Span(fact.label, "dim" if fact.text else "strong"), Span(str(fact).removeprefix(fact.label), "strong")]
                for fact in sheet
                if not fact.long
            ),
            inner,
        )
        rows += [[Span(line)] for fact in sheet if fact.long for line in wrap(str(fact), inner)]
        rows += [[Span(line, "dim")] for line in wrap(fighter.notes and _(fighter.notes), inner, 0)]
        room = max(1, height - 2)
        self.first = max(0, min(self.first, len(rows) - room))
        legend = [Span(f"{DERIVED_MARK} {_('worked out')}", "dim")] if fighter.sheet.derived else []
        title, marks = [Span(label_of(system, copies), "strong")], more_marks(self.first, room, len(rows))
        return box(rows[self.first :], width, height, title, foot=legend, foot_corner=marks)


def roster_items(draft: EditedEncounter) -> list[Item]:
    """The fighters by side. Each item's value is the index of its entry."""
    system, sides = draft.encounter.system, dict[str, list[int]]()
    for index, entry in enumerate(draft.entries):
        first = entry.fighters[0]
        sides.setdefault(system.term("hazard") if first.hazard else side_in_words(first.side), []).append(index)
    items = []
    for side, indexes in sides.items():
        crowds = [draft.entries[index].fighters for index in indexes]
        items.append(Item(f"{side} ({sum(map(len, crowds))})"))
        items += [
            Item(label_of(system, copies), index, aside=copies[0].player or system.term("hidden") * copies[0].hidden)
            for index, copies in zip(indexes, crowds, strict=True)
        ]
    return items
