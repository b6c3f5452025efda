"""Events in words, for one viewer. Lines are made only when somebody looks at them."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from string import Formatter
from typing import NamedTuple

from encounters.saves.history import History
from encounters.saves.steps import BadSave
from encounters.views.effects import reading_of
from encounters.views.naming import label_in_words, name_in_words, type_in_words
from encounters.views.viewer import Sight
from encounters.wording import AHEAD, AUTO, LEFT_OUT, STANDING, event_type
from systems.core.dice.faces import read_throw
from systems.core.dice.notation import parse_dice
from systems.core.dice.working import word_faces as word_faces
from systems.core.dice.working import word_throw
from systems.core.errors import Refused
from systems.core.state import common_events as common
from systems.core.state.events import Event, Rolled
from systems.core.state.fighter import VERBATIM, Modifiers
from systems.core.wording.language import _, fill
from systems.core.wording.text import printable, signed

_NOT_TERMS = ("label", "text", "effect")
_COMMAND_EVENTS = (AHEAD.code, STANDING.code, LEFT_OUT.code)

_FIXED = re.compile(r"-?[0-9]+(\[[^\]]*\])?")
#: Dice that have a label, are multiplied or divided, or show a minus.
_MORE_THAN_A_SUM = re.compile(r"[\[*/F]")


class Line(NamedTuple):
    text: str
    #: An event's tone; `dice` for the working under it; `talk` for an aside.
    tone: str


class Aside(NamedTuple):
    """Talk at the table. It is shown after a step, but is not saved, and undo does not touch it."""

    #: The depth in the history's path at which it was said.
    depth: int
    #: Marked with `N_`, and filled in from `values` for each reader.
    text: str
    values: dict[str, str]
    #: The seats that hear it; None for everyone.
    audience: frozenset[str] | None = None


def word_event(event: Event, sight: Sight) -> Iterator[Line]:
    kind = event_type(event.code, sight.fight.system)
    parties = {"actor": event.actor, "target": event.target}
    if not all(sight.sees(party) for party in parties.values() if party):
        return
    if kind is None or kind.gm_only:
        if not sight.viewer.is_gm:
            return
        if kind is None:
            yield Line(printable(event.code), "plain")
            return
    subject = parties[kind.about]
    text = kind.text if kind.veiled is None or (subject and sight.knows(subject)) else kind.veiled
    term = sight.fight.system.term
    values = {key: term(v) if isinstance(v, str) and key not in _NOT_TERMS else v for key, v in event.details.items()}
    if "label" in values:
        values["label"] = label_in_words(str(values["label"]), sight.fight.system)
    elif event.code in _COMMAND_EVENTS:
        values["text"] = sight.in_words(str(values.get("text", "")))
    elif event.code in (common.RUNS_TOWARD.code, common.MOVES_TOWARD.code):
        values["left"] = str(values.get("left", "")).replace("ft", _("ft"))
    elif event.code == AUTO.code:
        names = str(values.get("text", "")).split(", ")
        values["text"] = ", ".join(name_in_words(name, sight.fight.system) for name in names)
    values |= {role: sight.name(party) for role, party in parties.items() if party}
    if text == kind.text and kind.fuller and all(f in values for _l, f, *_r in Formatter().parse(kind.fuller) if f):
        text = kind.fuller
    if text:
        text = _(text)
        wanted = {field: values.get(field, "?") for _literal, field, _spec, _how in Formatter().parse(text) if field}
        yield Line(printable(fill(text, wanted)), kind.tone)
    meaning = event.details.get("effect") if kind is common.EFFECT_BEGINS and subject and sight.knows(subject) else ""
    if meaning and (reading := reading_of(str(meaning), sight)):
        yield Line(f"  {reading}", "dice")
    if event.roll and not (text and _speaks_for_itself(event.roll)):
        roller, other = (
            (event.target, event.actor)
            if event.target and event.target.id == event.roll.roller
            else (event.actor, event.target)
        )
        if roller and sight.knows(roller):
            working = _working(event.roll, sight, open_numbers=sight.viewer.is_gm or bool(other and sight.knows(other)))
            lead = f"{values.get('purpose', '')} " if kind is common.ROLLS else ""
            yield Line(printable(f"  {lead}{working}"), "dice")


def _has_dice(roll: Rolled) -> bool:
    return bool(roll.faces) or not _FIXED.fullmatch(roll.dice)


def _dice(roll: Rolled) -> str:
    """The dice with their own flat number."""
    if _MORE_THAN_A_SUM.search(roll.dice) and not roll.fumbled:
        with suppress(Refused):
            told = " ".join(map(str, roll.faces)) or f"total ={roll.value}"
            return word_throw(read_throw(parse_dice(roll.dice), told), type_in_words)
    if not _has_dice(roll):
        return str(roll.flat)
    dice = word_faces(roll.faces, roll.value) + (" " + _("fumble") if roll.fumbled else "")
    return f"{dice} {signed(roll.flat)}" if roll.flat else dice


def _speaks_for_itself(roll: Rolled) -> bool:
    """A fixed number with nothing added and nothing to reach, which the sentence has just given."""
    return not (_has_dice(roll) or roll.own or roll.theirs or roll.needs is not None)


def _working(roll: Rolled, sight: Sight, open_numbers: bool) -> str:
    """`[5 4] +2 agility −2 defence = 11, needs 9`, less whatever would give a foe's numbers away."""
    dice = _dice(roll)
    modifiers = word_modifiers(roll.own, sight)
    veiled = roll.theirs is not None and not open_numbers
    total = roll.total - sum((roll.theirs or {}).values()) if veiled else roll.total
    modifiers += "" if veiled else word_modifiers(roll.theirs or {}, sight)
    if roll.under:
        working = _("{dice}, needs {total} or less:{modifiers}", dice=dice, total=total, modifiers=modifiers)
    else:
        working = f"{dice}{modifiers} = {total}".replace("= -", "= −")
    if veiled:
        return _("{working}, before the foe's part", working=working)
    if roll.under or roll.needs is None or (roll.secret_need and not open_numbers):
        return working
    return _("{working}, needs {needs}", working=working, needs=roll.needs)


