"""Whole lines to pick from, for a command that has been typed as far as its fighter."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from encounters.commands.dispatch import commands_for
from encounters.overrides import conditions, counting
from encounters.table.table import Table
from encounters.views.cards import CardView
from encounters.views.effects import ready_in_words
from encounters.views.view import View
from encounters.views.viewer import GM, Sight
from systems.core.errors import Refused
from systems.core.play.effect_words import known_effects
from systems.core.play.words import quote
from systems.core.wording.language import _, language
from systems.core.wording.spelling import recognise
from systems.core.wording.text import fold, printable

_WORD = r'(?:"[^"]*"|[^\s"])+'
_AS_FAR_AS_A_NAME = re.compile(rf"\s*(?P<verb>\S+)\s+(?P<name>{_WORD})(?<!,)\s+(?P<rest>.*)")
_PAST_EFFECT = re.compile(rf"effect {_WORD} (.+)")
_MOST_RECENT, _LOOKS_BACK = 9, 500


class Pick(NamedTuple):
    label: str
    detail: str
    #: What follows the fighter's name.
    words: str


_Lister = Callable[[CardView | None], Iterator[Pick]]


class Picks:
    def __init__(self, table: Table, view: View, text: str = "") -> None:
        self._table, self._view = table, view
        self.rows: list[Pick] = []
        #: The row that Enter sends. Once something is typed after the name, Enter sends that, until an arrow picks.
        self.cursor: int | None = None
        self.moved = False
        found = _AS_FAR_AS_A_NAME.fullmatch(text)
        if not found:
            return
        self._head, typed = text[: found.start("rest")], fold(found["rest"].lstrip('"'))
        commands = commands_for(table, view.viewer)
        verb = recognise(found["verb"], commands, view.system_name, translated=language.get() != "en")
        listers: dict[object, _Lister] = {
            conditions.effect: self._effects,
            conditions.clear: self._worn,
            counting.counter: self._counters,
        }
        if verb and (lister := listers.get(commands[verb].run)):
            picks = lister(self._card(found["name"]))
            self.rows = [pick for pick in picks if fold(pick.label).startswith(typed) and fold(pick.label) != typed]
            self.cursor = 0 if self.rows and not found["rest"] else None

    def line(self, index: int) -> str:
        return self._head + self.rows[index].words

    def move(self, by: int) -> None:
        self.cursor, self.moved = (0 if self.cursor is None else self.cursor + by) % len(self.rows), True

    def _card(self, name: str) -> CardView | None:
        sight = Sight(self._view.viewer, self._table.fight)
        with suppress(Refused):
            key = sight.id_of(sight.words(name).fighters()[0])
            return next((card for card in self._view.cards if card.id == key), None)
        return None

    def _effects(self, card: CardView | None) -> Iterator[Pick]:
        fight = self._table.fight
        known = list(dict.fromkeys([*fight.rules.named_effects, *known_effects(fight)]))
        sight, labels = Sight(GM, fight), set()
        for name in known if card else ():
            label, said = ready_in_words(name, sight)
            labels |= {fold(name), fold(label)}
            yield Pick(printable(label), said, quote(label))
        recent = (words for words in self._recent() if card and fold(words.strip('"')) not in labels)
        for words in islice(recent, _MOST_RECENT):
            yield Pick(printable(words), _("recent"), printable(words))

    def _recent(self) -> list[str]:
        history = self._table.history
        lines = (history.steps[number].command for number in reversed(history.path[-_LOOKS_BACK:]))
        return list(dict.fromkeys(found[1] for line in lines if (found := _PAST_EFFECT.fullmatch(line))))

    def _worn(self, card: CardView | None) -> Iterator[Pick]:
        for effect in card.effects if card else ():
            yield Pick(effect.label, effect.text.removeprefix(effect.label).strip(" ()"), quote(effect.label))

    def _counters(self, card: CardView | None) -> Iterator[Pick]:
        """Each one to spend, then for the GM, each one to give back."""
        counters = card.counters.items() if card else ()
        for name, (left, _most) in counters:
            if left and card:
                yield Pick(card.counter_text(name), _("spend one"), f"{quote(name)} -1")
        for name, (left, most) in counters if self._view.viewer.is_gm else ():
            if left < most and card:
                yield Pick(card.counter_text(name), _("give one back"), f"{quote(name)} +1")
