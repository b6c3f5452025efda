"""An executor of one child process, which can be stopped in mid-call.

The executors of `multiprocessing` import the caller's main script again, and start a resource tracker that fails once
Textual has replaced standard error.
"""

import os
import pickle
import subprocess
import sys
from collections import deque
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, Future, InvalidStateError
from contextlib import suppress
from threading import Lock, Thread
from typing import ParamSpec, TypeVar, cast

P = ParamSpec("P")
T = TypeVar("T")


class Worker(Executor):
    """Runs top-level functions in the order given. If the process ends, its calls fail with `BrokenExecutor`."""

    def __init__(self) -> None:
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
        self._owed: deque[Future[object]] = deque()
        self._sending, self._ended = Lock(), False
        self._listener = Thread(target=self._listen, daemon=True)
        self._listener.start()

    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        """It waits only if the call is too long for the pipe while the process is busy."""
        assert self._process.stdin
        call, future = pickle.dumps((fn, args, kwargs)), Future[T]()
        with self._sending, suppress(OSError):  # The listener reports its end.
            if self._ended:
                future.set_exception(BrokenExecutor())
            else:
                self._owed.append(cast("Future[object]", future))
                self._process.stdin.write(call)
                self._process.stdin.flush()
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """At once: calls that have not ended are lost."""
        assert self._process.stdin
        self._process.kill()
        self._process.wait()
        self._listener.join()
        with suppress(OSError):
            self._process.stdin.close()

    def _listen(self) -> None:
        assert self._process.stdout
        try:
            with self._process.stdout as answers, suppress(EOFError, OSError, pickle.UnpicklingError):
                while True:
                    self._settle(*pickle.load(answers))
        finally:
            self._process.kill()
            with self._sending:
                self._ended = True
            while self._owed:
                self._settle(None, BrokenExecutor())

    def _settle(self, result: object, error: BaseException | None) -> None:
        future = self._owed.popleft()
        with suppress(InvalidStateError):  # It was cancelled.
            if error:
                future.set_exception(error)
            else:
                future.set_result(result)


def serve() -> None:
    """The child's side. It ends when its input does, so it cannot outlive its parent."""
    calls, answers = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr  # A game's stray `print` must not garble the answers.
    with suppress(EOFError):
        while True:
            function, args, kwargs = pickle.load(calls)
            try:
                answer = pickle.dumps((function(*args, **kwargs), None))
            except Exception as error:
                answer = pickle.dumps((None, error))
            answers.write(answer)
            answers.flush()
