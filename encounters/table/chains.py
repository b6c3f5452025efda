"""How far several answers on one line may reach: one action's own prompts, or one run of like prompts."""

from encounters.saves.history import History
from encounters.saves.steps import OVERRIDE, TURN
from encounters.table.draft import Draft
from encounters.table.run import Run
from systems.core.play.action import Action
from systems.core.play.common_moves import CommonMove
from systems.core.play.prompts import Prompt, Test
from systems.core.play.purposes import Purpose

#: So many answers fit on a line.
LONGEST_RUN = 60


def of_an_action(run: Run) -> bool:
    """The prompt is one that an action asks for itself, unlike a burn, a fear test or a death save that follows."""
    prompt = run.prompt
    if prompt.part_of_action:
        return bool(run.doing or run.overriding)
    if not (isinstance(prompt, Test) and run.doing) or run.overriding:
        return False
    # Either the actor's nerve against its target, or someone else's test against what the action brings.
    is_resisted = (prompt.actor is run.doing[0]) == (prompt.other is not None)
    return prompt.purpose == Purpose.TEST or (prompt.purpose == Purpose.RESISTANCE and is_resisted)


class ChainLimit:
    """Made before the first answer is given."""

    def __init__(self, draft: Draft) -> None:
        self._draft, run = draft, draft.run
        self._opens = isinstance(run.prompt, Action)
        self._in_action = self._opens or of_an_action(run)
        self._about, self._round = run.prompt.saved_as, run.fight.round
        self._actor, self._doing, self._overriding = run.prompt.actor, run.doing, run.overriding

    def _covers(self, prompt: Prompt) -> bool:
        run = self._draft.run
        if not self._in_action:
            return prompt.saved_as == self._about and run.fight.round == self._round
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


def opening_steps(history: History) -> int:
    """How many undos lead back to the action prompt of the attack under way; 0 if anything else lies between."""
    step = history.head
    for count in range(1, LONGEST_RUN):
        entries = step.entries()
        if not entries or any(entry.kind in (OVERRIDE, TURN) for entry in entries[1:]) or entries[0].kind == OVERRIDE:
            break
        if step.line != step.command:
            break  # Beyond an amendment lie the lines that it replaced.
        if entries[0].kind == TURN and step.parent == step.base:
            return count if entries[0].about == Action.kind else 0
        step = history.steps[step.parent]
    return 0
