"""One step of a save: an accepted line, and all that followed from it."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from encounters.saves.events import read_event, read_party, write_party
from encounters.saves.records import Records
from encounters.saves.values import typed
from systems.core.errors import Refused
from systems.core.sheets.schema import Data
from systems.core.state.events import Event, Party
from systems.core.wording.language import _
from systems.core.wording.text import printable

#: The step before step 0: the encounter as it was written.
BEGINNING = -1

ROLL, TURN, CHOICE, OFFER, OVERRIDE, STATE = "roll", "turn", "choice", "offer", "override", "state"
#: The commands of the steps that only return to another.
UNDO, REDO = "undo", "redo"


class BadSave(Refused):
    """A save that cannot be used as it is."""


@contextmanager
def refusing_bad_data() -> Iterator[None]:
    """Around code that picks a save's data apart: good checksums do not prove that Fracas wrote it."""
    try:
        yield
    except BadSave:
        raise
    except Exception as error:
        message = _(
            "This save holds data that Fracas did not write ({detail}). Use another copy.", detail=_brief(error)
        )
        raise BadSave(message) from error


@contextmanager
def expecting_anything() -> Iterator[None]:
    """Around rules that run on a save's state. Their own refusals pass."""
    try:
        yield
    except Refused:
        raise
    except Exception as error:
        message = _("The rules cannot do that with what this save holds ({detail}).", detail=_brief(error))
        raise BadSave(message) from error


def _brief(error: Exception) -> str:
    return printable(f"{type(error).__name__}: {error}"[:200])


class Entry(NamedTuple):
    """One thing given to the rules, in the canonical words that give it again."""

    #: ROLL; TURN, CHOICE or OFFER for a move; OVERRIDE; or STATE: "as step `text` left it", for finished overrides.
    kind: str
    text: str
    actor: str = ""
    #: A roll's purpose, or a choice's kind.
    about: str = ""
    #: The GM's "hit" or "miss".
    verdict: str = ""

    @property
    def ruling(self) -> bool | None:
        """Whether the GM ruled that this roll succeeds; None if the dice decide."""
        return self.verdict == "hit" if self.verdict else None

    def ruled(self, succeeds: bool | None) -> "Entry":
        return self if succeeds is None else self._replace(verdict="hit" if succeeds else "miss")


class Asked(NamedTuple):
    """The prompt at which a step left the table. Enough to show it without running any rule."""

    id: int
    kind: str
    actor: Party | None
    active: Party | None
    dice: str = ""
    purpose: str = ""
    winner: str = ""

    def record(self) -> list[object]:
        return [
            self.id,
            self.kind,
            write_party(self.actor),
            write_party(self.active),
            self.dice,
            self.purpose,
            self.winner,
        ]

    @classmethod
    def read(cls, record: list[object]) -> "Asked":
        number, kind, actor, active, *texts = record
        return cls(
            typed(number, 0),
            typed(kind, ""),
            read_party(actor),
            read_party(active),
            *(typed(text, "") for text in texts),
        )


@dataclass(slots=True)
class Step:
    """An accepted line, and its place among the others."""

    number: int
    command: str
    #: The step's table in the save, with its JSON still packed: most of it is never looked at again.
    table: Data
    asked: Asked
    #: For `undo`, `redo` and `rolls`: the step at which play then stands. They have no state of their own.
    returns_to: int | None = None
    #: The step whose state and log this one builds on.
    base: int = BEGINNING
    #: The step that `undo` returns to. It differs from `base` after an overruled roll, and while tactics play on.
    parent: int = BEGINNING
    depth: int = 0
    changed: Records | None = None
    #: For a line that an amendment played again: the step that it was before.
    was: int | None = None

    def data(self) -> Data:
        unpacked: Data = json.loads(self.table["data"])
        return unpacked

    @property
    def line(self) -> str:
        """What was typed, and what `undo` takes back. One amendment makes a step for each line that it plays again."""
        return printable(str(self.data().get("amendment", self.command)))

    @property
    def round(self) -> int | None:
        """The round in which it left play; None if it left the turn as it was."""
        turn = (self.changed or {}).get("turn")
        number = turn.get("round") if isinstance(turn, dict) else None
        return number if isinstance(number, int) else None

    def events(self) -> list[Event]:
        return list(_events_in(self.table["data"]))

    def entries(self, key: str = "tape") -> list[Entry]:
        """What this step gave the rules, or the `journal` of the action that it left in flight."""
        with refusing_bad_data():
            return [Entry(*(typed(field, "") for field in record)) for record in self.data().get(key, ())]


@lru_cache(maxsize=16)
def _events_in(packed: str) -> list[Event]:
    """Each key shows the last few steps again."""
    with refusing_bad_data():
        return [read_event(record) for record in json.loads(packed).get("events", ())]


def pack(data: Data) -> str:
    """JSON without apostrophes, so that it can be a TOML literal string, which is much quicker to read."""
    return json.dumps(data, separators=(",", ":")).replace("'", "\\u0027")
