"""The public Python surface. It may grow, and never shrink."""

import json
import re
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest

import fracas
import fracas.system

DOCS = Path(__file__).parents[2] / "docs"
DUEL = {
    "system": "generic",
    "combatant": [
        {"name": "Ada", "side": "a", "player": "p1", "initiative": 2, "health": 5, "weapons": [{"name": "stick"}]},
        {"name": "Bo", "side": "b", "initiative": 1, "health": 5, "alias": "Stranger", "notes": "a spy"},
    ],
}
FOR_SCRIPTS = "Ambiguous Fight Illegal Malformed Refused import_files odds play replay rest roll simulate story"
FOR_GAMES = """
    DEAD DOWN FLED HITS MISSES PASS ROLLS SURPRISED UP Action Card Check Choice Dice EventType Fight Fighter Gauge
    Interrupted Move Odds Option Override Phase Roll Rule Scene Sheet System Tag Throw Twist Weapon _ everyone fields
    parse_dice roll_initiative stand_by
"""


def printed(*arguments, lines=()):
    command = [sys.executable, "-m", "fracas", *arguments, "--json"]
    text = "".join(line + "\n" for line in lines)
    done = subprocess.run(command, input=text, capture_output=True, encoding="utf-8", check=True)
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.mark.parametrize(
    ("module", "names", "page"), [(fracas, FOR_SCRIPTS, "scripting.md"), (fracas.system, FOR_GAMES, "adding-a-game.md")]
)
def test_no_released_name_is_gone_and_each_name_is_documented(module, names, page):
    assert set(module.__all__) >= set(names.split())
    text = (DOCS / page).read_text(encoding="utf-8")
    for name in module.__all__:
        assert hasattr(module, name)
        assert re.search(rf"`{name}[`(.]", text), name


def test_help_does_not_load_the_engine():
    command = [sys.executable, "-X", "importtime", "-m", "fracas", "--help"]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "tui.cli" in imported
    assert not re.findall(r"\b(?:textual|asyncssh|encounters\.table|systems\.core\.fight)\b", imported)


def test_lines_give_the_same_objects_as_the_command_line():
    lines = ["", "wound doctor normal", "undo", "auto all"]
    fight = fracas.play("kelp-ambush", seed=4)
    objects = [fight.state(), *map(fight.send, lines)]
    assert objects == printed("play", "kelp-ambush", "--seed", "4", "--no-save", lines=lines)
    assert objects[-1]["winner"]


def test_every_field_of_the_json_object_is_documented():
    def keys(value):
        children = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
        return {*(value if isinstance(value, dict) else ()), *(key for child in children for key in keys(child))}

    fight = fracas.play(DUEL, dice="ask")
    found = keys([fight.send(line) for line in ("effect ada bold attack +1", "hide bo", "attack bo", "undo")])
    text = (DOCS / "scripting.md").read_text(encoding="utf-8")
    assert {"modifiers", "purpose", "chance", "reply"} <= found
    assert [key for key in found if f"`{key}`" not in text] == []


def test_the_words_of_line_mode_are_answered_too():
    fight = fracas.play(DUEL)
    assert fight.send("status")["reply"].startswith("Ada (a): unhurt; health 5/5")
    assert "%" in fight.send("odds attack bo")["reply"]
    assert fight.state()["step"] == 0


def test_a_refused_line_is_raised_and_changes_nothing():
    fight = fracas.play(DUEL)
    before = fight.state()
    with pytest.raises(fracas.Illegal):
        fight.send("attack nobody")
    assert fight.state() == before


def test_a_player_gets_their_own_view():
    stranger = fracas.play(DUEL).state("p1")["combatants"][1]
    assert stranger["id"] == "stranger"
    assert not {"damage", "notes"} & set(stranger)


@pytest.mark.parametrize(
    "call",
    [
        lambda: fracas.play("no-such-encounter"),
        lambda: fracas.play({"system": "generic"}),
        lambda: fracas.play(DUEL, dice="loaded"),
        lambda: fracas.play(DUEL).state("p9"),
        lambda: fracas.replay("no-such-save.toml"),
        lambda: fracas.simulate(DUEL, fights=0),
        lambda: fracas.roll("2d6", faces=[7, 1]),
        lambda: fracas.odds("2d"),
    ],
)
def test_bad_input_is_refused(call):
    with pytest.raises(fracas.Refused):
        call()


def test_a_save_is_written_only_where_asked(tmp_path, home):
    path = tmp_path / "duel.toml"
    with fracas.play(DUEL, save=path) as fight:
        fight.send("damage bo 1")
    with pytest.raises(fracas.Refused):
        fight.send("damage bo 1")
    assert fracas.play(path).send("damage bo 3")["combatants"][1]["damage"] == 4
    with fracas.play(path, save=path) as resumed:
        resumed.send("damage bo 2")
    assert fracas.replay(path)["combatants"][1]["damage"] == 3
    assert not list(home.rglob("*.toml"))


def test_simulating_a_live_fight_leaves_it_as_it_is():
    fight = fracas.play(DUEL, seed=1)
    before = fight.state()
    assert fracas.simulate(fight, fights=20, seed=1)["wins"] == {"a": 20, "b": 0}
    assert fight.state() == before


def test_dice():
    assert fracas.roll("4d6kh3+1", faces=[1, 4, 5, 6])["total"] == 16
    assert [fracas.roll("3d10", seed=5)] == printed("roll", "3d10", "--seed", "5")
    assert fracas.odds("2d6")[7] == Fraction(1, 6)
