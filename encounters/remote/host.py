"""The host's side of a table: who is there, how to join, and the commands that a table with guests gains."""

from collections.abc import Iterable
from contextvars import ContextVar
from typing import NamedTuple, Protocol

from encounters.combatants import GM_SEAT, SPECTATOR_SEAT
from encounters.remote.offer_watch import OfferWatch
from encounters.remote.requests import Requests
from encounters.remote.seats import Seat, Seats
from encounters.remote.talk import talk_commands
from encounters.table.table import Table, TableCommand
from encounters.views.viewer import Viewer
from systems.core.errors import Illegal
from systems.core.play.words import Words
from systems.core.wording.language import N_, _
from systems.core.wording.text import printable

MOST_AT_A_SEAT = 3
MOST_SPECTATORS = 12
_REQUEST_SHOWN = 32


class Guest(Protocol):
    def dismiss(self, reason: str) -> None:
        """End the connection. `reason` is marked with `N_`, and worded in the guest's language."""


#: The guest whose line is being played; None for the host's own keyboard.
sender: ContextVar[Guest | None] = ContextVar("sender", default=None)


class Address(NamedTuple):
    """Where guests find the table."""

    host: str
    port: int
    fingerprint: str


class Host:
    def __init__(self, table: Table, seats: Seats, address: Address) -> None:
        self.table, self.seats, self.address = table, seats, address
        self.requests = Requests(table)
        #: Oldest first.
        self.guests: dict[Guest, Seat] = {}
        commands = (
            *talk_commands(seats),
            *self.requests.commands,
            TableCommand("seats", N_("Show how each player joins, with their passphrase."), self._list),
            TableCommand("revoke SEAT", N_("Disconnect a seat, and give it a new passphrase."), self._revoke),
            TableCommand("drop SEAT", N_("Disconnect a seat. It can join again."), self._drop),
        )
        table.extra_commands.update({command.name: command for command in commands})
        seats.open(fighter.player for fighter in table.history.encounter.fighters)
        self._follow_players()
        self.offers = OfferWatch(table, self.is_connected)
        table.listeners[:0] = self._follow_players, self.offers.follow

    def _follow_players(self) -> None:
        self.seats.open(fighter.player for fighter in self.table.fight.fighters.values())

    def is_connected(self, player: str) -> bool:
        return any(seat.name == player for seat in self.guests.values())

    def at(self, seat: Seat) -> list[Guest]:
        return [guest for guest, taken in self.guests.items() if taken is seat]

    def arrive(self, guest: Guest, seat: Seat) -> None:
        """A full seat goes to the newcomer: the oldest connection is most likely one that died unnoticed."""
        self.guests[guest] = seat
        room = MOST_SPECTATORS if seat.name == SPECTATOR_SEAT else MOST_AT_A_SEAT
        self.dismiss(self.at(seat)[:-room], N_("A newer connection has taken this seat."))
        self.table.changed()

    def leave(self, guest: Guest) -> None:
        if self.guests.pop(guest, None):
            self.table.changed()

    def dismiss(self, guests: Iterable[Guest], reason: str) -> None:
        for guest in list(guests):
            del self.guests[guest]
            guest.dismiss(reason)

    def status(self, viewer: Viewer) -> str:
        """One line that is always on screen. What matters most comes first, since the end may be cut off."""
        return printable(" · ".join([*(self._oldest_request() if viewer.is_gm else ()), *self._presence(viewer)]))

    def objection(self) -> str:
        return self.offers.objection()

    def _oldest_request(self) -> list[str]:
        waiting = self.requests.waiting
        if not waiting:
            return []
        text = waiting[0].text
        text = text if len(text) <= _REQUEST_SHOWN else text[: _REQUEST_SHOWN - 1] + "…"
        asked = _("{player} asks “{text}” (:grant or :refuse)", player=waiting[0].asker.player, text=text)
        return [asked + (f" +{len(waiting) - 1}" if waiting[1:] else "")]

    def _presence(self, viewer: Viewer) -> list[str]:
        taken = set(self.guests.values())
        here = [seat.name for seat in self.seats if seat in taken and seat.name != SPECTATOR_SEAT]
        away = [seat.name for seat in self.seats if seat not in taken and seat.name not in (GM_SEAT, SPECTATOR_SEAT)]
        watching = len(self.at(self.seats[SPECTATOR_SEAT]))
        return [
            _("Connected: {names}", names=", ".join(here)) if here else _("No player is connected"),
            # An empty seat may be that of a fighter whom the players have yet to meet.
            *([_("away: {names}", names=", ".join(away))] if here and away and viewer.is_gm else []),
            *([_("watching: {count}", count=watching)] if watching else []),
        ]

    def details(self) -> list[str]:
        """How to join each seat. For the GM's eyes only."""
        width = max(len(self._ssh_line(seat)) for seat in self.seats)
        lines = [f"{self._ssh_line(seat):{width}}  {self._credential(seat)}" for seat in self.seats]
        fingerprint = _("Host key: {fingerprint}", fingerprint=self.address.fingerprint)
        return [*lines, fingerprint, *filter(None, [self.seats.trouble])]

    def _ssh_line(self, seat: Seat) -> str:
        return f"ssh -p {self.address.port} {seat.login}@{self.address.host}"

    def _credential(self, seat: Seat) -> str:
        return _("(public key)") if seat.keys else seat.passphrase

    def _list(self, table: Table, words: Words, viewer: Viewer) -> str:
        words.end()
        return "\n".join([*self.details(), printable(" · ".join(self._presence(viewer)))])

    def _named(self, words: Words) -> tuple[Seat, list[Guest]]:
        """A seat and those at it, less the sender: a remote GM must not shut themselves out."""
        seat = self.seats[words.choice(self.seats.names)]
        words.end()
        return seat, [guest for guest in self.at(seat) if guest is not sender.get()]

    def _revoke(self, table: Table, words: Words, viewer: Viewer) -> str:
        seat, guests = self._named(words)
        self.seats.revoke(seat)
        self.dismiss(guests, N_("The GM has changed this seat's passphrase."))
        table.changed()
        changed = _("{seat} now joins with: {passphrase}", seat=printable(seat.name), passphrase=seat.passphrase)
        return f"{changed}\n{self.seats.trouble}".strip()

    def _drop(self, table: Table, words: Words, viewer: Viewer) -> str:
        seat, guests = self._named(words)
        if not guests:
            raise Illegal(_("There is nobody to disconnect at the seat “{seat}”.", seat=printable(seat.name)))
        self.dismiss(guests, N_("The GM has closed this connection."))
        table.changed()
        return _("{seat} is disconnected, and can join again.", seat=printable(seat.name))
