"""The results for several values of one key."""

from typing import NamedTuple

from encounters.simulation.result import Result

#: One side wins nine fights in ten.
_LOPSIDED = 0.8


class Comparison(NamedTuple):
    key: str
    results: dict[str, Result]
    #: The value at which wins and losses are closest.
    nearest: str
    finished: bool

    @property
    def fairest(self) -> str | None:
        return self.nearest if self.finished and self.results[self.nearest].imbalance < _LOPSIDED else None
