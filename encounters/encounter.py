"""An encounter with everything resolved: all that is needed to start its fight, any number of times."""

from dataclasses import dataclass, field
from typing import Any

from systems.core.state.fight import Fight
from systems.core.state.fighter import Fighter
from systems.core.system import System


@dataclass
class Encounter:
    title: str
    system: System[Any]
    rules: Any
    scene: Any
    fighters: list[Fighter]
    #: For `add`: each template's keys, as plain data in their standard spelling.
    templates: dict[str, dict[str, Any]] = field(default_factory=dict)

    def fight(self) -> Fight[Any]:
        return Fight(self.system, self.rules, self.scene, [fighter.copy() for fighter in self.fighters])
