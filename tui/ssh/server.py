"""The SSH server: logins, and the life of each connection. Whatever it does not grant, asyncssh refuses."""

import asyncio
import gc
import socket
from collections import defaultdict
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from contextvars import Context

import asyncssh
from asyncssh.auth import KbdIntChallenge
from asyncssh.kex import get_default_kex_algs

from encounters.remote.host import Host, sender
from encounters.remote.seats import Seat
from encounters.remote.throttle import Allowance, LoginThrottle, first_to_go
from systems.core.wording.language import LANGUAGES, N_, language
from tui.settings import Settings, language_of_locale
from tui.ssh import limits
from tui.ssh.link import FLOODED, Link
from tui.ssh.visit import visit
from tui.ssh.wire import Wire
from tui.textual_internals import many_apps

_CLOSED = N_("The GM has closed the table.")
# Dropbear guesses curve25519 and starts over unless that is first here, which asyncssh does not expect. The client's
# order still decides. The large-number exchanges are left out: a stranger could make the host spend seconds on them.
_KEY_EXCHANGES = sorted(
    (name for name in map(bytes.decode, get_default_kex_algs()) if not name.startswith(("diffie-", "rsa", "gss-"))),
    key=lambda name: name != "curve25519-sha256",
)


class Server:
    """What the connections share."""

    def __init__(self, host: Host, settings: Settings) -> None:
        self.host, self.settings = host, settings
        self.language = language.get()
        self.throttle = LoginThrottle()
        self.joins: defaultdict[Seat, Allowance] = defaultdict(lambda: Allowance(*limits.JOINS_PER_SEAT))
        #: Those yet to log in, oldest first, each with their address and the seat that they ask for.
        self.at_the_door: dict[Connection, tuple[str, Seat | None]] = {}
        self.connections: set[Connection] = set()
        self.visits: set[asyncio.Task[None]] = set()

    async def close(self) -> None:
        self.host.dismiss(self.host.guests, _CLOSED)
        for connection in list(self.at_the_door):
            connection.abort()
        if self.visits:
            await asyncio.wait(self.visits, timeout=limits.GOODBYE_SECONDS)
        if closing := [asyncio.create_task(connection.closed()) for connection in self.connections]:
            await asyncio.wait(closing)


