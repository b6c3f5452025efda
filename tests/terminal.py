"""A real program in a real pseudo-terminal, with pyte as the screen. Unix only."""

import os
import select
import struct
import subprocess
import sys
import time

import pyte
import pytest

fcntl = pytest.importorskip("fcntl")
termios = pytest.importorskip("termios")

FRACAS = [sys.executable, "-m", "fracas"]
ENTER, ESCAPE, UP, DOWN = "\r", "\x1b", "\x1b[A", "\x1b[B"


class _Screen(pyte.Screen):
    def report_device_status(self, *arguments, **options):
        """pyte stumbles on the private forms of this query."""


class Terminal:
    def __init__(self, command, columns=80, rows=24, env=None, cwd=None):
        self.screen = _Screen(columns, rows)
        self.stream = pyte.ByteStream(self.screen)
        #: Every byte that the program has written.
        self.raw = b""
        self.master, slave = os.openpty()
        self.resize(columns, rows)
        # The child takes the terminal as its own, since ssh reads a passphrase from /dev/tty.
        adopt = (
            "import fcntl, os, sys, termios; fcntl.ioctl(0, termios.TIOCSCTTY, 0); os.execvp(sys.argv[1], sys.argv[1:])"
        )
        environment = {key: value for key, value in os.environ.items() if key not in ("COLUMNS", "LINES")}
        self.process = subprocess.Popen(
            [sys.executable, "-S", "-c", adopt, *map(str, command)],
            stdin=slave,
            stdout=slave,
            stderr=slave,
            cwd=cwd,
            start_new_session=True,
            env={**environment, "TERM": "xterm-256color", **(env or {})},
        )
        os.close(slave)

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.close()

    @property
    def text(self):
        return "\n".join("".join(row[x].data for x in range(self.screen.columns)) for row in self._rows())

    def _rows(self):
        return (self.screen.buffer[y] for y in range(self.screen.lines))

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))

    def send(self, keys):
        os.write(self.master, keys.encode())

    def read(self, timeout=0.05):
        """Take in what has been written. False once the program has closed the terminal."""
        while select.select([self.master], [], [], timeout)[0]:
            try:
                data = os.read(self.master, 65536)
            except OSError:
                return False
            if not data:
                return False
            self.raw += data
            self.stream.feed(data)
            timeout = 0
        return True

    def wait_for(self, wanted, timeout=60):
        """Until the screen holds a text, or a function of the screen's text is true. Returns the screen's text."""
        deadline = time.monotonic() + timeout
        while True:
            alive = self.read()
            text = self.text
            if wanted(text) if callable(wanted) else wanted in text:
                return text
            assert alive and time.monotonic() < deadline, f"never saw {wanted!r} in:\n{text}"

    def wait_for_exit(self, timeout=60):
        deadline = time.monotonic() + timeout
        while self.read() and self.process.poll() is None and time.monotonic() < deadline:
            pass
        status = self.process.wait(5)
        self.read(0)
        return status

    def close(self):
        if self.process.poll() is None:
            self.process.kill()
            self.process.wait()
        if self.master is not None:
            os.close(self.master)
            self.master = None
