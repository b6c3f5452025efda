"""What `go` plays: a fighter's own tactics, held to the weapon and the target that a person chose for it."""

import zlib
from contextlib import suppress
from random import Random

from encounters.table.answerers import Chance, tactic_of
from encounters.table.lookahead.search import looks_ahead, sharp_move
from encounters.table.orders import Orders
from encounters.table.run import Run
from systems.core.errors import Refused
from systems.core.play.action import Action
from systems.core.play.machine import Interlude
from systems.core.play.prompts import Choice, Move

GO = "go"


def by_tactics(run: Run, rng: Random, *, quickly: bool = False) -> Move:
    """`quickly` spares a tactic that looks ahead its search, for the answer that the search starts from."""
    prompt = run.prompt
    assert isinstance(prompt, Choice)
    if isinstance(prompt, Interlude) or prompt.actor.hazard:
        return prompt.default()
    if not quickly and looks_ahead(run.fight, prompt.actor.tactics):
        return sharp_move(run, rng)
    return tactic_of(run.fight.system.all_tactics, prompt.actor)(prompt, rng)


def _luck(run: Run, chance: Chance) -> Random:
    """The same however often it is asked for, and apart from all that `auto` draws."""
    actor = run.prompt.actor
    return chance.for_tactics(-zlib.crc32(f"{run.fight.round} {run.fight.phase} {actor and actor.id}".encode()))


def suggestion(run: Run, orders: Orders, chance: Chance) -> Move:
    prompt, move = run.prompt, by_tactics(run, _luck(run, chance))
    chosen = orders.chosen.get(prompt.actor.id, ()) if prompt.actor else ()
    if not (isinstance(prompt, Action) and move.is_attack and len(chosen) == 2):
        return move
    weapon = next((weapon for weapon in prompt.weapons() if weapon.name == chosen[0]), move.weapon)
    target = next((foe for foe in run.fight.foes(prompt.actor) if foe.id == chosen[1]), move.target)
    allowed = {twist.word for twist in prompt.twists(weapon)}
    for twists in ({word: value for word, value in move.twists.items() if word in allowed}, {}):
        with suppress(Refused):
            return prompt.read(run.words(Move("attack", target, weapon, twists).command()))
    return move


def note_choice(run: Run, orders: Orders, chance: Chance, move: Move) -> None:
    """Remember where a person's attack departs from the tactics, so that suggestions go on that way."""
    if not (isinstance(run.prompt, Action) and move.is_attack):
        return
    theirs = by_tactics(run, _luck(run, chance), quickly=True)
    if theirs.command() != move.command() and looks_ahead(run.fight, run.prompt.actor.tactics):
        theirs = by_tactics(run, _luck(run, chance))
    chosen = [
        "" if theirs.weapon and theirs.weapon.name == move.weapon.name else move.weapon.name,
        "" if theirs.target is move.target else move.target.id,
    ]
    orders.chosen.pop(run.prompt.actor.id, None)
    if any(chosen):
        orders.chosen[run.prompt.actor.id] = chosen
