"""Many fights by the real rules, with tactics making the choices."""

from encounters.simulation.running import simulate

__all__ = ["simulate"]
