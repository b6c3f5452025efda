"""One panel for a run of like prompts, such as everyone's initiative. It is sent as one line, a chain."""

from collections.abc import Callable, Sequence
from functools import partial

from encounters.table.roll_call import Coming
from encounters.views.prompts import ROLL_THEM, OptionView
from systems.core.dice.faces import AZERTY_DIGITS
from systems.core.wording.language import _
from tui.keymap import shown_key
from tui.phrases import decimal, odds_text
from tui.widgets.dice_field import RESULT_KEY, DiceField
from tui.widgets.drawing import Row, Span, clickable, fit, more_marks, spread, window
from tui.widgets.keybar import Hint

_CELL = 24


class RollCall:
    title: str

    def __init__(self, coming: Sequence[Coming], send: Callable[[str], object]) -> None:
        self.coming, self._send = coming, send
        self.cursor = self._first = 0

    @property
    def actor(self) -> str | None:
        return self.coming[self.cursor].prompt.actor

    def press(self, key: str, name: str | None) -> bool:
        """`name` is the key's id, if it has one. False if the key means nothing here."""
        if key not in ("up", "down"):
            return self._answer(key, name)
        self.cursor = (self.cursor + (1 if key == "down" else -1)) % len(self.coming)
        return True

    def _answer(self, key: str, name: str | None) -> bool:
        raise NotImplementedError

    def _value(self, index: int) -> Row:
        raise NotImplementedError

    def _detail(self, width: int) -> Row:
        raise NotImplementedError

    def _keys(self) -> list[tuple[str, str]]:
        raise NotImplementedError

    def carry_on(self, earlier: "RollCall") -> None:
        """The fight has changed meanwhile: keep what was typed for those who are still asked."""
        places = {coming.prompt.actor: index for index, coming in enumerate(self.coming)}
        self.cursor = places.get(earlier.actor, 0)

    def hints(self, press: Callable[[str], object]) -> list[Hint]:
        return [(shown_key(key), label, partial(press, key)) for key, label in self._keys()]

    def draw(self, width: int, height: int, point_at: Callable[[int], object]) -> tuple[list[Row], Row]:
        """Its rows, and the marks for those out of sight. Names run down each column in turn."""
        total, columns = len(self.coming), max(1, width // _CELL)
        rows = max(1, min(height - 1, total))
        columns = min(columns, -(-total // rows))
        self._first = window(self._first, self.cursor // rows, columns, -(-total // rows))
        first, wide = self._first * rows, min(width // columns, _CELL + 8)
        grid: list[Row] = [[] for _row in range(rows)]
        for index in range(first, min(total, first + rows * columns)):
            here = index == self.cursor
            name = [Span("❯ " if here else "  ", "key"), Span(self.coming[index].name, "strong" if here else "plain")]
            cell = fit(spread(name, [Span(" "), *self._value(index)], wide - 1 - 2 * (wide > _CELL + 2)), wide)
            grid[index % rows] += clickable(cell, partial(point_at, index))
        return [*grid, self._detail(width)], more_marks(first, rows * columns, total)


class Rolls(RollCall):
    def __init__(self, coming: Sequence[Coming], send: Callable[[str], object], one_key: bool) -> None:
        super().__init__(coming, send)
        self.title = _("Roll for initiative")
        self.fields = [DiceField(each.prompt.dice, one_key) for each in coming]
        #: The rows that are done with. An empty one is left to the table.
        self._done: set[int] = set()
        self._objection = ""

    @property
    def field(self) -> DiceField:
        return self.fields[self.cursor]

    def carry_on(self, earlier: RollCall) -> None:
        super().carry_on(earlier)
        places = {each.prompt.actor: index for index, each in enumerate(earlier.coming)}
        for index, each in enumerate(self.coming):
            if isinstance(earlier, Rolls) and (was := places.get(each.prompt.actor)) is not None:
                self.fields[index].typed = earlier.fields[was].typed
                self._done |= {index} if was in earlier._done else set()

    def _answer(self, key: str, name: str | None) -> bool:
        field, self._objection = self.fields[self.cursor], ""
        if key == "r" and name is None:
            self._done = set(range(len(self.fields)))
        elif key == "backspace" and not field.typed and self.cursor:
            self.cursor -= 1
            self._done.discard(self.cursor)
            return True
        elif key != "enter":
            if self.cursor in self._done and key.translate(AZERTY_DIGITS).isdecimal():
                field.typed = ""
            if not field.press(key):
                return False
            self._done.discard(self.cursor)
            if not field.ready:
                return True
        self._go_on()
        return True

    def _go_on(self) -> None:
        self._done.add(self.cursor)
        order = [*range(self.cursor, len(self.fields)), *range(self.cursor)]
        if (wrong := next((index for index in order if self.fields[index].objection), None)) is not None:
            self.cursor, self._objection = wrong, self.fields[wrong].objection
        elif left := [index for index in order if index not in self._done and not self.fields[index].typed]:
            self.cursor = left[0]
        else:
            self._send(" / ".join(field.line or ROLL_THEM for field in self.fields))

    def _value(self, index: int) -> Row:
        field = self.fields[index]
        if index == self.cursor:
            return [Span(field.asked + " ", "dim"), Span(field.typed, "strong"), Span(" ", "lit")]
        if field.typed:
            return [Span(field.typed.strip() + " ", "good")]
        return [Span((_("rolled") if index in self._done else field.asked) + " ", "dim")]

    def _detail(self, width: int) -> Row:
        field = self.fields[self.cursor]
        return [
            Span(self._objection, "bad")
            if self._objection
            else Span(f"{field.reading or field.how_to_type}   {self.coming[self.cursor].prompt.stakes[1]}", "dim")
        ]

    def _keys(self) -> list[tuple[str, str]]:
        typed = self.fields[self.cursor].typed
        return [
            ("enter", _("next") if typed else _("let Fracas roll")),
            (RESULT_KEY, _("final figure")),
            ("r", _("roll all the rest")),
        ]


class Declarations(RollCall):
    def __init__(self, coming: Sequence[Coming], send: Callable[[str], object], following: set[str]) -> None:
        """`following` holds those who last declared as was suggested, and go on so. It is kept up to date."""
        super().__init__(coming, send)
        self.title, self._following = _("How many actions this round?"), following
        self._chosen: dict[str | None, str] = {}

    def carry_on(self, earlier: RollCall) -> None:
        super().carry_on(earlier)
        if isinstance(earlier, Declarations):
            self._chosen = earlier._chosen

    def _option(self, index: int) -> OptionView:
        each = self.coming[index]
        usual = each.suggested if each.prompt.actor in self._following else each.last_round or each.suggested
        options = {option.command: option for option in each.prompt.options}
        return options.get(self._chosen.get(each.prompt.actor, usual)) or options.get(usual) or each.prompt.options[0]

    def _answer(self, key: str, name: str | None) -> bool:
        each, digit = self.coming[self.cursor], key.translate(AZERTY_DIGITS)
        if option := next((o for o in each.prompt.options if o.detail == digit), None):
            self._chosen[self.actor] = option.command
            self.cursor += 1
        elif name == "all" and each.group:
            copies = [index for index, other in enumerate(self.coming) if other.group == each.group]
            command = self._option(self.cursor).command
            self._chosen |= {self.coming[index].prompt.actor: command for index in copies if index >= self.cursor}
            self.cursor = copies[-1] + 1
        elif key != "enter":
            return digit.isdecimal()
        if key == "enter" or self.cursor == len(self.coming):
            self.cursor %= len(self.coming)
            self._declare()
        return True

    def _declare(self) -> None:
        lines = [self._option(index).command for index in range(len(self.coming))]
        for each, line in zip(self.coming, lines, strict=True):
            if each.prompt.actor in self._chosen or line != each.suggested:
                self._following.discard(each.prompt.actor or "")
            else:
                self._following.add(each.prompt.actor or "")
        self._send(" / ".join(lines))

    def _value(self, index: int) -> Row:
        count = self._option(index).detail
        return [Span(f" {count} ", "lit" if index == self.cursor else "strong")]

    def _detail(self, width: int) -> Row:
        """Each answer for the fighter under the cursor, with its odds."""
        options, chosen = self.coming[self.cursor].prompt.options, self._option(self.cursor)
        others = [
            span
            for option in options
            if option is not chosen and option.odds
            for span in (Span("  " + option.detail, "key"), Span(" " + _gain(option), "dim"))
        ]
        odds = odds_text(chosen.odds)
        return spread([Span(chosen.label), Span(odds and f" ({odds})", "dim")], others, width)

    def _keys(self) -> list[tuple[str, str]]:
        each = self.coming[self.cursor]
        digits = [option.detail for option in each.prompt.options]
        return [
            ("enter", _("declare for all")),
            (f"{digits[0]}…{digits[-1]}", _("change this one")),
            ("down", _("next")),
        ]


def _gain(option: OptionView) -> str:
    return "≈" + decimal(option.odds.damage) if option.odds and option.odds.damage else ""
