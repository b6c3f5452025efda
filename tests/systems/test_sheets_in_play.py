"""A sheet says what a fighter is, whoever plays it."""

from fractions import Fraction

import pytest

from encounters.files.library import shipped_encounters
from encounters.files.loader import load_encounter
from encounters.opening import start
from systems.core.dice.distribution import Odds
from systems.core.sheets.kinds import Number
from systems.core.sheets.schema import kinds_of, write_record
from systems.registry import load_system
from tests.playing import combatant, play, state, table_from
from tui.phrases import odds_text

DUEL = """
system = "{}"
combatant = [{{ name = "Al", player = "al", pin = 9 }}, {{ name = "Bo", pin = 1 }}]
"""


@pytest.mark.parametrize("name", shipped_encounters())
def test_a_change_of_player_changes_no_sheet(name):
    table = start(load_encounter(name), 1, "auto")
    scores = [key for key, kind in kinds_of(table.fight.system.sheet).items() if isinstance(kind, Number)]
    for fighter in {bool(fighter.player): fighter for fighter in table.fight.fighters.values()}.values():
        before = write_record(fighter.sheet)
        play(table, f"give {fighter.id} {'gm' if fighter.player else 'zoe'}")
        play(table, f"set {fighter.id} {scores[0]} {before[scores[0]]}")
        assert write_record(table.fight.fighters[fighter.id].sheet) == before


def test_a_hero_handed_to_the_gm_keeps_their_drama_and_can_attack():
    table = table_from(DUEL.format("framewerk"))
    play(table, "test al agility drama 2", "give al gm", "set al tenacity 9")
    assert combatant(table, "al")["drama"] == 8
    assert table.fight.fighters["al"].sheet.vitality == 12
    play(table, "attack bo")


def test_a_hero_handed_to_the_gm_keeps_their_points_and_so_does_a_copy():
    table = table_from(DUEL.format("mahamoth"))
    play(table, "give al gm", "add al as Twin", "set al melee 1")
    assert [combatant(table, key)["hero_points"] for key in ("al", "twin")] == [5, 5]
    play(table, "set al rank villain")
    assert combatant(table, "al")["hero_points"] == 0


def test_a_foe_handed_to_a_player_gains_no_points():
    table = table_from(DUEL.format("mahamoth"))
    play(table, "give bo zoe", "set bo melee 1")
    assert combatant(table, "bo")["hero_points"] == 0


def test_a_second_action_is_not_offered_automatic_fire():
    table = table_from(DUEL.format("framewerk"))
    play(table, 'set al weapons [{ name = "gun", automatic = true }]', "set al actions 2", "pass", "pass", "declare 2")
    assert "automatic" in {twist["word"] for twist in state(table)["prompt"]["twists"]}
    words = {twist["word"] for twist in play(table, "pass", "pass")["prompt"]["twists"]}
    assert "burst" in words
    assert not words & {"automatic", "spread"}


def test_a_gain_of_next_to_nothing_has_no_sign():
    assert odds_text(Odds(None, Fraction(-1, 100))) == "≈0.0 damage"


@pytest.mark.parametrize(
    ("game", "rule", "origin"),
    [
        ("framewerk", "wounds_weigh_on_defence", "house"),
        ("highlander", "test", "house"),
        ("subabysse", "fatal_coma_hours", "house"),
        ("mahamoth", "ties", "book"),
        ("mahamoth", "rabble_out", "book"),
    ],
)
def test_a_guess_is_not_passed_off_as_the_books_nor_the_reverse(game, rule, origin):
    assert load_system(game).rulebook.entries[rule].origin == origin
