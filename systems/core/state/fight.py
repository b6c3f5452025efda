from systems.core.play.fight import DRAW, Fight
from systems.core.state.fight_state import F

__all__ = ["DRAW", "F", "Fight"]
