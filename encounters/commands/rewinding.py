"""Going back: undo and redo, overruling a roll, and spending a point on a result already shown.

The last two replay the step that held the roll, up to that roll, and go on differently. The GM's overrides since
then are made again.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, NamedTuple

from encounters import wording
from encounters.commands.command import TableCommand
from encounters.saves.steps import BEGINNING, OFFER, OVERRIDE, ROLL, TURN, Entry
from encounters.table.answerers import Desk
from encounters.table.draft import Draft
from encounters.table.run import Diverged
from encounters.views.viewer import Sight, Viewer
from systems.core.errors import Illegal
from systems.core.language import N_, _
from systems.core.prompts import Choice, Roll
from systems.core.words import Words

if TYPE_CHECKING:
    from encounters.table.table import Table

#: How many steps of overrides may lie between a roll and its overruling.
_REACH = 30
_PURPOSES = ("attack", "defence", "damage", "armour", "location", "initiative", "resistance", "test")


class Point(NamedTuple):
    """An entry of an earlier step."""

    base: int
    before: list[Entry]
    entry: Entry
    overrides_since: list[Entry]
    #: How many of the table's dice had been thrown by then, at most.
    throws: int


class Offer(NamedTuple):
    point: Point
    choice: Choice[Any]


def _find(table: "Table", wanted: Callable[[Entry], bool]) -> Point | None:
    """The latest such entry, unless somebody has begun a turn in a later step."""
    history = table.history
    since: list[Entry] = []
    for number in reversed(history.path[-_REACH:]):
        step = history.steps[number]
        tape = step.entries()
        for index in range(len(tape) - 1, -1, -1):
            if wanted(tape[index]):
                overrides = [entry for entry in (*tape[index:], *since) if entry.kind == OVERRIDE]
                return Point(
                    step.base, tape[:index], tape[index], overrides, sum(e.kind == ROLL for e in tape[: index + 1])
                )
        if any(entry.kind == TURN for entry in tape):
            break
        since[:0] = tape
    return None


def _back_at(table: "Table", point: Point) -> Draft:
    draft = table.draft(point.base)
    for entry in point.before:
        draft.feed(entry)
    return draft


@contextmanager
def _rewound(table: "Table", point: Point, command: str, by: str = "", fresh_dice: bool = False) -> Iterator[Draft]:
    try:
        draft = _back_at(table, point)
        present = Desk.read(table.history.records_at(table.history.head.number).get("desk", {}))
        if not fresh_dice:
            # What follows is rolled as it was, so that nobody can fish for better damage.
            present.throws = min(present.throws, draft.desk.throws + point.throws)
        draft.desk = present
        yield draft
        for entry in point.overrides_since:
            draft.play_on()
            draft.feed(entry)
    except Diverged:
        raise Illegal(_("What was done since does not fit with that. Undo back to the roll first.")) from None
    table.commit(draft, command, by)


def open_offer(table: "Table") -> Offer | None:
    point = _find(table, lambda entry: entry.kind == OFFER)
    if point is None or table.is_auto(point.entry.actor):
        return None
    try:
        choice = _back_at(table, point).run.prompt
    except Diverged:
        return None
    return Offer(point, choice) if isinstance(choice, Choice) else None


def take_offer(table: "Table", offer: Offer, line: str, viewer: Viewer) -> None:
    move = offer.choice.read(Sight(viewer, offer.choice.fight).words(line))
    with _rewound(table, offer.point, move.command(), viewer.player) as draft:
        draft.feed(offer.point.entry._replace(text=move.command()))


def _last_roll(table: "Table", purposes: tuple[str, ...] | None) -> Point:
    def wanted(entry: Entry) -> bool:
        return entry.kind == ROLL and bool(entry.text) and (purposes is None or entry.about in purposes)

    point = _find(table, wanted)
    if point and purposes is None and point.entry.about == "initiative":
        # The next round's initiative came by itself after the blow that the GM has in mind.
        earlier = _find(table, lambda entry: wanted(entry) and entry.about != "initiative")
        point = earlier if earlier and earlier.base == point.base else point
    if point is None:
        raise Illegal(_("There is no such roll to overrule since this turn began. Undo to reach an earlier one."))
    return point


def _ruling(verdict: str) -> Callable[["Table", Words, Viewer], None]:
    def rule(table: "Table", words: Words, viewer: Viewer) -> None:
        words.end()
        point = _last_roll(table, ("attack", "test"))
        with _rewound(table, point, verdict) as draft:
            draft.fight.tell(wording.RULED_HIT if verdict == "hit" else wording.RULED_MISS, draft.run.prompt.actor)
            draft.feed(point.entry._replace(verdict=verdict))

    return rule


def reroll(table: "Table", words: Words, viewer: Viewer) -> None:
    purposes = (words.choice(_PURPOSES),) if words else None
    words.end()
    with _rewound(table, _last_roll(table, purposes), words.canonical, fresh_dice=True) as draft:
        roll = draft.run.prompt
        assert isinstance(roll, Roll)
        draft.fight.tell(wording.REROLLED, roll.actor, purpose=roll.purpose)


def undo(table: "Table", words: Words, viewer: Viewer) -> str:
    words.end()
    head = table.history.head
    if head.parent == BEGINNING:
        raise Illegal(_("There is nothing to undo."))
    table.return_to(head.parent, "undo")
    return _("Undone: {command}", command=head.command)


def redo(table: "Table", words: Words, viewer: Viewer) -> str:
    words.end()
    if not table.history.undone:
        raise Illegal(_("There is nothing to redo."))
    step = table.history.steps[table.history.undone[-1]]
    table.return_to(step.number, "redo")
    return _("Redone: {command}", command=step.command)


COMMANDS = (
    TableCommand("undo", N_("Take back the last line, with all that followed from it."), undo),
    TableCommand("redo", N_("Put back what was undone."), redo),
    TableCommand("reroll [attack|defence|damage|...]", N_("Have the last roll made again."), reroll),
    TableCommand("hit", N_("Rule that the last attack or test succeeds."), _ruling("hit")),
    TableCommand("miss", N_("Rule that the last attack or test fails."), _ruling("miss")),
)
