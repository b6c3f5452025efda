"""The turn machine: it steps through the phases that a game lists, and through those who take part in each."""

from collections.abc import Iterator
from contextlib import suppress
from math import inf

from systems.core.play import effect_dice, effects, ticking
from systems.core.play.action_options import PASS
from systems.core.play.delaying import lose_delayed_turn
from systems.core.play.effect_words import inflict
from systems.core.play.fight import Fight
from systems.core.play.initiative import take_place
from systems.core.play.phases import Phase
from systems.core.play.prompts import Choice, Interrupted, Move, Option, Rule
from systems.core.play.turn import with_common_moves
from systems.core.sheets.sheet import starting_effects
from systems.core.state import common_events as common
from systems.core.state.fighter import DOWN, UP, WAITING, Fighter
from systems.core.wording.language import _


class Interlude(Choice[Fighter, Fight]):
    """Nobody has a move. The GM says when to go on."""

    __slots__ = ()
    kind = "pause"

    def __init__(self, fight: Fight) -> None:
        self.fight, self.other = fight, None
        self.actor = None  # type: ignore[assignment]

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


class Reminder(Choice[Fighter, Fight]):
    """A hazard's place in the order has come."""

    __slots__ = ()
    kind = "reminder"
    opens_turn = True

    def question(self) -> str:
        return _("{actor}: its moment has come")

    def options(self) -> Iterator[Option]:
        yield Option(PASS, _("Done"), "p")


def conclude(fight: Fight) -> Rule[None]:
    """Wait at the fight's end, until the GM plays on or changes the outcome."""
    yield Over(fight)
    fight.played_on, fight.settled = fight.winner(), ""
    fight.reconsider()
    fight.tell(common.PLAYS_ON)


def lull(fight: Fight) -> Rule[None]:
    """Wait for the GM, when round after round has gone by with nothing to ask."""
    yield _Lull(fight)


def is_plain(fight: Fight) -> bool:
    """Nobody reads its events, nobody has an effect or a key that the core adds to a sheet, and no die can be added."""
    if fight.events is not None or [f for f in fight.fighters.values() if f.effects or f.sheet.has_extras]:
        return False
    return not effect_dice.rules_add_dice(fight)


def advance(fight: Fight, through_round: int = -1) -> Rule[None]:
    """Play what comes next: one fighter's part in this phase, or the opening of the next phase.

    With `through_round`, go on until that round is over.
    """
    rule = _advance(fight, through_round, bool(fight.ground) or fight.events is not None)
    return rule if is_plain(fight) else effect_dice.drawing(fight, rule)


def advance_plainly(fight: Fight, through_round: int) -> Rule[None]:
    """As `advance`, for a plain fight. On a map, the caller plays `take_action` for each answer that goes somewhere.

    So few do, that this is far quicker than passing every prompt through `with_common_moves`.
    """
    return _advance(fight, through_round, False)


def _advance(fight: Fight, through_round: int, plays_moves: bool) -> Rule[None]:
    phases = fight.system.phases
    phase = phases[fight.phase]
    while True:
        if not fight.goes_on and fight.winner():
            yield from conclude(fight)
        elif waiting := fight.cut_in or fight.queue or fight.held:
            key = waiting.pop(0)
            fighter = fight.fighters[key]
            if key in fight.deferred and phase.turns:
                fight.active, fight.resumed = key, True
                fight.deferred.remove(key)
            elif not (
                fighter.status == UP
                or fight.timed
                or fighter.counters_used
                or (phase.fallen and fighter.status == DOWN)
            ):
                # The fallen keep their place only for an effect's timing, a counter or a rule of their own.
                continue
            elif phase.turns:
                fight.active, fight.resumed = key, False
                if fight.timed or fighter.counters_used:
                    yield from _begin_turn(fight, fighter)
            try:
                if fighter.status != UP:
                    if phase.fallen and fighter.status == DOWN:
                        yield from phase.fallen(fight, fighter)
                elif phase.play and fighter.hazard:
                    yield from _remind(fight, phase, fighter)
                elif phase.play:
                    part = phase.play(fight, fighter)
                    if plays_moves or fighter.effects or fighter.sheet.has_extras or fighter.weapons_lying:
                        part = with_common_moves(part)
                    yield from part
            except Interrupted:
                pass
            if fight.timed and phase.turns and key not in fight.deferred:
                if fighter.effects:
                    yield from ticking.turn_ends(fight, fighter)
                effects.turn_ends(fight, fighter)
            if fighter.zone_stepped and key not in fight.deferred:
                fighter.zone_stepped = 0.0
            fight.active = ""
        else:
            if fight.phase == len(phases) - 1:
                yield from _next_round(fight)
                if fight.round >= through_round:
                    # Whoever set the bound must see every prompt of the last round, to stop where a table would.
                    fight.outcomes = None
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


def _begin_turn(fight: Fight, fighter: Fighter) -> Rule[None]:
    if fighter.delayed_in_round:
        lose_delayed_turn(fight, fighter)
    # What ends now acts a last time, so that three rounds of burning are three burns.
    if fighter.effects or fighter.counters_used:
        yield from ticking.turn_begins(fight, fighter)
    if fight.timed:
        effects.turn_begins(fight, fighter)


def _remind(fight: Fight, phase: Phase, hazard: Fighter) -> Rule[None]:
    if phase.turns:
        yield Reminder(fight, hazard)


def _deserted(fight: Fight) -> bool:
    """Rounds would go by for ever with nobody to ask."""
    for fighter in fight.fighters.values():
        if fighter.status in (UP, WAITING):
            return False
    return not any(fighter.present and fight.system.in_fight(fight, fighter) for fighter in fight.fighters.values())


def _next_round(fight: Fight) -> Rule[None]:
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


def arrive(fight: Fight, newcomers: list[Fighter], *, announced: bool = False) -> Rule[None]:
    """Bring fighters in, at the foot of the order until they have an initiative."""
    if not newcomers:
        return
    for fighter in newcomers:
        fighter.status = UP
        fight.order.append(fighter.id)
        if announced or fight.round > 1:
            fight.tell(common.ARRIVES, fighter)
    fight.reconsider()
    if pinned := [fighter for fighter in newcomers if fighter.pinned]:
        for fighter in pinned:
            fighter.rolled = fight.round
        take_place(fight, *pinned)
    for fighter in newcomers:
        # A survivor of an earlier fight may bring effects that act.
        if fighter.effects and any(effect.acts_by_itself for effect in fighter.effects):
            fight.timed = True
        for text in starting_effects(fighter.sheet) if fighter.sheet.has_extras else ():
            inflict(fight, fighter, text)
        if fighter.status == UP and not fighter.hazard and (entrance := fight.system.enter(fight, fighter)):
            try:  # noqa: SIM105  (`suppress` is slow, and every simulated fight begins here)
                yield from entrance
            except Interrupted:
                pass
        # A survivor of an earlier fight may not have recovered enough to stand.
        if fighter.damage and fighter.status == UP and fighter.damage >= (fight.system.life(fight, fighter) or inf):
            with suppress(Interrupted):
                yield from fight.system.reassess(fight, fighter) or ()
