"""A process that plays the fights it is sent, and the handle on one.

It is a plain child process rather than one of `multiprocessing`'s. Those import the caller's main script again, and
start a resource tracker that fails once Textual has replaced standard error.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from threading import Thread
from time import perf_counter
from typing import NamedTuple

from encounters.simulation.driver import Driver
from encounters.simulation.position import Position
from encounters.simulation.tally import Tally, tally_of


class Report(NamedTuple):
    tally: Tally
    seconds: float


def timed_tally(driver: Driver, indices: range) -> Report:
    began = perf_counter()
    return Report(tally_of(driver, indices), perf_counter() - began)


class Worker:
    """`hear` is called from a thread: with an empty report once it is ready, one per chunk, and None when it ends."""

    def __init__(self, hear: Callable[["Worker", Report | None], None]) -> None:
        self._process = subprocess.Popen(
            # -P keeps the current folder off the path: a GM's may well hold one called `encounters`.
            [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
            # Ctrl+C is for the parent alone.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._listener = Thread(target=self._listen, args=(hear,), daemon=True)
        self._listener.start()

    def send(self, order: tuple[Position, int] | range) -> None:
        """A position and a seed, or the indices of fights to play from the last of those."""
        assert self._process.stdin
        with suppress(OSError):  # The listener reports its end.
            pickle.dump(order, self._process.stdin)
            self._process.stdin.flush()

    def stop(self) -> None:
        assert self._process.stdin
        self._process.kill()
        self._process.wait()
        self._listener.join()
        with suppress(OSError):
            self._process.stdin.close()

    def _listen(self, hear: Callable[["Worker", Report | None], None]) -> None:
        assert self._process.stdout
        try:
            with self._process.stdout as reports, suppress(EOFError, OSError, pickle.UnpicklingError):
                while True:
                    hear(self, pickle.load(reports))
        finally:
            hear(self, None)


def serve() -> None:
    """The child's side. It ends when its input does, so it cannot outlive its parent."""
    orders, reports = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr  # A game's stray `print` must not garble the reports.
    report = Report(Tally(), 0.0)
    with suppress(EOFError):
        while True:
            pickle.dump(report, reports)
            reports.flush()
            while not isinstance(order := pickle.load(orders), range):
                driver = Driver(*order)
            report = timed_tally(driver, order)
