"""A guest's one channel: text in, text out, and the size of their terminal."""

import asyncio
import re
from collections.abc import Callable, Mapping
from contextlib import suppress

import asyncssh

from systems.core.wording.language import N_
from tui.ssh import limits
from tui.ssh.wire import Wire

FLOODED = N_("Too much was sent at once, so the connection was closed. You can join again.")
_ENTER = re.compile("\r[\n\0]?|\n")


class Link(asyncssh.SSHServerSession[str]):
    """Its callbacks only take note and `wake` the guest's own task. Commands and subsystems are refused by default."""

    def __init__(self, wire: Wire, on_start: Callable[["Link"], None]) -> None:
        self._wire, self._on_start = wire, on_start
        self._channel: asyncssh.SSHServerChannel[str] | None = None
        self._window_full = False
        self._woken = asyncio.Event()
        self._after_return = False
        #: The client shows a bare line feed without going back to the margin.
        self._needs_returns = False
        #: Empty without a terminal that can draw.
        self.terminal = ""
        #: It has one that cannot, and expects its lines to be edited here; and shown too, unless it says otherwise.
        self.sends_keys = self.wants_echo = False
        self.size = (80, 24)
        self.environment: Mapping[str, str] = {}
        self.waiting = ""
        self.input_ended = False
        #: Why the visit is over, marked with `N_`; empty if there is nothing to say; None while it lasts.
        self.ended: str | None = None

    @property
    def stalled(self) -> bool:
        return self._window_full or self._wire.full

    def wake(self) -> None:
        self._woken.set()

    async def news(self, patience: float | None = None) -> bool:
        """Wait to be woken. False if so many seconds pass first."""
        with suppress(TimeoutError):
            async with asyncio.timeout(patience):
                await self._woken.wait()
        woken = self._woken.is_set()
        self._woken.clear()
        return woken

    def take(self, count: int) -> str:
        text, self.waiting = self.waiting[:count], self.waiting[count:]
        return text

    def write(self, text: str) -> None:
        if self._channel and not self._wire.closed:
            with suppress(BrokenPipeError):
                self._channel.write(text)

    def write_lines(self, text: str) -> None:
        self.write(text.replace("\n", "\r\n") if self._needs_returns else text)

    def end(self, reason: str = "") -> None:
        if self.ended is None:
            self.ended, self.waiting = reason, ""
            self.wake()

    def close(self, goodbye: str) -> None:
        if goodbye:
            self.write_lines(goodbye + "\n")
        if self._channel and not self._wire.closed:
            self._channel.exit(1 if goodbye else 0)

    # From asyncssh

    def connection_made(self, chan: asyncssh.SSHServerChannel[str]) -> None:
        self._channel = chan
        chan.set_write_buffer_limits(limits.OUTPUT_WAITING)
        # Other clients without a terminal leave the output to the user's own, or to a script, which expects line feeds.
        self._needs_returns = "PuTTY" in chan.get_extra_info("client_version", "")

    def pty_requested(
        self, term_type: str, term_size: tuple[int, int, int, int], term_modes: Mapping[int, int]
    ) -> bool:
        """A terminal that cannot draw gets line mode. Many clients would hang up if it were refused."""
        self._needs_returns = True
        if term_type in ("", "dumb", "unknown"):
            self.sends_keys, self.wants_echo = True, bool(term_modes.get(asyncssh.PTY_ECHO, True))
        else:
            self.terminal = term_type
        self.terminal_size_changed(*term_size)
        return True

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        (narrowest, shortest), (widest, tallest) = limits.SMALLEST_TERMINAL, limits.LARGEST_TERMINAL
        self.size = (min(max(width or 80, narrowest), widest), min(max(height or 24, shortest), tallest))
        self.wake()

    def shell_requested(self) -> bool:
        """What plain `ssh` asks for. It gets the table."""
        return True

    def session_started(self) -> None:
        assert self._channel
        sent = self._channel.get_environment_bytes()
        self.environment = {name.decode("latin-1"): value.decode("latin-1") for name, value in sent.items()}
        self._on_start(self)

    def data_received(self, data: str, datatype: object) -> None:
        if len(self.waiting) + len(data) > limits.INPUT_WAITING:
            self.end(FLOODED)
        elif self.ended is None:
            self.waiting += self._with_one_enter(data)
            self.wake()

    def _with_one_enter(self, data: str) -> str:
        """Clients send Enter as CR, LF or both, and a packet may end between the two."""
        rest = data[1:] if self._after_return and data[:1] in "\n\0" else data
        self._after_return = data.endswith("\r")
        return _ENTER.sub("\r" if self.terminal else "\n", rest)

    def eof_received(self) -> bool:
        self.input_ended = True
        self.wake()
        return True  # Keep the channel open for the answers to the last lines.

    def pause_writing(self) -> None:
        self._window_full = True

    def resume_writing(self) -> None:
        self._window_full = False
        self.wake()

    def connection_lost(self, exc: Exception | None) -> None:
        self._channel = None
        self.end()
