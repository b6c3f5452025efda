"""What `--set` and `--vary` may say of a map: `Floor.Gantry` is a distance, and `Gantry.cover` a zone's key."""

from collections.abc import Iterable
from typing import NamedTuple

from systems.core.errors import Illegal
from systems.core.ground.zones import LINK_KINDS, Ground
from systems.core.play.system import System
from systems.core.sheets.schema import kinds_of
from systems.core.state.fighter import Fighter
from systems.core.wording.language import _
from systems.core.wording.spelling import hint, recognise
from systems.core.wording.text import fold


class ZoneChange(NamedTuple):
    zone: str
    key: str
    #: The other end, if the key is a kind of link.
    other: str = ""

    def with_value(self, value: str) -> tuple[str, str, str]:
        """As the `zone` command takes it."""
        return self.zone, self.key, f"{self.other} {value}".strip()


def zone_change(ground: Ground, system: System, subject: str, fighters: Iterable[Fighter]) -> ZoneChange | None:
    """None if the subject is about no zone. A fighter's name wins over a zone's, unless `zone.` leads."""
    parts, names = subject.strip().split("."), {zone.name: key for key, zone in ground.zones.items()}
    called = {fold(name) for fighter in fighters for name in (fighter.name, fighter.group)}
    if len(parts) > 2 and recognise(parts[0], ("zone", "zones")):
        parts, called = parts[1:], set()
    for cut in range(len(parts) - 1, 0, -1):
        written, rest = ".".join(parts[:cut]), parts[cut:]
        if fold(written) not in called and (name := recognise(written, names, system.name)):
            break
    else:
        return None
    keys = [key for key in kinds_of(system.zone) if key != "name"]
    if key := recognise(".".join(rest), keys, system.name):
        return ZoneChange(name, key)
    kind = recognise(rest[0], LINK_KINDS) if len(rest) > 1 else None
    other = recognise(written := ".".join(rest[1:] if kind else rest), names, system.name)
    if other is None:
        advice = hint(written, [*keys, *names], system.name)
        raise Illegal(_("Unknown key “{key}”. {hint}", key=written[:60], hint=advice))
    linked = [link.kind for link in ground.links if {*link[:2]} == {names[name], names[other]}]
    if kind or len(linked) == 1:
        return ZoneChange(name, kind or linked[0], other)
    said = {"first": name, "second": other, "keys": ", ".join(f"{name}.{one}.{other}" for one in linked or LINK_KINDS)}
    if linked:
        message = _("“{first}” and “{second}” have two links. Say which: {keys}", **said)
    else:
        message = _("“{first}” and “{second}” have no link. To add one: {keys}", **said)
    raise Illegal(message)
