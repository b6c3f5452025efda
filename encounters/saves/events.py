"""Events, and those who take part in them, as a save's plain JSON data."""

from functools import lru_cache

from encounters.saves.values import typed, typed_modifiers
from systems.core.sheets.schema import Data
from systems.core.state.events import Event, Party, Rolled

_PARTY = ("id", "name", "side", "player", "alias", "hidden")
_ROLL = (
    "roller",
    "dice",
    "faces",
    "value",
    "fumbled",
    "flat",
    "own",
    "theirs",
    "total",
    "needs",
    "secret_need",
    "under",
)


def write_party(party: Party | None) -> list[object] | None:
    return [getattr(party, key) for key in _PARTY] if party else None


def read_party(record: object) -> Party | None:
    if record is None:
        return None
    if not isinstance(record, list):
        raise ValueError(f"unexpected value {record!r:.40}")
    return _party(*record)


@lru_cache(maxsize=1024, typed=True)
def _party(*record: object) -> Party:
    """The same few fighters come up in every step."""
    return Party(
        **{key: typed(value, False if key == "hidden" else "") for key, value in zip(_PARTY, record, strict=True)}
    )


def write_event(event: Event) -> Data:
    roll = event.roll and {**{key: getattr(event.roll, key) for key in _ROLL}, "faces": list(event.roll.faces)}
    record = {
        "code": event.code,
        "actor": write_party(event.actor),
        "target": write_party(event.target),
        "roll": roll and {key: value for key, value in roll.items() if value is not None and value is not False},
        "details": event.details,
    }
    return {key: value for key, value in record.items() if value}


def read_event(record: Data) -> Event:
    roll = record.get("roll")
    rolled = roll and Rolled(
        roller=typed(roll["roller"], ""),
        dice=typed(roll["dice"], ""),
        faces=tuple(typed(face, 0) for face in roll["faces"]),
        value=typed(roll["value"], 0),
        fumbled="fumbled" in roll,
        flat=typed(roll["flat"], 0),
        own=typed_modifiers(roll["own"]),
        theirs=typed_modifiers(roll["theirs"]) if "theirs" in roll else None,
        total=typed(roll["total"], 0),
        needs=typed(roll["needs"], 0) if "needs" in roll else None,
        secret_need="secret_need" in roll,
        under="under" in roll,
    )
    details = {
        key: typed(value, "" if isinstance(value, str) else 0) for key, value in record.get("details", {}).items()
    }
    return Event(
        typed(record["code"], ""),
        read_party(record.get("actor")),
        read_party(record.get("target")),
        rolled or None,
        details,
    )
