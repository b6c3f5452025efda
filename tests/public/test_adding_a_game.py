"""The game of docs/adding-a-game.md, installed as a package of its own and played in a real process."""

import ast
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

PAGE = Path(__file__).parents[2] / "docs" / "adding-a-game.md"
FILES = dict(re.findall(r"```text\n# (\S+\.\w+)\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("scuffle")
    for name, text in FILES.items():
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
    nodes = list(ast.walk(ast.parse(FILES["scuffle/scuffle/__init__.py"])))
    imported = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    imported |= {name.name for node in nodes if isinstance(node, ast.Import) for name in node.names}
    assert imported == {"dataclasses", "fracas", "fracas.system"}


def test_it_is_played_to_a_winner_and_its_save_verifies(folder):
    lines = ["6", "1", "attack sailor", "3 3", "duck", "attack cook", "3 3", "attack sailor", "3 3", "6"]
    options = ["--json", "--dice", "ask", "--save", "fight.toml"]
    steps = list(map(json.loads, run(folder, "play", "tavern.toml", *options, lines="\n".join(lines)).splitlines()))
    assert all(step["ok"] for step in steps)
    assert steps[2]["prompt"]["options"][0]["chance"] == pytest.approx(26 / 36)
    assert "Sailor ducks just in time" in steps[5]["log"]
    assert steps[-1]["winner"] == "house"
    assert "Verified" in run(folder, "replay", "fight.toml", "--verify")
    assert "Cook hits Sailor" in run(folder, "report", "fight.toml", "--story").partition("Turning points")[2]


def test_it_is_simulated(folder):
    wins = json.loads(run(folder, "simulate", "tavern.toml", "-n", "100", "--seed", "1", "--json"))["wins"]
    assert wins["house"] + wins["guests"] == 100
    assert min(wins.values()) > 0
