"""The fight as one viewer had reason to believe it stood, so that a curve gives no secret away by its shape."""

from dataclasses import fields

from encounters.views.viewer import Sight
from systems.core.play.fight import Fight
from systems.core.state.fighter import REMOVED, WAITING, Fighter


class Belief:
    """Give it the fight's states in order."""

    def __init__(self, sight: Sight) -> None:
        self.sight = sight
        self._last_seen: dict[str, Fighter] = {}
        #: By fighter and field: what the GM made it in secret, and what it was before.
        self._overlooked: dict[tuple[str, str], tuple[object, object]] = {}

    def overlook(self, before: Fight, after: Fight) -> None:
        """The GM changed something, and this viewer was told nothing."""
        for key, was in before.fighters.items():
            now = after.fighters[key]
            if was.values() == now.values() or self.sight.knows(now) or not self.sight.sees(was):
                continue
            for name in (spec.name for spec in fields(now)):
                if getattr(was, name) != getattr(now, name):
                    self._overlooked[key, name] = (getattr(now, name), self._believed(was, name))

    def of(self, fight: Fight) -> Fight:
        """Whoever was never seen is not there, and whoever slipped out of sight is as they last looked."""
        if self.sight.viewer.is_gm:
            return fight
        believed = fight.copy()
        for key, fighter in believed.fighters.items():
            if self._is_seen(fighter, fight.round):
                for name in (name for owner, name in self._overlooked if owner == key):
                    setattr(fighter, name, self._believed(fighter, name))
                self._last_seen[key] = fighter
            elif key in self._last_seen:
                fighter.become(self._last_seen[key])
            else:
                fighter.status = REMOVED
            if believed.ground and not fighter.zone_at:  # It was last seen before there was a map.
                fighter.zone_at = believed.ground.first
        present = [key for key, fighter in believed.fighters.items() if fighter.present]
        believed.order = [key for key in dict.fromkeys([*believed.order, *present]) if key in present]
        believed.reconsider()
        return believed

    def _is_seen(self, fighter: Fighter, now: int) -> bool:
        if fighter.hidden and not self.sight.plays(fighter):
            return False
        # Before the first round, everyone is still to arrive.
        return fighter.status != WAITING or (now == 0 and fighter.arrives <= 1)

    def _believed(self, fighter: Fighter, name: str) -> object:
        value: object = getattr(fighter, name)
        secret, before = self._overlooked.get((fighter.id, name), (value, value))
        return before if value == secret else value
