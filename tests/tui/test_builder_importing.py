"""Importing in the builder, by a file's name or by pasting."""

import json
from pathlib import Path

import pytest
from textual import events

import fracas
from encounters.files.loader import load_encounter
from encounters.files.own_bestiary import own_creatures
from tests.encounters.importing import heron
from tests.tui.test_builder import builder

pytestmark = pytest.mark.usefixtures("short_sums")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("fight.toml").write_text('system = "generic"\n# Mine\n[[combattants]]\nnom = "Orc"\n', encoding="utf-8")


async def done(gm, *keys, pasted=None):
    if pasted:
        gm.app.post_message(events.Paste(pasted))
    await gm.type(*keys)
    while getattr(gm.screen.panels.top, "is_busy", False):
        await gm.pilot.pause(0.01)
    await gm.type()


async def test_an_imported_creature_is_listed_with_its_challenge():
    Path("herons.json").write_text(json.dumps([heron.DATABASE | {"challenge_rating": 0.25}]), encoding="utf-8")
    fracas.import_files("herons.json")
    Path("fight.toml").write_text('system = "5e"\n[[combatant]]\nname = "Orc"\n', encoding="utf-8")
    async with builder("fight.toml") as gm:
        await gm.type("a", "heron")
        assert "yours · challenge 1/4" in gm.text


async def test_pasted_cells_join_the_encounter_in_one_change():
    async with builder("fight.toml") as gm:
        await done(gm, pasted="name\tpc\thp\r[b]Ana\tyes\t9\rImp\tno\tlots\rToad\tno\t4\r")
        assert all(text in gm.text for text in ("Add to this encounter", "[b]Ana", "Skipped: 1", "line 3: hp"))
        await gm.type("<enter>", "w")
        sides = {one.name: one.side for one in load_encounter("fight.toml").fighters}
        assert sides == {"Orc": "foes", "[b]Ana": "heroes", "Toad": "foes"} and not own_creatures("generic")
        await gm.type("u")
        assert len(gm.screen.draft.entries) == 1
        await done(gm, "a")
        await done(gm, pasted="Dear diary,\nnothing today.")
        assert "no format that Fracas imports" in gm.text


async def test_a_file_joins_the_bestiary_and_replaces_nothing_unasked():
    Path("books").mkdir()
    async with builder("fight.toml") as gm:
        for health, answer, expected in ((7, (), "7"), (8, ("<enter>",), "7"), (9, ("<down>", "<enter>"), "9")):
            Path("books/my foes.csv").write_text(f"name,hp\nMire Imp,{health}\n", encoding="utf-8")
            await done(gm, "I", "boo", "<enter>", "<enter>")
            await done(gm, "<down>", "<enter>")
            await done(gm, *answer)
            await gm.type("<enter>", "<escape>")
            assert str(gm.screen.draft.encounter.fighters[-1].sheet.health) == expected
            await gm.type("u")


async def test_a_pasted_stat_block_becomes_a_template_and_a_fighter():
    text = (Path(heron.__file__).with_name("samples") / "2024.txt").read_text(encoding="utf-8")
    async with builder("new.toml", "5e") as gm:
        await gm.type("<enter>")
        await done(gm, pasted=text)
        assert "played: Multiattack, Beak, Croak" in gm.text and "Wade" in gm.text
        await gm.type("<enter>", "<right>", "w")
    encounter = load_encounter("new.toml")
    assert [one.name for one in encounter.fighters] == ["Cave Héron 1", "Cave Héron 2"]
    assert list(encounter.templates) == ["Cave Héron"]
