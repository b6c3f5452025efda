"""This game's own events."""

from systems.toolkit import N_, EventType

HEALTH = EventType("generic.health", N_("{actor} has {total} health"), "miss", veiled="")
ROLLS_TEST = EventType("generic.rolls_test", N_("{actor} rolls {total}"), veiled=N_("{actor} makes a roll"))
