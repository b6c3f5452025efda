"""`fracas play --plain` and `--json`."""

import json
import subprocess
import sys

import pytest

from tests.encounters.party.files import PARTY

ENCOUNTER = """
title = "Ford"
system = "generic"
combatant = [
  { name = "Ada", side = "a", player = "ana", initiative = 9, health = 30, weapons = [{ name = "axe", attack = "1d20+5", damage = "1d6" }] },
  { name = "Lurker", side = "b", initiative = 7, hidden = true, notes = "Hates light" },
  { name = "Bo", side = "b", initiative = 5, health = 12, defence = 11, weapons = [{ name = "club" }] },
]
"""


@pytest.fixture
def fracas(command, tmp_path):
    (tmp_path / "ford.toml").write_text(ENCOUNTER, encoding="utf-8")
    return lambda *arguments, lines=b"": command(*arguments, typed=lines)


def in_a_process(*arguments, lines=b""):
    done = subprocess.run([sys.executable, "-m", "fracas", *arguments], input=lines, capture_output=True, check=False)
    return done.returncode, done.stdout.decode(), done.stderr.decode()


def objects(result):
    status, output, _errors = result
    assert status == 0
    return [json.loads(line) for line in output.splitlines()]


def test_json_is_an_opening_object_then_one_a_line(fracas):
    lines = b"attack bo\n21\n\xff\n@2 6\n@2 6\ntotal 4\nundo"
    start, attacked, impossible, garbage, hit, doubled, hurt, undone = objects(
        in_a_process("play", "ford.toml", "--json", "--dice", "ask", lines=lines)
    )
    assert start["prompt"]["options"][0] == {
        "command": "attack bo",
        "label": "Attack Bo with axe",
        "chance": 0.75,
        "damage": 2.625,
        "lands": 0.75,
        "harm": 2.625,
    }
    assert {key: attacked["prompt"][key] for key in ("kind", "actor", "dice", "purpose")} == {
        "kind": "roll",
        "actor": "ada",
        "dice": "1d20",
        "purpose": "attack",
    }
    for refused, before in ((impossible, attacked), (garbage, attacked), (doubled, hit)):
        assert not refused["ok"]
        assert {**refused, "ok": True, "error": None} == {**before, "log": []}
    assert hit["log"] == ["Ada hits Bo with axe", "  [6] +5 = 11, needs 11"]
    assert (hurt["combatants"][2]["damage"], undone["combatants"][2]["damage"]) == (4, 0)
    assert undone["prompt"]["id"] > hurt["prompt"]["id"]


def test_dice_players_leaves_the_gms_rolls_to_fracas(fracas):
    steps = objects(
        fracas("play", "ford.toml", "--json", "--dice", "players", lines=b"attack bo\n1\npass\nattack ada\n")
    )
    assert [step["prompt"]["kind"] for step in steps] == ["action", "roll", "action", "action", "action"]


def test_a_seed_gives_the_same_fight_and_a_save_resumes_at_the_same_prompt(fracas):
    first = objects(fracas("play", "ford.toml", "--json", "--seed", "7", "--save", "s.toml", lines=b"\n" * 7))
    assert first == objects(in_a_process("play", "ford.toml", "--json", "--seed", "7", "--no-save", lines=b"\n" * 7))
    (resumed,) = objects(fracas("play", "s.toml", "--json"))
    assert {**resumed, "log": []} == {**first[-1], "log": []}


def test_as_a_player_neither_the_view_nor_the_gms_mistakes_give_a_secret_away(fracas):
    lines = b"pass\ndamage lurkr 3\nstatus\npass\n"
    for mode in ("--plain", "--json"):
        status, output, _errors = fracas("play", "ford.toml", mode, "--as", "ana", lines=lines)
        assert status == 0
        assert "Bo" in output
        assert not any(secret in output.lower() for secret in ("lurk", "light", "12"))


def test_plain_says_what_is_asked_and_lists_the_cards_on_demand(fracas):
    _status, output, _errors = fracas("play", "ford.toml", "--plain", lines=b"status\nfly\n")
    assert "attack bo: Attack Bo with axe (75 %, ≈2.6 damage, default)" in output
    assert "Bo (b): unhurt; health 12/12" in output
    assert "Refused: “fly” is not a command here" in output


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["play", "nothing.toml"], "nothing.toml"),
        (["play", "ford.toml", "--dice", "loaded"], "loaded"),
        (["play", "ford.toml", "--save", "ford.toml"], "never overwritten"),
        (["play", "ford.toml", "--as", "zed"], "ana, spectator"),
        (["play", "ford.toml", "--lang", "xx"], "en, fr"),
        ([], "needs a terminal"),
    ],
)
def test_a_wrong_call_exits_2_with_the_cause_and_leaves_no_save(fracas, home, arguments, cause):
    status, output, errors = fracas(*arguments)
    assert (status, output) == (2, "")
    assert cause in errors
    assert "Traceback" not in errors
    assert not list(home.rglob("*.toml"))


def test_each_size_of_feint_is_listed_with_its_odds_and_any_answer_can_be_weighed_first(fracas, tmp_path):
    (tmp_path / "duel.toml").write_text(
        'system = "subabysse"\ncombatant = [{ name = "A", side = "a", pin = 9, aptitudes = { blades = 40 }, weapons = ["knife"] }, { name = "B", side = "b", pin = 1 }]',
        encoding="utf-8",
    )
    start, weighed, listed, refused = objects(
        fracas("play", "duel.toml", "--json", lines=b"odds attack b +10\nodds\nodds attack c\n")
    )
    chances = {option["command"]: option.get("chance") for option in start["prompt"]["options"]}
    assert [chances[f"attack b{feint}"] for feint in ("", " feint 10", " feint 40")] == [0.65, 0.55, 0.25]
    assert start["prompt"]["twists"][0]["word"] == "feint"
    # 5 % cannot be dodged, and a dodge of 25 % meets the other 70.
    assert weighed["reply"].startswith("58 %")
    assert "attack b feint 20" in listed["reply"]
    assert not refused["ok"]
    assert refused["prompt"] == start["prompt"]


def test_the_end_offers_to_keep_the_party_and_leaving_without_it_is_said(fracas, tmp_path):
    (tmp_path / "party.toml").write_text(PARTY, encoding="utf-8")
    lines = b"damage ada 3\ndamage robbers 99\n"
    _status, out, error = fracas("play", "river-ford", "--party", "party.toml", "--no-save", lines=lines)
    assert "  keep: Keep the party for another evening" in out.splitlines()
    assert "“keep” was not typed" in error
