"""The prompt: who must answer, and with what."""

from collections.abc import Callable, Sequence
from functools import partial

from encounters.views.view import View
from systems.core.dice.faces import has_fudge
from systems.core.dice.throws import Dice
from systems.core.wording.language import _, term
from systems.core.wording.text import signed
from tui.keymap import shown_key
from tui.phrases import awaited, odds_text
from tui.widgets.answering import Answer, Entry
from tui.widgets.drawing import Row, Span, box, clickable, clip, flow, more_marks, spread, window
from tui.widgets.keybar import Hint
from tui.widgets.pane import Pane

#: Any wider, and the eye loses its way from a label to what stands beside it.
_WIDEST = 90


def choice_row(key: str, label: Sequence[Span], aside: str, width: int, current: bool, aside_ink: str = "dim") -> Row:
    """One line of any list that has a cursor."""
    width = min(width, _WIDEST)
    left = [Span("❯ " if current else "  ", "key"), Span(f"{key:<2} ", "key"), *label]
    row = spread(left, clip([Span("  " + aside, aside_ink)], width * 2 // 3) if aside else (), width)
    return [Span(span.text, "cursor key" if span.ink == "key" else "cursor") for span in row] if current else row


def chips(hints: Sequence[Hint]) -> list[Row]:
    rows = [[Span(key, "key"), Span(" " + label)] for key, label, _action in hints]
    return [clickable(row, hint[2]) if callable(hint[2]) else row for row, hint in zip(rows, hints, strict=True)]


class PromptPane(Pane):
    def __init__(self, press: Callable[[str], object], choose: Callable[[int], object]) -> None:
        """A click on a key calls `press`; one on an option calls `choose` with its row."""
        super().__init__()
        self._press, self._choose = press, choose
        self._view: View | None = None
        self._answer: Answer | None = None
        self._offers: Sequence[Entry] = ()
        self._hints: Sequence[Hint] = ()
        self._first = 0

    def show(self, view: View, answer: Answer | None, offers: Sequence[Entry], hints: Sequence[Hint]) -> None:
        """`hints` are the keys that go with this prompt: on its bottom edge, or in its body if nothing is asked."""
        self._view, self._answer, self._offers, self._hints = view, answer, offers, hints
        self.redraw()

    def wheel(self, steps: int) -> None:
        self._press("down" if steps > 0 else "up")

    def draw(self, width: int, height: int) -> list[Row]:
        view, answer, inner = self._view, self._answer, max(1, width - 4)
        if view is None:
            return []
        offers = [(entry.key, entry.option.label, partial(self._press, entry.key)) for entry in self._offers]
        top = flow(([Span("★ ", "caution"), *chip] for chip in chips(offers)), inner)[: max(0, height - 3)]
        if answer is None:
            title = (
                _("Tactics are playing") if view.running else _("The fight is over") if view.winner else awaited(view)
            )
            return box([*top, *flow(chips(self._hints), inner, Span("   "))], width, height, [Span(title, "strong")])
        room = max(1, height - 2 - len(top))
        marks: Row = []
        hints = self._hints
        if answer.prompt.kind == "roll":
            rows = self._dice(answer)
        elif answer.twisting:
            rows, marks = self._twists(answer, view, inner, room)
        else:
            total = len(answer.entries)
            self._first = window(self._first, answer.cursor, room, total)
            rows = [self._entry(answer, index, inner) for index in range(self._first, min(total, self._first + room))]
            marks = more_marks(self._first, room, total)
            in_sight = {entry.key for entry in answer.entries[self._first : self._first + room]}
            hints = [hint for hint in hints if hint[0] not in in_sight]
        foot = next(iter(flow(chips(hints), inner - (8 if marks else 0))), [])
        player = [Span(answer.prompt.player, "dim")] if answer.prompt.player else []
        return box([*top, *rows], width, height, [Span(answer.prompt.question, "key")], player, foot, marks, ink="key")

    def _entry(self, answer: Answer, index: int, width: int, key: str | None = None) -> Row:
        entry = answer.entries[index]
        label = [Span(entry.option.label)]
        remarks = [
            _("one of {count}", count=entry.alike) if entry.alike > 1 else "",
            entry.health,
            _("hidden") if entry.target and entry.target.hidden else "",
        ]
        if any(remarks):
            label.append(Span(f" ({', '.join(filter(None, remarks))})", "dim"))
        if entry.option.verb == "attack" and answer.extras and not answer.twisting:
            label.append(Span(" " + answer.extras, "caution"))
        odds = answer.odds(entry)
        aside, ink = (odds, "bad") if isinstance(odds, str) else (odds_text(odds), "dim")
        row = choice_row(key or entry.key, label, aside, width, index == answer.cursor and not answer.twisting, ink)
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

    def _dice(self, answer: Answer) -> list[Row]:
        line = answer.dice_line()
        reading = (
            _("a total of {total}", total=line.removeprefix("total "))
            if line.startswith("total")
            else line and _("faces {faces}", faces=line)
        )
        field = [
            Span("❯ ", "key"),
            Span(f"{answer.prompt.dice}  ", "strong"),
            Span(answer.typed, "strong"),
            Span(" ", "lit"),
        ]
        return [[*field, Span(f"   {reading}", "dim")], [Span("  " + _how_to_type(answer.dice), "dim")]]


def _how_to_type(dice: Dice) -> str:
    if has_fudge(dice):
        return _("Type +, - or 0 for each die, or just their total.")
    if not dice.regular:
        return _("Type the faces as they fell, extra dice too, or just their total.")
    return (
        _("Type the faces, or just the total of the dice.") if len(dice.sides) > 1 else _("Type the face of the die.")
    )
