"""Advice and the tactic `sharp`, on fights small enough to work out on paper."""

import json
from random import Random

import pytest

import fracas
from encounters.files.loader import load_encounter
from encounters.opening import start
from encounters.simulation.kept_fight import played_again
from encounters.simulation.position import Position
from encounters.table.lookahead import search
from encounters.table.lookahead.advice import advice_at
from encounters.table.lookahead.search import Search
from encounters.table.verify import verify
from encounters.views.viewer import Viewer
from systems.core.errors import Refused
from systems.core.play.machine import Interlude
from systems.core.play.prompts import Choice
from systems.registry import load_system
from tests.encounters.fights import ADA_FIRST, SYSTEMS, encounters_of, line_up, snapshot
from tests.playing import combatant, play, table_from
from tui.line_mode import LineSession

#: Ada fells whom she strikes. Left standing, the sniper fells her 3 times in 4, and the decoy, who looks worse, never.
DECOY = (
    ADA_FIRST
    + """
defence = 6
weapons = [{ name = "axe", attack = "99", damage = "9" }]
[[combatant]]
name = "Decoy"
side = "foes"
initiative = 5
health = 5
[[combatant]]
name = "Sniper"
side = "foes"
initiative = 3
health = 5
weapons = [{ name = "bow", attack = "1d20", damage = "1" }]
"""
)
SHARP_ADA = DECOY.replace('player = "ana"', 'player = "ana"\ntactics = "sharp"')


def decoy(text=DECOY):
    table = table_from(text)
    play(table, "damage decoy 4")
    return table


@pytest.fixture
def briefly(monkeypatch):
    monkeypatch.setattr(search, "SHARP_WORK", 800)


def test_advice_has_the_chances_of_the_rules_and_leaves_the_fight_alone(monkeypatch):
    monkeypatch.setattr(advice_at, "__defaults__", (40_000,))
    table = decoy()
    before, steps, session = snapshot(table), len(table.history.steps), LineSession(table, as_json=True)
    advice = json.loads(session.news(*session.submit("advise"))[0])["advice"]
    assert [(answer["command"], answer["usual"], answer["close"]) for answer in advice] == [
        ("attack sniper", False, False),
        ("attack decoy", True, False),
        ("pass", False, False),
    ]
    # After a pass she is shot at, goes for the decoy, and is shot at again.
    assert [answer["wins"] for answer in advice] == pytest.approx([1, 1 / 4, 1 / 16], abs=0.06)
    assert (snapshot(table), len(table.history.steps)) == (before, steps)


def test_a_foes_best_answer_is_the_partys_worst():
    table = decoy()
    play(table, "attack decoy")
    first, second = advice_at(table.run, 20_000).answers
    assert (first.command, second.command) == ("attack ada with bow", "pass")
    assert (first.wins, second.wins) == (pytest.approx(1 / 4, abs=0.1), 1)


def test_equal_answers_are_too_close_to_call_and_never_overrule_the_tactics():
    twin = 'health = 5\nweapons = [{ name = "bow", attack = "1d20", damage = "1" }]\n[[combatant]]'
    table = table_from(DECOY.replace("health = 5\n[[combatant]]", twin))
    first, second, last = advice_at(table.run, 20_000).answers
    assert (first.usual, first.close, second.close, last.close) == (True, True, True, False)
    assert first.wins >= second.wins > last.wins
    searches = [Search(table.run, Random(seed)) for seed in range(12)]
    for each in searches:
        each.spend(3000)
    assert sum(each.best is not each.usual for each in searches) <= 1


@pytest.mark.parametrize(
    ("lines", "options", "viewer", "reason"),
    [
        ([], {}, Viewer("ana"), "Only the GM"),
        (["attack sniper"], {"dice": "ask"}, None, "no choice to make"),
        (["damage decoy,sniper 9"], {}, None, "decided"),
    ],
)
def test_advice_is_refused_with_the_reason(lines, options, viewer, reason):
    table = table_from(DECOY.replace('"99"', '"1d20"'), **options)
    play(table, *lines)
    with pytest.raises(Refused, match=reason):
        table.submit("advise", *filter(None, [viewer]))


