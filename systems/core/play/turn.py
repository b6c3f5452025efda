"""Around every game's turn: the moves that all games share, and what takes a turn away."""

from typing import Any

from systems.core.play import counters
from systems.core.play.action import Action
from systems.core.play.attack import Attack
from systems.core.play.common_moves import CommonMove, Spent
from systems.core.play.fight import Played
from systems.core.play.prompts import Choice, Interrupted, Move, Rule
from systems.core.play.reach import set_upon
from systems.core.sheets.sheet import W
from systems.core.state import common_events as common


def with_common_moves(turn: Rule[None]) -> Rule[None]:
    # The attack of a game that plays its own, and the damage that its target had taken before.
    struck: list[tuple[Action, Move, int]] = []
    answer: object = None
    while True:
        try:
            prompt = turn.throw(answer) if type(answer) is Interrupted else turn.send(answer)
        except StopIteration:
            break
        try:
            if not (prompt.opens_turn and isinstance(prompt, Choice)):
                answer = yield prompt
            elif isinstance(prompt, Action):
                if struck:
                    yield from _riders(struck)
                answer = move = yield from take_action(prompt)
                if not prompt.attack_rule and move.is_attack and prompt.actor.sheet.has_extras:
                    counters.pay(prompt.fight, prompt.actor, move.weapon)
                    struck.append((prompt, move, move.target.taken - move.target.temp_health))
            else:
                answer = prompt.default() if prompt.actor.effects and prompt.actor.disabled_by else (yield prompt)
        except Interrupted as interruption:
            answer = interruption
    if struck:
        yield from _riders(struck)


def take_action(prompt: Action[Any, Played, W], chosen: Move | None = None) -> Rule[Move]:
    """Ask for an action, unless it is `chosen` already, and play the common moves.

    A game calls this itself only outside the actor's turn.
    """
    fight, actor, status = prompt.fight, prompt.actor, prompt.actor.status
    while not (actor.effects and actor.disabled_by):
        try:
            move: Move = chosen or (yield prompt)
        except Interrupted:
            if actor.disabled_by and actor.status == status:
                break
            raise
        chosen = None
        if not isinstance(move, CommonMove):
            approach = set_upon(fight, actor, move) if fight.ground else None
            if approach and not (yield from approach):
                return Spent(None)
            if move.settled is not None and not prompt.attack_rule:
                # Such a game would ask for its dice, so the core plays the attack in its place.
                yield from Attack(fight, actor, move).play()
                return Spent(None)
            return move
        if (yield from move.play(fight, actor, prompt.dares)):
            return Spent(move)
        if actor.status != status or fight.winner():
            raise Interrupted
        if prompt.is_exhausted():
            return Spent(None)
    fight.tell(common.CANNOT_ACT, actor, label=actor.disabled_by)
    return Spent(None)


def _riders(struck: list[tuple[Action, Move, int]]) -> Rule[None]:
    """Such a game does not say that it hit, so its weapon's effects follow if the target was hurt."""
    while struck:
        prompt, move, before = struck.pop()
        if move.target.taken - move.target.temp_health > before:
            yield from Attack(prompt.fight, prompt.actor, move).riders()
