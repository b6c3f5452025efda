"""The prompt: who must answer, and with what."""

from collections.abc import Callable, Sequence
from functools import partial

from encounters.views.cards import CardView
from encounters.views.view import View
from systems.core.wording.language import _, term
from systems.core.wording.text import signed
from tui.keymap import shown_key
from tui.phrases import awaited, odds_text
from tui.widgets.answering import Answer, PromptRow
from tui.widgets.drawing import Row, Span, box, clickable, clip, flow, more_marks, spread, width_of, window
from tui.widgets.gauges import vitals
from tui.widgets.keybar import Hint
from tui.widgets.pane import Pane
from tui.widgets.roll_call import RollCall

#: Any wider, and the eye loses its way from a label to what stands beside it.
_WIDEST = 90
_APART = Span("  ")


def choice_row(key: str, label: Sequence[Span], aside: str, width: int, current: bool, aside_ink: str = "dim") -> Row:
    """One line of any list that has a cursor."""
    width = min(width, _WIDEST)
    left = [Span("❯ " if current else "  ", "key"), Span(f"{key:<2} ", "key"), *label]
    row = spread(left, clip([Span("  " + aside, aside_ink)], width * 2 // 3) if aside else (), width)
    return [Span(span.text, "cursor key" if span.ink == "key" else "cursor") for span in row] if current else row


def _out_of_reach(entry: PromptRow, width: int, current: bool) -> Row:
    """Choosing it steps or runs that way, if there is a way."""
    assert entry.beyond and entry.target
    name = f"{entry.target.group} ×{entry.alike}" if entry.alike > 1 else entry.target.name
    name = f"({name})" if entry.target.hidden else name
    label = _("{actor}: {text}", actor=name, text=_("out of reach"))
    if entry.option.zone:
        label = _("{move}, for {name}", move=entry.option.label, name=name)
    return choice_row("", [Span(label, "dim")], entry.beyond.where, width, current, "caution")


def chips(hints: Sequence[Hint]) -> list[Row]:
    rows = [[Span(key, "key"), Span(" " + label)] for key, label, _action in hints]
    return [clickable(row, hint[2]) if callable(hint[2]) else row for row, hint in zip(rows, hints, strict=True)]


class PromptPane(Pane):
    def __init__(self, press: Callable[[str], object], choose: Callable[[int], object]) -> None:
        """A click on a key calls `press`; one on an option calls `choose` with its row."""
        super().__init__()
        self._press, self._choose = press, choose
        self._view: View | None = None
        self._answer: Answer | RollCall | None = None
        self._offers: Sequence[PromptRow] = ()
        self._on_offer: PromptRow | None = None
        self._hints: Sequence[Hint] = ()
        self._first = 0
        #: On the GM's screen: the player who is being asked this at a keyboard of their own.
        self.answering = ""
        #: The card of the one who is asked, while a map hides the cards.
        self.card: CardView | None = None

    def show(
        self,
        view: View,
        answer: Answer | RollCall | None,
        offers: Sequence[PromptRow],
        hints: Sequence[Hint],
        on_offer: PromptRow | None = None,
    ) -> None:
        """`hints` are the keys that go with this prompt: on its bottom edge, or in its body if nothing is asked.

        The cursor is `on_offer`, if that is what is suggested.
        """
        if answer is not self._answer:
            self._first = 0
        self._view, self._answer, self._offers, self._hints, self._on_offer = view, answer, offers, hints, on_offer
        self.redraw()

    def wheel(self, steps: int) -> None:
        self._press("down" if steps > 0 else "up")

    def draw(self, width: int, height: int) -> list[Row]:
        view, answer, inner = self._view, self._answer, max(1, width - 4)
        if view is None:
            return []
        offers = [
            (entry.key, entry.option.label, partial(self._press, entry.key))
            for entry in self._offers
            if entry is not self._on_offer
        ]
        top = flow(([Span("★ ", "caution"), *chip] for chip in chips(offers)), inner)[: max(0, height - 3)]
        if offer := self._on_offer:
            row = choice_row(offer.key, [Span("★ " + offer.option.label)], _("suggested"), inner, True)
            top = [clickable(row, partial(self._press, offer.key)), *top]
        if answer is None:
            title = (
                _("Tactics are playing") if view.running else _("The fight is over") if view.winner else awaited(view)
            )
            return box([*top, *flow(chips(self._hints), inner, Span("   "))], width, height, [Span(title, "strong")])
        theirs = [Span(_("{player} is answering", player=self.answering), "caution")] if self.answering else []
        if isinstance(answer, RollCall):
            rows, more = answer.draw(inner, height - 2 - len(top), self._choose)
            foot = next(iter(flow(chips(self._hints), inner - (8 if more else 0))), [])
            return box([*top, *rows], width, height, [Span(answer.title, "key")], theirs, foot, more, ink="key")
        top += [] if answer.settled is None else [_settled(answer.settled)]
        room = max(1, height - 2 - len(top))
        marks: Row = []
        hints = self._hints
        if answer.prompt.is_roll:
            rows = self._dice(answer, view, inner, room)
        elif answer.twisting:
            rows, marks = self._twists(answer, view, inner, room)
        else:
            total = len(answer.entries)
            self._first = window(self._first, answer.cursor, room, total)
            rows = [self._entry(answer, index, inner) for index in range(self._first, min(total, self._first + room))]
            if view.under_way and total < room:
                rows.insert(0, [Span("  " + view.under_way)])
            marks = more_marks(self._first, room, total)
            in_sight = {entry.key for entry in answer.entries[self._first : self._first + room]}
            hints = [hint for hint in hints if hint[0] not in in_sight]
        foot = next(iter(flow(chips(hints), inner - (8 if marks else 0))), [])
        player = [Span(answer.prompt.player, "dim")] if answer.prompt.player else []
        player = [Span(_("your move"), "lit")] if view.viewer.player else theirs or player
        question = [Span(answer.prompt.question, "key")]
        if self.card:
            asked = [_APART, *player] if player else []
            spare = min(inner // 2, inner - width_of(question) - 3) - width_of(asked)
            player = [*clip(vitals(self.card), spare), *asked]
        return box([*top, *rows], width, height, question, player, foot, marks, ink="key")

    def _entry(self, answer: Answer, index: int, width: int, key: str | None = None) -> Row:
        entry = answer.entries[index]
        if entry.beyond and entry.target:
            return clickable(_out_of_reach(entry, width, index == answer.cursor), partial(self._choose, index))
        label, room = [Span(entry.option.label)], min(width, _WIDEST) - 7
        remarks = [
            _("one of {count}", count=entry.alike) if entry.alike > 1 else "",
            entry.health,
            _("hidden") if entry.target and entry.target.hidden else "",
        ]
        if any(remarks):
            label.append(Span(f" ({', '.join(filter(None, remarks))})", "dim"))
        odds = answer.odds(entry)
        aside, ink = (odds, "bad") if isinstance(odds, str) else (odds_text(odds), "dim")
        aside = aside if ink == "bad" else " · ".join(filter(None, [entry.option.where, aside]))
        if answer.settled is not None:
            aside = ""  # The table has rolled, so there are no odds, and no suggested point is spent.
        if entry.suggestion and answer.settled is None:
            game = self._view.system_name if self._view else ""
            twists = (
                f"{term(word, game)} {term(value, game)}".strip() for word, value in entry.suggestion.twists.items()
            )
            cost = Span("".join(f", {twist}" for twist in twists), "caution")
            label.insert(1, cost)
            # What it spends must never be cut off: the weapon gives way first, then the odds.
            if entry.target and width_of(label[:2]) + len(aside) > room:
                name = _("Attack {target}", target=entry.target.name)
                label = [Span(name if entry.option.weapon == answer.weapon else entry.option.label), cost]
            aside = "" if width_of(label[:2]) + len(aside) > room else aside
        else:
            if entry.option.is_attack and answer.extras and not answer.twisting:
                label.append(Span(" " + answer.extras, "caution"))
            # How the target is doing matters more than the weapon, and what a move gains more than how far it is.
            if width_of(label) + len(aside) > room:
                if entry.option.is_attack and entry.target and label[1:]:
                    label[0] = Span(_("Attack {target}", target=entry.target.name))
                elif aside and odds and not (entry.option.is_attack or isinstance(odds, str)):
                    aside = odds_text(odds)
        current = index == answer.cursor and not (answer.twisting or self._on_offer)
        row = choice_row(key or entry.key, label, aside, width, current, ink)
        return clickable(row, partial(self._choose, index))

    def _twists(self, answer: Answer, view: View, width: int, room: int) -> tuple[list[Row], Row]:
        states = [
            (
                twist.label,
                _("off")
                if (value := answer.chosen.get(twist.word)) is None
                else term(value, view.system_name) or _("on"),
                value is not None,
            )
            for twist in answer.twists
        ]
        states.append((_("Circumstance modifier"), signed(answer.modifier), bool(answer.modifier)))
        room = max(1, room - 1)
        first = window(0, answer.twist_cursor, room, len(states))
        rows = [self._entry(answer, answer.cursor, width, shown_key("enter"))]
        for index, (label, state, on) in list(enumerate(states))[first : first + room]:
            key = str(index + 1) if index < 9 else ""
            row = choice_row(
                key,
                [Span("◼ " if on else "◻ ", "key"), Span(label)],
                f"‹ {state} ›",
                width,
                index == answer.twist_cursor,
                "caution" if on else "dim",
            )
            rows.append(clickable(row, partial(self._press, key)))
        return rows, more_marks(first, room, len(states))

    def _dice(self, answer: Answer, view: View, width: int, room: int) -> list[Row]:
        field, (goal, modifiers) = answer.field, answer.prompt.stakes
        typing = [Span("  " if self._on_offer else "❯ ", "key"), *field.spans(), Span(f"   {field.reading}", "dim")]
        rows = [spread(typing, [Span(goal, "caution")], min(width, _WIDEST))]
        rows += [[Span("  " + modifiers, "dim")]] if modifiers else []
        if view.under_way and room > 1:
            rows.insert(0, [Span("  " + view.under_way)])
        return [*rows, [Span("  " + field.how_to_type, "dim")]]


def _settled(damage: str) -> Row:
    hint = _("after armour") if damage else _("type the damage, or nothing for a miss")
    return [Span(_("It hits for") + " ", "key"), Span(damage, "strong"), Span(" ", "lit"), Span("   " + hint, "dim")]
