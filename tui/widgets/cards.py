"""The combatants' cards, as full as the room allows."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain

from encounters.views.cards import CardView, EffectView
from encounters.views.view import View
from systems.core.state.fighter import UP
from systems.core.wording.language import _
from tui.widgets.drawing import Row, Span, box, clickable, clip, flow, more_marks, padded, width_of, window, wrap
from tui.widgets.gauges import bar, figure, health_ink, health_text, mark, minor_gauge
from tui.widgets.lineup import Lineup, Slot
from tui.widgets.pane import Pane
from tui.widgets.summary import summary

_NARROWEST, _ROOMY = 28, 38
_SHORTEST, _TALLEST = 3, 10
_DOT = Span(" · ", "rule")


def card_tags(card: CardView, brief: bool, spend: Callable[[CardView, str], object] | None = None) -> list[Row]:
    """What is true of it right now."""
    tags = [Span(_("hidden"), "talk")] if card.hidden else []
    tags += [Span(_("delayed"), "caution")] if card.delayed else []
    tags += [Span(effect.brief if brief else effect.text, "talk") for effect in card.effects]
    own = sorted(card.card.tags, key=lambda tag: not tag.alarming)
    tags += [Span(tag.text, "alarm" if tag.alarming else "caution") for tag in own]
    tags += [
        Span(card.counter_text(name), "key" if left else "dim", spend and partial(spend, card, name))
        for name, (left, _most) in card.counters.items()
    ]
    tags += [Span(text, "dim") for text in card.whereabouts]
    tags += [Span(_("seen as {alias}", alias=card.alias), "talk")] if card.alias else []
    return [[tag] for tag in tags]


def _too_long(effect: EffectView, width: int) -> bool:
    """What ticks must not be what is cut off."""
    return effect.ticks and width_of([Span(effect.text)]) > width


def card_stats(card: CardView) -> Iterator[Row]:
    return ([Span(f"{label} " if value else label, "dim"), Span(value)] for label, value in card.card.stats)


def health_row(card: CardView, width: int) -> Row:
    gauges = list(card.card.gauges)
    if card.hazard:
        return [Span(_(card.notes) or _("hazard"), "dim")]
    health = gauges.pop(0) if gauges and not gauges[0].pips else None
    words = [Span(f" {figure(health)}", "strong")] if health else [mark(card), Span(f" {card.looks}", health_ink(card))]
    if card.temp:
        words.append(Span(f" +{card.temp}", "good"))
    if health and card.status != UP:
        words.append(Span(f" {card.looks}", "alarm"))
    for gauge in gauges if card.status == UP else ():
        more = [Span("  "), *minor_gauge(gauge, labelled=width > 44)]
        if width_of(words) + width_of(more) + 6 <= width:
            words += more
    return (
        [*bar(health, max(3, min(width // 2, width - width_of(words))), health_ink(card)), *words] if health else words
    )


def crowd_row(slot: Slot, width: int) -> Row:
    count = [Span(" " + _("{count} standing", count=len(slot.standing)), "strong")]
    return [*clip([mark(card) for card in slot.cards[:width]], width - width_of(count)), *count]


class CardsPane(Pane):
    def __init__(self, lineup: Lineup) -> None:
        super().__init__()
        self.lineup = lineup
        #: The view of a fight that is over.
        self.ended: View | None = None
        #: Given a counter that is clicked.
        self.spend: Callable[[CardView, str], object] | None = None
        self._first = 0

    def draw(self, width: int, height: int) -> list[Row]:
        lineup, slots = self.lineup, self.lineup.slots
        if self.ended:
            return summary(self.ended, lineup, width, height)
        columns, card_height = self._grid(width, height, len(slots))
        room = max(1, height // card_height)
        # A player's own card always has the first place, and the others scroll beside it.
        pinned = [slots[lineup.place(lineup.own[0].id)]] if lineup.own and room * columns > 1 else []
        others = [slot for slot in slots if slot not in pinned]
        stride = 1 if pinned else columns
        rows_free, total = (room * columns - len(pinned)) // stride, -(-len(others) // stride)
        for key in (None if lineup.picked else lineup.aimed, lineup.selected, lineup.focus):
            if key is not None and slots and (slot := slots[lineup.place(key)]) not in pinned:
                self._first = window(self._first, others.index(slot) // stride, rows_free, total)
        self._first = max(0, min(self._first, total - rows_free))
        first = self._first * stride
        shown = [*pinned, *others[first : first + rows_free * stride]]
        marks = more_marks(first, len(shown), len(slots))
        rows: list[Row] = []
        for start in range(0, len(shown), columns):
            cards = [
                self._card(slot, (width + column) // columns, card_height, marks if slot is shown[-1] else [])
                for column, slot in enumerate(shown[start : start + columns])
            ]
            rows += [[span for card in cards for span in card[y]] for y in range(card_height)]
        return rows

    def _grid(self, width: int, height: int, count: int) -> tuple[int, int]:
        """Wide cards if they all fit at a good height, or else as many as can be."""
        for columns, least in ((max(1, width // _ROOMY), 5), (max(1, width // _NARROWEST), _SHORTEST)):
            card_height = min(_TALLEST, height // max(1, -(-count // columns)))
            if card_height >= least:
                break
        return columns, max(_SHORTEST, card_height)

    def _card(self, slot: Slot, width: int, height: int, marks: Row) -> list[Row]:
        lineup, inner = self.lineup, max(1, width - 4)
        card = slot.shown(lineup.selected, lineup.active, lineup.aimed)
        active, selected = lineup.active in slot.ids, lineup.selected in slot.ids
        title = [Span("▶ " if active else "", "key"), Span(slot.name, lineup.ink(card))]
        if card.card.role and width_of(title) + len(card.card.role) + len(card.player) + 7 <= inner + 2:
            title.append(Span(f" · {card.card.role}", "dim"))
        rows = [crowd_row(slot, inner) if slot.folded else health_row(card, inner)]
        # Effects are spelt out only while each can have a row to itself.
        brief = height < 5 or len(card.effects) > height - 4 or any(_too_long(each, inner) for each in card.effects)
        tags, stats = card_tags(card, brief, self.spend), card_stats(card)
        if slot.folded:
            number = [Span(card.name.rpartition(" ")[2] + ": ", "dim")]
            if height > _SHORTEST:
                rows.append([*number, *health_row(card, inner - width_of(number))])
            else:
                tags.insert(0, [*number, Span(health_text(card))])
        room = height - 2 - len(rows)
        tag_rows = flow(tags, inner, _DOT) if room else []
        # The bottom edge is one more row, for a card that needs it.
        if room == 0:
            rest = flow(chain(tags, stats), inner - width_of(padded(marks)), _DOT, most=1)
        elif room == 1 and len(tag_rows) == 1:
            rest = [*(flow(stats, inner, most=1) or [[]]), *tag_rows]
        else:
            notes = wrap(_(card.notes), inner, 0) if card.notes and not card.hazard else ()
            rest = [*tag_rows, *flow(stats, inner), *([Span(line, "dim")] for line in notes)]
            if len(rest) > room > 1:
                rest[room - 1] = [*rest[room - 1], Span(" …", "dim")]
        rows, foot = rows + rest[:room], next(iter(rest[room:]), []) if room <= 1 else []
        if len(tag_rows) >= room > 1:
            # A caster's counters would leave no room for its armour class.
            foot = next(iter(flow(card_stats(card), inner - width_of(padded(marks)), most=1)), [])
        drawn = box(
            rows,
            width,
            height,
            title,
            [Span(_("you"), "lit")] if card in lineup.own else [Span(card.player, "dim")] if card.player else (),
            foot,
            marks,
            ink="key" if active else "strong" if selected else "rule",
            heavy=selected,
        )
        click = lineup.toggle_fold if selected and card.group else partial(lineup.select, card.id)
        return [clickable(row, click) for row in drawn]

    def wheel(self, steps: int) -> None:
        self.lineup.step(steps)
