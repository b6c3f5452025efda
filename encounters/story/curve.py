"""The party's chance of winning after each beat."""

from collections.abc import Iterator, Sequence
from itertools import dropwhile, groupby
from typing import NamedTuple

from encounters.sides import contenders, outcome
from encounters.story.beats import Beat
from encounters.table.lookahead.futures import Futures
from systems.core.play.fight import Fight
from systems.core.state import common_events as common
from systems.core.state.events import Event

#: Always the same, so that a save has one story. It has nothing to do with the table's dice.
_SEED = 1
_FIGHTS, _FEWEST_FIGHTS = 150, 25
_LOOKED_AT_AGAIN = 6
_MOST_POINTS, _FEWEST_POINTS = 90, 6
#: The prompts answered in imagined fights, for each of the two looks: a second or two.
_WORK = 250_000
#: Of an ability that names no one target.
UNAIMED_USES = (common.USES.code, common.USES_IN.code)


class Swing(NamedTuple):
    beat: Beat
    before: float
    after: float
    #: `after` is no estimate: the fight was over.
    decided: bool

    @property
    def change(self) -> float:
        return self.after - self.before


def matters(event: Event) -> bool:
    """Not so initiative, a declaration or a pass."""
    return (
        event.target is not None
        or event.code in (common.ARRIVES.code, common.APPEARS.code, *UNAIMED_USES)
        or event.tone not in ("plain", "miss", "heading")
    )


def curve_of(beats: list[Beat], party: str) -> list[Swing]:
    """It starts when the party first has someone to fight, and is empty if it never does."""
    beats = list(dropwhile(lambda beat: not _is_contested(beat.after, party), _quiet_ones_merged(beats)))
    if not beats:
        return []
    futures = Futures(_SEED)
    futures.draw()
    futures.from_state(beats[0].after)
    affordable = int(2 * _WORK / (_FEWEST_FIGHTS * max(1, futures.work)))
    beats = _thinned(beats, max(_FEWEST_POINTS, min(_MOST_POINTS, affordable)))
    winners = [outcome(beat.after) for beat in beats]
    wins, fights = [0] * len(beats), [0] * len(beats)

    def sample(places: Sequence[int], most: int, work: int) -> None:
        for count in range(most):
            if count >= _FEWEST_FIGHTS and futures.work > work:
                return
            futures.draw()
            for place in places:
                fights[place] += 1
                wins[place] += (winners[place] or futures.from_state(beats[place].after).winner()) == party

    def swing(place: int) -> Swing:
        before = max(0, place - 1)
        return Swing(beats[place], wins[before] / fights[before], wins[place] / fights[place], bool(winners[place]))

    sample(range(len(beats)), _FIGHTS, _WORK)
    # The steepest of many estimates are partly the luckiest, and they are the ones that will be told.
    steepest = sorted(range(1, len(beats)), key=lambda place: -abs(swing(place).change))[:_LOOKED_AT_AGAIN]
    sample(sorted({0, *steepest, *(place - 1 for place in steepest)}), 2 * _FIGHTS, 2 * _WORK)
    return [swing(place) for place in range(len(beats))]


def _is_contested(fight: Fight, party: str) -> bool:
    sides = {fighter.side for fighter in contenders(fight)}
    return party in sides and len(sides) > 1


def _quiet_ones_merged(beats: list[Beat]) -> Iterator[Beat]:
    yield beats[0]
    for loud, alike in groupby(beats[1:], lambda beat: any(map(matters, beat.events))):
        run = list(alike)
        yield from run if loud else [_merged(run)]


def _thinned(beats: list[Beat], most: int) -> list[Beat]:
    size = -(-(len(beats) - 1) // (most - 1)) or 1
    return [beats[0], *(_merged(beats[first : first + size]) for first in range(1, len(beats), size))]


def _merged(beats: list[Beat]) -> Beat:
    return beats[-1]._replace(events=[event for beat in beats for event in beat.events])
