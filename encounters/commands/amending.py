"""Correcting the past: `history`, `amend` and `erase`."""

from contextlib import suppress
from typing import NamedTuple

from encounters import wording
from encounters.commands.answer_words import ALL
from encounters.saves.steps import Step
from encounters.table.retake import Retake
from encounters.table.run import Diverged, rebuild
from encounters.table.table import Table, TableCommand
from encounters.views.changes import changes
from encounters.views.event_words import word_event
from encounters.views.past_lines import past_lines
from encounters.views.viewer import GM, Sight, Viewer
from systems.core.errors import Illegal, Malformed, Refused
from systems.core.play.prompts import Choice
from systems.core.play.words import Words
from systems.core.wording.language import N_, _

_USUALLY_LISTED = 20
_WARNINGS = (wording.LEFT_OUT.code, wording.TURN_UNPLAYED.code)


class Amendment(NamedTuple):
    """A past line changed or erased, on a copy of the table. Nothing is kept until `Table.follow`."""

    twin: Table
    #: In words: what will differ, and the later lines that no longer fit.
    changes: list[str]
    warnings: list[str]

    @classmethod
    def tried(cls, table: Table, step: Step, line: str | None) -> "Amendment":
        """Without a line, the step is erased. Raises `Refused`."""
        if table.orders.waiting:
            raise Illegal(_("The last amendment still waits for an answer. Give it, or undo."))
        try:
            with table.history.on_guard():
                twin = table.before(step, f"erase {step.number}" if line is None else f"amend {step.number} {line}")
                reply = _erase_on(twin, step) if line is None else twin.submit(line)
        except Diverged:
            raise Illegal(_("This version's rules cannot play those steps again. Use overrides instead.")) from None
        sight = Sight(GM, twin.fight, table.history.from_file)
        events = (event for new in twin.history.steps[len(table.history.steps) :] for event in new.events())
        warnings = reply.splitlines()
        warnings += [told.text for event in events if event.code in _WARNINGS for told in word_event(event, sight)]
        if twin.orders.waiting:
            asked = _("Something new is asked first. Once it is answered, the later lines are played again.")
            return cls(twin, [], [*warnings, asked])
        return cls(twin, changes(table.view(), twin.view()) or [_("The fighters stand as they did.")], warnings)


def other_answers(table: Table, number: int) -> list[str]:
    """What else could have been chosen at a step that answered a choice, as it would be typed."""
    step = table.history.steps[number]
    with suppress(Refused, Diverged), table.history.on_guard():
        run = rebuild(table.history, step.base)[0]
        if isinstance(run.prompt, Choice) and step.command.partition(" ")[0] in (ALL, *run.prompt.verbs()):
            sight = Sight(GM, run.fight)
            return [sight.in_words(option.move.command()) for option in run.prompt.options()]
    return []


def _erase_on(twin: Table, step: Step) -> str:
    draft = twin.draft()
    if (kept := draft.kept) and kept.left and kept.amended.step is step:
        Retake(draft, kept).leave_out(kept.belonging_to(kept.amended))
    twin.commit(draft, f"erase {step.number}")
    return ""


def _step_named(table: Table, words: Words) -> Step:
    """A line that an amendment has played again still answers to its first number."""
    if not words.sees_number():
        raise Malformed(_("Give the step's number first. “history” lists them."))
    number, history = words.number(0, 999_999), table.history
    for step in map(history.steps.__getitem__, reversed(history.path[1:])):
        earlier = step
        while earlier.number > number and earlier.was is not None:
            earlier = history.steps[earlier.was]
        if earlier.number == number:
            return step
    raise Illegal(_("Step {step} is not a line of this fight as it stands. “history” lists them.", step=number))


def _make(table: Table, step: Step, line: str | None) -> str:
    amendment = Amendment.tried(table, step, line)
    table.follow(amendment.twin)
    was = Sight(GM, table.fight).in_words(step.command)
    done = _("Erased: {command}", command=was) if line is None else _("Amended: {command}", command=was)
    return "\n".join([done, *amendment.changes, *amendment.warnings])


def amend(table: Table, words: Words, viewer: Viewer) -> str:
    step = _step_named(table, words)
    if not words:
        raise Malformed(_("Give the line to put in its place, or use “erase {step}”.", step=step.number))
    return _make(table, step, words.rest())


def erase(table: Table, words: Words, viewer: Viewer) -> str:
    step = _step_named(table, words)
    words.end()
    return _make(table, step, None)


def history(table: Table, words: Words, viewer: Viewer) -> str:
    most = words.number(1, 1000) if words else _USUALLY_LISTED
    words.end()
    lines = past_lines(table.history, Sight(GM, table.fight), most)
    return "\n".join(f"{line.step:>3}  {line.text}" for line in lines) or _("No line has been played yet.")


COMMANDS = (
    TableCommand("history [N]", N_("List the last lines, with their step numbers."), history),
    TableCommand("amend STEP LINE", N_("Change a past line. Later lines keep their dice."), amend),
    TableCommand("erase STEP", N_("Take out a past line, and keep the rest."), erase),
)
