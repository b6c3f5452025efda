"""The odds on show, against icepool."""

from fractions import Fraction

import icepool
import pytest
from icepool import d8

from tests.playing import play, table_from

DUEL = """
system = "highlander"
scene.weather = "bad"
rules.roll = "{roll}"

[[combatant]]
name = "Ada"
side = "a"
age = 55
strength = 3
dexterity = 3
specialities = {{ blades = 2, firearms = 1 }}
weapons = ["sword", "pistol"]

[[combatant]]
name = "Bo"
side = "b"
armour = 7
specialities = {{ blades = 1, dodge = 2 }}
weapons = ["sword"]
"""


def preview(line, *before, roll="pool"):
    table = table_from(DUEL.format(roll=roll), dice="ask")
    play(table, "init ada 20", "init bo 1", *before)
    return table.view().prompt.choice.preview(line)


def close_hit(attack, defence, floor=10):
    return icepool.map(lambda a, d: a >= floor and a > d, attack, defence).probability(True)


def test_a_close_attack_counts_the_floor_the_defence_the_margin_and_armour():
    attack, defence = 5 @ d8 - 4 - 3 + 1, 4 @ d8 - 4
    steps = icepool.map(lambda a, d: (a - d) // 5 if a >= 10 and a > d else -1, attack, defence)
    damage = icepool.map(lambda step, die: max(0, die + 2 + 3 + step - 7) if step >= 0 else 0, steps, d8)
    odds = preview("attack bo +1")
    assert (odds.chance, odds.damage) == (close_hit(attack, defence), damage.mean())


def test_a_beheading_stroke_counts_its_penalty():
    assert preview("attack bo behead", "damage bo 20").chance == close_hit(5 @ d8 - 17, 4 @ d8 - 4)


def test_a_single_die_has_its_own_floor():
    assert preview("attack bo", roll="single_die").chance == close_hit(d8 + 5 - 7, d8 + 4 - 4, floor=5)


@pytest.mark.parametrize(("reach", "needs"), [("short", 15), ("medium", 20), ("long", 25), ("extreme", 30)])
def test_a_shot_counts_only_its_range(reach, needs):
    shot = 4 @ d8 - 3
    damage = icepool.map(lambda s, dice: max(0, dice + (s - needs) // 5 - 7) if s >= needs else 0, shot, 2 @ d8)
    odds = preview(f"attack bo with pistol range {reach}")
    assert (odds.chance, odds.damage) == (shot.probability(">=", needs), damage.mean())


def test_a_yield_shows_the_chance_that_the_foe_then_misses():
    hit = close_hit(3 @ d8 - 4, 6 @ d8 - 7)
    assert preview("yield bo").chance == Fraction(1) - hit
    assert preview("attack ada", "yield bo").chance == hit


@pytest.mark.parametrize("health", [26, 3])
def test_a_yield_shows_the_damage_that_it_spares_beside_striking_first(health):
    def damage(attack, defence, added):
        steps = icepool.map(lambda a, d: (a - d) // 5 if a >= 10 and a > d else -1, attack, defence)
        return icepool.map(lambda step, die: max(0, die + added + step) if step >= 0 else 0, steps, d8)

    survives = damage(5 @ d8 - 7, 4 @ d8 - 4, 2 + 3 - 7).probability("<", health)
    usual, yielded = (damage(3 @ d8 - 4, dice @ d8 - 7, 2 + 2).mean() for dice in (5, 6))
    assert preview("yield bo", f"set bo health {health}").damage == survives * usual - yielded
