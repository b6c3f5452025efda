"""One fighter in one fight."""

from collections.abc import Callable, Container, Sequence
from dataclasses import InitVar, dataclass, field, fields
from functools import cache
from operator import attrgetter
from typing import Literal, NamedTuple, Self, TypeVar, cast, get_args

from systems.core.errors import Illegal
from systems.core.sheets.sheet import Sheet, W
from systems.core.wording.language import _

UP, DOWN, DEAD, FLED, SURRENDERED = "up", "down", "dead", "fled", "surrendered"
#: Not in the fight at all: yet to arrive, or taken out by the GM.
WAITING, REMOVED = "waiting", "removed"
STATUSES = (UP, DOWN, DEAD, FLED, SURRENDERED, WAITING, REMOVED)

#: Named modifiers, in the order in which the log lists them.
Modifiers = dict[str, int]
#: Starts the name of a modifier that is the GM's own text, and so is never translated.
VERBATIM = '"'
ALL_STANDS_FOR = ("attack", "defence", "test")
#: What a field may hold that only counts up.
COUNTS = range(2**63)


T = TypeVar("T", bound="Fighter")
V = TypeVar("V")


def among(allowed: Container[object], default: V) -> V:
    """A fighter's field that holds only such values, or a tuple of them. A save that says otherwise is refused."""
    return field(default=default, metadata={"allowed": allowed})


Ending = Literal["", "rounds", "start", "end", "turn", "hurt"]


class Effect(NamedTuple):
    label: str
    #: Pairs such as ("attack", 2). The key `all` stands for attack, defence and test.
    modifiers: tuple[tuple[str, int], ...] = ()
    #: "" (until cleared), "rounds", "start" or "end" of the anchor's next turn, "turn" (the one under way),
    #: or "hurt": when its bearer next takes damage.
    ends: Ending = ""
    anchor: str = ""
    #: For "rounds": the round and phase at which play is back at the same point.
    round: int = 0
    phase: str = ""
    #: For "end": the anchor's next turn has begun.
    begun: bool = False
    #: Pairs such as ("attack", "+1d4"), and what they gave for the action under way.
    dice: tuple[tuple[str, str], ...] = ()
    drawn: tuple[tuple[str, int], ...] = ()
    #: Dice of damage, with any type, and of healing. They are rolled as the bearer's turn begins, or ends.
    takes: str = ""
    regains: str = ""
    at_end: bool = False
    cannot_act: bool = False
    #: It ends once its bearer passes this test, in the words of the game's `test` command.
    until_passes: str = ""
    #: The id of whoever keeps it up, in a game that has concentration.
    held_by: str = ""

    @property
    def acts_by_itself(self) -> bool:
        return bool(self.ends or self.takes or self.regains or self.until_passes)


