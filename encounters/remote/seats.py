"""Who may sit at the table, and what proves it."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from encounters.combatants import GM_SEAT, SPECTATOR_SEAT
from encounters.disk import reason, shown
from encounters.remote.passphrases import letters, matches, new_passphrase
from encounters.remote.secret_files import read_secret, secret_path, write_secret
from encounters.views.viewer import Viewer, viewer_named
from systems.core.wording.language import _
from systems.core.wording.text import slug

PASSPHRASES = "passphrases.json"
_FEWEST_LETTERS = 8


@dataclass(eq=False)
class Seat:
    #: A player's id, `gm` or `spectator`.
    name: str
    #: The name as `ssh` and a shell will take it.
    login: str
    passphrase: str = field(repr=False)
    #: Public keys, in SSH's wire format. A seat that has any takes no passphrase.
    keys: frozenset[bytes] = frozenset()

    @property
    def viewer(self) -> Viewer:
        return viewer_named(self.name, remote=True)

    def opens_to(self, passphrase: str) -> bool:
        return matches(passphrase, self.passphrase) and not self.keys


class Seats:
    """A seat stays open all evening, so a player whose fighter is lost or given away can still watch and talk."""

    def __init__(self) -> None:
        self._seats: dict[str, Seat] = {}
        #: Why the passphrases could not be written down. They then last until the host stops.
        self.trouble = ""
        self.open([GM_SEAT, SPECTATOR_SEAT])

    def __iter__(self) -> Iterator[Seat]:
        """The players first."""
        return iter(sorted(self._seats.values(), key=lambda seat: (seat.name in (GM_SEAT, SPECTATOR_SEAT), seat.name)))

    def __getitem__(self, name: str) -> Seat:
        return self._seats[name]

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self]

    def with_login(self, login: str) -> Seat | None:
        wanted = slug(login)
        return next((seat for seat in self._seats.values() if seat.login == wanted), None)

    def open(self, names: Iterable[str]) -> None:
        """Add those of these seats that are new, each with the passphrase that it had before, if any."""
        new = [name for name in dict.fromkeys(names) if name and name not in self._seats]
        if not new:
            return
        stored = _stored()
        for name in new:
            self._seats[name] = Seat(name, self._free_login(name), stored.get(name) or new_passphrase())
        self._store([self._seats[name] for name in new if name not in stored])

    def revoke(self, seat: Seat) -> None:
        seat.passphrase, seat.keys = new_passphrase(), frozenset()
        self._store([seat])

    def _free_login(self, name: str) -> str:
        login = usual = re.sub(r"[^\w.-]", "", name).lstrip("-") or "player"
        number = 1
        while self.with_login(login):
            number += 1
            login = f"{usual}-{number}"
        return login

    def _store(self, changed: list[Seat]) -> None:
        if not changed:
            return
        # Read again first: the file also serves other evenings, and perhaps another table right now.
        passphrases = _stored() | {seat.name: seat.passphrase for seat in (self if self.trouble else changed)}
        try:
            write_secret(PASSPHRASES, json.dumps(passphrases, indent=2).encode())
            self.trouble = ""
        except OSError as error:
            self.trouble = _(
                "{path} cannot be written ({reason}), so new passphrases last only until Fracas stops.",
                path=shown(secret_path(PASSPHRASES)),
                reason=reason(error),
            )


def _stored() -> dict[str, str]:
    """What is damaged or too short is left out, and so replaced: it must never leave a seat open."""
    try:
        stored = json.loads(read_secret(PASSPHRASES) or b"{}")
    except (OSError, ValueError, RecursionError):
        return {}
    entries = stored.items() if isinstance(stored, dict) else ()
    return {
        name: text
        for name, text in entries
        if isinstance(text, str) and text.isprintable() and len(letters(text)) >= _FEWEST_LETTERS
    }
