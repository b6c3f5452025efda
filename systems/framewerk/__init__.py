"""Framewerk, the system of CthulhuTech: pools of d10s, declared actions, contests and wound levels."""

from systems.framewerk.system import Framewerk

SYSTEM = Framewerk()
