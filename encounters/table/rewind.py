"""Go back to one entry of a recent step, and go on differently from there.

What came after is kept as far as it still applies: the GM's overrides with their own dice, the next round's
initiative, and whatever the table rolled, so that nobody can fish for better damage.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from encounters import wording
from encounters.saves.steps import OVERRIDE, ROLL, TURN, Entry
from encounters.table.draft import Draft
from encounters.table.ledger import Ledger
from encounters.table.run import Diverged
from systems.core.errors import Illegal
from systems.core.wording.language import _

#: How many steps may lie between a roll and its overruling.
_REACH = 30
#: Notes on how a step came about, which are no longer true once it is played differently.
_OUTDATED = {
    note.code
    for note in (wording.RULED_HIT, wording.RULED_MISS, wording.REROLLED, wording.ROUND_CAP, wording.RESTARTED)
}


class Point(NamedTuple):
    """An entry of an earlier step."""

    #: That step's place in the history's path.
    depth: int
    before: list[Entry]
    entry: Entry
    #: The rest of its tape, and the tapes of the steps since.
    after: list[Entry]


def find(table: Ledger, wanted: Callable[[Entry], bool]) -> Point | None:
    """The latest such entry, unless somebody has begun a turn in a later step."""
    history = table.history
    since: list[Entry] = []
    for number in reversed(history.path[-_REACH:]):
        step = history.steps[number]
        tape = step.entries()
        for index in range(len(tape) - 1, -1, -1):
            if wanted(tape[index]):
                return Point(step.depth, tape[:index], tape[index], tape[index + 1 :] + since)
        if any(entry.kind == TURN for entry in tape):
            break
        since[:0] = tape
    return None


def back_at(table: Ledger, point: Point) -> Draft:
    history = table.history
    draft = table.draft(history.steps[history.path[point.depth]].base)
    for entry in point.before:
        draft.feed(entry)
    return draft


def _sequel(table: Ledger, point: Point) -> tuple[list[Entry], list[tuple[Entry | None, list[Entry]]]]:
    """What came after: the answers worth keeping, and each override with the answers to its own prompts."""
    run = back_at(table, point).run
    run.feed(point.entry)
    # If the roll in question is made again, it must not be handed a later one that has been seen already.
    in_question = next(((e.actor, e.about) for e in (point.entry, *reversed(point.before)) if e.kind == ROLL), None)
    kept: list[Entry] = []
    overrides: list[tuple[Entry | None, list[Entry]]] = [(None, [])]
    for entry in point.after:
        if entry.kind == OVERRIDE:
            overrides.append((entry, []))
        elif run.overriding:
            overrides[-1][1].append(entry)
        elif (entry.actor, entry.about) != in_question:
            by_table = entry.kind == ROLL and not table.asks_for_dice(run.prompt.actor)
            if by_table or not run.fight.active:
                kept.append(entry)
        run.feed(entry)
    return kept, overrides


@contextmanager
def rewound(table: Ledger, point: Point, command: str, by: str = "") -> Iterator[Draft]:
    """A draft that stands at the point's prompt. It is played on and committed when the block ends."""
    history = table.history
    try:
        draft = back_at(table, point)
        draft.take_desk_of(history.head.number)
        draft.kept, overrides = _sequel(table, point)
        yield draft
        for override, answers in overrides:
            if override:
                draft.feed(override)
            draft.kept_for_overrides += answers
            draft.play_on()
    except Diverged:
        raise Illegal(_("What was done since does not fit with that. Undo back to the roll first.")) from None
    events = (event for number in history.path[point.depth :] for event in history.steps[number].events())
    notes = [event for event in events if event.code.startswith(wording.NOTE) and event.code not in _OUTDATED]
    draft.fight.events = [*(draft.fight.events or ()), *notes]
    table.commit(draft, command, by)
