"""Imported creatures in a fight. Other tools' real files are tried if FRACAS_IMPORTS names their folder."""

import json
import os
import re
from pathlib import Path

import pytest

import fracas
from encounters.files.loader import examine
from encounters.files.source import read_source
from encounters.importing.conversion import Conversion
from encounters.importing.monsters.sheet import convert
from encounters.importing.sources import source_in, source_in_file
from systems.core.errors import Refused
from tests.encounters.importing import heron
from tests.encounters.importing.printing import printed

REAL = Path(os.environ.get("FRACAS_IMPORTS", ""))
SRD = REAL / "5e-SRD-Monsters.json"
with_real_files = pytest.mark.skipif(not SRD.is_file(), reason="FRACAS_IMPORTS does not name the real files")
HERO = {"name": "Ana", "player": "ana", "hp": 40, "ac": 15}
SWORD = {"name": "sword", "attack": "+9", "damage": "6d10 force"}


def conversion(data, game=None):
    return Conversion([source_in((data if isinstance(data, str) else json.dumps(data)).encode(), "file")], game)


def test_an_imported_creature_is_added_and_fights_by_its_stat_block():
    fracas.import_files(Path(__file__).with_name("samples") / "2014.txt")
    with fracas.play({"system": "5e", "combatant": [HERO | {"pin": 1}, {"template": "cave heron", "pin": 9}]}) as fight:
        state = fight.send("damage cave-heron 10 slashing")
        assert next(one for one in state["combatants"] if one["id"] == "cave-heron")["damage"] == 5
        assert "Wade" in " ".join(fight.state()["log"])
        state = fight.send("use croak on ana")
        assert next(one for one in state["combatants"] if one["id"] == "cave-heron")["counters"] == {"croak": 0}
        assert state["prompt"]["actor"] == "cave-heron"


def test_an_action_that_the_game_refuses_is_kept_as_text():
    huge = {"name": "Crush", "desc": "Melee Attack Roll: +5, reach 5 ft. Hit: 9 (900d100) fire damage."}
    [creature] = conversion(heron.DATABASE | {"actions": [*heron.DATABASE["actions"], huge]}).creatures
    assert creature.manual == ["Wade", "Crush"] and "Crush" in creature.texts("action")


def test_a_misspelt_skill_is_kept_as_text():
    [creature] = conversion(heron.OPEN5E_SECOND | {"skill_bonuses": {"stealth": 4, "percepton": 3}}).creatures
    assert creature.table["skills"] == {"stealth": 4}
    assert {"name": "Skills", "text": "percepton +3"} in creature.table["texts"]


def test_names_lose_their_commas_and_a_sheet_out_of_range_is_skipped():
    found = conversion([heron.DATABASE | {"name": "Héron, Cave"}, heron.DATABASE | {"strength": 500}])
    assert [one.name for one in found.creatures] == ["Héron Cave"]
    assert found.skipped[0].name == "Cave Héron" and "strength" in found.skipped[0].reason


def test_creatures_are_refused_for_another_game():
    with pytest.raises(Refused, match="for “5e”"):
        conversion(heron.DATABASE, "mahamoth")


@pytest.mark.parametrize(
    ("column", "cells", "key", "values"),
    [("initiative", (15, 9), "pin", [15, 9]), ("init", (3, 0), "initiative", [3, 0])],
)
def test_a_column_of_initiative_is_rolls_or_bonuses(column, cells, key, values):
    found = conversion(f"name,{column},FOR,Dex save,stealth\nAna,{cells[0]},16,+4,5\nBo,{cells[1]}")
    assert found.system.name == "5e" and [one.table[key] for one in found.creatures] == values
    ana = found.creatures[0].table
    assert (ana["strength"], ana["saves"], ana["skills"]) == (16, {"dexterity": 4}, {"stealth": 5})


@with_real_files
@pytest.mark.long
def test_every_srd_monster_agrees_with_its_source_and_fights(tmp_path):
    told = fracas.import_files(SRD, output=tmp_path / "srd.toml")
    assert (len(told["creatures"]), told["skipped"]) == (334, [])
    assert sum(len(one["automated"]) + len(one["manual"]) for one in told["creatures"]) == 841
    assert sum(len(one["automated"]) for one in told["creatures"]) >= 770
    source = read_source(tmp_path / "srd.toml")
    examine(source).sound()
    for record in json.loads(SRD.read_bytes()):
        table = source.document["template"][record["name"].replace(",", "")]
        weapons = {weapon["name"]: weapon for weapon in table.get("weapons", ())}
        for action in record.get("actions", ()):
            if found := re.search(r"Attack: \+(\d+) to hit.*?Hit: (?:\d+ \(([^)]+)\)|(\d+))?", action["desc"]):
                weapon = weapons[action["name"].partition(" (")[0]]
                assert int(weapon["attack"]) == int(found[1])
                assert weapon.get("damage", "").partition(" ")[0] == (found[2] or found[3] or "").replace(" ", "")
        combatants = [HERO | {"count": 2, "weapons": [SWORD]}, {"name": "It", **table}]
        fracas.simulate({"system": "5e", "combatant": combatants}, fights=1, seed=1, jobs=1)


@with_real_files
@pytest.mark.long
def test_every_srd_monster_reads_the_same_from_a_narrow_column():
    blocks = source_in_file(SRD).content
    pasted = source_in("\n".join(printed(block, 41) for block in blocks).encode(), "pasted").content
    for block, again in zip(blocks, pasted, strict=True):
        first, second = convert(block), convert(again)
        assert first.table | {"texts": ()} == second.table | {"texts": ()}, block.name
        assert first[1:] == second[1:], block.name


@with_real_files
def test_every_other_real_file_comes_in_whole():
    for path in set(REAL.iterdir()) - {SRD, REAL / "README.md"}:
        found = Conversion([source_in_file(path)])
        assert found.creatures and not found.skipped, path.name
