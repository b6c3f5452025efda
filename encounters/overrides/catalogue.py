"""Every override of a game: the common ones, and its own."""

from functools import cache

from encounters.overrides import conditions, counting, ground, health, order, presence, resting, sheets
from systems.core.play.commands import Override
from systems.core.play.system import System

COMMON = (
    *health.COMMANDS,
    *conditions.COMMANDS,
    *counting.COMMANDS,
    *presence.COMMANDS,
    *order.COMMANDS,
    *sheets.COMMANDS,
    *ground.COMMANDS,
    *resting.COMMANDS,
)


@cache
def overrides_of(system: System) -> dict[str, Override]:
    commands: tuple[Override, ...] = (*COMMON, presence.JOIN, *system.commands)
    return {command.name: command for command in commands}
