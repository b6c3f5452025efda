"""The jobs that a worker can be given: a chunk of fights, or a look ahead."""

from time import perf_counter
from typing import NamedTuple

from encounters.simulation.driver import Driver
from encounters.simulation.position import Position
from encounters.simulation.tally import Tally, tally_of
from encounters.table.lookahead.advice import Advice, advice_at

#: In a worker, the driver of the latest run. It is kept so that each chunk need not bring the position.
_briefed: list[Driver] = []


class Report(NamedTuple):
    tally: Tally
    seconds: float


def timed_tally(driver: Driver, indices: range) -> Report:
    began = perf_counter()
    return Report(tally_of(driver, indices), perf_counter() - began)


def brief(position: Position, seed: int) -> None:
    _briefed.clear()
    _briefed.append(Driver(position, seed))


def play_as_briefed(indices: range) -> Report:
    return timed_tally(_briefed[0], indices)


def warm_up() -> None:
    """Once a worker has run this, it has imported the simulator."""


def advice_from(position: Position, work: int, suggested: str) -> Advice:
    return advice_at(Driver(position, seed=0).in_flight(), work, suggested=suggested)
