"""A fight: plain data that is cheap to copy, and the few changes to it that every game makes."""

from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar

from systems.core.state import common_events as common
from systems.core.state.events import Check, Event, EventType, Party, Rolled
from systems.core.state.fighter import REMOVED, UP, WAITING, Fighter

if TYPE_CHECKING:
    from systems.core.system import System

F = TypeVar("F", bound=Fighter)
DRAW = "draw"


class Fight(Generic[F]):
    __slots__ = (
        "_foes", "_outcome", "active", "cut_in", "deferred", "events", "fighters", "goes_on", "held", "order",
        "phase", "played_on", "queue", "resumed", "round", "rules", "scene", "system", "timed",
    )  # fmt: skip

    def __init__(self, system: "System[F]", rules: Any, scene: Any, fighters: list[F]) -> None:
        self.system = system
        self.rules = rules
        self.scene = scene
        #: Everyone, in file order. The removed stay here, so that no name is used twice.
        self.fighters = {fighter.id: fighter for fighter in fighters}
        self.round = 0
        #: An index into the system's phases. A new fight stands at the end of round 0.
        self.phase = len(system.phases) - 1
        #: Whose turn it is; empty between turns.
        self.active = ""
        #: Those present, by initiative.
        self.order: list[str] = []
        #: Who is yet to act in this phase: first those who cut in, then the queue, then those who hold.
        self.cut_in: list[str] = []
        self.queue: list[str] = []
        self.held: list[str] = []
        #: Those whose turn has begun and was put off.
        self.deferred: list[str] = []
        #: The turn under way is one that was put off.
        self.resumed = False
        #: The outcome that the GM chose to play past.
        self.played_on = ""
        #: Some effect may end by itself. Until then the machine need not look.
        self.timed = False
        #: None when nobody will read them, as in simulation.
        self.events: list[Event] | None = None
        #: It is known to have no winner, which spares the hot loops a call of `winner`.
        self.goes_on = False
        self._foes: dict[str, list[F]] = {}
        self._outcome: str | None = None

    def copy(self) -> Self:
        twin = type(self)(self.system, self.rules, self.scene, [fighter.copy() for fighter in self.fighters.values()])
        twin.round, twin.phase, twin.active, twin.resumed = self.round, self.phase, self.active, self.resumed
        twin.order, twin.queue, twin.cut_in = self.order[:], self.queue[:], self.cut_in[:]
        twin.held, twin.deferred = self.held[:], self.deferred[:]
        twin.played_on, twin.timed = self.played_on, self.timed
        return twin

    def become(self, other: Self) -> None:
        """Take on another's state in place, since a rule under way holds on to this fight and its fighters."""
        twin, own = other.copy(), self.fighters
        for key, fighter in twin.fighters.items():
            if key in own:
                own[key].become(fighter)
                twin.fighters[key] = own[key]
        twin.events = self.events
        for name in Fight.__slots__:
            setattr(self, name, getattr(twin, name))

    def tell(
        self,
        what: EventType,
        actor: Fighter | None = None,
        target: Fighter | None = None,
        check: Check | None = None,
        /,
        **details: int | str,
    ) -> None:
        if self.events is not None:
            parties = (Party.of(actor) if actor else None, Party.of(target) if target else None)
            self.events.append(Event(what.code, *parties, Rolled.of(check) if check else None, details))

    def reconsider(self) -> None:
        """Call after changing anything, other than by `set_status`, that bears on who is in sight or in the fight."""
        self._foes = {}
        self._outcome = None
        self.goes_on = False

    def foes(self, fighter: Fighter) -> list[F]:
        """The standing foes in sight, in file order. The list is shared: do not change it."""
        side = fighter.side
        foes = self._foes.get(side)
        if foes is None:
            foes = self._foes[side] = [
                other
                for other in self.fighters.values()
                if other.status == UP and other.side != side and not other.hidden and not other.hazard
            ]
        return foes

    def usual_target(self, fighter: Fighter) -> F | None:
        """Whom it last attacked, while they are up and visible; failing that, the first of its foes."""
        last = self.fighters.get(fighter.last_target)
        if last and last.status == UP and not last.hidden:
            return last
        foes = self.foes(fighter)
        return foes[0] if foes else None

    def surprised(self, fighter: Fighter) -> bool:
        surprised: bool = fighter.side == self.scene.surprised and self.round <= self.rules.surprise_rounds
        return surprised

    def winner(self) -> str:
        """The one side left of several, "draw" if none is, or "" while the fight goes on."""
        if self._outcome is None:
            self._outcome = self._judge()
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

    def set_status(self, fighter: Fighter, status: str) -> None:
        if fighter.status != status:
            fighter.status = status
            self.reconsider()
            if self.events is not None:
                self.tell(common.STATUS[status], fighter)

    def hurt(self, target: Fighter, amount: int, source: Fighter | None = None) -> None:
        """Take points off. What that does to the target is for the game to say."""
        if amount <= 0:
            self.tell(common.UNHURT, source, target)
            return
        target.damage += amount
        target.taken += amount
        if source:
            source.dealt += amount
        if self.events is not None:
            self.tell(common.HURT, source, target, amount=amount)

    def engage(self, attacker: Fighter, target: Fighter, weapon: str) -> None:
        """Every attack starts here: it gives a hidden attacker away, and sets the next default."""
        attacker.last_target = target.id
        attacker.last_weapon = weapon
        if attacker.hidden:
            self.bring_into_view(attacker)

    def bring_into_view(self, fighter: Fighter) -> None:
        fighter.hidden = False
        self.reconsider()
        self.tell(common.APPEARS, fighter)

    def hold(self, fighter: Fighter) -> None:
        """Put the rest of this turn off until everyone else has acted."""
        self.held.append(fighter.id)
        self.deferred.append(fighter.id)

    def give_way(self, fighter: Fighter, other: Fighter) -> None:
        """Let someone in the queue act now, and take the rest of this turn right after."""
        self.queue.remove(other.id)
        self.cut_in[:0] = [other.id, fighter.id]
        self.deferred.append(fighter.id)
