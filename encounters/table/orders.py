"""Answers that were given beforehand, which the table plays by itself when their prompt comes."""

from dataclasses import dataclass, field

from encounters.saves.history import History
from encounters.saves.steps import refusing_bad_data
from encounters.saves.values import typed
from systems.core.sheets.schema import Data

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
