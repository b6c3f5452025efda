"""Mahamoth, an adaptation of Barbarians of Lemuria: 2d6 against 9, and a parry that costs the round's attack."""

from systems.mahamoth.system import Mahamoth

SYSTEM = Mahamoth()
