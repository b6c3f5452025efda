"""Special effects, weapons that stun, and the powers. Every score is 0, so two dice reach 9 in 10 ways of 36."""

import pytest

from encounters.files.source import BadFile
from systems.core.errors import Refused
from tests.playing import combatant, play, state, table_from
from tui.line_mode import card_line

DUEL = """
system = "mahamoth"
combatant = [
  { name = "Ana", side = "a", pin = 9, vitality = 30, weapons = ["mace", "sonic"] },
  { name = "Vik", side = "b", pin = 5, vitality = 30, weapons = [{ name = "axe", damage = "3d6" }] },
]
"""
HALL = '[[zone]]\nname = "Hall"\nnext_to = { Yard = 5 }\n'


def suffering(special, more=""):
    table = table_from(DUEL + more, dice="ask")
    play(table, f"attack vik special {special}", "5 5", "take", "3", "1 2")
    return table


def options(table):
    return {option["command"]: option for option in state(table)["prompt"]["options"]}


def weapons(table):
    return [option.weapon for option in table.view().prompt.options if option.weapon]


def ways_to_hit(table):
    return round(36 * next(option["chance"] for option in options(table).values() if "chance" in option))


@pytest.mark.parametrize("ground", ["", HALL])
def test_a_disarmed_fighter_has_fists_until_a_turn_is_spent_on_the_weapon(ground):
    table = suffering("disarm", ground)
    assert weapons(table) == ["fists"]
    with pytest.raises(Refused, match="pickup"):
        play(table, "attack ana with axe")
    assert ("axe lies in Hall" if ground else "dropped: axe") in card_line(table.view().combatants[1])
    assert state(table)["prompt"]["suggested"] == "pickup axe"
    play(table, "go", "pass")
    assert weapons(table) == ["axe"]


def test_fists_cannot_be_dropped_and_the_rule_can_be_switched_off():
    table = suffering("disarm")
    play(table, "pass", "attack vik special disarm", "5 5", "take", "3", "1 2")
    assert weapons(table) == ["fists"]
    assert weapons(suffering("disarm", "[rules]\ndisarm_drops_weapon = false")) == ["axe"]


@pytest.mark.parametrize(("special", "ways"), [("trip", 3), ("shove", 6), ("grapple", 3), ("blind", 1), ("unmask", 10)])
def test_a_special_effect_hinders_its_victim(special, ways):
    assert ways_to_hit(suffering(special)) == ways


def test_one_who_is_tripped_stays_where_they_fell_for_one_turn():
    table = suffering("trip", HALL)
    assert "Vik is down on the floor" in state(table)["log"]
    with pytest.raises(Refused):
        play(table, "move yard")
    play(table, "pass", "pass")
    assert (ways_to_hit(table), "move yard" in options(table)) == (10, True)


@pytest.mark.parametrize("shot", [("attack vik with sonic", "5 5", "2"), ("attack vik with sonic hits 2",)])
def test_a_sonic_hit_takes_the_next_turn_away(shot):
    table = table_from(DUEL, dice="ask")
    now = play(table, *shot)
    assert (now["round"], now["prompt"]["actor"], combatant(table, "vik")["effects"]) == (2, "ana", [])


def test_a_sonic_miss_and_a_typed_label_do_nothing():
    table = table_from(DUEL, dice="ask")
    play(table, "effect vik stunned", "effect vik trip", "attack vik with sonic", "1 2")
    assert (state(table)["prompt"]["actor"], ways_to_hit(table)) == ("vik", 10)


def test_one_who_cannot_act_cannot_parry():
    table = table_from(DUEL, dice="ask")
    assert play(table, "effect vik Dazed cannot act", "attack vik", "5 5")["prompt"]["purpose"] == "damage"


def test_the_numbers_are_house_rules():
    assert ways_to_hit(suffering("unmask", '[rules]\nspecial_effects = { unmask = "attack -1" }')) == 6


@pytest.mark.parametrize(
    "rule", ['weapon_effects.stunned = "banana"', 'special_effects = { trip = "until start of bob" }']
)
def test_a_bad_rule_is_refused_as_the_file_is_read(rule):
    with pytest.raises(BadFile):
        table_from(f"{DUEL}[rules]\n{rule}")


def test_an_initiate_uses_its_power_and_a_summoning_follows_its_summoner():
    table = table_from(DUEL, dice="ask")
    play(table, "add Pseudopod initiate as Sem side a at 7", "add Lesser summoning acts_with sem")
    assert state(table)["order"] == ["ana", "sem", "lesser-summoning", "vik"]
    assert combatant(table, "lesser-summoning")["side"] == "a"
    play(table, "pass")
    assert state(table)["prompt"]["suggested"].startswith("use Pseudopods")
    play(table, "go", "pass", "pass", "pass", "attack vik", "1 2")
    assert state(table)["prompt"]["actor"] == "sem"
