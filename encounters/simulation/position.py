"""Where every simulated fight starts, as plain data that can be sent to another process."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple, Self

from encounters.encounter import Encounter
from encounters.opening import start
from encounters.saves.records import Records
from encounters.saves.steps import STATE, Entry
from encounters.sides import contenders, party_of
from encounters.table.table import Table
from systems.core.errors import Refused
from systems.core.play.machine import Over
from systems.core.play.resting import supplies_of
from systems.core.play.system import System
from systems.core.sheets.schema import Data
from systems.core.state.fighter import Fighter
from systems.core.wording.language import _

Source = Encounter | Table


class Band(NamedTuple):
    """A fighter, or the copies of one: a row of the results."""

    name: str
    side: str
    ids: tuple[str, ...]
    #: The points, counters and ammunition that they have.
    supplies: tuple[str, ...]


@dataclass(frozen=True)
class Position:
    title: str
    header: Data
    sheets: Data
    #: The action in flight: its start, its journal, and the states that the journal names.
    start: Records
    journal: tuple[Entry, ...]
    states: dict[int, Records]
    #: By fighter id, where they are not the fighter's own.
    tactics: dict[str, str]
    #: A fight that is undecided after this round is a draw.
    last_round: int
    sides: tuple[str, ...]
    #: The side that the verdict is about: the players', or else the first.
    party: str
    bands: tuple[Band, ...]
    #: The outcome, if the fight has one already.
    decided: str
    #: The worth of the party's foes, in a game that counts one.
    experience: int
    #: By band, what it can do that no simulated fight plays.
    unplayed: dict[str, list[str]]
    #: In an evening: the hours of rest that follow. In its first fight, the others, and the ids of those who go on.
    rest_after: int = 0
    later: tuple["Position", ...] = ()
    goes_on: tuple[str, ...] = ()

    @classmethod
    def of(cls, source: Source, tactics: Mapping[str, str] | None = None, rounds: int | None = None) -> Self:
        table = seated(source)
        fight, history, journal = table.fight, table.history, tuple(table.run.journal)
        fighters = contenders(fight)
        sides = tuple(dict.fromkeys(fighter.side for fighter in fighters))
        if len(sides) < 2:
            raise Refused(_("A simulation needs two sides. Give the foes a “side” of their own."))
        party = party_of(fight)
        bands = _bands(fight.system, fighters)
        cards = {fighter.id: fight.system.card(fight, fighter) for fighter in fighters}
        records = history.codec.write(table.run.start)
        return cls(
            title=history.encounter.title,
            header=history.header.document(),
            sheets=dict(history.codec.sheets),
            start=records,
            journal=journal,
            states={int(entry.text): history.records_at(int(entry.text)) for entry in journal if entry.kind == STATE},
            tactics=dict(tactics or {}),
            last_round=max(fight.round, 1) + (rounds or fight.rules.round_cap) - 1,
            sides=sides,
            party=party,
            bands=bands,
            decided=fight.played_on or (fight.winner() if isinstance(table.run.prompt, Over) else ""),
            experience=sum(cards[fighter.id].experience for fighter in fighters if fighter.side != party),
            unplayed={band.name: list(left) for band in bands if (left := cards[band.ids[0]].unplayed)},
        )


def seated(source: Source) -> Table:
    """An encounter is taken at a table that waits for its first die, so that it is simulated and kept as a save is."""
    return source if isinstance(source, Table) else start(source, seed=0, dice="ask")


def _bands(system: System, fighters: list[Fighter]) -> tuple[Band, ...]:
    folded: dict[tuple[str, str], list[Fighter]] = {}
    for fighter in fighters:
        folded.setdefault((fighter.group or fighter.name, fighter.side), []).append(fighter)
    return tuple(
        Band(
            name if len(copies) > 1 else copies[0].name,
            side,
            tuple(copy.id for copy in copies),
            tuple(dict.fromkeys(supply for copy in copies for supply in supplies_of(system, copy))),
        )
        for (name, side), copies in folded.items()
    )
