"""Tactics, by seeded simulation."""

import tomllib
from random import Random

import pytest

from encounters.files.loader import read_encounter
from encounters.simulation import simulate
from tests.playing import events, play, table_from

MIRROR = """
system = "mahamoth"
combatant = [
  {{ name = "Red", side = "red", template = "Dawa", count = 2, tactics = "{red}" }},
  {{ name = "Blue", side = "blue", template = "Dawa", count = 2, tactics = "{blue}" }},
]
"""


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


def test_the_default_keeps_a_players_last_point_and_so_their_life():
    document = tomllib.loads(MIRROR.format(red="default", blue="aggressive"))
    for combatant in document["combatant"]:
        combatant.update(player=combatant["name"], weapons=["plasma arc"], ranged=3)
    died = simulate(read_encounter(document), 100, seed=1, jobs=1).tally.any_died
    assert died["red"] == 0 < died["blue"]


@pytest.mark.parametrize(
    ("wounds", "dice", "answer"), [(0, "5 5", "take"), (0, "6 6", "parry"), (38, "5 5", "parry")], ids=str
)
def test_the_default_parries_a_heroic_blow_and_any_blow_near_collapse(wounds, dice, answer):
    table = table_from(
        """
        system = "mahamoth"
        combatant = [
          { name = "Al", side = "a", pin = 9, agility = 2, hero_points = 0, weapons = ["knife"] },
          { name = "Abbot", side = "b", pin = 1, template = "Ember abbot" },
        ]
        """,
        dice="ask",
    )
    play(table, *[f"damage abbot {wounds}"] * bool(wounds), "attack abbot", dice)
    assert table.fight.system.all_tactics["default"](table.run.prompt, Random(0)).verb == answer
