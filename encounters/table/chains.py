"""How far several answers on one line may reach: one action's own prompts, or one run of like prompts."""

from typing import Any

from encounters.saves.history import History
from encounters.saves.steps import TURN
from encounters.table.draft import Draft
from encounters.table.run import subject
from systems.core.play.action import Action
from systems.core.play.prompts import Choice, Move, Prompt, Roll
from systems.core.state import common_events as common

DECLARE = "declare"
_OF_A_BLOW = ("attack", "defence", "damage", "armour", "location", "healing", "defend", "spend")


def of_an_action(prompt: Prompt) -> bool:
    """A roll or a choice that an attack asks for itself, unlike a burn or a fear test that follows it."""
    return subject(prompt)[1] in _OF_A_BLOW


class Reach:
    def __init__(self, draft: Draft) -> None:
        self._draft, first = draft, draft.run.prompt
        self._in_action = isinstance(first, Action) or of_an_action(first)
        self._start, self._about, self._round = draft.run.start, subject(first)[1], draft.fight.round
        self._actor = first.actor if isinstance(first, Action) else None

    def _covers(self, prompt: Prompt) -> bool:
        run = self._draft.run
        if not self._in_action:
            return subject(prompt)[1] == self._about and run.fight.round == self._round
        # What the actor must roll before the action can begin, as the terrified do for their nerve, is part of it.
        opening = isinstance(prompt, Roll) and prompt.actor is self._actor and len(self._draft.entries) == 1
        return run.start is self._start and (of_an_action(prompt) or (opening and prompt.other is not None))

    def goes_on(self) -> bool:
        """Answer all that needs no person. True if what is then asked is still within reach."""
        while self._covers(self._draft.run.prompt):
            if not self._draft.answer_unaided():
                return True
        return False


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


def declared_again(prompt: Choice[Any], line: str) -> Move:
    """That declaration, or the greatest that is still allowed."""
    moves = [option.move for option in prompt.options()]
    return next((move for move in moves if move.command() == line), moves[-1])
