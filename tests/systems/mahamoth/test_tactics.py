"""Tactics, by seeded simulation."""

import tomllib
from random import Random

import pytest

from encounters.files.loader import read_encounter
from encounters.simulation import simulate
from encounters.simulation.driver import Driver
from encounters.simulation.position import Position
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


@pytest.mark.parametrize(
    ("foe", "pin", "answer"), [("Bulkhead warden", 1, "hold"), ("Bulkhead warden", 9, "attack"), ("Brute", 1, "attack")]
)
def test_the_default_holds_while_its_foe_could_still_parry(foe, pin, answer):
    table = table_from(
        f"""
        system = "mahamoth"
        combatant = [
          {{ name = "Dawa", side = "a", pin = 5, template = "Dawa" }},
          {{ name = "Foe", side = "b", pin = {pin}, template = "{foe}" }},
        ]
        """,
        dice="ask",
    )
    assert play(table, *["attack dawa", "1 2"] * (pin > 5))["prompt"]["suggested"].split()[0] == answer


def test_one_who_is_disarmed_picks_the_weapon_up_in_a_simulated_fight():
    table = table_from(
        """
        system = "mahamoth"
        combatant = [
          { name = "Post", side = "b", pin = 9, weapons = ["knife"] },
          { name = "Al", side = "a", pin = 1, melee = 6, vitality = 99, weapons = [{ name = "maul", damage = "9" }] },
        ]
        """,
        dice="ask",
    )
    play(table, "attack al special disarm", "5 5", "take", "2", "1 2")
    assert table.fight.fighters["al"].weapons_lying
    assert Driver(Position.of(table), 1).play(0).fight.fighters["al"].weapons_lying == ()


@pytest.mark.parametrize(
    ("foe", "rules", "ending"),
    [
        ("Ember abbot", "", "secret hunter special blind"),
        ("Ember abbot", 'rules.special_effects.trip = "attack -6 until end of target"', "special trip"),
        ("Bulkhead warden", "", "secret hunter"),
    ],
)
def test_a_shooter_puts_a_secret_move_into_hindering_a_foe_with_several_attacks(foe, rules, ending):
    table = table_from(
        f"""
        system = "mahamoth"
        {rules}
        combatant = [
          {{ name = "Lhakpa", side = "a", pin = 5, template = "Lhakpa" }},
          {{ name = "Foe", side = "b", pin = 1, template = "{foe}" }},
        ]
        """
    )
    assert play(table)["prompt"]["suggested"].endswith(ending)
