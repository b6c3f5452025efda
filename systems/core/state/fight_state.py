"""A fight as plain data that is cheap to copy, and the few changes to it that every game makes."""

from dataclasses import dataclass, field, fields
from typing import Generic

from typing_extensions import TypeVar

from systems.core.ground.zones import Ground
from systems.core.sheets.damage_types import after_type
from systems.core.sheets.rulebook import Rules
from systems.core.sheets.sheet import Scene, common_value, weapons_of
from systems.core.state import common_events as common
from systems.core.state.events import Check, Event, EventType, Party, Rolled
from systems.core.state.fighter import UP, Fighter

#: A game's own classes. Code that serves every game leaves them unsaid.
F_co = TypeVar("F_co", bound=Fighter, default=Fighter, covariant=True)
R_co = TypeVar("R_co", bound=Rules, default=Rules, covariant=True)
S_co = TypeVar("S_co", bound=Scene, default=Scene, covariant=True)


@dataclass(slots=True, eq=False)
class Progress:
    """Where play stands. A field added here is copied and saved; its name and default are part of the save format."""

    round: int = 0
    #: An index into the system's phases.
    phase: int = 0
    #: Whose turn it is; empty between turns.
    active: str = ""
    #: Those present, by initiative.
    order: list[str] = field(default_factory=list)
    #: Who is yet to act in this phase: first those who cut in, then the queue, then those who hold.
    cut_in: list[str] = field(default_factory=list)
    queue: list[str] = field(default_factory=list)
    held: list[str] = field(default_factory=list)
    #: Those whose turn has begun and was put off.
    deferred: list[str] = field(default_factory=list)
    #: The turn under way is one that was put off.
    resumed: bool = False
    #: The outcome that the GM chose to play past.
    played_on: str = ""
    #: The outcome before a rest put the beaten back on their feet. It stands until the GM plays on.
    settled: str = ""
    #: Some effect may act or end by itself. Until then the machine need not look.
    timed: bool = False


#: An amount for a fighter's id and the name of a supply.
Reserves = dict[tuple[str, str], int]
PROGRESS = tuple(spec.name for spec in fields(Progress))