class Connection(asyncssh.SSHServer):
    def __init__(self, server: Server) -> None:
        self._server = server
        self._tries = 0
        self._link: Link | None = None
        self._visiting = False
        self._deadline: asyncio.TimerHandle | None = None

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._ssh = conn
        self._wire = Wire(conn, lambda: self.dismiss(FLOODED), lambda: self._link.wake() if self._link else None)
        self._address = str((conn.get_extra_info("peername") or ("",))[0])
        self._abort_in(limits.LOGIN_SECONDS)
        self._server.connections.add(self)
        waiting = self._server.at_the_door
        if len(waiting) >= limits.LOGINS_AT_ONCE:
            first_to_go(waiting).abort()
        waiting[self] = (self._address, None)

    def connection_lost(self, exc: Exception | None) -> None:
        self._abort_in(None)
        self._server.connections.discard(self)
        self._server.at_the_door.pop(self, None)
        self._server.host.leave(self)

    def dismiss(self, reason: str) -> None:
        if self._link and self._visiting:
            self._link.end(reason)
            self._abort_in(limits.GOODBYE_SECONDS)
        else:
            self.abort()

    def abort(self) -> None:
        self._server.at_the_door.pop(self, None)
        self._ssh.abort()

    async def closed(self) -> None:
        await self._ssh.wait_closed()

    def _abort_in(self, seconds: float | None) -> None:
        if self._deadline:
            self._deadline.cancel()
        self._deadline = None if seconds is None else asyncio.get_running_loop().call_later(seconds, self.abort)

    # Logging in

    def _seat(self, username: str) -> Seat | None:
        return self._server.host.seats.with_login(_split(username)[0])

    def begin_auth(self, username: str) -> bool:
        if self in self._server.at_the_door:
            self._server.at_the_door[self] = (self._address, self._seat(username))
        return True

    def password_auth_supported(self) -> bool:
        return self._tries < limits.TRIES_PER_CONNECTION

    async def validate_password(self, username: str, password: str) -> bool:
        seat, throttle = self._seat(username), self._server.throttle
        name = seat.name if seat else ""
        self._tries += 1
        if self._tries > limits.TRIES_PER_CONNECTION:
            self.abort()
            return False
        await asyncio.sleep(throttle.delay(name))
        if seat and seat.opens_to(password):
            return True
        throttle.failed(name)
        return False

    def kbdint_auth_supported(self) -> bool:
        """The same question, for the clients that know no other way to ask it."""
        return self.password_auth_supported()

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> KbdIntChallenge:
        # A client asks again without saying why. These are the words that OpenSSH has for a wrong password.
        return "", "Permission denied, please try again." if self._tries else "", "", [("password: ", False)]

    async def validate_kbdint_response(self, username: str, responses: Sequence[str]) -> bool:
        return await self.validate_password(username, "".join(responses))

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        seat = self._seat(username)
        return seat is not None and key.public_data in seat.keys

    def auth_completed(self) -> None:
        seat = self._seat(self._ssh.get_extra_info("username"))
        if seat and self._server.at_the_door.pop(self, None):
            self._server.host.arrive(self, seat)
        else:
            self.abort()

    # At the table

    def session_requested(self) -> Link | bool:
        if self._link:
            return False
        self._link = Link(self._wire, self._start_visit)
        return self._link

    def _start_visit(self, link: Link) -> None:
        if seat := self._server.host.guests.get(self):
            self._visiting = True
            self._abort_in(None)
            # A fresh context, so that no guest inherits another's app or language.
            task = asyncio.get_running_loop().create_task(self._visit(link, seat), context=Context())
            self._server.visits.add(task)
            task.add_done_callback(self._server.visits.discard)
            if link.terminal:
                # An app is full of cycles, and full collections are otherwise rare.
                task.add_done_callback(lambda _task: gc.collect())

    async def _visit(self, link: Link, seat: Seat) -> None:
        server = self._server
        sender.set(self)
        asked = _split(self._ssh.get_extra_info("username"))[1]
        language.set(asked or language_of_locale(link.environment) or server.language)
        try:
            await visit(link, server.host, seat.viewer, server.settings, server.joins[seat])
        finally:
            server.host.leave(self)
            if self in server.connections:
                self._abort_in(limits.GOODBYE_SECONDS)


def _split(username: str) -> tuple[str, str]:
    """`ana+fr` is the seat `ana`, in French."""
    login, _plus, code = username.partition("+")
    return login, code.lower() if code.lower() in LANGUAGES else ""


@asynccontextmanager
async def serving(
    host: Host, listener: socket.socket, key: asyncssh.SSHKey, settings: Settings
) -> AsyncIterator[Server]:
    server = Server(host, settings)
    with many_apps():
        acceptor = await asyncssh.listen(
            sock=listener,
            server_factory=lambda: Connection(server),
            server_host_keys=[key],
            server_version="Fracas",
            config=None,
            kex_algs=_KEY_EXCHANGES,
            compression_algs=["none"],  # A stranger could make the host inflate a small packet.
            gss_host=None,
            host_based_auth=False,
            agent_forwarding=False,
            x11_forwarding=False,
            line_editor=False,
            errors="replace",
            login_timeout=0,  # Each connection keeps its own deadline, which also covers one that opens no session.
            keepalive_interval=limits.KEEPALIVE_SECONDS,
            keepalive_count_max=limits.KEEPALIVES_MISSED,
        )
        try:
            yield server
        finally:
            acceptor.close()
            await server.close()
