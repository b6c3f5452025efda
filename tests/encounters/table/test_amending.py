"""Correcting a past line. The oracle is the same fight, typed right the first time."""

from random import Random

import pytest

from encounters.files.loader import load_encounter, read_encounter
from encounters.opening import open_table, start
from encounters.saves.savefile import read_save
from encounters.table.recalling import recall
from encounters.table.verify import verify
from encounters.views.viewer import Viewer
from tests.encounters.fights import (
    SKIRMISH,
    SYSTEMS,
    attempt,
    encounters_of,
    labels,
    random_answer,
    random_override,
    snapshot,
)
from tests.playing import combatant, play, state, table_from

#: Éloïse wounds a bandit for 8. Two bandits pass, one wounds her for 4, and she wounds the third for 5.
LATER = ("pass", "effect eloise Hex", "pass", "attack eloise", "19", "3", "roll 2d6", "attack bandit-3", "17", "2")


def typed(*lines, **options):
    table = table_from(SKIRMISH, dice="ask", **options)
    play(table, *lines)
    return table


def test_the_other_bandit_takes_the_blow_and_every_die_is_kept():
    table = typed("attack bandit-1", "15", "5", *LATER)
    before = snapshot(table)
    reply = table.submit("amend 1 attack bandit-2")
    assert snapshot(table) == snapshot(typed("attack bandit-2", "15", "5", *LATER))
    assert [combatant(table, key)["damage"] for key in ("bandit-1", "bandit-2", "bandit-3", "eloise")] == [0, 8, 5, 4]
    assert "Bandit 1: badly hurt, health 4/12 → unhurt, health 12/12" in reply.splitlines()
    amended = snapshot(table)
    assert table.submit("undo") == "Undone: amend 1 attack bandit-2"
    assert snapshot(table) == before
    play(table, "redo")
    assert snapshot(table) == amended
    assert verify(table.history) is None


def test_the_tables_own_dice_are_kept_too():
    wrong, right = table_from(SKIRMISH), table_from(SKIRMISH)
    play(wrong, "attack bandit-1 +9", "all attack", "attack bandit-3", "auto bandits", "pass")
    play(right, "attack bandit-2 +9", "all attack", "attack bandit-3", "auto bandits", "pass")
    play(wrong, "amend 1 attack bandit-2 +9")
    assert snapshot(wrong) == snapshot(right)


def test_an_override_between_two_declarations_keeps_its_place():
    crew = [
        {"name": "Zealot", "side": "foes", "count": 2, "pin": 1},
        {"name": "Ines", "pin": 5},
        {"name": "Pavel", "pin": 7},
        {"name": "Suyin", "pin": 9},
    ]
    encounter = read_encounter({"system": "framewerk", "combatant": [{**each, "actions": 3} for each in crew]})
    wrong, right = (start(encounter, 1, "auto", False) for _ in "ab")
    later = ("declare 3", "pin suyin 3", "declare 2", "damage ines 1", "declare 1")
    play(wrong, "all declare 1", "damage pavel 1", *later, "amend 1 all declare 2")
    play(right, "all declare 2", "damage pavel 1", *later)
    assert snapshot(wrong) == snapshot(right)
    assert state(wrong)["log"] == state(right)["log"]


def test_a_past_line_is_understood_as_it_is_listed_after_a_renaming():
    table = typed("set bandit-1 name Rolf", "damage rolf 3")
    listed = table.history.head.command
    play(table, f"amend 2 {listed.replace('3', '5')}")
    assert (listed, combatant(table, "rolf")["damage"]) == ("damage bandit-1 3", 5)


def test_a_line_answers_to_its_first_number_after_an_amendment():
    table = typed("attack bandit-1", "15", "5", *LATER)
    play(table, "amend 1 attack bandit-2", "amend 3 1", "erase 5")
    assert (combatant(table, "bandit-2")["damage"], labels(table, "eloise")) == (4, [])
    assert "not a line" in attempt(table, "erase 5")
    assert "Hex" not in table.submit("history")


def test_a_roll_that_is_newly_needed_is_asked_for_and_the_rest_waits_even_across_a_restart(tmp_path):
    table = typed("attack bandit-1", "2", *LATER, save=tmp_path / "fight.toml")
    assert play(table, "amend 2 15")["prompt"]["purpose"] == "damage"
    assert "still waits" in attempt(table, "erase 1")
    table.close()
    table = open_table(tmp_path / "fight.toml")
    play(table, "5")
    assert snapshot(table) == snapshot(typed("attack bandit-1", "15", "5", *LATER))
    assert play(table, "undo")["prompt"]["purpose"] == "damage"
    table.close()
    assert verify(read_save(tmp_path / "fight.toml").history) is None


def test_a_die_that_is_no_longer_needed_is_listed_and_goes_to_no_other_roll():
    table = typed("attack bandit-1", "15", "5", *LATER)
    assert "Step 3 no longer fits, and is left out: damage 5" in table.submit("amend 2 2")
    assert [combatant(table, key)["damage"] for key in ("bandit-1", "bandit-3", "eloise")] == [0, 5, 4]


