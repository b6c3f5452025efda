"""Read dice as people write them: `2D6 + 3`, `(4d6kh3+1)/2`, `2d6[fire]`. Read whole or refused, never half read."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import lru_cache

from systems.core.dice.distribution import WORK_LIMIT
from systems.core.dice.labels import TYPE_WORDS, read_label, read_type
from systems.core.dice.special import Scaled
from systems.core.dice.terms import HANDFUL, counted, read_handful
from systems.core.dice.throws import Dice, Group, joined
from systems.core.errors import Malformed
from systems.core.wording.language import _
from systems.core.wording.text import printable

MOST_FLAT = 100_000
LONGEST_DICE = 200
_MOST_PRODUCT = 1_000_000
_MOST_STEPS = 10

#: Given the letters of a term such as `5fw`, how to make that group from its count.
Notations = Callable[[str], Callable[[int], Group] | None]

_SIGN = re.compile("[-+−–—]")
_OPERATOR = re.compile("[*×/÷]")
_OPEN, _CLOSE, _END = re.compile(r"\("), re.compile(r"\)"), re.compile(r"\Z")
_NUMBER = re.compile("[0-9]+")
_LETTERED = re.compile("([0-9]+)([a-zA-Z]+)(?![a-zA-Z0-9%])")
_LABEL = re.compile(r"\[([^\[\]]*)\]")
_SPACE = re.compile(r"\s*")


@lru_cache(maxsize=1024)
def parse_dice(text: str, notations: Notations | None = None) -> Dice:
    return _Reader(text, notations, types=False).whole()


@lru_cache(maxsize=1024)
def parse_damage(text: str, notations: Notations | None = None) -> Dice:
    """Also reads `2d10+4 piercing + 1d6 fire`, where each type covers all that is written since the last."""
    return _Reader(text, notations, types=True).whole()


def quick_to_count(dice: Dice) -> bool:
    """Whether a sheet can bear these dice, whose odds are counted in play, a critical hit's too."""
    return all(type(group) is Group for group in dice.groups) or dice.doubled().work() <= WORK_LIMIT // 2


class _Reader:
    def __init__(self, text: str, notations: Notations | None, types: bool) -> None:
        self.text, self.notations, self.types = text, notations, types
        self.position = self.steps = 0

    def whole(self) -> Dice:
        if len(self.text) > LONGEST_DICE:
            raise self._unreadable()
        self.text = unicodedata.normalize("NFC", self.text)
        dice = self._sum(self.types)
        if not self._take(_END):
            raise self._unreadable()
        counted(len(dice.sides) or 1)
        if any(abs(part.flat) > MOST_FLAT for _label, part in (*dice.runs(), ("", dice))):
            raise Malformed(_("A number in a roll goes up to {most}.", most=MOST_FLAT))
        if len(str(dice)) > LONGEST_DICE and (self.steps or dice.runs()[0][1] is not dice):
            raise self._unreadable()
        return dice

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        space = _SPACE.match(self.text, self.position)
        found = pattern.match(self.text, space.end() if space else self.position)
        self.position = found.end() if found else self.position
        return found

    def _sum(self, types: bool = False) -> Dice:
        terms: list[Dice] = []
        untyped = 0
        while (sign := self._take(_SIGN)) or not terms:
            bracketed = self.text[self.position :].lstrip().startswith("(")
            term = self._product()
            if term.label and not (term.groups or bracketed):
                _label_back(terms, term.label)
            terms.append(_negated(term) if sign and sign[0] != "+" else term)
            if types and (words := self._take(TYPE_WORDS)):
                label, typed = read_type(words[0]), _added(terms[untyped:])
                if label is None or (label and all(own for own, _run in typed.runs())):
                    raise self._unreadable()
                terms[untyped:] = [_labelled(typed, label)]
                untyped = len(terms)
        return _added(terms)

    def _product(self) -> Dice:
        dice = self._factor()
        while operator := self._take(_OPERATOR):
            divides, by = operator[0] in "/÷", self._factor()
            if by.groups and not (dice.groups or divides):
                dice, by = by, dice
            self.steps += 1
            if by.groups or len(by.runs()) > 1 or not 1 <= by.flat <= MOST_FLAT or self.steps > _MOST_STEPS:
                raise Malformed(
                    _(
                        "Multiply or divide by a whole number from 1 to {most}, at most {times} times.",
                        most=MOST_FLAT,
                        times=_MOST_STEPS,
                    )
                )
            if divides and len(dice.runs()) > 1:
                raise Malformed(_("Divide the dice of each label by themselves, as in 2d6[fire]/2+1d6[cold]/2."))
            if by.label and dice.label:
                raise self._unreadable()
            dice = joined((label or by.label, _scaled(run, by.flat, divides)) for label, run in dice.runs())
        return dice

    def _factor(self) -> Dice:
        if self._take(_OPEN):
            dice = self._sum()
            if not self._take(_CLOSE):
                raise self._unreadable()
        elif group := self._game_group():
            dice = Dice(group)
        elif handful := self._take(HANDFUL):
            dice = Dice(read_handful(handful))
        elif number := self._take(_NUMBER):
            dice = Dice(flat=int(number[0]))
        else:
            raise self._unreadable()
        if label := self._take(_LABEL):
            if dice.label:
                raise self._unreadable()
            return _labelled(dice, read_label(label[1]))
        return dice

    def _game_group(self) -> Group | None:
        """A game's own letters come first, even `dF`."""
        start, term = self.position, self._take(_LETTERED)
        if term and self.notations and (make := self.notations(term[2].lower())):
            return make(counted(int(term[1])))
        self.position = start
        return None

    def _unreadable(self) -> Malformed:
        text = printable(self.text[:60])
        if self.types:
            return Malformed(
                _(
                    "“{text}” cannot be read as damage. Write it like 2d6+3, 4d6 fire or 1d8 slashing + 1d6 fire.",
                    text=text,
                )
            )
        return Malformed(_("“{text}” cannot be read as dice. Write them like 2d6+3, d% or 4d6kh3.", text=text))


def _added(terms: Iterable[Dice]) -> Dice:
    return joined(run for term in terms for run in term.runs())


def _labelled(dice: Dice, label: str) -> Dice:
    return joined((own or label, run) for own, run in dice.runs())


def _label_back(terms: list[Dice], label: str) -> None:
    """In `2d10+4[piercing]`, the label is that of the dice too."""
    for index, term in reversed(list(enumerate(terms))):
        if term.groups or term.label:
            terms[index] = _labelled(term, label)
            return


def _negated(dice: Dice) -> Dice:
    return joined(
        (label, Dice(*(replace(group, sign=-group.sign) for group in run.groups), flat=-run.flat))
        for label, run in dice.runs()
    )


def _scaled(dice: Dice, by: int, divides: bool) -> Dice:
    if not dice.groups:
        return Dice(flat=dice.flat // by if divides else dice.flat * by)
    scaled = Dice(Scaled.of(dice, by, divides))
    if max(map(abs, (*scaled.bounds, dice.flat))) > _MOST_PRODUCT:
        raise Malformed(_("Multiplied dice go up to {most}.", most=_MOST_PRODUCT))
    return scaled
