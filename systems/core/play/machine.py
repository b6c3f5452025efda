"""The turn machine. A system lists its phases; each leads to the next, and the last to a new round."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from math import inf
from typing import Any

from systems.core.play import effects
from systems.core.play.action import PASS
from systems.core.play.initiative import take_place
from systems.core.play.prompts import Choice, Interrupted, Move, Option, Rule
from systems.core.state import common_events as common
from systems.core.state.fight import Fight
from systems.core.state.fighter import UP, WAITING, Fighter
from systems.core.wording.language import _


def nobody(fight: Fight[Any]) -> list[str]:
    return []


def everyone(fight: Fight[Any]) -> list[str]:
    """The fallen too: they do not act, but effects are timed by their place."""
    return fight.order[:]


@dataclass(frozen=True, slots=True)
class Phase:
    name: str
    #: What happens once, as the phase begins. A plain function will do if it asks nothing.
    opening: Callable[[Any], Rule[None] | None] | None = None
    #: Who takes part, in order.
    queue: Callable[[Any], list[str]] = nobody
    #: What each of them does, if standing.
    play: Callable[[Any, Any], Rule[None]] | None = None
    #: False where taking part is not a turn, as in declaring.
    turns: bool = True
    #: Another term for the phase strip to show at times, such as a surprise round.
    title: Callable[[Any], str | None] | None = None


class Interlude(Choice[Any]):
    """Nobody has a move. The GM says when to go on."""

    __slots__ = ()
    kind = "pause"

    def __init__(self, fight: Fight[Any]) -> None:
        super().__init__(fight, None)

    def question(self) -> str:
        return _("Nobody can act")

    def options(self) -> Iterator[Option]:
        yield Option(Move("continue"), _("Play on"), "c")

    def stands(self) -> bool:
        return _deserted(self.fight)


class Over(Interlude):
    __slots__ = ()
    kind = "over"

    def stands(self) -> bool:
        return bool(self.fight.winner())


class _Lull(Interlude):
    __slots__ = ()

    def stands(self) -> bool:
        return True


class Reminder(Choice[Any]):
    """A hazard's place in the order has come."""

    __slots__ = ()
    kind = "reminder"
    opens_turn = True

    def question(self) -> str:
        return _("{actor}: its moment has come")

    def options(self) -> Iterator[Option]:
        yield Option(PASS, _("Done"), "p")


def conclude(fight: Fight[Any]) -> Rule[None]:
    """Wait at the fight's end, until the GM plays on or changes the outcome."""
    yield Over(fight)
    fight.played_on = fight.winner()
    fight.tell(common.PLAYS_ON)


def lull(fight: Fight[Any]) -> Rule[None]:
    """Wait for the GM, when round after round has gone by with nothing to ask."""
    yield _Lull(fight)


def advance(fight: Fight[Any], through_round: int = -1) -> Rule[None]:
    """Play what comes next: one fighter's part in this phase, or the opening of the next phase.

    With `through_round`, go on until that round is over.
    """
    phases = fight.system.phases
    while True:
        if not fight.goes_on and fight.winner():
            yield from conclude(fight)
        elif waiting := fight.cut_in or fight.queue or fight.held:
            key = waiting.pop(0)
            fighter, phase = fight.fighters[key], phases[fight.phase]
            if fight.timed or fight.deferred:
                _begin_part(fight, phase, fighter)
            elif fighter.status != UP:
                continue
            elif phase.turns:
                fight.active, fight.resumed = key, False
            try:
                if fighter.status == UP and phase.play:
                    yield from _remind(fight, phase, fighter) if fighter.hazard else phase.play(fight, fighter)
            except Interrupted:
                pass
            if fight.timed and phase.turns and key not in fight.deferred:
                effects.turn_ends(fight, fighter)
            fight.active = ""
        else:
            if fight.phase == len(phases) - 1:
                yield from _next_round(fight)
            else:
                fight.phase += 1
                if fight.timed:
                    effects.phase_begins(fight)
            phase = phases[fight.phase]
            try:
                if phase.opening and (opening := phase.opening(fight)):
                    yield from opening
            except Interrupted:
                pass
            fight.queue = phase.queue(fight)
        if fight.round > through_round:
            return


def _begin_part(fight: Fight[Any], phase: Phase, fighter: Fighter) -> None:
    """Even the fallen have their place, when a turn was put off or an effect is timed by it."""
    if phase.turns:
        fight.active = fighter.id
        fight.resumed = fighter.id in fight.deferred
        if fight.resumed:
            fight.deferred.remove(fighter.id)
        elif fight.timed:
            effects.turn_begins(fight, fighter)


def _remind(fight: Fight[Any], phase: Phase, hazard: Fighter) -> Rule[None]:
    if phase.turns:
        yield Reminder(fight, hazard)


def _deserted(fight: Fight[Any]) -> bool:
    """Rounds would go by for ever with nobody to ask."""
    for fighter in fight.fighters.values():
        if fighter.status in (UP, WAITING):
            return False
    return not any(fighter.present and fight.system.in_fight(fight, fighter) for fighter in fight.fighters.values())


def _next_round(fight: Fight[Any]) -> Rule[None]:
    if _deserted(fight):
        yield Interlude(fight)
    fight.phase = 0
    fight.round += 1
    if fight.events is not None:
        fight.tell(common.ROUND, round=fight.round)
    if fight.timed:
        effects.phase_begins(fight)
    if len(fight.order) < len(fight.fighters):
        yield from arrive(
            fight, [f for f in fight.fighters.values() if f.status == WAITING and f.arrives <= fight.round]
        )


def arrive(fight: Fight[Any], newcomers: list[Fighter], *, announced: bool = False) -> Rule[None]:
    """Bring fighters in, at the foot of the order until they have an initiative."""
    if not newcomers:
        return
    for fighter in newcomers:
        fighter.status = UP
        fight.order.append(fighter.id)
        if announced or fight.round > 1:
            fight.tell(common.ARRIVES, fighter)
    fight.reconsider()
    for fighter in newcomers:
        if fighter.pinned:
            fighter.rolled = fight.round
            take_place(fight, fighter)
        if fighter.status == UP and not fighter.hazard and (entrance := fight.system.enter(fight, fighter)):
            with suppress(Interrupted):
                yield from entrance
        # A survivor of an earlier fight may not have recovered enough to stand.
        if fighter.damage and fighter.status == UP and fighter.damage >= (fight.system.life(fight, fighter) or inf):
            with suppress(Interrupted):
                yield from fight.system.reassess(fight, fighter) or ()