@dataclass(slots=True, eq=False)
class Fighter:
    """A game subclasses this to add its own state.

    Every field is a number, a flag, a string or a tuple of those, with a default, so that a copy is shallow and a
    save needs no help. The names of a game's fields are part of the save format.
    """

    id: str
    name: str
    sheet: Sheet
    side: str = ""
    player: str = ""
    #: The name that its copies share; empty for one of a kind.
    group: str = ""
    hidden: bool = False
    alias: str = ""
    arrives: int = 1
    notes: str = ""
    tactics: str = "default"
    #: A hazard or reminder: it holds a place in the order, and is on nobody's side.
    hazard: bool = False
    status: str = WAITING
    damage: int = among(COUNTS, 0)
    initiative: float = 0
    #: The round in which its initiative was last set; 0 if it has none yet.
    rolled: int = 0
    pinned: bool = False
    effects: tuple[Effect, ...] = ()
    last_target: str = ""
    last_weapon: str = ""
    dealt: int = 0
    taken: int = 0
    temp_health: int = among(COUNTS, 0)
    #: For each counter of its sheet that is not full, the name and how many are gone.
    counters_used: tuple[tuple[str, int], ...] = ()
    #: The last rounds in which its effects acted as a turn began, and as one ended.
    ticked_start: int = 0
    ticked_end: int = 0
    #: The id of the fighter whom it acts just after, having no initiative of its own.
    acts_with: str = ""
    #: When it stepped out of the order; round 0 if it has not.
    delayed_in_round: int = 0
    delayed_in_phase: int = among(range(100), 0)
    #: The last round in which it used an ability that leaves the turn.
    free_ability_round: int = 0
    #: On a map: its zone's id, and if it is part way along a link, to which zone and how far it has gone.
    zone_at: str = ""
    zone_toward: str = ""
    zone_gone: float = 0.0
    #: How far it has moved in its last turn.
    zone_stepped: float = 0.0
    #: The foes with whom it is in a melee.
    engaged_with: tuple[str, ...] = ()
    #: For each weapon that it has thrown or dropped: the name, then the zone where it lies.
    weapons_lying: tuple[str, ...] = ()
    #: Its values are those of another fighter, and need no checking.
    copied: InitVar[bool] = field(default=False, kw_only=True)

    def __post_init__(self, copied: bool) -> None:
        if not copied:
            _check(self)

    def coherent(self) -> bool:
        """Whether a game's fields agree with one another."""
        return True

    @property
    def present(self) -> bool:
        return self.status not in (WAITING, REMOVED)

    @property
    def known_as(self) -> str:
        """The name for any message that a player might read."""
        return self.alias or self.name

    def rename(self, name: str) -> None:
        """With a name of its own, it is no longer one of a crowd."""
        self.name, self.group = name, ""

    def require_present(self) -> None:
        if not self.present:
            raise Illegal(_("{name} has not arrived yet.", name=self.known_as))

    def require_standing(self) -> None:
        if self.status != UP or self.hazard:
            raise Illegal(_("{name} is not in the fight.", name=self.known_as))

    def require_alive(self) -> None:
        """Standing or down: one who is down can still be made to roll."""
        if self.status != DOWN:
            self.require_standing()

    @property
    def disabled_by(self) -> str:
        """The label of an effect that takes its turn away; empty if there is none."""
        return next((effect.label for effect in self.effects if effect.cannot_act), "")

    def values(self) -> tuple[object, ...]:
        kind: type = type(self)
        return _getter(kind)(self)

    def copy(self) -> Self:
        kind: type = type(self)
        twin: Self = _copier(kind)(self)
        return twin

    def become(self, other: Self) -> None:
        if self.values() != other.values():
            for spec in fields(self):
                setattr(self, spec.name, getattr(other, spec.name))

    def with_effects(self, modifiers: Modifiers, key: str, counts_all: bool = False) -> Modifiers:
        """`modifiers`, left as they are, and what effects do to `key` (attack, defence, damage, armour, ...).

        With `counts_all`, an effect on `all` counts for a key of the game's own.
        """
        for effect in self.effects:
            for affected, amount in effect.modifiers + effect.drawn:
                if affected == key or (affected == "all" and (counts_all or key in ALL_STANDS_FOR)):
                    name = VERBATIM + effect.label
                    modifiers = {**modifiers, name: modifiers.get(name, 0) + amount}
        return modifiers

    def last_used(self, weapons: Sequence[W]) -> W:
        """The weapon that it last attacked with, or else the first."""
        for weapon in weapons:
            if weapon.name == self.last_weapon:
                return weapon
        return weapons[0]

    def bonus(self, key: str) -> int:
        return sum(self.with_effects({}, key).values()) if self.effects else 0


@cache
def _getter(kind: type) -> Callable[[Fighter], tuple[object, ...]]:
    return attrgetter(*(spec.name for spec in fields(kind)))


@cache
def _copier(kind: type[T]) -> Callable[[T], T]:
    """Written out field by field, as dataclasses write their own methods: that is three times as quick as a loop."""
    lines = [f"twin.{spec.name} = own.{spec.name}" for spec in fields(kind)]
    names: dict[str, object] = {"kind": kind, "new": object.__new__}
    exec("\n    ".join(["def copy(own):", "twin = new(kind)", *lines, "return twin"]), names)
    return cast("Callable[[T], T]", names["copy"])


def _check(fighter: Fighter) -> None:
    """A save may come from anyone, and rules use these fields as keys, as indices and in sums."""
    kind: type = type(fighter)
    for name, sort, allowed in _limits(kind):
        value = getattr(fighter, name)
        for item in value if isinstance(value, tuple) else (value,):
            if (sort and type(item) is not sort) or (allowed is not None and item not in allowed):
                raise ValueError(f"impossible {name} {item!r:.40}")
    if any(tuple(map(type, pair)) != (str, int) for pair in fighter.counters_used):
        raise ValueError("impossible counters")
    if not fighter.coherent():
        raise ValueError("a fighter's fields disagree")


@cache
def _limits(kind: type) -> list[tuple[str, type | None, Container[object] | None]]:
    """For each field that has either: the type of its items, and what they may be."""
    limits = []
    for spec in fields(kind):
        sort = get_args(spec.type)[0] if spec.type in (tuple[int, ...], tuple[str, ...]) else None
        if sort or "allowed" in spec.metadata:
            limits.append((spec.name, sort, spec.metadata.get("allowed")))
    return limits
