"""A meter between a socket and asyncssh, which neither limits what comes in nor heeds a full buffer going out."""

import asyncio
from collections.abc import Callable
from typing import cast

import asyncssh

from encounters.remote.throttle import Allowance
from tui.ssh import limits


class Wire(asyncio.Protocol):
    def __init__(
        self, connection: asyncssh.SSHServerConnection, on_flood: Callable[[], None], on_drain: Callable[[], None]
    ) -> None:
        self._connection = connection
        self._on_flood, self._on_drain = on_flood, on_drain
        self._allowance = Allowance(*limits.BYTES)
        self._flooded = False
        #: The client has stopped reading its socket.
        self.full = False
        self._transport = cast(asyncio.Transport, connection._transport)
        self._transport.set_write_buffer_limits(limits.OUTPUT_WAITING)
        self._transport.set_protocol(self)

    @property
    def closed(self) -> bool:
        return self._transport.is_closing()

    def data_received(self, data: bytes) -> None:
        if self._flooded:
            return
        if self._allowance.spend(len(data)):
            self._flooded = True
            self._on_flood()
        else:
            self._connection.data_received(data)

    def eof_received(self) -> None:
        self._connection.eof_received()

    def connection_lost(self, exc: Exception | None) -> None:
        self._connection.connection_lost(exc)

    def pause_writing(self) -> None:
        self.full = True

    def resume_writing(self) -> None:
        self.full = False
        self._on_drain()
