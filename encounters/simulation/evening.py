"""Several encounters in a row, with one party."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from typing import TypeVar

from encounters.encounter import Encounter
from encounters.party.members import going_on, joined
from encounters.sides import contenders
from encounters.simulation.position import Position, Source, seated
from encounters.simulation.variants import tactics_by_id
from systems.core.errors import Illegal, Refused
from systems.core.play.fight import Fight
from systems.core.state.fighter import Fighter
from systems.core.wording.language import _

T = TypeVar("T")
R = TypeVar("R")
MOST_ENCOUNTERS = 20


def _party(fight: Fight) -> list[Fighter]:
    """The players' sides, or else the first."""
    everyone = contenders(fight)
    sides = {fighter.side for fighter in everyone if fighter.player} or {fighter.side for fighter in everyone[:1]}
    return [fighter for fighter in everyone if fighter.side in sides]


def with_one_party(sources: Sequence[Source]) -> list[Source]:
    """The first one's party takes the place of the others' heroes."""
    first, *later = sources
    if len(sources) > MOST_ENCOUNTERS:
        raise Illegal(_("An evening has at most {most} encounters.", most=MOST_ENCOUNTERS))
    fight = first.fight() if isinstance(first, Encounter) else first.fight
    evening: list[Source] = [first]
    for source in later:
        if not isinstance(source, Encounter):
            raise Illegal(_("Only the first fight of an evening can be a save."))
        if source.system is not fight.system:
            raise Illegal(_("“{title}” is for another game than the first fight.", title=_(source.title)))
        evening.append(joined(source, going_on(fight, _party(fight)), fight.rules, for_all_players=True))
    return evening


def wherever_it_fits(items: Sequence[T], change: Callable[[T], R]) -> list[R | None]:
    """A name may be in some fights of an evening and not in others. What fits none is refused."""
    changed: list[R | None] = []
    refusals = []
    for item in items:
        try:
            changed.append(change(item))
        except Refused as refusal:
            changed.append(None)
            refusals.append(refusal)
    if len(refusals) == len(items):
        raise next((refusal for refusal in refusals if not isinstance(refusal, Illegal)), refusals[0])
    return changed


def position_of(
    sources: Sequence[Source],
    tactics: Sequence[str] = (),
    rounds: int | None = None,
    rest: int = 0,
    rest_after: Collection[int] = (),
) -> Position:
    """The first fight, and the others behind it. The hours of `rest` follow each, or only those numbered, from 1."""
    if rest and (len(sources) < 2 or not all(0 < number < len(sources) for number in rest_after)):
        raise Illegal(_("A rest comes between two fights. Name the encounters that follow it."))
    tables = [seated(source) for source in sources]
    chosen: list[dict[str, str]] = [{} for _table in tables]
    for order in tactics:
        found = wherever_it_fits(tables, lambda table, order=order: tactics_by_id(table.fight, [order]))  # type: ignore[misc]
        chosen = [own | (more or {}) for own, more in zip(chosen, found, strict=True)]
    positions = [Position.of(table, own, rounds) for table, own in zip(tables, chosen, strict=True)]
    rests = [rest if not rest_after or number in rest_after else 0 for number in range(1, len(tables) + 1)]
    return _in_a_row(positions, rests, tables[0].fight)


def evening_of(sources: Sequence[Source], rests: Sequence[int]) -> Position:
    """With the first one's party throughout, and the hours of rest after each fight."""
    tables = [seated(source) for source in with_one_party(sources)]
    return _in_a_row([Position.of(table) for table in tables], rests, tables[0].fight)


def _in_a_row(positions: Sequence[Position], rests: Sequence[int], opening: Fight) -> Position:
    first, *later = (replace(position, rest_after=hours) for position, hours in zip(positions, rests, strict=True))
    return replace(first, later=tuple(later), goes_on=tuple(member.id for member in _party(opening)))
