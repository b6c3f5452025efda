"""Find the installed games. The built-in ones are entry points like any other."""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from systems.core.errors import Refused
from systems.core.wording.language import _
from systems.core.wording.spelling import hint, recognise

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

    from systems.core.dice.throws import Group
    from systems.core.play.system import System

GROUP = "fracas.systems"


@cache
def _installed() -> dict[str, "EntryPoint"]:
    from importlib.metadata import entry_points

    # The last of a name wins: someone's own "5e" may be older than ours.
    points = sorted(entry_points(group=GROUP), key=lambda point: (point.name, not point.value.startswith("systems.")))
    return {point.name: point for point in points}


@cache
def _neighbours() -> set[str]:
    return {rules.parent.name for rules in Path(__file__).parent.glob("*/rules.toml")} - {"core"}


def system_names() -> list[str]:
    return list(_installed())


def load_system(name: str) -> "System":
    # Listing the entry points takes a twentieth of the time to first paint, and a game that lives here needs no list.
    if name in _neighbours():
        built_in: System = import_module(f"{__package__}.{name}").SYSTEM
        if built_in.name == name:
            return built_in
    found = recognise(name.strip(), system_names())
    if found is None:
        raise Refused(
            _("No game called “{name}” is installed. {hint}", name=name[:60], hint=hint(name, system_names()))
        )
    try:
        system: System = _installed()[found].load()
    except Exception as error:
        raise Refused(
            _("The game “{name}” is installed but cannot be loaded: {error}", name=found, error=error)
        ) from error
    return system


def game_notation(letters: str) -> "Callable[[int], Group] | None":
    """For `parse_dice`: the group that some game writes with these letters."""
    for name in system_names():
        try:
            if make := load_system(name).notations.get(letters):
                return make
        except Refused:
            continue  # One broken game must not spoil another's dice.
    return None
