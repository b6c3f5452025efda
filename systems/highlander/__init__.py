"""Highlander JdRA: duels in which the quicker blade may let the other strike first."""

from systems.highlander.system import Highlander

SYSTEM = Highlander()
