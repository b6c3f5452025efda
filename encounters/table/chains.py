"""How far several answers on one line may reach: one action's own prompts, or one run of like prompts."""

from typing import NamedTuple

from encounters.saves.history import History
from encounters.saves.steps import OVERRIDE, TURN
from encounters.table.draft import Draft
from encounters.table.run import Run
from encounters.views.cards import CardView
from encounters.views.prompts import PromptView
from encounters.views.viewer import Sight, Viewer
from systems.core.play.action import Action
from systems.core.play.common_moves import CommonMove
from systems.core.play.prompts import DECLARE, Choice, Move, Prompt, Roll, Test
from systems.core.play.purposes import Purpose
from systems.core.state import common_events as common

#: So many answers fit on a line.
_LONGEST_RUN = 60


def of_an_action(run: Run) -> bool:
    """The prompt is one that an action asks for itself, unlike a burn, a fear test or a death save that follows."""
    prompt = run.prompt
    if isinstance(prompt, Test) and prompt.purpose == Purpose.RESISTANCE and run.doing and not run.overriding:
        # Either the actor's nerve against its target, or someone else's test against what the action brings.
        return (prompt.actor is run.doing[0]) == (prompt.other is not None)
    return prompt.part_of_action and bool(run.doing or run.overriding)


class ChainLimit:
    """Made before the first answer is given."""

    def __init__(self, draft: Draft) -> None:
        self._draft, run = draft, draft.run
        self._opens = isinstance(run.prompt, Action)
        self._in_action = self._opens or of_an_action(run)
        self._about, self._round = run.prompt.about, run.fight.round
        self._actor, self._doing, self._overriding = run.prompt.actor, run.doing, run.overriding

    def _covers(self, prompt: Prompt) -> bool:
        run = self._draft.run
        if not self._in_action:
            return prompt.about == self._about and run.fight.round == self._round
        if self._opens:
            self._opens, self._doing = False, run.doing
        if run.doing is not self._doing or run.overriding != self._overriding:
            return False
        if isinstance(prompt, Action):
            # A step or a free ability leaves the action still to be chosen.
            self._opens = bool(run.doing and isinstance(run.doing[1], CommonMove) and prompt.actor is self._actor)
            return self._opens
        return of_an_action(run)

    def goes_on(self) -> bool:
        """Answer all that needs no person. True if what is then asked is still within reach."""
        while self._covers(self._draft.run.prompt):
            if not self._draft.answer_unaided():
                return True
        return False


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
    while len(found) < _LONGEST_RUN:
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


def opening_steps(history: History) -> int:
    """How many undos lead back to the action prompt of the attack under way; 0 if anything else lies between."""
    step = history.head
    for count in range(1, _LONGEST_RUN):
        entries = step.entries()
        if not entries or any(entry.kind in (OVERRIDE, TURN) for entry in entries[1:]) or entries[0].kind == OVERRIDE:
            break
        if step.line != step.command:
            break  # Beyond an amendment lie the lines that it replaced.
        if entries[0].kind == TURN and step.parent == step.base:
            return count if entries[0].about == Action.kind else 0
        step = history.steps[step.parent]
    return 0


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
