"""Encounters whose chances can be worked out by hand, and each game's mirror match."""

import tomllib
from math import sqrt
from pathlib import Path

from encounters.files.loader import load_encounter, read_encounter
from encounters.files.what_if import with_setting

MIRRORS = Path(__file__).parents[3] / "benchmarks" / "mirrors"

#: Ann strikes first. Each hits on 11 or more, and any hit fells: she wins 1/2 + 1/8 + 1/32 + ... = 2/3.
DUEL = """
title = "Duel"
system = "generic"

[[combatant]]
name = "Ann"
side = "party"
player = "ana"
initiative = 20
health = 5
defence = 11
weapons = [{ name = "sword", attack = "1d20", damage = "1d2+4" }]

[[combatant]]
name = "Orc"
side = "orcs"
initiative = 10
health = 5
defence = 11
weapons = [{ name = "axe", attack = "1d20", damage = "1d2+4" }]
"""


def changed(encounter, *settings):
    for setting in settings:
        encounter = with_setting(encounter, *setting.split("="))
    return encounter


def duel(*settings):
    return changed(read_encounter(tomllib.loads(DUEL)), *settings)


def mirror(game, *settings):
    return changed(load_encounter(MIRRORS / f"{game}.toml"), *settings)


def slack(chance, trials):
    """Three and a half standard errors."""
    return 3.5 * sqrt(chance * (1 - chance) / trials)
