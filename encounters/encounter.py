"""An encounter with everything resolved: all that is needed to start its fight, any number of times."""

from dataclasses import dataclass, field

from systems.core.ground.zones import Ground
from systems.core.play.fight import Fight
from systems.core.play.system import System
from systems.core.sheets.rulebook import Rules
from systems.core.sheets.schema import Data
from systems.core.sheets.sheet import Scene
from systems.core.state.fighter import Fighter


@dataclass
class Encounter:
    """A file as it was read, from which any number of fights can start."""

    title: str
    system: System
    rules: Rules
    scene: Scene
    fighters: list[Fighter]
    #: For `add`: each template's keys, as plain data in their standard spelling.
    templates: dict[str, Data] = field(default_factory=dict)
    ground: Ground | None = None

    def fight(self) -> Fight:
        fight: Fight = Fight(self.system, self.rules, self.scene, [fighter.copy() for fighter in self.fighters])
        fight.ground = self.ground
        fight.timed = any(effect.acts_by_itself for fighter in self.fighters for effect in fighter.effects)
        return fight
