"""The top of a save: the encounter, resolved, so that the save needs no other file."""

import secrets
import time
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime

from encounters.encounter import Encounter
from encounters.saves.records import Codec, check_places
from encounters.saves.steps import BadSave, refusing_bad_data
from encounters.saves.values import typed
from systems.core.errors import Refused
from systems.core.ground.reading import write_ground
from systems.core.sheets.schema import Data, Reading, write_record
from systems.core.wording.text import printable
from systems.registry import load_system

FORMAT = 2


def fresh_seed() -> int:
    return secrets.randbits(63)


@dataclass
class Header:
    encounter: Encounter
    codec: Codec
    seed: int
    started: str = field(default_factory=lambda: datetime.now().astimezone().isoformat(timespec="seconds"))
    #: The same moment, to compare with a file's time. In a save that was read back, it is only good to a second.
    began: float = field(default_factory=time.time)

    @classmethod
    def new(cls, encounter: Encounter, seed: int | None = None) -> "Header":
        return cls(encounter, Codec.of(encounter), fresh_seed() if seed is None else seed % 2**63)

    def again(self, seed: int | None) -> "Header":
        """For a branch. The sheets keep the digests by which the steps know them."""
        sheets = [fighter.sheet for fighter in self.encounter.fighters]
        return replace(Header.new(self.encounter, seed), codec=self.codec.with_only(sheets), began=self.began)

    def document(self) -> Data:
        encounter = self.encounter
        fighters = [{"id": fighter.id, **self.codec.write_fighter(fighter)} for fighter in encounter.fighters]
        return {
            "format": FORMAT,
            "title": encounter.title,
            "system": encounter.system.name,
            "started": self.started,
            "seed": self.seed,
            "fighter": fighters,
            "scene": write_record(encounter.scene),
            **({"zone": write_ground(encounter.ground)} if encounter.ground else {}),
            "rules": vars(encounter.rules),
            **({"effects": encounter.rules.named_effects} if encounter.rules.named_effects else {}),
            "template": encounter.templates,
            "sheet": {fighter["sheet"]: self.codec.sheets[fighter["sheet"]] for fighter in fighters},
        }

    @classmethod
    def read(cls, document: Data) -> "Header":
        try:
            system = load_system(str(document.get("system")))
        except Refused as missing:
            raise BadSave(str(missing)) from None
        with refusing_bad_data():
            reading = Reading(system.name)
            # A rule that the save does not have came with a later release, and takes its default.
            kept = {key: value for key, value in document["rules"].items() if key in system.rulebook.defaults}
            rules = system.rulebook.read(kept, ("rules",), reading)
            reading.check()
            rules.named_effects = {
                printable(name): typed(text, "") for name, text in document.get("effects", {}).items()
            }
            codec = Codec(system, rules)
            codec.sheets.update(document["sheet"])
            fighters = [codec.read_fighter(typed(record["id"], ""), record) for record in document["fighter"]]
            if any(fighter.present for fighter in fighters):
                raise ValueError("a fighter is in play before the first step")
            templates = {name: dict(table) for name, table in document["template"].items()}
            scene = codec.read_scene(document["scene"])
            encounter = Encounter(printable(typed(document["title"], "")), system, rules, scene, fighters, templates)
            encounter.ground = codec.read_ground(document.get("zone", []))
            check_places(encounter.ground, {fighter.id: fighter for fighter in fighters})
            header = cls(encounter, codec, int(document["seed"]) % 2**63, printable(typed(document["started"], "")), 0)
            with suppress(ValueError, OverflowError, OSError):
                header.began = datetime.fromisoformat(header.started).timestamp()
            return header
