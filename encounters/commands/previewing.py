"""How a line would be read, before it is sent. It is tried on a draft that is dropped, and no die is rolled."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from random import Random

from encounters.commands.answer_words import chain_parts, is_answer
from encounters.commands.dispatch import commands_for
from encounters.table.answerers import Chance
from encounters.table.draft import Draft
from encounters.table.suggestions import GO
from encounters.table.table import Table, TableCommand
from encounters.views.effects import amount_in_words
from encounters.views.event_words import word_event
from encounters.views.viewer import Sight, Viewer
from systems.core.dice.throws import Throw
from systems.core.play.prompts import Roll
from systems.core.wording.language import _
from systems.core.wording.text import printable

_MOST_TOLD = 4


class _Stopped(Exception):
    """The line has been read as far as it can be without playing it."""

    def __init__(self, draft: Draft | None = None, command: str = "") -> None:
        self.draft, self.command = draft, command


@dataclass(frozen=True)
class _NoDice:
    chance: Chance

    def throw(self, roll: Roll, count: int) -> Throw:
        raise _Stopped

    def for_tactics(self, count: int) -> Random:
        return self.chance.for_tactics(count)


class _Trial(Table):
    """A table that stops where the real one would commit."""

    def __init__(self, table: Table) -> None:
        vars(self).update(vars(table))
        self.chance, self.save, self.listeners, self._viewpoints = _NoDice(table.chance), None, [], {}

    @property
    def in_the_past(self) -> bool:
        """So that it takes only the lines that play a step."""
        return True

    def commit(self, draft: Draft, command: str, by: str = "", parent: int | None = None) -> None:
        raise _Stopped(draft, command)


def preview(table: Table, line: str, viewer: Viewer) -> list[str] | None:
    """What the line would do, or None if that cannot be said. Raises `Refused` as sending it would.

    A player is told nothing of what would follow, or they could try one figure after another to find a foe's defence.
    """
    line = printable(line).strip()
    if not viewer.is_gm:
        line = chain_parts(line)[0]
    if not _only_plays(table, line, viewer):
        return None
    try:
        _Trial(table).submit(line, viewer)
    except _Stopped as stopped:
        if stopped.draft:
            return _reading(stopped.draft, stopped.command, viewer) if viewer.is_gm else []
    return None


def _only_plays(table: Table, line: str, viewer: Viewer) -> bool:
    sight, prompt, offer = Sight(viewer, table.fight), table.run.prompt, table.offer()
    if not line or line.startswith("@"):
        return False
    if sight.plays(prompt.actor) and is_answer(prompt, sight, line):
        return True
    words, commands = sight.words(line), commands_for(table, viewer)
    if offer and words.sees(GO, *offer.choice.verbs()):
        return False
    command = commands.get(words.sees(*commands) or "")
    return not isinstance(command, TableCommand) or command.plays


def _reading(draft: Draft, command: str, viewer: Viewer) -> list[str]:
    sight, prompt = Sight(viewer, draft.fight), draft.run.prompt
    told = list(islice(_events(draft, sight), _MOST_TOLD + 1))
    told[_MOST_TOLD:] = ["…"] * (len(told) > _MOST_TOLD)
    if draft.run.overriding and isinstance(prompt, Roll) and prompt.dice.sides and not draft.same_question:
        purpose = draft.fight.system.term(prompt.purpose)
        rolls = _("rolls {dice} ({purpose})", dice=amount_in_words(prompt.dice), purpose=purpose)
        return [*(told or [printable(sight.in_words(command))]), rolls]
    return told or [printable(sight.in_words(command))]


def _events(draft: Draft, sight: Sight) -> Iterator[str]:
    for event in draft.fight.events or ():
        yield from (line.text.strip() for line in word_event(event, sight))
