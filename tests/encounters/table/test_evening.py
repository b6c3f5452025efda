"""From one fight to the next."""

import pytest

from encounters.files.loader import load_encounter
from encounters.opening import open_table, start
from encounters.saves.savefile import read_save
from encounters.table.verify import verify
from encounters.views.viewer import Viewer
from tests.encounters.fights import SKIRMISH, SYSTEMS, attempt, encounters_of, labels, snapshot
from tests.playing import combatant, play, table_from


@pytest.fixture
def later(tmp_path):
    path = tmp_path / "the next one.toml"
    path.write_text(SKIRMISH.replace("Bandit", "Troll"), encoding="utf-8")
    return path


def test_survivors_go_on_with_their_wounds_in_a_new_save(tmp_path, later):
    table = table_from(SKIRMISH, save=tmp_path / "first")
    last = play(table, "damage eloise 7", "effect eloise Curse", "effect eloise Haste for 9 rounds", "pass")
    first = (tmp_path / "first").read_bytes()
    after = play(table, f"next {later}")
    assert after["order"] == ["eloise", "troll-1", "troll-2", "troll-3"]
    assert (combatant(table, "eloise")["damage"], labels(table, "eloise")) == (7, ["Curse"])
    assert after["prompt"]["id"] > last["prompt"]["id"]
    table.close()
    assert (tmp_path / "first").read_bytes() == first
    assert snapshot(open_table(table.save.path, save=False)) == snapshot(table)


def test_the_dead_stay_out_and_the_fallen_stay_down(later):
    table = table_from(SKIRMISH)
    play(table, "add Pip player bo side party health 3", "add Tam player cy side party", "damage pip 3", "kill eloise")
    after = play(table, f"next {later}")
    party = {c["id"]: c["status"] for c in after["combatants"] if c["side"] == "party"}
    assert party == {"pip": "down", "tam": "up"}


@pytest.mark.parametrize("system", SYSTEMS)
def test_an_evening_of_shipped_encounters_plays_through(system):
    first, *others = encounters_of(system)
    table = start(load_encounter(first), 5, save=True)
    for name in (*others, first):
        play(table, "auto all", f"next {name}")
        assert verify(read_save(table.save.path).history) is None
    table.close()


def test_another_game_is_refused():
    other = next(system for system in SYSTEMS if system != "generic")
    assert "this fight is Generic" in attempt(table_from(SKIRMISH), f"next {encounters_of(other)[0]}")


def test_a_remote_gm_names_no_file_of_the_hosts(tmp_path, later):
    table, remote = table_from(SKIRMISH), Viewer(is_gm=True, remote=True)
    assert attempt(table, f'next "{later}"', remote) and attempt(table, f"save {tmp_path / 'x'}", remote)
    table.prepared["trolls"] = later
    assert "troll-1" in play(table, "next trolls", viewer=remote)["order"]


def test_leaving_an_unsaved_fight_takes_saying_so_twice(later):
    table = table_from(SKIRMISH, save=later / "impossible")
    assert "not saved" in attempt(table, f"next {later}")
    assert "troll-1" in play(table, f"next {later}")["order"]
    table.close()
