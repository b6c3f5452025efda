"""Who answers when no person does: the dice, and the tactics."""

import hashlib
import itertools
from collections.abc import Mapping
from dataclasses import dataclass
from random import Random
from typing import NamedTuple, Protocol

from systems.core.dice.throws import Throw
from systems.core.errors import Illegal
from systems.core.play.prompts import Roll, Tactic, by_default
from systems.core.state.fighter import Fighter
from systems.core.wording.language import _

DICE_MODES = ("auto", "ask", "players")


class Chance(Protocol):
    """A source of luck. `count` says how many have gone before, so that undo only has to restore a number."""

    def throw(self, roll: Roll, count: int) -> Throw: ...

    def for_tactics(self, count: int) -> Random:
        """What a tactic draws from for one choice."""


@dataclass(frozen=True)
class Seeded:
    """Each roll is a hash of the seed, so the rolls that players see tell them nothing of those to come."""

    seed: int

    def throw(self, roll: Roll, count: int) -> Throw:
        # The purpose is in the hash so that a damage die, once seen, does not foretell a reroll of the attack.
        source, drawn = hashlib.shake_256(f"dice {self.seed} {count} {roll.purpose}".encode()), itertools.count(1)
        return roll.dice.roll(lambda shows: shows[int.from_bytes(source.digest(8 * next(drawn))[-8:]) % len(shows)])

    def for_tactics(self, count: int) -> Random:
        return Random(f"tactics {self.seed} {count}")

    def next_seed(self) -> int:
        """The seed of the fight that follows, so that one seed gives a whole evening."""
        return int.from_bytes(hashlib.shake_256(f"next {self.seed}".encode()).digest(8)) >> 1


def tactic_of(known: Mapping[str, Tactic], fighter: Fighter, instead: str | None = None) -> Tactic:
    """The fighter's own, or the one named `instead`. One that the game does not have is the default."""
    return by_default if fighter.hazard else known.get(instead or fighter.tactics, known["default"])


class Roller(NamedTuple):
    """Who rolls the dice: people, as far as the table's settings say, and otherwise chance."""

    chance: Chance
    settings: Mapping[str, object]

    @property
    def mode(self) -> str:
        """One of `DICE_MODES`."""
        return str(self.settings["dice"])

    @property
    def rolls_all(self) -> bool:
        """But for the dice of a player who has been given the choice."""
        return self.mode == "auto"

    def asks(self, fighter: Fighter | None) -> bool:
        return self.asks_player(fighter.player if fighter else "")

    def require_own_dice(self, fighter: Fighter) -> None:
        if not self.asks(fighter):
            raise Illegal(_("The table rolls for {name}, so there are no dice to give.", name=fighter.known_as))

    def asks_player(self, player: str) -> bool:
        mode = self.mode
        chosen = self.settings.get(f"dice:{player}") if player and self.settings.get("choice") else None
        return bool(chosen == "own" if chosen else mode == "ask" or (mode == "players" and player))
