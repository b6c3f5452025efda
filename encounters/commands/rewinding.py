"""Going back: undo and redo, and overruling a roll."""

from collections.abc import Callable
from itertools import takewhile

from encounters import wording
from encounters.commands.rolling import is_free_roll
from encounters.saves.steps import BEGINNING, REDO, ROLL, TURN, UNDO, Entry
from encounters.table.draft import Draft
from encounters.table.recalling import Point, find
from encounters.table.run import subject
from encounters.table.table import Table, TableCommand
from encounters.views.viewer import Sight, Viewer
from systems.core.errors import Illegal
from systems.core.play.prompts import Choice
from systems.core.play.purposes import Purpose
from systems.core.play.words import Words
from systems.core.wording.language import N_, _

_REROLLED = [purpose for purpose in Purpose if purpose not in (Purpose.HEALING, Purpose.EFFECT)]
#: The rolls that `hit` and `miss` can decide; the first two without being told.
_JUDGED = (Purpose.ATTACK, Purpose.TEST, Purpose.RESISTANCE)


def _last_roll(table: Table, purposes: tuple[str, ...] | None) -> Point:
    def wanted(entry: Entry) -> bool:
        return entry.kind == ROLL and bool(entry.text) and (purposes is None or entry.about in purposes)

    point = find(table.history, wanted)
    if point and purposes is None and point.entry.about == Purpose.INITIATIVE:
        # The next round's initiative came by itself after the blow that the GM has in mind.
        earlier = find(table.history, lambda entry: wanted(entry) and entry.about != Purpose.INITIATIVE)
        point = earlier if earlier and earlier.step is point.step else point
    if point is None:
        raise Illegal(_("There is no such roll to overrule since this turn began. Undo to reach an earlier one."))
    return point


def _exchange(point: Point) -> list[Entry]:
    """What was answered after an attack roll, as part of the same attack."""
    return list(takewhile(lambda entry: entry.kind != TURN and entry.about != Purpose.ATTACK, point.after))


def _has_landed(table: Table, point: Point) -> bool:
    rolls = [*((entry.actor, entry.about) for entry in _exchange(point)), subject(table.run.prompt)]
    return (point.entry.actor, Purpose.DAMAGE) in rolls


def _fail_the_defence(draft: Draft, point: Point) -> None:
    """A parry that was tried stays tried and paid for, but the ruling gets past it."""
    exchange = _exchange(point)
    for entry in exchange if any(entry.about == Purpose.DEFENCE for entry in exchange) else ():
        while isinstance(prompt := draft.run.prompt, Choice) and prompt.offer:
            draft.move(prompt.default())
        if prompt.is_defence and (entry.actor, entry.about) == subject(prompt):
            draft.feed(entry.ruled(False) if entry.kind == ROLL else entry)


def _ruling(succeeds: bool) -> Callable[[Table, Words, Viewer], None]:
    def rule(table: Table, words: Words, viewer: Viewer) -> None:
        purposes = (words.choice(_JUDGED),) if words else _JUDGED[:2]
        words.end()
        point = _last_roll(table, purposes)
        forces_attack = succeeds and point.entry.about == Purpose.ATTACK
        if forces_attack and _has_landed(table, point):
            raise Illegal(_("That attack has already hit."))
        with table.overruling(point, words.canonical) as draft:
            draft.fight.tell(wording.RULED_HIT if succeeds else wording.RULED_MISS, draft.run.prompt.actor)
            draft.feed(point.entry.ruled(succeeds))
            if forces_attack:
                _fail_the_defence(draft, point)

    return rule


def reroll(table: Table, words: Words, viewer: Viewer) -> str | None:
    purposes = (words.choice(_REROLLED),) if words else None
    words.end()
    last = table.history.head
    if purposes is None and is_free_roll(last):
        return table.submit(last.command, viewer)  # The last roll was a free one.
    point = _last_roll(table, purposes)
    with table.overruling(point, words.canonical) as draft:
        draft.fight.tell(wording.REROLLED, draft.run.prompt.actor, purpose=point.entry.about)
    return None


def undo(table: Table, words: Words, viewer: Viewer) -> str:
    words.end()
    head = table.history.head
    if head.parent == BEGINNING:
        raise Illegal(_("There is nothing to undo."))
    table.return_to(head.parent, UNDO)
    return _("Undone: {command}", command=Sight(viewer, table.fight).in_words(head.line))


def redo(table: Table, words: Words, viewer: Viewer) -> str:
    words.end()
    if not table.history.undone:
        raise Illegal(_("There is nothing to redo."))
    step = table.history.steps[table.history.undone[-1]]
    table.return_to(step.number, REDO)
    return _("Redone: {command}", command=Sight(viewer, table.fight).in_words(step.line))


COMMANDS = (
    TableCommand("undo", N_("Take back the last line, with all that followed from it."), undo),
    TableCommand("redo", N_("Put back what was undone."), redo),
    TableCommand("reroll [attack|defence|damage|...]", N_("Have the last roll made again."), reroll),
    TableCommand("hit [resistance]", N_("Rule that the last attack or test succeeds."), _ruling(succeeds=True)),
    TableCommand("miss [resistance]", N_("Rule that the last attack or test fails."), _ruling(succeeds=False)),
)
