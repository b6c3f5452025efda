"""The odds shown, against icepool."""

from fractions import Fraction

import icepool
import pytest
from icepool import d3, d6

from tests.playing import play, table_from

DUEL = """
system = "mahamoth"
combatant = [
  {{ name = "Ana", side = "a", pin = 9, {ana} }},
  {{ name = "Vik", side = "b", pin = 5, {vik} }},
]
"""
POOLS = {"": 2 @ d6, "boon": d6.highest(3, 2), "flaw": d6.lowest(3, 2)}


def duel(ana, vik):
    return table_from(DUEL.format(ana=ana, vik=vik), dice="ask")


def odds(table, line):
    return table.view().prompt.choice.preview(line)


def succeeds(natural, bonus):
    return natural == 12 or (natural != 2 and natural + bonus >= 9)


@pytest.mark.parametrize("twist", POOLS)
@pytest.mark.parametrize("defence", [-1, 2, 6, 7, 12])
def test_an_attack_counts_naturals_heroic_damage_and_protection(twist, defence):
    table = duel('strength = 1, agility = 1, brawl = 2, weapons = "knife"', f"defence = {defence}, armour = 3")
    bonus = 3 - defence

    def damage(natural):
        if not succeeds(natural, bonus):
            return 0
        return icepool.highest((d3 + d6 if natural == 12 and 12 + bonus >= 9 else d3) + 1 - 3, 0)

    shown = odds(table, f"attack vik {twist}")
    assert shown.chance == POOLS[twist].map(lambda natural: succeeds(natural, bonus)).probability(True)
    assert shown.damage == POOLS[twist].map(damage).mean()


def test_a_heroic_blow_takes_all_of_a_brute_unless_it_fells_none():
    table = duel('weapons = "short cleaver"', 'rank = "rabble", armour = 9')
    assert odds(table, "attack vik").damage == Fraction(1, 36) * Fraction(5, 6) * 3


@pytest.mark.parametrize("skill", [0, 3, 11])
def test_a_parry_shows_its_chance_and_both_answers_their_damage(skill):
    gauntlet = 'melee = 2, agility = 1, boons = "Püntsog", armour = ["light suit", "combat gauntlet"]'
    table = duel(f'melee = {skill}, strength = 2, weapons = "axe"', gauntlet)
    play(table, "attack vik", "6 6")
    chance = POOLS["boon"].map(lambda natural: succeeds(natural, 3 - skill)).probability(True)
    damage = icepool.highest(2 @ d6 + 2 - 3, 0).mean()
    assert odds(table, "take")[:2] == (None, damage)
    assert odds(table, "parry")[:2] == (chance, (1 - chance) * damage)


def test_a_heros_odds_count_a_parry_once_the_target_has_an_attack_to_give_for_it():
    table = duel('rank = "hero", melee = 2, weapons = "long blade"', 'melee = 3, weapons = "long blade", attacks = 2')
    prompt, vik = table.run.prompt, table.run.fight.fighters["vik"]
    hits = POOLS[""].map(lambda natural: succeeds(natural, 2)).probability(True)
    vik.attacks_used = 2
    assert prompt.odds(prompt.default()).lands == hits
    vik.attacks_used = 0
    assert prompt.odds(prompt.default()).lands < hits
