"""The odds beside each option, against the rules written again with icepool."""

from fractions import Fraction

import pytest
from icepool import Die, d10

from tests.playing import play, table_from
from tests.systems.framewerk.test_pool import obvious_worth

FIGHT = """
system = "framewerk"

[[combatant]]
name = "Ada"
side = "a"
player = "p1"
agility = 8
perception = 10
strength = 8
tenacity = 6
skills = { marksman = 3, armed_fighting = 2 }
weapons = [{ name = "gun", skill = "marksman", damage = 1, automatic = true }, { name = "axe", damage = -1 }]

[[combatant]]
name = "Bo"
side = "b"
agility = 6
skills = { dodge = 2, armed_fighting = 3 }
armour = { trauma = 1, projectile = 2 }

[[combatant]]
name = "Cy"
side = "b"
"""


def total(count, bonus):
    """0 dice is the untrained roll. A critical failure counts as 0."""
    if not count:
        return d10.map(lambda face: 0 if face == 1 else (face + 1) // 2 + bonus)
    throws = d10.pool(count).expand()
    return throws.map(lambda faces: 0 if 2 * faces.count(1) >= count else obvious_worth(faces) + bonus, star=False)


def expected(attack, defence, dice, armour=0, burst=0, extra=0):
    margin = attack - defence
    counts = margin.map(lambda by: max(1, -(-(by + burst) // 5) + dice) if by > 0 else 0)
    through = counts.map(lambda count: (count @ d10 + extra - armour @ d10).clip(0, None) if count else 0)
    return margin.probability(">", 0), through.mean()


def odds(line, *before, fight=FIGHT):
    table = table_from(fight, dice="ask")
    play(table, "10", "1", "1", *before)
    return table.view().prompt.choice.preview(line)[:2]


@pytest.mark.parametrize(
    ("line", "before", "attack", "defence", "damage"),
    [
        ("attack bo", [], (3, 10), (2, 6), {"dice": 1, "armour": 2}),
        ("attack bo with axe", [], (2, 8), (3, 6), {"dice": 0, "armour": 1}),
        ("attack cy range long", [], (3, 8), (0, 5), {"dice": 1}),
        ("attack bo -3 burst", [], (3, 10), (2, 9), {"dice": 1, "armour": 2, "burst": 1}),
        ("attack bo drama 1 hinder 1", [], (4, 10), (1, 6), {"dice": 1, "armour": 2}),
        (
            "attack bo",
            ["damage ada 25", "effect ada rage damage -4"],
            (3, 7),
            (2, 6),
            {"dice": 1, "armour": 2, "extra": -4},
        ),
        ("attack bo", ["set bo drama 2", "drama bo", "hinder bo"], (2, 10), (3, 6), {"dice": 1, "armour": 2}),
    ],
)
def test_an_attack_counts_the_defence_and_the_armour(line, before, attack, defence, damage):
    assert odds(line, "declare 1", *before) == expected(total(*attack), total(*defence), **damage)


@pytest.mark.parametrize(("count", "penalty"), [(1, 0), (2, -2), (3, -4)])
def test_a_declaration_shows_the_chance_of_each_attack_and_the_damage_of_all(count, penalty):
    chance, damage = expected(total(3, 10 + penalty), total(2, 6), dice=1, armour=2)
    assert odds(f"declare {count}") == (chance, count * damage)


def test_automatic_fire_adds_up_its_targets():
    first, second = expected(total(3, 10), total(2, 4), 1, armour=2), expected(total(3, 10), total(0, 3), 1)
    assert odds("attack bo,cy automatic", "declare 1") == (first[0], first[1] + second[1])


def test_a_surprised_target_has_only_its_armour():
    assert odds("attack bo", "declare 1", "scene surprised b") == expected(total(3, 10), Die([0]), 1, armour=2)


def test_the_terrified_must_first_find_their_nerve():
    fight = FIGHT + "fear = 30"
    nerve = total(3, 6).probability(">=", 22)
    chance, damage = expected(total(3, 8), total(0, 5), dice=1)
    assert 0 < nerve < Fraction(1, 2)
    assert odds("attack cy", "2 3 9", "10", "declare 1", fight=fight) == (nerve * chance, nerve * damage)


def test_a_pool_too_large_to_count_has_no_odds_but_can_be_played():
    table = table_from(FIGHT, dice="ask")
    play(table, "10", "1", "1", "declare 1", "set ada drama 60")
    assert table.view().prompt.choice.preview("attack bo drama 60") is None
    assert play(table, "attack bo drama 60")["prompt"]["dice"] == "63d10"
