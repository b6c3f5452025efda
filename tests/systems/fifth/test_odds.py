"""The odds shown, against icepool."""

import icepool
import pytest
from icepool import d4, d6, d8, d20

from tests.playing import table_from

DUEL = """
system = "5e"
[[combatant]]
name = "Ana"
side = "a"
pin = 9
sneak_attack = "2d6"
weapons = [{ name = "brand", attack = "+5", damage = "1d8+3 slashing + 1d6 fire", tags = ["finesse"] }]
abilities = [{ name = "blast", damage = "3d6 fire", resist = "dexterity against 14 magical", half = true }]
[[combatant]]
name = "Vik"
side = "b"
pin = 5
hp = 90
ac = 17
dex = 14
resists = ["fire"]
magic_resistance = true
"""
DICE = {"": d20, "advantage": d20.highest(2), "disadvantage": d20.lowest(2)}


@pytest.mark.parametrize("blessed", [False, True])
@pytest.mark.parametrize("edge", DICE)
def test_an_attack_counts_naturals_criticals_types_and_sneak_attack(edge, blessed):
    table = table_from(DUEL, dice="ask")
    if blessed:
        table.submit("effect ana Bless attack +1d4")

    def times_rolled(natural, blessing):
        return 2 if natural == 20 else int(natural != 1 and natural + 5 + blessing >= 17)

    def damage(times):
        sneak = (2 * times) @ d6 if edge == "advantage" else 0
        return times @ d8 + 3 + sneak + (times @ d6) // 2 if times else 0

    times = icepool.map(times_rolled, DICE[edge], d4 if blessed else 0)
    odds = table.view().prompt.choice.preview(f"attack vik {edge}")
    assert odds.chance == times.probability(">", 0)
    assert odds.damage == times.map(damage).mean()


def test_a_save_for_half_is_halved_before_the_resistance():
    saves = d20.highest(2) + 2 >= 14
    odds = table_from(DUEL, dice="ask").view().prompt.choice.preview("use blast on vik")
    assert odds.chance == saves.probability(False)
    assert odds.damage == saves.if_else(3 @ d6 // 2 // 2, 3 @ d6 // 2).mean()
