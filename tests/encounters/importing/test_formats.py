"""Every format gives the same creature, and what is in none is refused."""

import json
import re
from pathlib import Path

import pytest

from encounters.files.loader import load_encounter
from encounters.importing.monsters.sheet import convert
from encounters.importing.sources import source_in, source_in_file
from encounters.importing.stat_block import Skipped, StatBlock
from systems.core.errors import Refused
from tests.encounters.importing import heron

SAMPLES = Path(__file__).with_name("samples")
TEXTS = {path.stem: path.read_text(encoding="utf-8") for path in sorted(SAMPLES.glob("*.txt"))}
FORMATS = {
    "5e-database": json.dumps([heron.DATABASE]),
    "one record": json.dumps(heron.DATABASE, indent=2, ensure_ascii=False),
    "PowerShell's list": json.dumps({"value": [heron.DATABASE], "Count": 1}),
    "Open5e's file": json.dumps([heron.OPEN5E_FILE]),
    "Open5e's answer": json.dumps(heron.OPEN5E_ANSWER),
    "Open5e's second version": json.dumps({"results": [heron.OPEN5E_SECOND]}),
    "Improved Initiative": json.dumps([heron.IMPROVED]),
    "its backup": json.dumps({"Creatures.a": heron.IMPROVED, "SavedEncounters.b": {"Combatants": [heron.IMPROVED]}}),
    "its older backup": json.dumps({"ImprovedInitiative.Creatures.a": json.dumps(heron.IMPROVED)}),
    **TEXTS,
    "a cell to a line": TEXTS["2024"].replace("\t", "\n"),
}


def read(text, encoding="utf-8"):
    return source_in(text.encode(encoding), "file").content


def assert_is_the_heron(block):
    table, automated, manual = convert(block)
    assert block.name == "Cave Héron"
    assert {key: table.get(key) for key in heron.SHEET} == heron.SHEET
    assert (automated, manual) == (["Multiattack", "Beak", "Croak"], ["Wade"])
    texts = {entry["name"]: entry["text"] for entry in table["texts"]}
    assert texts["Still as Stone"] == "While it stands in the dark, the héron looks like a stalagmite."


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_gives_the_same_sheet(name):
    [block] = read(FORMATS[name])
    assert_is_the_heron(block)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["one record", "2014"])
def test_as_windows_saves_it(name, encoding):
    [block] = read(FORMATS[name].replace("−", "-").replace("\n", "\r\n"), encoding)
    assert_is_the_heron(block)


def test_several_stat_blocks_may_be_pasted_together():
    blocks = read("Chapter 4\n" + "\n".join(TEXTS.values()))
    assert len(blocks) == 3
    for block in blocks:
        assert_is_the_heron(block)


def test_a_character_keeps_its_player_and_its_initiative():
    character = heron.IMPROVED | {"Player": "player", "InitiativeModifier": 5}
    [block] = read(json.dumps({"PersistentCharacters.a": {"Name": "Odile", "StatBlock": character}}))
    assert (block.name, block.is_character, block.initiative) == ("Odile", True, 2 + 5)


@pytest.mark.parametrize(
    ("broken", "name", "reason"),
    [
        (heron.DATABASE | {"hit_points": "lots"}, "Cave Héron", "“hit_points” is not a whole number: lots"),
        (heron.DATABASE | {"hit_points": 4.5}, "Cave Héron", "not a whole number"),
        (heron.DATABASE | {"armor_class": None}, "Cave Héron", "no “armor_class”"),
        (heron.DATABASE | {"actions": [7]}, "Cave Héron", "“actions” cannot be read"),
        (heron.DATABASE | {"desc": "x" * 60_000}, "Cave Héron", "over 50,000 characters"),
        ({"name": "Empty"}, "Empty", "no “hit_points”"),
        (None, "#1", "not a creature"),
    ],
)
def test_one_broken_creature_does_not_stop_the_rest(broken, name, reason):
    skipped, block = read(json.dumps([broken, heron.DATABASE]))
    assert isinstance(skipped, Skipped) and skipped.name == name and reason in skipped.reason
    assert isinstance(block, StatBlock)


def test_a_stat_block_that_lost_a_score_is_skipped():
    [skipped] = read(TEXTS["2014"].replace("3 (−4) ", ""))
    assert "six ability scores" in skipped.reason


@pytest.mark.parametrize(
    "data",
    [b"", b"Dear diary", b"[]", b'{"monster": [{"name": "Orc", "ac": [13]}]}', b"PK\x03\x04\0\0", b'{"a":' * 50_000],
    ids=lambda data: repr(data[:12]),
)
def test_an_unknown_format_is_refused_with_the_known_ones(data):
    with pytest.raises(Refused, match=r"^file: .*5e-database, Open5e and Improved Initiative.*2014 and 2024.*CSV"):
        source_in(data, "file")


def test_past_a_limit_or_cut_short_a_file_is_refused(tmp_path):
    with pytest.raises(Refused, match="cut short or damaged, at line 3"):
        read('[\n{"name":\n"Or')
    with pytest.raises(Refused, match="at most 10,000"):
        read(json.dumps([{"hit_points": 1}] * 10_001))
    with (tmp_path / "big.json").open("wb") as file:
        file.truncate(20_000_001)
    with pytest.raises(Refused, match="over 20 MB"):
        source_in_file(tmp_path / "big.json")


@pytest.mark.parametrize(
    ("text", "named"),
    [
        (FORMATS["5e-database"], "JSON from 5e-database"),
        (FORMATS["Open5e's file"], "JSON from Open5e"),
        (FORMATS["Improved Initiative"], "JSON from Improved Initiative"),
        (TEXTS["2024"], "a stat block"),
        ("Nom;PV\nAna;7", "a table"),
    ],
    ids=lambda text: text[:12],
)
def test_playing_such_a_file_names_its_format_and_the_line_to_type(text, named, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("my monsters").write_text(text, encoding="utf-8")
    with pytest.raises(Refused, match=f'This is {named}.*fracas import "my monsters"'):
        load_encounter("my monsters")


def test_a_formula_for_hit_points_is_kept_and_metres_become_feet():
    text = re.sub("(?m)^Hit Points.*", "Hit Points 5 + five times your level", TEXTS["2014"])
    [block] = read(re.sub("(?m)^Speed.*", "Speed 7,5 m", text))
    table = convert(block).table
    assert (table["hp"], table["speed"]) == (5, 25) and "five times your level" in str(table["texts"])
