"""Share fights out among processes, in chunks short enough that stopping is immediate."""

import os
import secrets
from collections import deque
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import closing, suppress

from encounters.simulation.driver import Driver
from encounters.simulation.jobs import Report, brief, play_as_briefed, timed_tally, warm_up
from encounters.simulation.position import Position, Source
from encounters.simulation.result import Result
from encounters.simulation.tally import Tally
from encounters.simulation.worker import Worker
from systems.core.errors import Refused
from systems.core.wording.language import _

USUAL_FIGHTS = 2000
_CHUNK_SECONDS = 0.04
#: A worker is started only for this much work, since starting one takes about half as long.
_SECONDS_PER_WORKER = 0.4
#: Each worker has a chunk in hand and others waiting, so that it never waits for us.
_CHUNKS_AHEAD = 3

#: The chunks that are handed out, and who has each.
_Owed = dict[Future[Report], tuple[Worker, range]]


def simulate(
    source: Source | Position, fights: int = USUAL_FIGHTS, seed: int | None = None, jobs: int | None = None
) -> Result:
    """Play an encounter, or a table from where it stands, to the end many times. `jobs` defaults to every core."""
    if fights < 1 or (jobs is not None and jobs < 1):
        raise Refused(_("The numbers of fights and of jobs must be at least 1."))
    position = source if isinstance(source, Position) else Position.of(source)
    with closing(Pool(jobs)) as pool:
        return deque(pool.run(position, fights, short_seed() if seed is None else seed), maxlen=1)[0]


def short_seed() -> int:
    """A seed that is easy to type again. Unlike a live fight's, it has nobody to keep guessing."""
    return secrets.randbelow(1_000_000)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class _Deck:
    """The fights that are yet to be handed out."""

    def __init__(self, fights: int) -> None:
        self.left = [range(fights)]
        self.seconds_each = 0.0
        self._size = 1

    def deal(self) -> range:
        indices = self.left.pop()
        if rest := indices[self._size :]:
            self.left.append(rest)
        return indices[: self._size]

    def learn(self, report: Report) -> None:
        if report.tally.fights:
            self.seconds_each = max(report.seconds / report.tally.fights, 1e-6)
            self._size = max(1, min(2 * self._size, int(_CHUNK_SECONDS / self.seconds_each)))


class Pool:
    """This process and up to `jobs - 1` workers; or, `aside`, only workers, which leaves a screen its speed."""

    def __init__(self, jobs: int | None = None, *, aside: bool = False) -> None:
        self._aside = aside
        # More processes than this would only take memory.
        self._unstarted = min(jobs or cores(), max(4, 2 * cores())) - (0 if aside else 1)
        #: Each worker, and its first call, which ends when it is ready.
        self._workers: dict[Worker, Future[None]] = {}

    def run(self, position: Position, fights: int, seed: int) -> Iterator[Result]:
        """The result so far, every few hundredths of a second. The last is the whole."""
        deck, total, driver = _Deck(fights), Tally(), None
        briefed: set[Worker] = set()
        owed: _Owed = {}
        while total.fights < fights:
            # The first fights fill the rules' caches, and say little of the pace.
            work = (fights - total.fights) * deck.seconds_each if total.fights > 30 or deck.seconds_each > 0.05 else 0
            while self._unstarted and (self._aside or work > _SECONDS_PER_WORKER * (len(self._workers) + 1)):
                self._start_worker()
            for worker in [worker for worker, first in self._workers.items() if first.done()]:
                if deck.left and worker not in briefed:
                    briefed.add(worker)
                    worker.submit(brief, position, seed)
                while deck.left and sum(owing is worker for owing, _indices in owed.values()) < _CHUNKS_AHEAD:
                    indices = deck.deal()
                    owed[worker.submit(play_as_briefed, indices)] = worker, indices
            playing = bool(deck.left) and not (self._aside and self._workers)
            if not playing:
                self._wait(owed)
            reports = list(self._collect(deck, owed))
            if playing:
                driver = driver or Driver(position, seed)
                reports.append(timed_tally(driver, deck.deal()))
            for report in reports:
                deck.learn(report)
                total += report.tally
            yield Result(position, seed, total)

    def close(self) -> None:
        while self._workers:
            self._workers.popitem()[0].shutdown()

    def _start_worker(self) -> None:
        self._unstarted -= 1
        with suppress(OSError):  # The others do its share.
            worker = Worker()
            self._workers[worker] = worker.submit(warm_up)

    def _wait(self, owed: _Owed) -> None:
        if owed:
            wait(owed, _CHUNK_SECONDS, FIRST_COMPLETED)
        else:
            wait(self._workers.values(), _CHUNK_SECONDS, FIRST_COMPLETED)

    def _collect(self, deck: _Deck, owed: _Owed) -> Iterator[Report]:
        for chunk in [chunk for chunk in owed if chunk.done()]:
            worker, indices = owed.pop(chunk)
            if not chunk.exception():
                yield chunk.result()
                continue
            # Its fights are played again. If a rule's bug is the cause, this process meets the bug and shows it.
            deck.left.append(indices)
            self._workers.pop(worker, None)
            worker.shutdown()
