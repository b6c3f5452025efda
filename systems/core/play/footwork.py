"""What a game says of moving and shooting on a map. The defaults serve a game that says nothing."""

from collections.abc import Mapping, Sequence
from typing import Generic

from systems.core.play.prompts import Played, Rule
from systems.core.sheets.sheet import W
from systems.core.state.fight_state import F


class Footwork(Generic[F, Played, W]):
    """Distances are in the game's unit. For a shot's modifiers, its attack asks `shot_at`."""

    def step(self, fight: Played, fighter: F) -> float:
        """How far it may go in a turn for free: its sheet's `speed`, or else one ordinary link."""
        speed = getattr(fighter.sheet, "speed", None)
        return speed if isinstance(speed, int | float) else fight.rules.link_length

    def run(self, fight: Played, fighter: F) -> float:
        """How far it goes by spending its action, any step included."""
        return 2 * self.step(fight, fighter)

    def reach(self, fight: Played, weapon: W, twists: Mapping[str, str]) -> float | None:
        """How far this attack can shoot; None for a close attack."""
        reach = getattr(weapon, "range", None)
        return reach if reach and isinstance(reach, int | float) else None

    def leaving(self, fight: Played, mover: F, foes: Sequence[F]) -> Rule[None] | None:
        """What happens as someone steps or runs away from the foes who engage it. If it falls, it stays."""
        return None

    def arrived(self, fight: Played, mover: F, came_from: str) -> Rule[None] | None:
        """What happens once someone has stepped or run into another zone, before any attack of theirs."""
        return None
