"""All that a game in another package needs. docs/adding-a-game.md walks through one."""

from systems import toolkit as _toolkit
from systems.toolkit import *  # noqa: F403

__all__ = _toolkit.__all__
