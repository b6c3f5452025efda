"""Rest, at the table and in the file. Expected values are those of each game's `night` rule."""

import tomllib
from pathlib import Path

import pytest

import fracas
from tests.encounters.fights import attempt
from tests.encounters.party.test_keeping import cellar, log_of
from tests.playing import combatant, play


def test_a_night_heals_and_refills_and_the_log_says_so():
    table = cellar()
    assert "fight goes on" in attempt(table, "rest")
    play(table, "counter ada potions -1", "counter ada spells -2", "damage bo 12", "damage rat 3", "rest 1")
    assert (combatant(table, "ada")["damage"], combatant(table, "bo")["status"]) == (4, "down")
    after = play(table, "rest")
    assert combatant(table, "ada")["counters"] == {"potions": 1, "spells": 3, "tricks": 1}
    assert {"Ada recovers 4", "Ada regains spells: +2", "Bo recovers 12"} <= set(log_of(table))
    assert [c["status"] for c in after["combatants"]] == ["up", "up", "down"]
    play(table, "undo")
    assert combatant(table, "ada")["damage"] == 4


@pytest.mark.parametrize(
    ("system", "sheet", "before", "hours", "after"),
    [
        ("generic", "health = 9", "damage = 12", 8, {}),
        ("mahamoth", "", "damage = 6, points_spent = 3, points_lost = 1", 8, {"points_lost": 1}),
        ("mahamoth", "", "damage = 6", 7, {"damage": 6}),
        ("framewerk", "vitality = 10", "damage = 25, drama_spent = 4", 8, {"damage": 15}),
        ("framewerk", "vitality = 10", "damage = 25", 32, {"damage": 5}),
        ("highlander", "constitution = 3", "damage = 10", 8, {"damage": 4}),
        ("highlander", "immortal = true", "damage = 10", 1, {}),
        ("subabysse", "", 'wounds = [{ degree = "light" }]', 1000, {}),
        ("subabysse", "", 'wounds = [{ degree = "critical" }], coma = true, hours_to_live = 3', 8, None),
    ],
)
def test_each_game_rests_by_its_own_rules(system, sheet, before, hours, after):
    path = Path("own.toml")
    text = f'system = "{system}"\n[[combatant]]\nname = "A"\nplayer = "a"\n{sheet}\nnow = {{ {before} }}\n'
    path.write_text(text, encoding="utf-8")
    assert len(fracas.rest(path, hours)) > 1
    now = tomllib.loads(path.read_text(encoding="utf-8"))["combatant"][0].get("now", {})
    assert now["dead"] if after is None else now == after


def test_an_encounter_does_not_rest():
    with pytest.raises(fracas.Refused, match="not a party"):
        fracas.rest("cellar.toml")


def test_a_rest_after_a_defeat_does_not_restart_the_fight():
    table = cellar()
    beaten = play(table, "damage ada,bo 20")["winner"]
    rested = play(table, "rest")
    assert beaten and rested["winner"] == beaten
    assert (combatant(table, "bo")["status"], combatant(table, "bo")["damage"]) == ("up", 0)
    assert play(table, "undo", "redo")["winner"] == beaten
    assert not play(table, "continue")["winner"]
