"""Advice, worked out in a process that has only been sent the position."""

from encounters.simulation.driver import Driver
from encounters.simulation.position import Position
from encounters.table.lookahead.advice import Advice, advice_at


def advice_from(position: Position, work: int) -> Advice:
    return advice_at(Driver(position, seed=0).in_flight(), work)
