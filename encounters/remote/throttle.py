"""Slowing down one who asks too much, without ever shutting out another."""

import time
from collections import Counter, deque
from collections.abc import Callable, Hashable, Mapping
from typing import TypeVar

Clock = Callable[[], float]
Caller = TypeVar("Caller")

FREE_FAILURES = 3
LONGEST_DELAY = 4.0
FAILURES_COUNT_FOR = 600.0


class Allowance:
    """So much at once, and then so much a second."""

    def __init__(self, at_once: float, each_second: float, clock: Clock = time.monotonic) -> None:
        self._at_once, self._each_second, self._clock = at_once, each_second, clock
        self._left, self._counted = at_once, clock()

    def spend(self, amount: float = 1) -> float:
        """The seconds to wait until that much is earned; 0 if it already is."""
        now = self._clock()
        self._left = min(self._at_once, self._left + (now - self._counted) * self._each_second) - amount
        self._counted = now
        return max(0.0, -self._left / self._each_second)


class LoginThrottle:
    """Wrong passphrases slow the logins to that seat, by a few seconds at most.

    They are counted by seat because an address says nothing: through a tunnel everyone has the same, and a guesser
    may have many. A right passphrase waits like a wrong one, or silence would be as good as an answer.
    """

    def __init__(self, clock: Clock = time.monotonic) -> None:
        self._clock = clock
        self._failures: dict[str, deque[float]] = {}

    def delay(self, seat: str) -> float:
        recent = sum(self._clock() - moment < FAILURES_COUNT_FOR for moment in self._failures.get(seat, ()))
        return 0.0 if recent < FREE_FAILURES else min(LONGEST_DELAY, 0.5 * 2.0 ** (recent - FREE_FAILURES))

    def failed(self, seat: str) -> None:
        self._failures.setdefault(seat, deque(maxlen=16)).append(self._clock())


def first_to_go(waiting: Mapping[Caller, Hashable]) -> Caller:
    """When too many are logging in, the oldest of the largest group makes room. `waiting` gives each one's group."""
    sizes = Counter(waiting.values())
    return max(waiting, key=lambda caller: sizes[waiting[caller]])
