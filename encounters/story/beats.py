"""Cut a fight into beats: a turn or a ruling each, with what one viewer saw of it and believed afterwards.

A step is too coarse or too fine, being a whole round under `auto` and one die when dice are typed. So the steps are
played again, to find where each action ends. A step that today's rules play differently is left whole.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from encounters import wording
from encounters.saves.history import History
from encounters.saves.steps import BEGINNING, OVERRIDE, STATE, BadSave, Step, expecting_anything
from encounters.sides import outcome
from encounters.story.belief import Belief
from encounters.table.run import Diverged, Run, rebuild
from encounters.views.event_words import word_event
from encounters.views.viewer import Sight
from systems.core.play.fight import Fight
from systems.core.play.prompts import Choice
from systems.core.state import common_events as common
from systems.core.state.events import Event

#: With more fighters, a state for every turn would take the square of their number, so steps are left whole.
_CROWD, _CUTS_IN_A_CROWD = 50, 60


class Beat(NamedTuple):
    #: Where in the history's path it was last seen.
    depth: int
    round: int
    events: list[Event]
    after: Fight


#: How many of a step's events came before an action's end, and the fight at that end.
_Cut = tuple[int, Fight]


def beats_of(history: History, sight: Sight) -> list[Beat]:
    """The first is the fight before anything happened. A beat of which the viewer saw nothing is left out."""
    belief = Belief(sight)
    beats = [Beat(0, 0, [], belief.of(history.fight_at(BEGINNING)))]
    seen: list[Event] = []
    last_depth = last_round = now = 0
    begun = False
    for depth, events, after in _pieces(history, belief):
        for event in events:
            # What is told before the first die or blow is how everyone came to the fight, such as still down.
            begun = begun or bool(depth or event.roll or event.target)
            if event.code == common.ROUND.code:
                now += 1
            elif begun and is_told(event, sight):
                seen.append(event)
                last_depth, last_round = depth, now
        if after and seen:
            beats.append(Beat(last_depth, last_round, seen, belief.of(after)))
            seen = []
    last = history.fight_at(history.head.number)
    if seen:
        beats.append(Beat(last_depth, last_round, seen, belief.of(last) if last.winner() else beats[-1].after))
    if (winner := outcome(last)) and not outcome(beats[-1].after):
        # It was decided out of this viewer's sight, but the outcome is no secret.
        ended = beats[-1].after.copy()
        ended.settled = winner
        beats[-1] = beats[-1]._replace(after=ended)
    return beats


def is_told(event: Event, sight: Sight) -> bool:
    """The GM's own notes are no part of the story, even in the GM's copy."""
    kind = wording.event_type(event.code, sight.fight.system)
    if kind is None or kind.gm_only or wording.is_note(event):
        return False
    return any(word_event(event, sight))


def _toned(event: Event, history: History) -> Event:
    kind = wording.event_type(event.code, history.codec.system)
    return event._replace(tone=kind.tone) if kind else event


def _pieces(history: History, belief: Belief) -> Iterator[tuple[int, list[Event], Fight | None]]:
    """Events in runs, each with the fight after it if an action ends there."""
    run: Run | None = None
    crowded = len(belief.sight.fight.fighters) > _CROWD
    apart = -(-len(history.path) // _CUTS_IN_A_CROWD)
    for depth, number in enumerate(history.path):
        step = history.steps[number]
        events = [_toned(event, history) for event in step.events() if not wording.is_note(event)]
        cuts: list[_Cut] | None = None
        # A ruling is always played again, since it may be a secret one.
        if not crowded or any(entry.kind == OVERRIDE for entry in step.entries()):
            with suppress(BadSave), expecting_anything(), suppress(Diverged):
                run = run or rebuild(history, step.base)[0]
                cuts = _cuts(run, step, events, history, belief)
        if cuts is None:
            skipped = crowded and depth % apart and number != history.head.number
            run, cuts = None, [] if skipped else [(len(events), history.action_start(number)[1])]
        done = 0
        for count, after in cuts:
            yield depth, events[done:count], after
            done = max(done, count)
        yield depth, events[done:], None


def _cuts(run: Run, step: Step, recorded: list[Event], history: History, belief: Belief) -> list[_Cut]:
    told = run.fight.events = (run.fight.events or []) if step.base == BEGINNING else []
    cuts: list[_Cut] = []
    for entry in step.entries():
        start, count = run.start, len(told)
        before = run.fight.copy() if entry.kind == OVERRIDE else None
        run.feed(entry)
        if before and not any(is_told(event, belief.sight) for event in told[count:]):
            belief.overlook(before, run.fight)
        if run.start is not start:
            # The run has gone on to the next question, and what it told on the way opens the next beat.
            opening = Run(run.start, (), history.fight_at).fight.events or ()
            cuts.append((max(0, len(told) - len(opening)), run.start))
        elif before and _only_rulings_so_far(run):
            cuts.append((len(told), _turn_put_back(run.fight)))
    if [event.code for event in told] != [event.code for event in recorded]:
        raise Diverged(step.number)
    return cuts


def _only_rulings_so_far(run: Run) -> bool:
    at_a_turn = isinstance(run.prompt, Choice) and run.prompt.opens_turn and bool(run.fight.active)
    return at_a_turn and all(entry.kind in (OVERRIDE, STATE) for entry in run.journal)


def _turn_put_back(fight: Fight) -> Fight:
    """A state that can be played on from: the turn that has begun is taken up again."""
    twin = fight.copy()
    twin.cut_in.insert(0, twin.active)
    twin.deferred.append(twin.active)
    twin.active = ""
    return twin