def word_modifiers(modifiers: Modifiers, sight: Sight) -> str:
    term = sight.fight.system.term
    return "".join(
        f" {signed(amount)} {name[1:] if name[:1] == VERBATIM else term(name)}" for name, amount in modifiers.items()
    )


class Log:
    """One chunk of lines for each step that led here."""

    def __init__(
        self, history: History, path: list[int], sight: Sight, asides: Sequence[Aside] = (), stalled: int | None = None
    ):
        self._history = history
        self._path = path
        self._sight = sight
        self._asides = [aside for aside in asides if aside.audience is None or sight.viewer.seat in aside.audience]
        #: From this chunk on, the turn is someone's who is unseen. A new round waits until someone seen has a move.
        self._stalled = stalled
        self._chunks: dict[int, list[Line]] = {}

    def __len__(self) -> int:
        return len(self._path)

    def chunk(self, index: int) -> list[Line]:
        if index not in self._chunks:
            last = len(self) - 1
            self._chunks[index] = self._events(index) + [_said(a) for a in self._asides if min(a.depth, last) == index]
        return self._chunks[index]

    def _events(self, index: int) -> list[Line]:
        try:
            events = self._history.steps[self._path[index]].events()
        except BadSave as bad:
            return [Line(str(bad), "warning")] if self._sight.viewer.is_gm else []
        if self._stalled is not None and index >= self._stalled:
            events = events[: next((i for i, event in enumerate(events) if event.code == common.ROUND.code), None)]
        return [line for event in events for line in word_event(event, self._sight)]

    def lines(self) -> Iterator[Line]:
        for index in range(len(self)):
            yield from self.chunk(index)

    def since(self, earlier: "Log | None") -> list[Line]:
        """The lines that an earlier log of the same viewer did not have."""
        if earlier is None or earlier._history is not self._history:
            return list(self.lines())
        shared = min(len(self), len(earlier))
        while shared and self._path[shared - 1] != earlier._path[shared - 1]:
            shared -= 1
        held = range(shared if earlier._stalled is None else earlier._stalled, shared)
        fresh = [line for index in held for line in self._events(index)[len(earlier._events(index)) :]]
        fresh += [line for index in range(shared, len(self)) for line in self._events(index)]
        heard = {id(aside) for aside in earlier._asides}
        return fresh + [_said(aside) for aside in self._asides if id(aside) not in heard]


def _said(aside: Aside) -> Line:
    return Line(printable(_(aside.text, **aside.values)), "talk")