class FightState(Progress, Generic[F_co, R_co, S_co]):
    """All of a fight but its game, so that a game can speak of it."""

    __slots__ = (
        "_foes",
        "_outcome",
        "events",
        "fighters",
        "foes_by_zone",
        "goes_on",
        "ground",
        "reserves",
        "rules",
        "scene",
        "used",
    )

    def __init__(self, rules: R_co, scene: S_co, fighters: list[F_co]) -> None:
        Progress.__init__(self)
        self.rules = rules
        self.scene = scene
        #: The map, if there is one.
        self.ground: Ground | None = None
        #: Everyone, in file order. The removed stay here, so that no name is used twice.
        self.fighters = {fighter.id: fighter for fighter in fighters}
        #: None when nobody will read them, as in simulation.
        self.events: list[Event] | None = None
        #: Only in simulation, and never copied or saved: what has been used, and what is saved for later fights.
        self.used: Reserves | None = None
        self.reserves: Reserves | None = None
        #: It is known to have no winner, which spares the hot loops a call of `winner`.
        self.goes_on = False
        self._foes: dict[str, list[F_co]] = {}
        #: What `places.foes_by_zone` has worked out, by side.
        self.foes_by_zone: dict[str, dict[str, list[F_co]] | None] = {}
        self._outcome: str | None = None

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

    def count_use(self, fighter: Fighter, supply: str, amount: int = 1) -> None:
        """For what can come back within a fight, so that the end alone would not show its use."""
        if self.used is not None:
            self.used[fighter.id, supply] = self.used.get((fighter.id, supply), 0) + amount

    def reconsider(self) -> None:
        """Call after changing anything, other than by `set_status`, that bears on who is in sight or in the fight."""
        self._foes = {}
        if self.ground:
            self.foes_by_zone = {}
        self._outcome = None
        self.goes_on = False

    def foes(self, fighter: Fighter) -> list[F_co]:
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

    def usual_target(self, fighter: Fighter) -> F_co | None:
        """Whom it last attacked, while they are up and visible; failing that, the first of its foes."""
        last = self.fighters.get(fighter.last_target)
        if last and last.status == UP and not last.hidden:
            return last
        foes = self.foes(fighter)
        return foes[0] if foes else None

    def surprised(self, fighter: Fighter) -> bool:
        return fighter.side == self.scene.surprised and self.round <= self.rules.surprise_rounds

    def set_status(self, fighter: Fighter, status: str) -> None:
        if fighter.status != status:
            fighter.status = status
            if fighter.engaged_with:
                self.disengage(fighter)
            if status == UP:
                self.reconsider()
            else:
                self._strike_off(fighter)
            if self.events is not None:
                self.tell(common.STATUS[status], fighter)

    def _strike_off(self, fallen: Fighter) -> None:
        """That is quicker than looking everyone over again."""
        sides = set()
        for side, foes in self._foes.items():
            if fallen in foes:
                foes = self._foes[side] = foes[:]
                foes.remove(fallen)
            if foes:
                sides.add(foes[0].side)
        if len(sides) < 2:
            self._outcome, self.goes_on = None, False
        if self.ground:
            self.forget_zone_of(fallen)

    def forget_zone_of(self, fighter: Fighter) -> None:
        """It has left its zone, or fallen there. Its own side's foes are where they were."""
        for side in self.foes_by_zone:
            if side != fighter.side:
                self.foes_by_zone[side] = None

    def hurt(self, target: Fighter, amount: int, source: Fighter | None = None) -> None:
        """For a game that plays its own blows: take points off, and leave it to say what that does to the target."""
        weapons = weapons_of(source.sheet) if source and target.sheet.has_extras else ()
        if source and weapons and (kind := common_value(weapon := source.last_used(weapons), "type", "")):
            amount = self.through_types(target, ((kind, amount),), common_value(weapon, "tags", ()))
        self.take_off(target, self.through_temp(target, amount), source)

    def through_types(self, target: Fighter, parts: tuple[tuple[str, int], ...], tags: tuple[str, ...] = ()) -> int:
        """What is left of these amounts, each with its type, after what the target resists or fears."""
        total = 0
        for kind, amount in parts:
            left = after_type(target.sheet, kind, tags, amount)
            if amount > 0 and left != amount:
                told = common.VULNERABLE if left > amount else common.RESISTS if left or amount == 1 else common.IMMUNE
                self.tell(told, target, label=kind)
            total += left
        return total

    def through_temp(self, target: Fighter, amount: int) -> int:
        """Temporary health is lost first."""
        lost = min(target.temp_health, amount)
        if lost <= 0:
            return amount
        target.temp_health -= lost
        self.tell(common.TEMP_LOST, target, amount=lost)
        return amount - lost

    def take_off(self, target: Fighter, amount: int, source: Fighter | None, quietly: bool = False) -> None:
        if amount <= 0:
            self.tell(common.UNHURT, source, target)
            return
        target.damage += amount
        target.taken += amount
        if source:
            source.dealt += amount
        if self.events is not None and not quietly:
            self.tell(common.HURT, source, target, amount=amount)

    def mend(self, fighter: Fighter, amount: int, told: EventType = common.HEALED) -> None:
        """Give points back, up to those lost."""
        amount = min(amount, fighter.damage)
        fighter.damage -= amount
        self.tell(told, fighter, amount=amount)

    def engage(self, attacker: Fighter, target: Fighter, weapon: str) -> None:
        """Every attack starts here: it gives a hidden attacker away, and sets the next default."""
        attacker.last_target = target.id
        attacker.last_weapon = weapon
        if attacker.hidden:
            self.bring_into_view(attacker)

    def disengage(self, fighter: Fighter) -> None:
        """On a map: it has left its melee, or fallen."""
        for key in fighter.engaged_with:
            other = self.fighters[key]
            foes = other.engaged_with
            other.engaged_with = () if foes == (fighter.id,) else tuple([foe for foe in foes if foe != fighter.id])
        fighter.engaged_with = ()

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


#: For what a game subclasses: its fighter, and its fight.
F = TypeVar("F", bound=Fighter, default=Fighter)
#: For what is only given a game's fighters and fight, and so may serve every game.
F_contra = TypeVar("F_contra", bound=Fighter, default=Fighter, contravariant=True)
