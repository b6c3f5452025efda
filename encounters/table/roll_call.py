"""A run of like prompts, such as everyone's initiative, seen whole before any of it is answered."""

from typing import NamedTuple

from encounters.saves.history import History
from encounters.saves.steps import TURN
from encounters.table.chains import LONGEST_RUN, ChainLimit
from encounters.table.draft import Draft
from encounters.views.cards import CardView
from encounters.views.prompts import PromptView
from encounters.views.viewer import Sight, Viewer
from systems.core.play.prompts import DECLARE, Choice, Move, Roll
from systems.core.state import common_events as common


class Coming(NamedTuple):
    """One of a run of like prompts."""

    prompt: PromptView
    #: Of the fighter, or of the copies who share its roll; and the name that its copies share.
    name: str
    group: str
    #: For a declaration: the line that is suggested, and the last round's if there was one.
    suggested: str = ""
    last_round: str = ""


def coming(draft: Draft, viewer: Viewer, one_seat: bool, suggest: bool) -> list[Coming]:
    """The prompts that a chain of this viewer's would answer. The draft is used up, and none of its dice are shown.

    With `one_seat` the run ends where another player's begins, since they answer at a keyboard of their own.
    """
    reach, first, found = ChainLimit(draft), draft.run.prompt, list[Coming]()
    last = last_declarations(draft.history) if first.is_declaration else {}
    while len(found) < LONGEST_RUN:
        prompt, sight = draft.run.prompt, Sight(viewer, draft.fight, draft.history.from_file)
        if not sight.plays(prompt.actor) or (one_seat and prompt.actor.player != first.actor.player):
            break
        view, card = PromptView(0, draft.run.asked(0), sight, prompt), CardView(prompt.actor, sight, None)
        if isinstance(prompt, Roll):
            shared = card.group and prompt.is_initiative and draft.fight.rules.copies_share_initiative
            found.append(Coming(view, card.group if shared else card.name, card.group))
            draft.throw(draft.roll(prompt))
        else:
            assert isinstance(prompt, Choice)
            move = draft.suggestion() if suggest else prompt.default()
            before = declared_again(prompt, line).command() if (line := last.get(prompt.actor.id)) else ""
            found.append(Coming(view, card.name, card.group, move.command(), before))
            draft.move(move)
        if not reach.goes_on():
            break
    return found


def last_declarations(history: History) -> dict[str, str]:
    """By fighter: the latest line with which it declared, in this round or the last."""
    lines: dict[str, str] = {}
    rounds = 0
    for number in reversed(history.path):
        step = history.steps[number]
        for entry in reversed(step.entries()):
            if entry.kind == TURN and entry.about == DECLARE:
                lines.setdefault(entry.actor, entry.text)
        rounds += sum(event.code == common.ROUND.code for event in step.events())
        if rounds > 1:
            break
    return lines


def declared_again(prompt: Choice, line: str) -> Move:
    """That declaration, or the greatest that is still allowed."""
    moves = [option.move for option in prompt.options()]
    return next((move for move in moves if move.command() == line), moves[-1])
