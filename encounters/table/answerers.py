"""Who answers when no person does: the dice, the tactics, and orders given beforehand."""

import hashlib
from dataclasses import dataclass, field
from random import Random
from typing import Any, Protocol

from encounters.saves.steps import refusing_bad_data
from encounters.saves.values import typed
from systems.core.dice.throws import Throw
from systems.core.play.prompts import Roll

DICE_MODES = ("auto", "ask", "players")


class Chance(Protocol):
    """A source of luck. `count` says how many have gone before, so that undo only has to restore a number."""

    def throw(self, roll: Roll, count: int) -> Throw: ...

    def whim(self, count: int) -> Random:
        """What a tactic draws from for one choice."""


@dataclass(frozen=True)
class Seeded:
    """Each roll is a hash of the seed, so the rolls that players see tell them nothing of those to come."""

    seed: int

    def throw(self, roll: Roll, count: int) -> Throw:
        sides = roll.dice.sides
        # The purpose is in the hash so that a damage die, once seen, does not foretell a reroll of the attack.
        stream = hashlib.shake_256(f"dice {self.seed} {count} {roll.purpose}".encode()).digest(8 * len(sides))
        return roll.dice.throw([int.from_bytes(stream[8 * i : 8 * i + 8]) % size + 1 for i, size in enumerate(sides)])

    def whim(self, count: int) -> Random:
        return Random(f"tactics {self.seed} {count}")

    def next_seed(self) -> int:
        """The seed of the fight that follows, so that one seed gives a whole evening."""
        return int.from_bytes(hashlib.shake_256(f"next {self.seed}".encode()).digest(8)) >> 1


@dataclass
class Desk:
    """The table's own part of the state. Undo restores it with the rest."""

    throws: int = 0
    whims: int = 0
    #: The fighters whom tactics play, and the last round in which they may.
    auto: list[str] = field(default_factory=list)
    auto_until: int = 0
    #: From `all`: the copies' group, the round and phase, the kind of prompt, and their answer.
    volley: list[str] = field(default_factory=list)
    #: Answers by fighter: those to be used once, and those that stand.
    ahead: dict[str, list[str]] = field(default_factory=dict)
    standing: dict[str, list[str]] = field(default_factory=dict)

    def record(self) -> dict[str, Any]:
        return {key: value for key, value in vars(self).items() if value}

    @classmethod
    def read(cls, record: dict[str, Any]) -> "Desk":
        desk = cls()
        with refusing_bad_data():
            for key, blank in vars(cls()).items():
                value = record.get(key, blank)
                is_table = isinstance(blank, dict)
                setattr(
                    desk,
                    key,
                    {name: typed(lines, []) for name, lines in value.items()} if is_table else typed(value, blank),
                )
        return desk
