"""Tactics, and the labels of the shipped encounters, by seeded simulation."""

import tomllib

import pytest

from encounters.files.library import shipped_encounters
from encounters.files.loader import load_encounter, read_encounter
from encounters.simulation import simulate
from tests.playing import events, play, table_from

MIRROR = """
system = "mahamoth"
combatant = [
  {{ name = "Red", side = "red", template = "Dawa", count = 2, tactics = "{red}" }},
  {{ name = "Blue", side = "blue", template = "Dawa", count = 2, tactics = "{blue}" }},
]
"""
HEROES_WIN = {"easy": (0.85, 1), "fair": (0.4, 0.7), "deadly": (0, 0.25)}


def test_the_default_beats_random():
    encounter = read_encounter(tomllib.loads(MIRROR.format(red="random", blue="default")))
    assert simulate(encounter, 100, seed=1, jobs=1).chance("blue") > 0.8


@pytest.mark.parametrize(
    ("tactics", "habits"),
    [
        ("default", {"parries", "secret_move", "spends_heroic"}),
        ("aggressive", {"secret_move", "spends_legendary", "fights_on"}),
        ("cautious", {"holds", "parries"}),
    ],
)
def test_tactics_use_the_games_own_moves(tactics, habits):
    seen = set()
    for seed in range(4):
        table = table_from(MIRROR.format(red=tactics, blue=tactics), seed=seed)
        play(table, "auto all")
        seen |= {event.code.removeprefix("mahamoth.") for event in events(table)}
    assert habits <= seen


@pytest.mark.parametrize("name", ["airlock-toll", "reactor-shrine", "gnawed-hull"])
def test_a_shipped_encounter_is_as_hard_as_it_says(name):
    label = tomllib.loads(shipped_encounters()[name].read_text(encoding="utf-8"))["difficulty"]
    least, most = HEROES_WIN[label]
    assert least <= simulate(load_encounter(name), 300, seed=1, jobs=1).chance("heroes") <= most