def test_the_dead_lose_their_lines_and_the_living_pass_a_turn_that_can_be_amended():
    table = typed(
        "damage bandit-1 12", "pass", "attack eloise", "19", "3", "pass", "attack bandit-2", "2", "note eloise x"
    )
    reply = table.submit("amend 1 damage bandit-2 12")
    assert "left out: attack eloise" in reply and "left out: attack bandit-2" in reply
    assert "this turn of Bandit 1" in reply
    assert (combatant(table, "eloise")["damage"], combatant(table, "eloise")["notes"]) == (0, "x")
    (passed,) = (line.split()[0] for line in table.submit("history").splitlines() if "Bandit 1: pass" in line)
    play(table, f"amend {passed} attack eloise", "20", "1")
    assert combatant(table, "eloise")["damage"] == 2


def test_an_erased_attack_takes_its_dice_with_it():
    table = typed("attack bandit-1", "15", "5", *LATER)
    play(table, "erase 1")
    assert [combatant(table, key)["damage"] for key in ("bandit-1", "bandit-3", "eloise")] == [0, 5, 4]


def test_a_new_initiative_reorders_the_turns_and_keeps_them():
    table = typed("init bandit-3 1", "pass", "attack eloise", "19", "1", "pass", "attack eloise", "18", "4")
    assert "left out" not in table.submit("amend 1 init bandit-1 1")
    assert (combatant(table, "eloise")["damage"], state(table)["round"]) == (7, 2)


@pytest.mark.parametrize(
    ("first", "line"),
    [
        (["attack bandit-1 / 2"], "attack bandit-2 / 15 / 5"),
        (["attack bandit-1", "14", "1"], "attack bandit-2 / 15 / 5"),
        (["attack bandit-1 / 15 / 5"], "attack bandit-2"),
    ],
)
def test_a_chain_gives_new_dice_or_keeps_its_own(first, line):
    table = typed(*first, *LATER)
    play(table, f"amend 1 {line}")
    assert snapshot(table) == snapshot(typed("attack bandit-2", "15", "5", *LATER))


def test_a_delayed_turn_is_kept_and_can_be_amended():
    wrong, right = (
        typed("effect eloise Hex", "delay", "pass", "now eloise", f"attack {target}", "15", "5", "pass")
        for target in ("bandit-1", "bandit-3")
    )
    play(wrong, "amend 5 attack bandit-3", "amend 1 effect eloise Hex")
    assert snapshot(wrong) == snapshot(right)


def test_a_ruling_is_kept():
    table = typed("effect eloise Hex", "attack bandit-1", "2", "hit", "5", "pass")
    play(table, "erase 1")
    assert combatant(table, "bandit-1")["damage"] == 8
    assert "The GM rules that Éloïse succeeds" in state(table)["log"]


def test_history_lists_the_steps_that_json_names():
    table = typed("attack bandit-1", "15", "5", "damage bandit-2 3", "pass", "undo")
    assert table.submit("history 3").splitlines() == [
        "  2  Éloïse: attack 15",
        "  3  Éloïse: damage 5",
        "  4  damage bandit-2 3",
    ]
    assert state(table)["step"] == 4
    assert "step" not in state(table, Viewer("ana"))


@pytest.mark.parametrize(
    "line", ["amend", "amend 1", "amend 0 pass", "erase 99", "amend 1 attack nobody", "amend 1 undo", "amend 1 save x"]
)
def test_a_refused_amendment_changes_nothing(line):
    table = typed("attack bandit-1", "15", "5")
    before = state(table)
    assert attempt(table, line)
    assert (state(table), len(table.history.steps)) == (before, 4)


@pytest.mark.parametrize("line", ["history", "amend 1 pass", "erase 1"])
def test_it_is_the_gms_alone(line):
    assert "Only the GM" in attempt(typed("pass"), line, Viewer("ana"))


@pytest.mark.parametrize("dice", ["auto", "ask"])
@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.long(but=["generic", "mahamoth"])
def test_erasing_a_line_that_did_nothing_leaves_any_fight_as_it_was(system, dice, seed=0):
    rng = Random(f"{system} {dice} {seed}")
    table = start(load_encounter(rng.choice(encounters_of(system))), seed, dice)
    idle = play(table, f"note {table.view().names[0]} idle")["step"]
    play(table, f"note {table.view().names[0]}", "roll 1d6")
    for _line in range(30):
        line = random_override(table, rng) if rng.random() < 0.25 else random_answer(table, rng)
        if attempt(table, line) is None and idle not in table.history.path:
            play(table, "undo")
    before, fight = state(table), table.fight
    whole = table.roller, table.history.steps[idle], table.history.head
    remembered = recall(table.history, *whole)
    table.history.circumstances.clear()  # As in a save that is opened again.
    assert recall(table.history, *whole) == remembered
    table.submit(f"erase {idle}")
    assert table.history.codec.same(table.fight, fight)
    assert sorted(state(table)["log"]) == sorted(line for line in before["log"] if "idle" not in line)
