"""`fracas check`, `new` and `edit`."""

import json
import re
from pathlib import Path

import pytest

from encounters.files.loader import load_encounter
from encounters.opening import start
from systems.registry import system_names
from tests.playing import play

DUEL = 'system = "mahamoth"\n[[combatant]]\nname = "Ana"\nstrength = 2\n[[combatant]]\nname = "Bo"\ncount = 2\n'


def test_check_shows_resolved_sheets_and_marks_derived_values(command):
    Path("duel.toml").write_text(DUEL, encoding="utf-8")
    code, out, _err = command("check", "duel.toml")
    assert code == 0
    for expected in ("strength 2,", "vitality 12*", "Bo ×2 (bo-1 … bo-2)", "nobody has a foe"):
        assert expected in out


def test_check_goes_through_every_file_and_fails_if_one_is_bad(command):
    Path("duel.toml").write_text(DUEL, encoding="utf-8")
    Path("bad.toml").write_text(DUEL + "agilty = 1", encoding="utf-8")
    code, out, err = command("check", "--json", "bad.toml", "duel.toml")
    bad, good = map(json.loads, out.splitlines())
    assert (code, bad["ok"], bad["problems"][0]["line"], good["ok"]) == (2, False, 8, True)
    assert err.startswith("bad.toml:8: Unknown key")
    assert good["combatants"][0]["sheet"]["vitality"] == 12
    assert "vitality" in good["combatants"][0]["derived"]


def test_check_accepts_a_file_that_is_only_for_including(command):
    Path("zoo.toml").write_text('system = "generic"\n[template.Yak]\nhealth = 9', encoding="utf-8")
    Path("empty.toml").write_text('system = "generic"', encoding="utf-8")
    assert (command("check", "zoo.toml")[0], command("check", "empty.toml")[0]) == (0, 2)


@pytest.mark.parametrize("game", system_names())
def test_a_starter_plays_to_a_winner_and_its_commented_keys_work(command, game):
    assert command("new", "--system", game, "first.toml")[0] == 0
    table = start(load_encounter("first.toml"), seed=1)
    assert any(play(table, "")["winner"] for _line in range(400))
    text, keys = re.subn(r"(?m)^# (?!include)(\w+ = )", r"\1", Path("first.toml").read_text(encoding="utf-8"))
    Path("all.toml").write_text(text, encoding="utf-8")
    assert keys >= 7
    assert load_encounter("all.toml").fighters[0].player == "me"


def test_new_never_overwrites(command):
    Path("mine.toml").write_text("precious", encoding="utf-8")
    code, _out, err = command("new", "--system", "generic", "mine.toml")
    assert (code, Path("mine.toml").read_text(encoding="utf-8")) == (2, "precious")
    assert "already exists" in err


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["new", "--system", "generi", "a.toml"], "Did you mean “generic”?"),
        (["new", "--system", "generic", "nowhere/a.toml"], "cannot be written"),
        (["new"], "needs a terminal"),
        (["edit", "absent.toml"], "no such file"),
    ],
)
def test_a_wrong_call_says_why(command, arguments, said):
    code, _out, err = command(*arguments)
    assert code == 2
    assert said in err
