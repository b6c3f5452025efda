"""A fight: its state, and the game that it is played by."""

from typing import Self

from typing_extensions import TypeVar

from systems.core.play.outcomes import OutcomeTable
from systems.core.play.system import System
from systems.core.state.fight_state import PROGRESS, F_co, FightState, R_co, S_co
from systems.core.state.fighter import DEAD, DOWN, REMOVED, UP, WAITING, Fighter

DRAW = "draw"


class Fight(FightState[F_co, R_co, S_co]):
    __slots__ = ("outcomes", "system")

    def __init__(self, system: System, rules: R_co, scene: S_co, fighters: list[F_co]) -> None:
        FightState.__init__(self, rules, scene, fighters)
        self.system = system
        #: Only in simulation, and never copied.
        self.outcomes: OutcomeTable | None = None
        # A new fight stands at the end of round 0.
        self.phase = len(system.phases) - 1

    def copy(self) -> Self:
        twin = type(self)(self.system, self.rules, self.scene, [fighter.copy() for fighter in self.fighters.values()])
        twin.ground = self.ground
        for name in PROGRESS:
            value = getattr(self, name)
            setattr(twin, name, value[:] if type(value) is list else value)
        return twin

    def become(self, other: Self) -> None:
        """Take on another's state in place, since a rule under way holds on to this fight and its fighters."""
        twin, own = other.copy(), self.fighters
        for key, fighter in twin.fighters.items():
            if key in own:
                own[key].become(fighter)
                twin.fighters[key] = own[key]
        for name in (*PROGRESS, "rules", "scene", "ground", "fighters"):
            setattr(self, name, getattr(twin, name))
        self.reconsider()

    def held_back(self, fighter: Fighter, supply: str) -> int:
        """How much of it tactics should save for the evening's later fights: none, once a friend has fallen."""
        saved = self.reserves.get((fighter.id, supply), 0) if self.reserves else 0
        fallen = saved and any(f.side == fighter.side and f.status in (DOWN, DEAD) for f in self.fighters.values())
        return 0 if fallen else saved

    def winner(self) -> str:
        """The one side left of several, "draw" if none is, or "" while the fight goes on."""
        if self._outcome is None:
            self._outcome = self.settled or self._judge()
            if not self._outcome:
                self.played_on, self.goes_on = "", True
        return "" if self._outcome == self.played_on else self._outcome

    def _judge(self) -> str:
        left, fighters = "", self.fighters.values()
        # Those who stand nearly always settle it, and the system need not be asked about the fallen.
        for fighter in fighters:
            if fighter.status == UP and fighter.side != left and not fighter.hazard:
                if left:
                    return ""
                left = fighter.side
        sides = set()
        for fighter in fighters:
            if fighter.hazard:
                continue
            if fighter.status == WAITING:
                return ""
            sides.add(fighter.side)
            if fighter.side != left and fighter.status != REMOVED and self.system.in_fight(self, fighter):
                if left:
                    return ""
                left = fighter.side
        return (left or DRAW) if len(sides) > 1 else ""


#: A game's own fight, in what it subclasses.
Played = TypeVar("Played", bound=Fight, default=Fight)
