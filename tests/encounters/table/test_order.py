"""Faults that other trackers have had at real tables: the order of turns, and when effects end."""

from itertools import product
from random import Random

import pytest

from encounters.files.loader import load_encounter
from encounters.opening import open_table, start
from tests.encounters.fights import SYSTEMS, attempt, encounters_of, labels, line_up, pass_turns, reach_a_turn, snapshot
from tests.playing import combatant, events, play, state, table_from

pytestmark = pytest.mark.parametrize("system", SYSTEMS)


def test_removing_an_earlier_fighter_leaves_the_turn_and_effects_alone(system):
    table = line_up(system)
    pass_turns(table, 2)
    before = play(table, "effect b Hex until end of c", "effect d Hex for 1 round")
    after = play(table, "remove a")
    assert (after["active"], after["prompt"]["id"], after["order"]) == ("c", before["prompt"]["id"], ["b", "c", "d"])
    assert labels(table, "b") == labels(table, "d") == ["Hex"]


def test_removing_the_last_fighter_in_its_turn_starts_one_new_round(system):
    table = line_up(system)
    pass_turns(table, 3)
    play(table, "remove d")
    reach_a_turn(table)
    assert pass_turns(table, 1) == [(2, "a")]
    assert play(table, "remove a,b,c")["winner"] == "draw"
    assert play(table, "continue", "continue")["prompt"]["kind"] == "pause"
    play(table, "add E", "add F side blue")
    reach_a_turn(table)
    assert table.view().active in ("e", "f")


@pytest.mark.parametrize(
    ("line", "rest"),
    [
        ("init a 1", "bcd"),
        ("init d 99", "bdc"),
        ("init b 1", "bcd"),
        ("swap a d", "bdc"),
        ("add E at 99", "bcd"),
        ("add E at 65", "bced"),
    ],
)
def test_nobody_gains_or_loses_a_turn_in_mid_round(system, line, rest):
    table = line_up(system)
    pass_turns(table, 1)
    play(table, line)
    reach_a_turn(table)
    turns = pass_turns(table, len(rest) + len(table.fight.order))
    assert turns[: len(rest)] == [(1, key) for key in rest]
    assert sorted(turns[len(rest) :]) == [(2, key) for key in sorted(table.fight.order)]


@pytest.mark.long(but=["generic", "mahamoth"])
def test_a_blow_ends_cleanly_when_someone_in_it_is_taken_away(system):
    table, rng, tried = start(load_encounter(encounters_of(system)[0]), 1, "ask"), Random(1), set()
    for _line in range(80):
        prompt = table.run.prompt
        if prompt.actor is None:
            break
        if (asked := (prompt.kind, getattr(prompt, "purpose", ""))) not in tried:
            tried.add(asked)
            for victim, verb in product(filter(None, (prompt.actor, prompt.other)), ("remove", "kill")):
                play(table, f"{verb} {victim.id}")
                assert victim.id not in [f.id for f in (table.run.prompt.actor, table.run.prompt.other) if f]
                assert table.view().prompt is None or table.view().prompt.options
                play(table, "undo")
        play(table, "" if prompt.kind in ("action", "roll") else rng.choice(table.view().prompt.options).command)
    assert {("roll", "attack"), ("action", "")} < tried


def test_a_swap_of_tied_fighters_holds_after_reopening(system, tmp_path):
    table = line_up(system, save=tmp_path / "s")
    assert play(table, "init c,d 5", "swap c d")["order"] == list("abdc")
    table.close()
    table = open_table(tmp_path / "s")
    assert [key for _round, key in pass_turns(table, 4)] == list("abdc")
    table.close()


def test_a_hazard_keeps_its_slot_while_the_others_roll(system):
    rules = "[rules]\ninitiative_each_round = true\n" if system == "generic" else ""
    fighters = '[[combatant]]\nname="A"\nside="x"\n[[combatant]]\nname="B"\nside="y"\n'
    table = table_from(f'system="{system}"\n{rules}{fighters}[[combatant]]\nname="Fire"\nhazard=true\npin=500\n')
    reach_a_turn(table)
    assert pass_turns(table, 9)[::3] == [(1, "fire"), (2, "fire"), (3, "fire")]
    assert combatant(table, "fire")["initiative"] == 500
    assert "no health" in attempt(table, "damage fire 1")
    assert play(table, "kill b")["winner"] == "x"


