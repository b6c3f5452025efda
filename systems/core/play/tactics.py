"""Tactics answer a fighter's choices, in `auto` and in simulation.

A tactic uses only what its fighter could know: its own sheet, and how the foes in sight look (`condition`).
"""

from collections.abc import Callable
from random import Random
from typing import Any

from systems.core.errors import Refused
from systems.core.play.action import Action
from systems.core.play.prompts import Choice, Move
from systems.core.state.fight import F, Fight
from systems.core.state.fighter import UP

Tactic = Callable[[Any, Random], Move]
#: How many foes a fighter looks over for a wounded one, so that a crowd costs no more than a band.
_GLANCE = 4


def by_default(prompt: Choice[Any], rng: Random) -> Move:
    return prompt.default()


def at_random(prompt: Choice[Any], rng: Random) -> Move:
    """Any option, an attack now and then with a twist."""
    move = rng.choice(
        [option.move for option in prompt.options() if not (option.move.target and option.move.target.hidden)]
    )
    if isinstance(prompt, Action) and move.verb == "attack":
        twists = {
            twist.word: rng.choice(twist.values or ("",)) for twist in prompt.twists(move.weapon) if rng.random() < 0.2
        }
        twisted = Move("attack", move.target, move.weapon, twists)
        try:
            prompt.check(twisted)
        except Refused:
            return move
        return twisted
    return move


def weakest_foe(fight: Fight[F], fighter: F, rng: Random) -> F | None:
    """The target in hand, or else the one who looks worst among a few.

    The few start anywhere in the line, or whoever comes first in the file would draw every first blow.
    """
    last = fight.fighters.get(fighter.last_target)
    if last and last.status == UP and not last.hidden and last.side != fighter.side:
        return last
    foes, condition = fight.foes(fighter), fight.system.condition
    start, weakest, worst = int(rng.random() * len(foes)), None, -1
    for place in range(start, start - min(_GLANCE, len(foes)), -1):
        if (looks := condition(foes[place])) > worst:
            weakest, worst = foes[place], looks
    return weakest
