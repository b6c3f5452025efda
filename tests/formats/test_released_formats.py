"""Each folder here holds files as one format version wrote them. They are never edited or made again.

Beside each save is the state that it was left in, and `vocabulary.json` has every event code and fighter field that
such a save may hold.
"""

import json
import shutil
from dataclasses import fields
from pathlib import Path

import pytest

import fracas
from encounters.saves.header import FORMAT
from encounters.wording import event_type
from systems.registry import load_system

VERSIONS = sorted(path for path in Path(__file__).parent.iterdir() if path.name.isdigit())
SAVES = [save for version in VERSIONS for save in sorted(version.glob("*.fracas.toml"))]
each_save = pytest.mark.parametrize("save", SAVES, ids=lambda save: f"{save.parent.name}/{save.name}")


def beside(save, ending):
    return save.with_name(save.name.removesuffix(".fracas.toml") + ending)


def holds(found, expected):
    """Later releases may add keys, but not change these."""
    if isinstance(expected, dict):
        return all(key in found and holds(found[key], value) for key, value in expected.items())
    if isinstance(expected, list):
        return len(found) == len(expected) and all(map(holds, found, expected))
    return found == expected


def test_there_are_samples_of_every_version():
    assert sorted({int(save.parent.name) for save in SAVES}) == list(range(1, FORMAT + 1))


@each_save
def test_a_save_opens_whole(save):
    expected, state = json.loads(beside(save, ".json").read_text("utf-8")), fracas.replay(save)
    assert len(state["log"]) >= expected.pop("log_lines")
    assert holds(state, expected)


@each_save
def test_a_save_is_undone_to_its_start_redone_and_played_on(save, tmp_path):
    copy = Path(shutil.copy(save, tmp_path))
    with fracas.play(copy, dice="auto", save=copy) as fight:
        assert fight.notices == []
        with pytest.raises(fracas.Refused, match="nothing to undo"):
            while True:
                fight.send("undo")
        assert fight.state()["round"] == 1
        with pytest.raises(fracas.Refused, match="nothing to redo"):
            while True:
                fight.send("redo")
        fight.send("")
        assert fight.send("damage raider*,chief 9999")["ok"]
    assert fracas.replay(copy)["log"] == fight.state()["log"]


@each_save
def test_an_encounter_opens(save):
    assert fracas.play(beside(save, ".toml")).state()["combatants"][0]["name"] == "Zoé"


@pytest.mark.parametrize("version", VERSIONS, ids=lambda version: version.name)
def test_no_event_code_is_dropped_and_no_fighters_field_or_default_changes(version):
    vocabulary = json.loads((version / "vocabulary.json").read_text("utf-8"))
    for game, defaults in vocabulary["fields"].items():
        now = {
            spec.name: list(spec.default) if isinstance(spec.default, tuple) else spec.default
            for spec in fields(load_system(game).fighter)
        }
        assert {name: now.get(name) for name in defaults} == defaults
    games = [load_system(game) for game in vocabulary["fields"]]
    assert [code for code in vocabulary["events"] if not any(event_type(code, game) for game in games)] == []
