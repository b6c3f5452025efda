"""`fracas roll`, `odds` and `rules`."""

import json
import re
import subprocess
import sys
import tomllib

import pytest

from encounters.files.loader import read_encounter
from encounters.views.describing import changed_rules
from systems.registry import load_system, system_names
from tests.playing import table_from
from tui.rules_text import rule_lines


@pytest.fixture
def fracas(command):
    def run(*arguments, status=0):
        ended, out, errors = command(*arguments)
        assert ended == status, errors
        return errors if status else out

    return run


@pytest.mark.parametrize("words", [["3d8 - 1"], ["3d8", "-", "1"], ["3d8", "-1"], ["-1", "+3D8"]])
def test_an_expression_may_have_spaces_quoted_or_not(fracas, words):
    assert json.loads(fracas("roll", *words, "--dice", "4,4,7", "--json"))["total"] == 14


def test_a_roll_shows_its_working(fracas):
    assert fracas("roll", "4d6kh3", "-2d4kh1", "+1", "--dice", "6 2 5 1 3 2") == (
        "4d6kh3-2d4kh1+1: [6 2 5 1]→13 −[3 2]→3 +1 = 11\n"
    )


def test_a_seed_fixes_the_roll(fracas):
    first, again, other = (fracas("roll", "20d20", "--seed", seed) for seed in "112")
    assert first == again != other


def test_a_games_own_dice_are_read_its_way(fracas):
    assert json.loads(fracas("roll", "3fw", "--dice", "4,4,7", "--json"))["total"] == 8
    assert "fumble" in fracas("roll", "5fw", "--dice", "1,1,1,4,9")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["roll", "2d6", "3"], "cannot be read"),
        (["roll", "1001d6"], "1000 dice"),
        (["roll", "2d6", "--dice", "4,7"], "cannot show 7"),
        (["roll", "2d6", "--sed", "7"], "--sed"),
        (["odds", "1000d1000"], "too many outcomes"),
        (["rules", "highlandr"], "highlander"),
    ],
)
def test_a_wrong_call_names_its_cause(fracas, arguments, cause):
    assert cause in fracas(*arguments, status=2)


def test_odds_give_each_total_and_the_chance_of_at_least_it(fracas):
    odds = json.loads(fracas("odds", "2d6+1", "--json"))
    assert (odds["mean"], odds["chances"][5]) == (8, {"total": 8, "chance": 6 / 36, "at_least": 21 / 36})
    assert fracas("odds", "2d6+1").splitlines()[7].split()[:5] == ["8", "16.67", "%", "58.33", "%"]


def test_a_wide_distribution_is_folded_to_fit(fracas, monkeypatch):
    monkeypatch.setenv("COLUMNS", "60")
    lines = fracas("odds", "50d20").splitlines()
    assert len(lines) <= 44
    assert max(map(len, lines)) <= 60
    assert sum(float(line.split()[1].lstrip("<")) for line in lines[2:]) == pytest.approx(100, abs=0.2)


def test_without_a_game_the_games_are_listed(fracas):
    assert [game["system"] for game in json.loads(fracas("rules", "--json"))["systems"]] == system_names()


@pytest.mark.parametrize("name", system_names())
def test_every_rule_is_printed(fracas, name):
    text = fracas("rules", name)
    rules = json.loads(fracas("rules", name, "--json"))["rules"]
    assert [rule["key"] for rule in rules] == list(load_system(name).rulebook.entries)
    for rule in rules:
        assert rule["about"] in text
        assert rule["value"] is None or f"\n{rule['key']} " in text


def test_a_value_is_printed_as_it_would_be_typed(fracas):
    line = next(line for line in fracas("rules", "highlander").splitlines() if line.startswith("weather"))
    assert tomllib.loads(line.removesuffix("(book)"))["weather"]["dreadful"] == -6


def test_only_the_values_that_an_encounter_changes_are_marked():
    fight = table_from(
        'system = "highlander"\nrules = { die = 10, weapons.sword.damage = "2d6" }\n[[combatant]]\nname = "Ada"'
    ).fight
    marked = [text for text, _tone in rule_lines(fight.system, fight.rules) if "changed here" in text]
    assert [text.split()[0] for text in marked] == ["die", "sword"]


@pytest.mark.parametrize("arguments", [["--help"], ["roll", "5fw"]])
def test_quick_commands_load_no_screen_and_no_server(arguments):
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "fracas", *arguments], capture_output=True, text=True, check=True
    )
    imported = {line.rpartition("|")[2].strip().partition(".")[0] for line in done.stderr.splitlines()}
    assert "typer" in imported
    assert not imported & {"textual", "asyncssh"}


@pytest.mark.parametrize("name", system_names())
def test_the_rules_in_french_can_be_copied_into_a_file(fracas, name):
    text, system = fracas("rules", name, "--lang", "fr"), load_system(name)
    tables = re.sub(r"(?m)^(\S+)  \(.*\n.*\n((?:    .*\n)+)", lambda found: _inline(*found.groups()), text)
    rules = tomllib.loads("\n".join(re.findall(r"(?m)^(\S+ = .*)  \([\w ]+\)$", tables)))
    encounter = read_encounter({"system": name, "rules": rules, "combatant": [{"name": "A"}]})
    assert len(rules) == len(system.rulebook.defaults)
    assert not changed_rules(encounter)
    assert "surprise_rounds" not in rules


def _inline(key, rows):
    return f"{key} = {{ {', '.join(rows.splitlines())} }}  (table)\n"
