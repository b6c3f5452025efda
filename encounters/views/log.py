"""The fight's log and the table's talk, for one viewer. Lines are made only when somebody looks at them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from encounters.saves.history import History
from encounters.saves.steps import BadSave
from encounters.views.event_words import Line, word_event
from encounters.views.viewer import Sight
from systems.core.dice.working import word_faces as word_faces
from systems.core.state import common_events as common
from systems.core.wording.language import _
from systems.core.wording.text import printable


class Aside(NamedTuple):
    """Talk at the table. It is shown after a step, but is not saved, and undo does not touch it."""

    #: The depth in the history's path at which it was said.
    depth: int
    #: Marked with `N_`, and filled in from `values` for each reader.
    text: str
    values: dict[str, str]
    #: The seats that hear it; None for everyone.
    audience: frozenset[str] | None = None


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
