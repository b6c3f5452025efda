"""The game of docs/adding-a-game.md, today's and as it was released, installed as a package of its own and played in a real process."""

import ast
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

PAGES = {
    "today": Path(__file__).parents[2] / "docs" / "adding-a-game.md",
    "format 1": Path(__file__).parent / "released" / "scuffle-1.md",
}


def files_of(page):
    return dict(re.findall(r"```text\n# (\S+\.\w+)\n(.*?)```", PAGES[page].read_text(encoding="utf-8"), re.DOTALL))


@pytest.fixture(scope="module", params=PAGES)
def page(request):
    return request.param


@pytest.fixture(scope="module")
def folder(tmp_path_factory, page):
    folder = tmp_path_factory.mktemp("scuffle")
    for name, text in files_of(page).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    offline = ["--no-index", "--no-build-isolation", "--no-deps", "--disable-pip-version-check"]
    command = [sys.executable, "-m", "pip", "install", *offline, "--target", "site", "./scuffle"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return folder


def run(folder, *arguments, lines=""):
    paths = os.pathsep.join(filter(None, [str(folder / "site"), os.environ.get("PYTHONPATH")]))
    command, environment = [sys.executable, "-m", "fracas", *arguments], {**os.environ, "PYTHONPATH": paths}
    done = subprocess.run(command, input=lines, cwd=folder, env=environment, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_it_imports_only_the_public_surface():
    nodes = list(ast.walk(ast.parse(files_of("today")["scuffle/scuffle/__init__.py"])))
    imported = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    imported |= {name.name for node in nodes if isinstance(node, ast.Import) for name in node.names}
    assert imported == {"dataclasses", "fracas", "fracas.system"}


@pytest.mark.long(but=["format 1"])
def test_it_is_played_to_a_winner_and_its_save_verifies(folder, page):
    lines = [
        "6",
        "1",
        "attack sailor",
        "3 3",
        "duck" if page == "format 1" else "1",
        "attack cook",
        "3 3",
        "attack sailor",
        "3 3",
        "6",
    ]
    options = ["--json", "--dice", "ask", "--save", "fight.toml"]
    steps = list(map(json.loads, run(folder, "play", "tavern.toml", *options, lines="\n".join(lines)).splitlines()))
    assert all(step["ok"] for step in steps)
    assert steps[2]["prompt"]["options"][0]["chance"] == pytest.approx(26 / 36)
    assert ("Sailor ducks just in time" if page == "format 1" else "Sailor takes 1 damage") in steps[5]["log"]
    assert steps[-1]["winner"] == "house"
    assert "Verified" in run(folder, "replay", "fight.toml", "--verify")
    assert "Cook hits Sailor" in run(folder, "report", "fight.toml", "--story").partition("Turning points")[2]


def test_it_is_simulated(folder):
    wins = json.loads(run(folder, "simulate", "tavern.toml", "-n", "100", "--seed", "1", "--json"))["wins"]
    assert wins["house"] + wins["guests"] == 100
    assert min(wins.values()) > 0


def test_it_has_what_the_core_gives_every_game(folder, page):
    (folder / "kitchen.toml").write_text(
        """
        system = "scuffle"
        [[combatant]]
        name = "Cook"
        side = "house"
        pin = 9
        counters = { pots = 1 }
        weapons = [{ name = "pan", type = "fire", inflicts = "Scalded takes 2" }]
        abilities = [{ name = "pot", damage = "5", uses = "pots" }]
        [[combatant]]
        name = "Sailor"
        pin = 1
        hp = 30
        resists = ["fire"]
        """,
        encoding="utf-8",
    )
    unopposed = ["take"] if page == "format 1" else []
    lines = ["temp sailor 1", "attack sailor", "4 4", *unopposed, "6", "delay", "now sailor", "pass", "use pot"]
    output = run(folder, "play", "kitchen.toml", "--json", "--dice", "ask", "--no-save", lines="\n".join(lines))
    steps = list(map(json.loads, output.splitlines()))
    assert [step["error"] for step in steps if not step["ok"]] == []
    # Half of 6, less 1 temporary; a scalding in each of three rounds; and the pot.
    assert steps[-1]["combatants"][1]["damage"] == 2 + 3 * 2 + 5


def test_an_attack_that_the_table_settled_needs_nothing_of_the_game(folder):
    output = run(folder, "play", "tavern.toml", "--json", "--dice", "ask", lines="6 / 1\nattack sailor hits 2")
    last = json.loads(output.splitlines()[-1])
    assert "Sailor takes 2 damage" in last["log"]
    assert (last["prompt"]["kind"], last["prompt"]["actor"]) == ("action", "sailor")


HELPERS = """
    def wounded(self, fighter): return fighter.damage > 0
    def supplies(self): return 1
    def cost(self): return 1
    def admit(self): return 1
    def rest(self): return 1
"""
HOOK = """
    def __post_init__(self, copied): core.Fighter.__post_init__(self, copied)
"""


@pytest.mark.parametrize("page", ["format 1"], indirect=True)
def test_a_released_games_own_helpers_are_not_taken_for_hooks(folder, tmp_path):
    own = shutil.copytree(folder, tmp_path / "own")
    game = own / "site" / "scuffle" / "__init__.py"
    text = game.read_text(encoding="utf-8")
    for line, more in (("    sheet, fighter = Sheet, Fighter\n", HELPERS), ("    ducked: bool = False\n", HOOK)):
        assert line in text
        text = text.replace(line, line + more)
    game.write_text(text, encoding="utf-8")
    lines = "damage cook 2\neffect cook Dazed\nkill sailor\nrest 8\n"
    states = [json.loads(line) for line in run(own, "play", "tavern.toml", "--json", lines=lines).splitlines()]
    assert [state["error"] for state in states] == [None] * 5
    run(own, "check", "tavern.toml")
    run(own, "simulate", "tavern.toml", "-n", "5", "--jobs", "1")
