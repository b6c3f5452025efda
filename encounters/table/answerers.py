"""Who answers when no person does: the dice, the tactics, and orders given beforehand."""

import hashlib
import itertools
from collections.abc import Mapping
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple, Protocol

from encounters.saves.history import History
from encounters.saves.steps import refusing_bad_data
from encounters.saves.values import typed
from systems.core.dice.throws import Throw
from systems.core.play.prompts import Roll, Tactic, by_default
from systems.core.sheets.schema import Data
from systems.core.state.fighter import Fighter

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

    def asks_player(self, player: str) -> bool:
        mode = self.mode
        chosen = self.settings.get(f"dice:{player}") if player and self.settings.get("choice") else None
        return bool(chosen == "own" if chosen else mode == "ask" or (mode == "players" and player))


#: The save's record of the orders, and its keys for two of their fields.
ORDERS = "desk"
_SAVED_AS = {"decisions": "whims", "for_copies": "volley"}


@dataclass
class Orders:
    """What the table answers by itself, and how much luck it has drawn. Undo restores it with the fight."""

    throws: int = 0
    decisions: int = 0
    #: The fighters whom tactics play, and the last round in which they may.
    auto: list[str] = field(default_factory=list)
    auto_until: int = 0
    #: From `all`: the copies' group, the round and phase, the kind of prompt, and the answers to deal out in turn.
    for_copies: list[str] = field(default_factory=list)
    #: Answers by fighter: those to be used once, and those that stand.
    ahead: dict[str, list[str]] = field(default_factory=dict)
    standing: dict[str, list[str]] = field(default_factory=dict)
    #: By fighter: the weapon and the target that a person preferred to its tactics' own; empty for either if not.
    chosen: dict[str, list[str]] = field(default_factory=dict)
    #: While an amendment waits for an answer: `Kept.record` of what is still to be played again.
    waiting: list[int] = field(default_factory=list)

    def record(self) -> dict[str, object]:
        return {_SAVED_AS.get(key, key): value for key, value in vars(self).items() if value}

    @classmethod
    def read(cls, record: Data) -> "Orders":
        """It shares nothing with the record."""
        orders = cls()
        with refusing_bad_data():
            for key, blank in vars(cls()).items():
                value = record.get(_SAVED_AS.get(key, key), blank)
                is_table = isinstance(blank, dict)
                setattr(
                    orders,
                    key,
                    {name: typed(lines, []) for name, lines in value.items()} if is_table else typed(value, blank),
                )
        return orders

    @classmethod
    def at(cls, history: History, number: int) -> "Orders":
        return cls.read(history.records_at(number).get(ORDERS, {}))

    def copy(self) -> "Orders":
        return Orders.read(self.record())

    def repeat(self, before: "Orders", after: "Orders") -> None:
        """Make the change that a line made the first time that it was played."""
        for key in vars(self).keys() - {"throws", "decisions", "waiting"}:
            own, old, new = (getattr(orders, key) for orders in (self, before, after))
            if old == new:
                continue
            if key == "auto":
                new = sorted({*own, *(set(new) - set(old))} - (set(old) - set(new)))
            elif isinstance(own, dict):
                changed = {name: new.get(name) for name in (*old, *new) if old.get(name) != new.get(name)}
                new = {name: lines for name, lines in (own | changed).items() if lines}
            setattr(self, key, new)
