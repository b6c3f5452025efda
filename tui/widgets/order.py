"""The initiative order."""

from functools import partial

from systems.core.state.fighter import UP
from systems.core.wording.language import _
from tui.widgets.drawing import Row, Span, box, clickable, more_marks, spread, window
from tui.widgets.gauges import mark
from tui.widgets.lineup import Lineup, Slot
from tui.widgets.pane import Pane


class OrderPane(Pane):
    def __init__(self, lineup: Lineup) -> None:
        super().__init__()
        self.lineup = lineup
        self._first = 0
        #: The map has taken the cards' place, so the points that the hurt have left are shown here.
        self.with_points = False

    def draw(self, width: int, height: int) -> list[Row]:
        lineup, room = self.lineup, max(1, height - 2)
        total, focus = len(lineup.slots), lineup.place(lineup.focus)
        # Who comes next matters more than who has been.
        self._first = window(window(self._first, min(focus + room // 2, total - 1), room, total), focus, room, total)
        rows = [self._row(slot, width - 4) for slot in lineup.slots[self._first : self._first + room]]
        return box(rows, width, height, [Span(_("Order"), "strong")], foot_corner=more_marks(self._first, room, total))

    def _row(self, slot: Slot, width: int) -> Row:
        lineup = self.lineup
        card = slot.shown(lineup.active)
        active = lineup.active in slot.ids
        initiative = "" if card.initiative is None else str(card.initiative).replace("-", "−")
        name = f"({slot.name})" if card.hidden else slot.name
        you = [Span(" " + _("you"), "key")] if card in lineup.own else []
        left = [
            Span("▶" if active else "›" if lineup.selected in slot.ids else " ", "key"),
            Span(f"{initiative:>2} ", "dim"),
            Span(name, "lit" if active else lineup.ink(card)),
        ]
        waits = [Span("…", "caution")] if any(each.delayed for each in slot.cards) else []
        state = Span(str(len(slot.standing)), "dim") if slot.folded and slot.standing else mark(card)
        hurt = self.with_points and not slot.folded and card.status == UP and card.is_hurt
        gauges = card.card.gauges[:1] if hurt else []
        points = [Span(f" {gauge.value}", state.ink) for gauge in gauges if not gauge.pips]
        return clickable(
            spread(left, [] if card.hazard else [*(points or you), Span(" "), *waits, state], width),
            partial(lineup.select, card.id),
        )

    def wheel(self, steps: int) -> None:
        self.lineup.step(steps)
