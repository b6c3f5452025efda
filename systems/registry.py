"""Find the installed games. The built-in ones are entry points like any other."""

from collections.abc import Callable
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import Any

from systems.core.dice.throws import Group
from systems.core.errors import Refused
from systems.core.system import System
from systems.core.wording.language import _
from systems.core.wording.spelling import hint, recognise

GROUP = "fracas.systems"


@cache
def _installed() -> dict[str, EntryPoint]:
    return {point.name: point for point in sorted(entry_points(group=GROUP), key=lambda point: point.name)}


def system_names() -> list[str]:
    return list(_installed())


def load_system(name: str) -> System[Any]:
    found = recognise(name.strip(), system_names())
    if found is None:
        raise Refused(
            _("No game called “{name}” is installed. {hint}", name=name[:60], hint=hint(name, system_names()))
        )
    try:
        system: System[Any] = _installed()[found].load()
    except Exception as error:
        raise Refused(
            _("The game “{name}” is installed but cannot be loaded: {error}", name=found, error=error)
        ) from error
    return system


def game_notation(letters: str) -> Callable[[int], Group] | None:
    """For `parse_dice`: the group that some game writes with these letters."""
    for name in system_names():
        try:
            if make := load_system(name).notations.get(letters):
                return make
        except Refused:
            continue  # One broken game must not spoil another's dice.
    return None