def test_a_players_stream_never_has_the_advice_that_the_gm_asked_for(monkeypatch):
    monkeypatch.setattr(advice_at, "__defaults__", (2000,))
    session = LineSession(decoy(), viewer=Viewer("ana"), as_json=True)
    assert {"advice", "reply"}.isdisjoint(json.loads(session.news(*session.submit("advise"))[0]))


def test_a_script_gets_advice(monkeypatch, tmp_path):
    monkeypatch.setattr(advice_at, "__defaults__", (2000,))
    (tmp_path / "decoy.toml").write_text(DECOY, encoding="utf-8")
    with fracas.play(tmp_path / "decoy.toml") as fight:
        assert fight.send("advise")["advice"][0]["command"] == "attack sniper"


def test_sharp_sees_through_the_decoy_at_the_table_and_in_the_simulator(monkeypatch, tmp_path):
    monkeypatch.setattr(search, "SHARP_WORK", 8000)
    table = decoy(SHARP_ADA)
    play(table, "auto ada")
    assert (combatant(table, "sniper")["status"], combatant(table, "decoy")["status"]) == ("down", "up")
    (tmp_path / "decoy.toml").write_text(SHARP_ADA, encoding="utf-8")
    assert fracas.simulate(tmp_path / "decoy.toml", fights=8, seed=1, jobs=1)["wins"]["party"] == 8


def test_a_game_that_has_its_own_sharp_keeps_it(monkeypatch):
    system = load_system("generic")
    monkeypatch.setitem(system.tactics, "sharp", None)
    monkeypatch.setitem(system.all_tactics, "sharp", system.all_tactics["default"])
    table = decoy(SHARP_ADA)
    play(table, "auto ada")
    assert combatant(table, "decoy")["status"] == "down"


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_sharp_fight_is_the_same_when_played_again_and_verifies(briefly, system):
    encounter = load_encounter(encounters_of(system)[0])
    position = Position.of(encounter, {encounter.fighters[0].id: "sharp"}, rounds=2)
    assert verify(played_again(encounter, position, seed=1, index=0).history) is None


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_candidate_can_be_played_and_none_is_the_gms_to_grant(system):
    table, tried = start(load_encounter(encounters_of(system)[0]), 2, "auto"), 0
    while tried < 60 and not isinstance(prompt := table.run.prompt, Interlude):
        assert isinstance(prompt, Choice)
        for trial in Search(table.run, Random(0)).trials:
            tried += 1
            assert prompt.read(table.run.words(trial.move.command())).command() == trial.move.command()
            assert trial.move.twists.keys().isdisjoint({"boon", "flaw", "range", "close", "distant"})
            assert not (trial.move.target and trial.move.target.hidden)
        play(table, "")
    assert tried > 10


def test_a_fight_that_nobody_can_win_ends_the_search():
    table = line_up("generic", "AB")
    assert {answer.wins for answer in advice_at(table.run, 3000).answers} == {0}


def test_an_ability_is_weighed_like_any_other_answer():
    blast = 'abilities = [{ name = "blast", damage = "9", area = true }]\nweapons = [{ name = "axe", attack = "0"'
    table = decoy(DECOY.replace('weapons = [{ name = "axe", attack = "99"', blast))
    first = advice_at(table.run, 8000).answers[0]
    assert (first.command.split()[:2], first.wins) == (["use", "blast"], 1)


@pytest.mark.parametrize("seed", range(3))
def test_advice_starts_from_the_very_answer_that_the_table_suggests(monkeypatch, seed):
    monkeypatch.setattr(advice_at, "__defaults__", (3000,))
    session = LineSession(table_from(DECOY, seed=seed), as_json=True)
    reply = json.loads(session.news(*session.submit("advise"))[0])
    assert [answer["command"] for answer in reply["advice"] if answer["usual"]] == [reply["prompt"]["suggested"]]