@pytest.mark.parametrize(
    ("duration", "turns"),
    [
        ("until start of c", 2),
        ("until end of c", 3),
        ("until start of a", 4),
        ("until end of a", 5),
        ("for 1 round", 4),
        ("for 2 rounds", 8),
    ],
)
def test_an_effect_lasts_exactly_as_long_as_was_said(system, duration, turns):
    table = line_up(system)
    play(table, f"effect b Hex {duration}")
    pass_turns(table, turns - 1)
    assert labels(table, "b") == ["Hex"]
    pass_turns(table, 1)
    assert labels(table, "b") == []
    assert "B: Hex ends" in state(table)["log"]


@pytest.mark.parametrize("verb", ["remove", "kill", "flee"])
@pytest.mark.parametrize("duration", ["until start of c", "until end of c", "for 1 round"])
def test_an_effect_still_ends_when_its_anchor_is_gone(system, verb, duration):
    table = line_up(system)
    pass_turns(table, 2)
    play(table, f"effect b Hex {duration}", f"{verb} c")
    reach_a_turn(table)
    assert labels(table, "b") == ["Hex"]
    pass_turns(table, 3)
    assert labels(table, "b") == []


def test_clearing_an_effect_on_one_copy_leaves_the_others(system):
    table = line_up(system)
    play(table, "add 3 Rat", "effect rat* on fire", "clear rat-2 on fire")
    assert [labels(table, f"rat-{n}") for n in (1, 2, 3)] == [["on fire"], [], ["on fire"]]


def test_undoing_a_death_that_ended_effects_restores_everything(system):
    table = line_up(system)
    play(table, "effect c Hex until start of b")
    before = snapshot(table)
    play(table, "kill a")
    assert labels(table, "c") == []
    play(table, "undo")
    assert snapshot(table) == before


def test_copies_are_never_renumbered(system):
    table = line_up(system)
    after = play(table, "add 4 Sailor", "remove sailor-2", "add sailor", "remove sailor-5", "add sailor")
    assert [c["name"] for c in after["combatants"][4:]] == ["Sailor 1", "Sailor 3", "Sailor 4", "Sailor 6"]


def test_names_are_found_however_they_are_written(system):
    table = line_up(system, ["Éloïse", "山田 太郎", "Bob [red]", "Bob"])
    after = play(table, "effect eloise A", "effect 山田 B", 'effect "BOB [red]" C', "effect bob D")
    found = [(c["name"], c["effects"][0]["label"]) for c in after["combatants"]]
    assert found == [("Éloïse", "A"), ("山田 太郎", "B"), ("Bob [red]", "C"), ("Bob", "D")]
    assert "bob-[red], bob" in attempt(table, "kill bo")


def test_six_targets_are_one_command_and_one_undo(system):
    table = line_up(system, "ABCDEFG")
    before = snapshot(table)
    play(table, "damage b,c,d,e,f,g 4")
    assert [fighter.taken > 0 for fighter in table.fight.fighters.values()] == [False] + [True] * 6
    play(table, "undo")
    assert snapshot(table) == before


def test_reinforcements_arrive_on_their_round_and_keep_the_fight_open(system):
    table = line_up(system, "AB", '[[combatant]]\nname = "Late"\nside = "red"\narrives = 3\npin = 1\n')
    after = play(table, "kill b")
    assert (after["winner"], after["order"]) == (None, ["a", "b"])
    assert pass_turns(table, 4) == [(1, "a"), (2, "a"), (3, "a"), (3, "late")]
    assert [event.actor.id for event in events(table) if event.code == "arrives"] == ["late"]


def test_play_stops_for_the_gm_when_rounds_go_by_with_nobody_to_ask(system):
    table = table_from(f'system = "{system}"\n[[combatant]]\nname = "Late"\narrives = 150\n')
    assert table.view().prompt.kind == "pause"
    assert play(table, "continue")["round"] == 150
