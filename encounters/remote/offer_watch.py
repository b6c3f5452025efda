"""A point that a connected player could still spend. Play does not wait for it, but never takes it in silence."""

from collections.abc import Callable
from time import monotonic
from typing import NamedTuple

from encounters.combatants import GM_SEAT
from encounters.remote.talk import tell
from encounters.saves.steps import Step
from encounters.table.table import Table
from systems.core.wording.language import N_, _

#: Seconds for a player to read their result and decide.
_TIME_TO_DECIDE = 8


class _Open(NamedTuple):
    step: Step
    #: Its place among that step's entries.
    place: int
    player: str


class OfferWatch:
    def __init__(self, table: Table, is_connected: Callable[[str], bool]) -> None:
        self._table, self._is_connected = table, is_connected
        self._open: _Open | None = None
        self._held_until = 0.0

    def follow(self) -> None:
        """Call after every change at the table."""
        offer, was = self._table.offer(), self._open
        actor = offer.choice.actor if offer else None
        matters = offer and actor and self._is_connected(actor.player) and actor.side != self._table.fight.winner()
        self._open = (
            _Open(offer.point.step, len(offer.point.before), actor.player) if offer and actor and matters else None
        )
        if was == self._open:
            return
        self._held_until = monotonic() + _TIME_TO_DECIDE
        if was and self._is_connected(was.player) and self._played_past(was):
            tell(self._table, [was.player], N_("Play has gone on: that offer has lapsed."))
            lapsed = N_("{player} can no longer take that offer. “undo” gives the chance back.")
            tell(self._table, [GM_SEAT], lapsed, player=was.player)

    def _played_past(self, offer: _Open) -> bool:
        """By someone else. An offer that was taken, undone or overruled has left the history's path."""
        history, step = self._table.history, offer.step
        stands = history.path[step.depth : step.depth + 1] == [step.number] and history.steps[step.number] is step
        is_new = history.steps[-1] is history.head is not step
        return stands and is_new and history.head.table.get("by") != offer.player and not self._table.fight.winner()

    def objection(self) -> str:
        """Why the GM's key should wait, if the player has only just seen their roll. It objects once."""
        if self._open is None or monotonic() >= self._held_until:
            return ""
        self._held_until = 0
        return _("{player} may still spend a point on that roll. Press again to go on.", player=self._open.player)
