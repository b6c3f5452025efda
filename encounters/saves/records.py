"""The save format's records: a fight as plain JSON data, one record per thing that changes on its own.

Records are keyed `turn`, `order`, `scene`, `zones` and `fighter:ID`. A fighter's record leaves out what is at its
default, so a default is part of the format too. Sheets are kept apart, under a digest, since copies share them.
"""

import hashlib
import json
from collections.abc import Iterable, Mapping
from dataclasses import MISSING, fields
from functools import cache
from typing import Any, TypeVar

from encounters.encounter import Encounter
from encounters.saves.values import plainly, typed, typed_modifiers
from systems.core.dice.notation import parse_damage
from systems.core.ground.reading import read_ground, write_ground
from systems.core.ground.zones import Ground
from systems.core.play.fight import Fight
from systems.core.play.system import System
from systems.core.sheets.distances import LONGEST
from systems.core.sheets.rulebook import Rules
from systems.core.sheets.schema import Data, Reading, read_record, write_record
from systems.core.sheets.sheet import Scene, Sheet
from systems.core.state.fight_state import PROGRESS, Progress
from systems.core.state.fighter import STATUSES, Effect, Fighter
from systems.core.wording.text import printable

T = TypeVar("T")
Records = Data
FIGHTER = "fighter:"
#: The fight's progress by its defaults, less the fields that have a form of their own.
_TURN = {key: getattr(Progress(), key) for key in PROGRESS if key not in ("phase", "order", "queue")}
_BLANK_EFFECT = Effect("")._asdict()
_LARGEST_MODIFIER = 9999
_LARGEST_COUNT = 10**6


@cache
def _defaults(system: System) -> Data:
    return {
        spec.name: spec.default
        for spec in fields(system.fighter)
        if spec.default is not MISSING and spec.name != "effects"
    }


def _counts(system: System) -> set[str]:
    """A game's own fields that hold within one fight. Any of them may be a number of dice to throw."""
    return set(_defaults(system)).difference((spec.name for spec in fields(Fighter)), system.lasting)


class Codec:
    """Turns one save's fights into records and back, and remembers its sheets."""

    def __init__(self, system: System, rules: Rules) -> None:
        self.system = system
        self.rules = rules
        #: Every sheet so far, as plain data, by digest.
        self.sheets: Data = {}
        self._read: dict[str, Sheet] = {}
        self._digests: dict[Sheet, str] = {}
        #: The last map read, with its record. A map keeps its shortest ways, so it is worth finding again.
        self._ground: tuple[object, Ground | None] = ([], None)

    def with_only(self, sheets: list[Sheet]) -> "Codec":
        twin = Codec(self.system, self.rules)
        for sheet in sheets:
            digest = twin._digests[sheet] = self._digest(sheet)
            twin.sheets[digest], twin._read[digest] = self.sheets[digest], sheet
        return twin

    def _digest(self, sheet: Sheet) -> str:
        if sheet not in self._digests:
            plain = {**write_record(sheet), "derived": list(sheet.derived)}
            digest = hashlib.sha256(json.dumps(plain, sort_keys=True).encode()).hexdigest()[:12]
            self.sheets.setdefault(digest, plain)
            self._digests[sheet] = digest
        return self._digests[sheet]

    def _sheet(self, digest: str, has_player: bool) -> Sheet:
        if digest not in self._read:
            plain = dict(self.sheets[digest])
            derived = typed(plain.pop("derived"), ())
            sheet = self._record(self.system.sheet, plain)
            sheet.derived = derived
            sheet.complete(self.rules, has_player)
            self._read[digest], self._digests[sheet] = sheet, digest
        return self._read[digest]

    def _record(self, kind: type[T], plain: object) -> T:
        reading = Reading(self.system.name, self.rules)
        record = read_record(kind, plain, (), reading)
        reading.check()
        return record

    def write_fighter(self, fighter: Fighter) -> Data:
        record: Data = {"name": fighter.name, "sheet": self._digest(fighter.sheet)}
        for key, default in _defaults(self.system).items():
            if (value := getattr(fighter, key)) != default:
                record[key] = plainly(value)
        if fighter.effects:
            record["effects"] = list(map(_write_effect, fighter.effects))
        return record

    def read_fighter(self, key: str, record: Data) -> Fighter:
        defaults = _defaults(self.system)
        values = {name: _field(name, value, defaults[name]) for name, value in record.items() if name in defaults}
        for name, value in values.items():
            if type(value) is int and abs(value) > _LARGEST_COUNT and name in _counts(self.system):
                raise ValueError(f"{name} is too large")
        sheet = self._sheet(record["sheet"], "player" in values)
        effects = tuple(map(read_effect, record.get("effects", ())))
        fighter = self.system.fighter(printable(key), typed(record["name"], ""), sheet, effects=effects, **values)
        if fighter.status not in STATUSES:
            raise ValueError(f"unknown status {fighter.status!r:.40}")
        return fighter

    def read_scene(self, record: object) -> Scene:
        return self._record(self.system.scene, record)

    def read_ground(self, record: Iterable[object]) -> Ground | None:
        if record is not self._ground[0] and record != self._ground[0]:
            self._ground = record, read_ground(self.system.zone, record, Reading(self.system.name, self.rules))
        return self._ground[1]

    def write(self, fight: Fight, since: Fight | None = None) -> Records:
        """The fight's records; with `since`, only those that may differ from that fight's."""
        records: Records = {}
        turn = _write_turn(fight)
        if since is None or turn != _write_turn(since):
            records["turn"] = turn
        if since is None or fight.order != since.order:
            records["order"] = fight.order[:]
        if since is None or fight.scene is not since.scene:
            records["scene"] = write_record(fight.scene)
        if fight.ground is not (since and since.ground):
            zones = write_ground(fight.ground) if fight.ground else []
            if not (since and since.ground and zones == write_ground(since.ground)):
                records["zones"] = zones
        earlier = since.fighters if since else {}
        for key, fighter in fight.fighters.items():
            if key not in earlier or fighter.values() != earlier[key].values():
                records[FIGHTER + key] = self.write_fighter(fighter)
        return records | {FIGHTER + key: None for key in earlier if key not in fight.fighters}

    def same(self, first: Fight, second: Fight) -> bool:
        return self.write(first, since=second) == self.write(second, since=first)

    def read(self, records: Records) -> Fight:
        fighters = [
            self.read_fighter(key.removeprefix(FIGHTER), record)
            for key, record in records.items()
            if key.startswith(FIGHTER) and record is not None
        ]
        fight = Fight(self.system, self.rules, self.read_scene(records["scene"]), fighters)
        fight.ground = self.read_ground(records.get("zones", []))
        check_places(fight.ground, fight.fighters)
        turn = records["turn"]
        for key, default in _TURN.items():
            setattr(fight, key, typed(turn.get(key, default), default))
        fight.phase = [phase.name for phase in self.system.phases].index(turn["phase"])
        fight.order = typed(records["order"], [])
        queue = turn["queue"]
        fight.queue = fight.order[len(fight.order) - queue :] if isinstance(queue, int) else typed(queue, [])
        if sorted(fight.order) != sorted(key for key, fighter in fight.fighters.items() if fighter.present):
            raise ValueError("the order is not that of the fighters present")
        for key in (*fight.queue, *fight.cut_in, *fight.held, *fight.deferred):
            if key not in fight.fighters:
                raise ValueError(f"unknown fighter {key!r:.40}")
        return fight

    @classmethod
    def of(cls, encounter: Encounter) -> "Codec":
        return cls(encounter.system, encounter.rules)


