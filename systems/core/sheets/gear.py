"""What several games' weapons have in common."""

from dataclasses import dataclass
from typing import Any, TypeVar

from systems.core.sheets import kinds
from systems.core.sheets.schema import KeyPath, Reading
from systems.core.sheets.sheet import Weapon

W = TypeVar("W", bound=Weapon)


@dataclass(frozen=True)
class ScoreName(kinds.Text):
    """A usual word or one of the GM's own, spelt as the same key would be in a table of scores."""

    usual: tuple[str, ...] = ()

    def read(self, value: Any, path: KeyPath, reading: Reading) -> str:
        written = super().read(value, path, reading)
        named = Reading(reading.context, reading.rules)
        scores = kinds.Scores(0, 0, self.usual).read({written: 0}, (), named)
        for problem in named.problems:
            reading.complain(path, problem.message)
        return next(iter(scores), "")


def listed_weapon(kind: type[W], name: str, game: str, rules: Any) -> W:
    """A row of the rules' `weapons`, such as the fists that everyone has."""
    reading = Reading(game, rules)
    weapon: W = kinds.Record(kind, "weapons").read(name, ("rules", "weapons", name), reading)
    reading.check()
    return weapon
