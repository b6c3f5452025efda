"""The odds shown, against icepool and the rules as the docs give them."""

from fractions import Fraction

import pytest
from icepool import d10, d100
from icepool import map as over

from tests.playing import play, table_from

DUEL = """
system = "subabysse"
scene.underwater = {underwater}
template.Diver = {{ dexterity = 45, aptitudes = {{ blades = 40, firearms = 9 }}, weapons = ["knife", "pistol"] }}
combatant = [
  {{ name = "Ada", side = "a", template = "Diver" }},
  {{ name = "Bo", side = "b", dexterity = 40, aptitudes = {{ dodge = 37 }}, armour = 6 }},
]
"""


def adas_choice(underwater):
    """Bo has the initiative, and passes."""
    table = table_from(DUEL.format(underwater=str(underwater).lower()), dice="ask")
    play(table, "1", "10", "pass")
    return table.view().prompt.choice


def succeeds(roll, score):
    return roll <= 5 or (roll <= score and roll < 96)


def through(damage):
    return damage.map(lambda points: max(0, points - 6)).mean()


@pytest.mark.parametrize("underwater", [False, True])
@pytest.mark.parametrize("feint", range(0, 90, 10))
def test_each_size_of_feint(feint, underwater):
    dodge = 77 - min(80, feint + 10 * underwater)
    attack, dodged = d100.map(lambda roll: succeeds(roll, 85 - feint)), d100.map(lambda roll: succeeds(roll, dodge))
    lands = over(lambda roll, stopped: roll <= 5 or (succeeds(roll, 85 - feint) and not stopped), d100, dodged)
    odds = adas_choice(underwater).preview(f"attack bo feint {feint}" if feint else "attack bo")
    assert odds.chance == attack.probability(True)
    assert odds.damage == lands.probability(True) * through(d10 + 4)


def test_a_distant_shot_counts_the_cover():
    dived = d100.map(lambda roll: succeeds(roll, 77))
    lands = over(lambda roll, covered: succeeds(roll, 54 - 20 * covered), d100, dived)
    odds = adas_choice(underwater=False).preview("attack bo with pistol distant")
    assert (odds.chance, odds.damage) == (Fraction(54, 100), lands.probability(True) * through(2 @ d10))
