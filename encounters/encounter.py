"""An encounter with everything resolved: all that is needed to start its fight, any number of times."""

from dataclasses import dataclass, field
from typing import Any

from systems.core.ground.zones import Ground
from systems.core.play.fight import Fight
from systems.core.play.system import System
from systems.core.state.fighter import Fighter


@dataclass
class Encounter:
    title: str
    system: System
    rules: Any
    scene: Any
    fighters: list[Fighter]
    #: For `add`: each template's keys, as plain data in their standard spelling.
    templates: dict[str, dict[str, Any]] = field(default_factory=dict)
    ground: Ground | None = None

    def fight(self) -> Fight:
        fight: Fight = Fight(self.system, self.rules, self.scene, [fighter.copy() for fighter in self.fighters])
        fight.ground = self.ground
        fight.timed = any(effect.acts_by_itself for fighter in self.fighters for effect in fighter.effects)
        return fight
