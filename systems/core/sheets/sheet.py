"""What a game's sheet, weapon and scene start from. Once read, none of them changes: fighters share them."""

from dataclasses import dataclass, field
from typing import Any

from typing_extensions import TypeVar

from systems.core.sheets import fields, kinds
from systems.core.sheets.abilities import Ability, Counter, Payload
from systems.core.sheets.rulebook import Rules
from systems.core.sheets.schema import common_keys

T = TypeVar("T")
_WORDS = kinds.ListOf(kinds.Text())


@dataclass(slots=True, eq=False)
class Weapon:
    name: str = fields.text()
    #: Of the damage, where its dice give none.
    type: str = fields.common(kinds.Text(40), "")
    #: Words such as `magical`, which get past a resistance written "slashing unless magical".
    tags: tuple[str, ...] = fields.common(_WORDS, ())
    #: An effect that it puts on when it does damage.
    inflicts: str = fields.common(kinds.EffectText(), "")
    #: The counter that each attack takes one from.
    uses: str = fields.common(kinds.Text(40), "")
    #: What follows a hit, and can be resisted.
    rider: Payload | None = fields.common(kinds.Record(Payload), None)


#: A game's own weapon.
W = TypeVar("W", bound=Weapon, default=Weapon)


@dataclass(slots=True, eq=False)
class Sheet:
    """What a file says of a fighter. Each game adds its own keys."""

    #: The keys that `derive` filled in. They are worked out again when the GM sets another value.
    derived: tuple[str, ...] = ()
    #: Types of damage, in the user's own words.
    resists: tuple[str, ...] = fields.common(_WORDS, ())
    immune: tuple[str, ...] = fields.common(_WORDS, ())
    vulnerable: tuple[str, ...] = fields.common(_WORDS, ())
    counters: dict[str, Counter] = fields.common(kinds.Named(kinds.Record(Counter, from_number=Counter.full)), {})
    abilities: tuple[Ability, ...] = fields.common(kinds.ListOf(kinds.Record(Ability)), ())
    #: Those that it starts a fight with.
    effects: tuple[str, ...] = fields.common(kinds.ListOf(kinds.EffectText()), ())
    #: It or a weapon of its says one of the keys above. Play does not look for them otherwise.
    has_extras: bool = field(default=False, kw_only=True)

    def complete(self, rules: Rules, has_player: bool) -> None:
        self.derive(rules, has_player)
        records = (self, *weapons_of(self))
        self.has_extras = any(getattr(record, key) for record in records for key in _common_keys(record))

    def derive(self, rules: Any, has_player: bool) -> None:
        """Work out what the file left unsaid, with `fill`. Raises `Refused` if the values do not fit together."""

    def fill(self, key: str, value: object) -> None:
        if getattr(self, key) is None:
            setattr(self, key, value)
            self.derived += (key,)


@dataclass(slots=True, eq=False)
class Scene:
    #: A side that has no turn in round 1.
    surprised: str = fields.text()


def _common_keys(record: object) -> frozenset[str]:
    sort: type = type(record)
    return common_keys(sort)


def common_value(record: object, key: str, blank: T) -> T:
    """One of the keys above; `blank` if the game has given that name a meaning of its own, which then wins."""
    sort: type = type(record)
    return getattr(record, key) if key in common_keys(sort) else blank


def weapons_of(sheet: Sheet) -> tuple[Weapon, ...]:
    """For code that serves every game, where a sheet need not have such a key."""
    weapons = getattr(sheet, "weapons", ())
    return tuple(weapon for weapon in weapons if isinstance(weapon, Weapon)) if isinstance(weapons, tuple) else ()


def abilities_of(sheet: Sheet) -> tuple[Ability, ...]:
    return common_value(sheet, "abilities", ())


def counters_of(sheet: Sheet) -> dict[str, Counter]:
    return common_value(sheet, "counters", {})


def starting_effects(sheet: Sheet) -> tuple[str, ...]:
    return common_value(sheet, "effects", ())
