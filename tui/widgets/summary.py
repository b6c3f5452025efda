"""The closing summary, shown in place of the cards."""

from encounters.views.cards import CardView
from encounters.views.view import View
from systems.core.wording.language import _
from tui.phrases import outcome
from tui.widgets.drawing import Row, Span, box, clickable, fit, more_marks, window
from tui.widgets.gauges import health_ink
from tui.widgets.lineup import Lineup, Slot


def summary(view: View, lineup: Lineup, width: int, height: int) -> list[Row]:
    name_width = max(6, min(30, width - 4 - 32))
    heading = [*fit([], name_width + 16), Span(f"{_('dealt'):>8}{_('taken'):>8}", "dim")]
    slots = [slot for slot in lineup.slots if not slot.cards[0].hazard]
    slots.sort(key=lambda slot: (not slot.cards[0].player, slot.cards[0].side != view.winner, slot.cards[0].side))
    room = max(1, height - 3)
    first = window(0, next((i for i, slot in enumerate(slots) if lineup.focus in slot.ids), 0), room, len(slots))
    rows = [_row(slot, lineup, name_width) for slot in slots[first : first + room]]
    marks = more_marks(first, room, len(slots))
    title = [Span(outcome(view), "key")]
    return box([heading, *rows], width, height, title, foot=_experience(slots), foot_corner=marks, ink="key")


def _experience(slots: list[Slot]) -> Row:
    """What the foes who are out of the fight were worth. A viewer who may not know their numbers gets nothing."""
    party = {slot.cards[0].side for slot in slots if slot.cards[0].player}
    heroes = sum(len(slot.cards) for slot in slots if slot.cards[0].side in party)
    foes = (slot for slot in slots if slot.cards[0].side not in party)
    points = sum(slot.cards[0].card.experience * (len(slot.cards) - len(slot.standing)) for slot in foes)
    return [Span(_("{points} XP, {share} each", points=points, share=points // heroes))] if points and heroes else []


def _row(slot: Slot, lineup: Lineup, name_width: int) -> Row:
    card = slot.shown()
    state = _("{count} standing", count=len(slot.standing)) if slot.folded else card.looks
    row = [
        *fit([Span(slot.name, lineup.ink(card))], name_width),
        *fit([Span(" " + state, health_ink(card))], 16),
        Span(f"{_total(slot.cards, 0):>8}{_total(slot.cards, 1):>8}"),
    ]
    return clickable(row, lambda: lineup.select(card.id))


def _total(cards: list[CardView], column: int) -> str:
    amounts = [card.tally[column] for card in cards]
    return "?" if None in amounts else str(sum(filter(None, amounts)))
