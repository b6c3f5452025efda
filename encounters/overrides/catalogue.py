"""Every override of a game: the common ones, and its own."""

from functools import cache

from systems.core.play.commands import Override
from systems.core.play.system import System


@cache
def overrides_of(system: System) -> dict[str, Override]:
    """Imported for the first line, so that the first paint need not wait for them."""
    from encounters.overrides import conditions, counting, ground, health, order, presence, resting, sheets

    modules = (health, conditions, counting, presence, order, sheets, ground, resting)
    common = (command for module in modules for command in module.COMMANDS)
    commands: tuple[Override, ...] = (*common, presence.JOIN, *system.commands)
    return {command.name: command for command in commands}
