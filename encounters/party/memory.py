"""What a table remembers of its party, from one save of an evening to the next.

To tell the GM's edits from what the fights have changed takes a third version: the party as the file had it.
"""

import os
from collections.abc import Iterable
from copy import deepcopy
from dataclasses import asdict, dataclass, field
from pathlib import Path

from encounters.combatants import TomlTable, given_sheet, kept_defaults, write_given
from encounters.files.now import write_now
from systems.core.play.system import System
from systems.core.sheets.rulebook import Rules
from systems.core.sheets.schema import Data
from systems.core.state.fighter import Fighter

#: Among the table's settings.
PARTY = "party"
#: What is a hero's own, beside the sheet. The rest is each encounter's to say.
PERSONAL = ("name", "player", "alias", "notes", "tactics", "acts_with")


@dataclass
class Snapshot:
    """One member, as plain data."""

    keys: TomlTable
    now: TomlTable
    side: str = ""
    group: str = ""

    @classmethod
    def of(cls, system: System, rules: Rules, fighter: Fighter) -> "Snapshot":
        sheet = given_sheet(fighter.sheet) | kept_defaults(system, rules, fighter)
        keys = write_given(system, {key: getattr(fighter, key) for key in PERSONAL} | sheet)
        return cls(keys, write_now(system, rules, fighter), fighter.side, fighter.group)


Snapshots = dict[str, Snapshot]


def snapshots(system: System, rules: Rules, fighters: Iterable[Fighter]) -> Snapshots:
    return {fighter.id: Snapshot.of(system, rules, fighter) for fighter in fighters}


def differing(first: TomlTable, second: TomlTable) -> list[str]:
    return [key for key in first | second if first.get(key) != second.get(key)]


@dataclass
class PartyMemory:
    #: When the evening's first fight began, as a file's time is given.
    began: float
    #: The party as it was read.
    read: Snapshots
    #: The `--party` file.
    file: str = ""
    #: By file, the party as it was last kept there.
    kept: dict[str, Snapshots] = field(default_factory=dict)
    #: Those who died in earlier fights, or were taken out of one.
    dead: Snapshots = field(default_factory=dict)

    def as_known_to(self, path: Path) -> Snapshots:
        return self.kept.get(os.path.realpath(path), self.read)

    def record(self) -> TomlTable:
        return asdict(self)

    @classmethod
    def from_record(cls, record: Data) -> "PartyMemory":
        def some(records: Data) -> Snapshots:
            return {key: Snapshot(**snapshot) for key, snapshot in deepcopy(records).items()}

        kept = {str(path): some(records) for path, records in record["kept"].items()}
        return cls(float(record["began"]), some(record["read"]), str(record["file"]), kept, some(record["dead"]))
