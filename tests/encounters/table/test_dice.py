"""The dice of other tables, from a sheet to the log, a save and the simulator."""

import pytest

import fracas
from encounters.opening import open_replay
from encounters.table.verify import verify
from systems.core.errors import Refused
from tests.playing import combatant, play, state, table_from

DUEL = """
system = "generic"
[[combatant]]
name = "Ann"
side = "party"
initiative = 20
health = 60
weapons = [{{ name = "axe", attack = "{attack}", damage = "{damage}" }}]
[[combatant]]
name = "Orc"
side = "orcs"
initiative = 1
health = {health}
defence = 1
"""


def duel(damage, attack="20", health=60):
    return DUEL.format(attack=attack, damage=damage, health=health)


@pytest.mark.parametrize(
    ("damage", "typed", "dealt", "working"),
    [
        ("1d6!+1", "6 6 2", 15, "[6 6 2] +1 = 15"),
        ("2d6r1", "1 4 5", 9, "[1 4 5]→9 = 9"),
        ("4dF+5", "- - - -", 1, "[−1 −1 −1 −1] +5 = 1"),
        ("(2d6+3)/2", "4 4", 5, "([4 4] +3)/2 = 5"),
        ("2d6*2", "total 8", 16, "[=16] = 16"),
        ("1d8[cut]+1d6[fire]", "total 14", 14, "[=14] (shared out as 8 cut, 6 fire) = 14"),
    ],
)
def test_typed_dice_are_dealt_logged_and_verified(tmp_path, damage, typed, dealt, working):
    table = table_from(duel(damage), dice="ask", save=tmp_path / "save.toml")
    play(table, "attack orc", typed)
    assert working in "\n".join(state(table)["log"])
    assert combatant(table, "orc")["damage"] == dealt
    table.close()
    assert verify(open_replay(tmp_path / "save.toml").history) is None


def test_a_missing_extra_die_changes_nothing():
    table = table_from(duel("1d6!"), dice="ask")
    play(table, "attack orc")
    with pytest.raises(Refused, match="another face"):
        table.submit("6")
    assert state(table)["prompt"]["dice"] == "1d6!"


def test_the_table_rolls_them_and_the_save_bears_it_out(tmp_path):
    table = table_from(duel("2d2!+2d4r1+2dF", attack="8d10>=7"), save=tmp_path / "save.toml")
    play(table, "roll 3d2!*2[gold]", "auto all")
    assert combatant(table, "orc")["damage"] >= 60
    table.close()
    assert verify(open_replay(tmp_path / "save.toml").history) is None


@pytest.mark.parametrize(("damage", "health", "chance"), [("1d2!", 5, 1 / 4), ("1d2r1", 2, 3 / 4), ("2dF+2", 4, 1 / 9)])
def test_the_simulator_throws_them(tmp_path, damage, health, chance):
    """Ann has one blow in which to win, since the orc's cannot fail to fell her."""
    path = tmp_path / "duel.toml"
    club = 'weapons = [{ name = "club", attack = "99", damage = "99" }]'
    path.write_text(duel(damage, health=health) + club, encoding="utf-8")
    assert fracas.simulate(path, fights=1500, seed=1, jobs=1)["wins"]["party"] / 1500 == pytest.approx(chance, abs=0.04)
