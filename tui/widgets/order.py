"""The initiative order."""

from functools import partial

from systems.core.state.fighter import UP
from systems.core.wording.language import _
from tui.widgets.drawing import Row, Span, box, clickable, clip, more_marks, spread, width_of, window
from tui.widgets.gauges import mark
from tui.widgets.lineup import Lineup, Slot
from tui.widgets.pane import Pane

_FEW_ROWS = 5


def _cut(name: str, width: int) -> str:
    """A copy's number is the last thing to go."""
    stem, space, number = name.rpartition(" ")
    if not (stem and number.isdecimal()):
        stem, space, number = name, "", ""
    return "".join(span.text for span in clip([Span(stem)], width - len(space + number))) + space + number


class OrderPane(Pane):
    def __init__(self, lineup: Lineup) -> None:
        super().__init__()
        self.lineup = lineup
        self._first = 0
        #: The map has taken the cards' place, so the points that the hurt have left are shown here.
        self.with_points = False

    def draw(self, width: int, height: int) -> list[Row]:
        lineup, room, title = self.lineup, max(1, height - 2), [Span(_("Order"), "strong")]
        total, focus = len(lineup.slots), lineup.place(lineup.focus)
        if room < min(total, _FEW_ROWS):
            return self._next_few(width, height, title)
        # Who comes next matters more than who has been.
        self._first = window(window(self._first, min(focus + room // 2, total - 1), room, total), focus, room, total)
        rows = [self._row(slot, width - 4) for slot in lineup.slots[self._first : self._first + room]]
        return box(rows, width, height, title, foot_corner=more_marks(self._first, room, total))

    def _next_few(self, width: int, height: int, title: Row) -> list[Row]:
        """Under a map, no row is spent on a bottom edge, on fallen foes, or on those who have been."""
        lineup, room = self.lineup, height - 1
        slots = [slot for slot in lineup.slots if slot.standing or slot.cards[0].player or lineup.focus in slot.ids]
        focus = next((index for index, slot in enumerate(slots) if lineup.focus in slot.ids), 0)
        first = max(0, min(focus, len(slots) - room))
        rows = [self._row(slot, width - 4) for slot in slots[first : first + room]]
        return box(rows, width, height + 1, title, more_marks(first, room, len(slots)))

    def _row(self, slot: Slot, width: int) -> Row:
        lineup = self.lineup
        card = slot.shown(lineup.active)
        active = lineup.active in slot.ids
        initiative = "" if card.initiative is None else str(card.initiative).replace("-", "−")
        you = [Span(" " + _("you"), "key")] if card in lineup.own else []
        left = [
            Span("▶" if active else "›" if lineup.selected in slot.ids else " ", "key"),
            Span(f"{initiative:>2} ", "dim"),
        ]
        waits = [Span("…", "caution")] if any(each.delayed for each in slot.cards) else []
        state = Span(f"×{len(slot.standing)}", "dim") if slot.folded and slot.standing else mark(card)
        hurt = self.with_points and not slot.folded and card.status == UP and card.is_hurt
        gauges = card.card.gauges[:1] if hurt else []
        points = [Span(f" {gauge.value}", state.ink) for gauge in gauges if not gauge.pips]
        right = [] if card.hazard else [*(points or you), Span(" "), *waits, state]
        name = card.group if slot.folded and slot.standing else slot.name
        name = _cut(name, width - width_of(left) - width_of(right) - 2 * card.hidden)
        left.append(Span(f"({name})" if card.hidden else name, "lit" if active else lineup.ink(card)))
        return clickable(spread(left, right, width), partial(lineup.select, card.id))

    def wheel(self, steps: int) -> None:
        self.lineup.step(steps)
