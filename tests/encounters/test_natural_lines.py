"""Lines as a GM who has not read the manual would type them."""

import pytest

from encounters.views.viewer import Viewer
from systems.core.errors import Refused
from tests.playing import combatant, events, play, state, table_from

DUEL = """
system = "mahamoth"
combatant = [
  { name = "Ada", side = "a", pin = 9, weapons = ["axe"] },
  { name = "Flayer", side = "b", player = "ana", hero_points = 0, pin = 1, melee = 2, weapons = ["axe"] },
]
"""
FEINTS = """
system = "subabysse"
combatant = [{ name = "Ada", side = "a", pin = 9, weapons = ["knife"] }, { name = "Bo", side = "b", pin = 1, weapons = ["knife"] }]
"""


def awaited(table):
    prompt = state(table)["prompt"]
    return prompt["actor"], prompt.get("purpose") or prompt["kind"]


@pytest.mark.parametrize(
    ("encounter", "lines"), [(DUEL, ["", "5 5", "parry", "5 5"]), (FEINTS, ["", "20", "parry", "20"])]
)
def test_hit_gets_past_a_parry_that_succeeded(encounter, lines):
    table = table_from(encounter, dice="ask")
    play(table, *lines)
    assert awaited(table) != ("ada", "damage")
    play(table, "hit")
    assert awaited(table) == ("ada", "damage")


def test_hit_on_a_miss_leaves_the_defender_their_parry():
    table = table_from(DUEL, dice="ask")
    play(table, "", "1 2", "hit")
    assert awaited(table) == ("flayer", "defend")


@pytest.mark.parametrize("damage", [[], ["4"]])
def test_hit_on_a_hit_is_refused(damage):
    table = table_from(DUEL, dice="ask")
    play(table, "", "5 5", "take", *damage)
    with pytest.raises(Refused, match="already hit"):
        table.submit("hit")


def test_reroll_after_a_free_roll_leaves_the_attack_alone():
    table = table_from(DUEL, dice="ask")
    play(table, "", "5 5", "take", "4", "roll 1d6", "reroll")
    assert combatant(table, "flayer")["damage"] == 4
    assert [event.code for event in events(table)].count("table.gm_roll") == 2


@pytest.mark.parametrize(
    ("line", "ids"),
    [
        ("add 2 brutes", ["brute-1", "brute-2"]),
        ("add brute x2", ["brute-1", "brute-2"]),
        ("add Flay", ["flayer-2"]),
        ('add "Flay"', ["flay"]),
        ("add Fl", ["fl"]),
        ("add Lord of Strength", ["lord-of-strength"]),
        ("add Lord of Strength side foes", ["lord-of-strength"]),
        ("add Death zone 2", ["death-zone-2"]),
    ],
)
def test_add_understands_plurals_prefixes_and_times(line, ids):
    assert [card["id"] for card in play(table_from(DUEL), line)["combatants"]][2:] == ids


def test_add_takes_keys_with_equals_and_flags_before_the_name_and_says_when_a_sheet_is_blank():
    table = table_from(DUEL)
    assert "only what you typed" in table.submit("add hidden Ghost side=dead")
    assert {key: combatant(table, "ghost")[key] for key in ("name", "side", "hidden")} == {
        "name": "Ghost",
        "side": "dead",
        "hidden": True,
    }
    assert table.submit("add brute") == ""


@pytest.mark.parametrize(
    "duration", ["1 round", "for one round", "for a round", "for 1 turn", "until the start of ada turn"]
)
def test_a_duration_is_never_taken_for_part_of_the_label(duration):
    table = table_from(DUEL)
    play(table, f"effect flayer dazed {duration}", "pass")
    assert combatant(table, "flayer")["effects"] == [{"label": "dazed"}]
    play(table, "pass")
    assert combatant(table, "flayer")["effects"] == []


@pytest.mark.parametrize(
    ("line", "viewer", "reason"),
    [
        ("effect ada dazed for 1 minute", Viewer(is_gm=True), "in rounds"),
        ("effect ada dazed for two rounds", Viewer(is_gm=True), "whole number"),
        ("always take", Viewer(is_gm=True), "whose answer"),
        ("always dodge", Viewer("ana"), "take, parry|parry, take"),
    ],
)
def test_a_refusal_names_the_real_cause(line, viewer, reason):
    with pytest.raises(Refused, match=reason):
        table_from(DUEL).submit(line, viewer)


def test_a_byte_order_mark_before_a_piped_line_is_passed_over():
    assert play(table_from(DUEL), "\ufeffpass")["active"] == "flayer"


def test_a_framewerk_weapon_needs_more_than_a_name():
    with pytest.raises(Refused, match='skill = "marksman"'):
        table_from('system = "framewerk"\ncombatant = [{ name = "Ada", weapons = ["pistol"] }]')


def test_add_knows_wolves_for_wolf():
    table = table_from('system = "5e"\n[[combatant]]\nname = "Ana"\n')
    assert [card["id"] for card in play(table, "add 2 wolves")["combatants"]][1:] == ["wolf-1", "wolf-2"]
