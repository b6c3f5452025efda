"""The lines that were played, as the GM picks one to correct. They name everything, so they are the GM's alone."""

from itertools import islice
from typing import NamedTuple

from encounters.saves.history import History
from encounters.saves.steps import OVERRIDE, ROLL, Step
from encounters.views.viewer import Sight
from systems.core.wording.language import _

_MOST_DICE = 4


class PastLine(NamedTuple):
    step: int
    #: Its place in the log.
    depth: int
    #: As it would be typed again.
    command: str
    #: With who gave it, and its dice.
    text: str
    round: int


def past_lines(history: History, sight: Sight, most: int) -> list[PastLine]:
    steps = (history.steps[number] for number in reversed(history.path[1:]))
    lines = (step for step in steps if not (step.command.startswith("erase ") and not step.entries()))
    return [_past_line(history, step, sight) for step in islice(lines, most)][::-1]


def _past_line(history: History, step: Step, sight: Sight) -> PastLine:
    entries, asked, term = step.entries(), history.steps[step.base].asked, sight.fight.system.term
    first = entries[0] if entries else None
    overrules = _overrules(history, step)
    command = text = sight.in_words(first.text if first and overrules else step.command)
    if first and first.kind != OVERRIDE and asked.actor and (overrules or _answers(step, first.text)):
        about = f"{term(first.about)} " if first.kind == ROLL else ""
        text = _("{actor}: {text}", actor=sight.name(asked.actor), text=about + command)
    dice = [f"{term(e.about)} {e.text}" for e in entries if e.kind == ROLL and e.text and e.text != command]
    notes = [
        *dice[:_MOST_DICE],
        *(["…"] if dice[_MOST_DICE:] else []),
        *([sight.in_words(step.command)] if overrules else []),
    ]
    in_round = history.records_at(step.base)["turn"].get("round", 0)
    return PastLine(step.number, step.depth, command, f"{text} ({'; '.join(notes)})" if notes else text, in_round)


def _overrules(history: History, step: Step) -> bool:
    """A ruling, or a point spent, takes the place of the line that held the roll."""
    while step.was is not None:
        step = history.steps[step.was]
    return history.steps[step.parent].depth >= step.depth and step.line == step.command


def _answers(step: Step, answer: str) -> bool:
    return step.command == "roll" or step.command.removeprefix("all ").startswith(answer)
