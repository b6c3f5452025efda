"""What was given to the rules since an earlier point of the fight, and at which moment."""

from collections.abc import Callable
from typing import NamedTuple

from encounters import wording
from encounters.saves.circumstances import Circumstances, Moment
from encounters.saves.history import History
from encounters.saves.steps import OVERRIDE, ROLL, TURN, Entry, Step
from encounters.table.answerers import Roller
from encounters.table.run import Run, rebuild, subject
from systems.core.play.prompts import Roll
from systems.core.state.events import Event

#: How many steps may lie between a roll and its overruling.
_REACH = 30
#: Notes on how a step was played the last time.
_PASSING = {note.code for note in (wording.ROUND_CAP, wording.RESTARTED, wording.LEFT_OUT, wording.TURN_UNPLAYED)}
RULINGS = {note.code for note in (wording.RULED_HIT, wording.RULED_MISS, wording.REROLLED)}


class Point(NamedTuple):
    """An entry of an earlier step."""

    step: Step
    before: list[Entry]
    entry: Entry
    #: The rest of its step's entries, and those of the steps since.
    after: list[Entry]


class Recalled(NamedTuple):
    """An entry, with the circumstances in which it was given."""

    #: Its place among those recalled.
    place: int
    #: None for a line that gives the rules nothing itself, such as an order or a free roll.
    entry: Entry | None
    step: Step
    opens_step: bool
    moment: Moment
    #: The prompt that stood, and its dice.
    asked: tuple[str, str]
    dice: tuple[int, ...]
    by_table: bool
    #: The place of the override whose own prompt it answers; -1 if that came earlier, and None if there is none.
    within: int | None

    @property
    def is_answer(self) -> bool:
        return self.entry is not None and self.entry.kind != OVERRIDE

    @property
    def opens_turn(self) -> bool:
        return self.entry is not None and self.entry.kind == TURN


def find(history: History, wanted: Callable[[Entry], bool]) -> Point | None:
    """The latest such entry, unless somebody has begun a turn in a later step."""
    since: list[Entry] = []
    for number in reversed(history.path[-_REACH:]):
        step = history.steps[number]
        entries = step.entries()
        for index in range(len(entries) - 1, -1, -1):
            if wanted(entries[index]):
                return Point(step, entries[:index], entries[index], entries[index + 1 :] + since)
        if any(entry.kind == TURN for entry in entries):
            break
        since[:0] = entries
    return None


def run_at(history: History, point: Point) -> Run:
    run = rebuild(history, point.step.base)[0]
    for entry in point.before:
        run.feed(entry)
    return run


def notes_of(step: Step) -> list[Event]:
    """What the table said of a step, which no rule would say again."""
    events = step.events() if f'"{wording.NOTE}' in step.table["data"] else ()
    return [event for event in events if wording.is_note(event) and event.code not in _PASSING]


def recall(history: History, roller: Roller, first: Step, last: Step) -> list[Recalled]:
    """All that these steps and those between them gave. Raises `Diverged` if the rules have changed since."""
    steps = [last]
    while steps[-1].depth > first.depth:
        steps.append(history.steps[steps[-1].base])
    steps.reverse()
    known = [history.circumstances[step.number] for step in steps if step.number in history.circumstances]
    recalled: list[Recalled] = []
    override = -1
    for step, each in zip(steps, known if len(known) == len(steps) else _played_again(history, steps), strict=True):
        entries = step.entries()
        line: list[tuple[Entry | None, Circumstances]] = [(None, each[0])] if _is_order(step, entries) else []
        for index, (entry, then) in enumerate([*line, *zip(entries, each, strict=False)]):
            is_override = entry is not None and entry.kind == OVERRIDE
            override = len(recalled) if is_override else override
            recalled.append(
                Recalled(
                    place=len(recalled),
                    entry=entry,
                    step=step,
                    opens_step=not index,
                    moment=then.moment,
                    asked=then.asked,
                    dice=then.dice,
                    by_table=entry is not None and entry.kind == ROLL and not roller.asks_player(then.player),
                    within=override if then.overriding and entry and not is_override else None,
                )
            )
    return recalled


def circumstances(run: Run) -> Circumstances:
    prompt = run.prompt
    dice = prompt.dice.sides if isinstance(prompt, Roll) else ()
    player = prompt.actor.player if prompt.actor else ""
    return Circumstances(Moment.of(run.fight), subject(prompt), player, dice, run.overriding)


def _played_again(history: History, steps: list[Step]) -> list[list[Circumstances]]:
    run, found = rebuild(history, steps[0].base)[0], []
    with run.sparing_copies():
        for step in steps:
            found.append([circumstances(run)])
            for entry in step.entries():
                run.feed(entry)
                found[-1].append(circumstances(run))
    return found


def _is_order(step: Step, entries: list[Entry]) -> bool:
    """Its line gave the rules nothing itself, though it may have set tactics going."""
    notes = notes_of(step)
    return bool(notes) and (not entries or (notes[0] == step.events()[0] and notes[0].code not in RULINGS))