def check_places(ground: Ground | None, fighters: Mapping[str, Fighter]) -> None:
    zones = ground.zones if ground else ("",)
    for fighter in fighters.values():
        named = (fighter.zone_at, fighter.zone_toward or fighter.zone_at, *fighter.weapons_lying[1::2])
        lengths = (fighter.zone_gone, fighter.zone_stepped)
        if not (all(zone in zones for zone in named) and all(0 <= length <= 10 * LONGEST for length in lengths)):
            raise ValueError("a fighter is off the map")
        if not all(ground and key in fighters for key in fighter.engaged_with):
            raise ValueError("a fighter is engaged with nobody")


def _write_turn(fight: Fight) -> Data:
    turn: Data = {
        key: typed(value, default) for key, default in _TURN.items() if (value := getattr(fight, key)) != default
    }
    # The queue is nearly always the tail of the order, and then its length says it all.
    is_tail = fight.queue == fight.order[len(fight.order) - len(fight.queue) :]
    return {
        **turn,
        "phase": fight.system.phases[fight.phase].name,
        "queue": len(fight.queue) if is_tail else fight.queue[:],
    }


def _field(name: str, value: object, default: object) -> Any:
    between_two = name == "initiative" and type(value) is float and abs(value) < _LARGEST_COUNT
    return value if between_two else typed(value, default)


def _write_effect(effect: Effect) -> dict[str, object]:
    record = {key: plainly(value) for key, value in effect._asdict().items() if value != _BLANK_EFFECT[key]}
    return record | ({"modifiers": dict(effect.modifiers)} if effect.modifiers else {})


def read_effect(record: Data) -> Effect:
    values = {key: typed(value, _BLANK_EFFECT[key]) for key, value in record.items() if key != "modifiers"}
    effect = Effect(**values)._replace(modifiers=tuple(typed_modifiers(record.get("modifiers", {})).items()))
    # A modifier can be a number of dice.
    if any(abs(amount) > _LARGEST_MODIFIER for _key, amount in effect.modifiers + effect.drawn):
        raise ValueError("an effect's modifier is too large")
    for dice in filter(None, (effect.takes, effect.regains, *(dice for _key, dice in effect.dice))):
        parse_damage(dice)
    return effect
