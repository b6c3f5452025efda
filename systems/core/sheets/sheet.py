"""What a game's sheet, weapon and scene start from. Once read, none of them changes: fighters share them."""

from dataclasses import dataclass
from typing import Any

from systems.core.sheets import fields


@dataclass(slots=True, eq=False)
class Weapon:
    name: str = fields.text()


@dataclass(slots=True, eq=False)
class Sheet:
    #: The keys that `derive` filled in. They are worked out again when the GM sets another value.
    derived: tuple[str, ...] = ()

    def derive(self, rules: Any, has_player: bool) -> None:
        """Work out what the file left unsaid, with `fill`. Raises `Refused` if the values do not fit together."""

    def fill(self, key: str, value: Any) -> None:
        if getattr(self, key) is None:
            setattr(self, key, value)
            self.derived += (key,)


@dataclass(slots=True, eq=False)
class Scene:
    #: A side that has no turn in round 1.
    surprised: str = fields.text()
