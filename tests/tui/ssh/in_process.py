"""A server inside the test, to look at from within, and asyncssh's client to join it."""

import asyncio
from contextlib import AsyncExitStack

import pyte

from encounters.remote.host import Address, Host
from encounters.remote.seats import Seats
from tests.playing import table_from
from tui.settings import Settings
from tui.ssh import asyncssh
from tui.ssh.addresses import listen_on
from tui.ssh.key_files import host_key
from tui.ssh.server import serving


async def until(condition, describe=str):
    for _ in range(3000):
        if condition():
            return
        await asyncio.sleep(0.01)
    raise AssertionError(f"never happened\n{describe()}")


class Client(asyncssh.SSHClientSession):
    def __init__(self):
        self.raw, self._shown, self.closed = b"", 0, False
        self.screen = pyte.Screen(80, 24)
        self._stream = pyte.ByteStream(self.screen)

    def connection_made(self, channel):
        self.channel = channel

    def data_received(self, data, datatype):
        self.raw += data

    def connection_lost(self, error):
        self.closed = True

    @property
    def text(self):
        self._stream.feed(self.raw[self._shown :])
        self._shown = len(self.raw)
        return "\n".join(self.screen.display)

    def send(self, text):
        self.channel.write(text.encode())

    async def shows(self, text):
        await until(lambda: text in self.text, lambda: self.text)

    async def receives(self, text):
        await until(lambda: text.encode() in self.raw, lambda: self.raw[-2000:])


class Served(AsyncExitStack):
    async def open(self, text, **options):
        self.table = table_from(text, **options)
        self.callback(self.table.close)
        listener, key = listen_on("127.0.0.1", 0), host_key([])
        self.port = listener.getsockname()[1]
        self.host = Host(self.table, Seats(), Address("127.0.0.1", self.port, key.get_fingerprint()))
        self.server = await self.enter_async_context(serving(self.host, listener, key, Settings()))
        return self

    async def connect(self, login, passphrase=None, **options):
        connection = await asyncssh.connect(
            "127.0.0.1",
            self.port,
            username=login,
            password=self.host.seats[login.partition("+")[0]].passphrase if passphrase is None else passphrase,
            **{
                "known_hosts": None,
                "client_keys": None,
                "agent_path": None,
                "config": None,
                "gss_host": None,
                **options,
            },
        )
        self.callback(connection.abort)
        return connection

    async def join(self, login, terminal="xterm-256color", size=(80, 24), wait=True, **options):
        """With no terminal, in line mode."""
        connection = await self.connect(login)
        _channel, client = await connection.create_session(
            Client, term_type=terminal, term_size=size, encoding=None, **options
        )
        client.connection = connection
        if wait:
            await client.receives("Odo" if terminal else "\n")
        return client
