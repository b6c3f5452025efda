"""The map on the screens: keys, clicks and drags in a fight, and zones in the builder."""

import pytest
from textual import events

from encounters.files.loader import load_encounter
from encounters.opening import open_table
from encounters.views.viewer import Viewer
from tests.encounters.table.test_maps import warehouse
from tests.playing import combatant
from tests.tui.screens import playing, showing
from tests.tui.test_builder import Gm
from tui.builder.screen import BuilderScreen

pytestmark = pytest.mark.usefixtures("short_sums")


def place_of(gm, text):
    return next((row.index(text), y) for y, row in enumerate(gm.text.splitlines()) if text in row)


async def test_the_map_takes_the_place_of_the_cards_and_targets_say_how_far():
    async with playing(warehouse(), suggest=False) as gm:
        assert "╭ Gantry" in gm.text and "Def 10" not in gm.text
        assert "20 m, partial cover · 45 %" in gm.text
        await gm.press("w")
        assert "Run to Gantry, for Orc ×2" in gm.text and "20 m, takes 1 run" in gm.text
        await gm.press("Z")
        await gm.pilot.pause()
        assert "╭ Gantry" not in gm.text and "Def 10" in gm.text


def order_in(gm):
    rows = gm.text.splitlines()
    top, prompt = place_of(gm, "╭ Order")[1], max(y for y, row in enumerate(rows) if row.startswith("╭"))
    return [row[5:20].strip() for row in rows[top + 1 : prompt] if row.startswith("│")]


async def test_a_map_of_one_row_leaves_room_for_the_whole_order():
    async with playing(open_table("goblin-toll", seed=1, save=False)) as gm:
        assert len(order_in(gm)) == 7 and "whole log" not in gm.text


async def test_under_a_tall_map_the_order_shows_who_is_next_and_the_prompt_what_the_card_would():
    table = open_table("spindle-gantry", seed=1, save=False)
    for rank, name in enumerate(("norbu", "dawa", "bulkhead-warden-1", "arc-deacon-1", "jigme", "lhakpa")):
        table.submit(f"init {name} {30 - rank}")
    table.submit("damage bulkhead-warden-1 99")
    async with playing(table, suggest=False) as gm:
        await gm.press("p", "p")
        assert [name.split()[0] for name in order_in(gm)] == ["Dawa", "Arc", "Jigme", "Lhakpa"]
        await gm.command("effect dawa dazzled")
        assert "dazzled" in next(row for row in gm.text.splitlines() if "Dawa: what do you do?" in row)


async def test_a_cramped_log_keeps_what_happened_and_leaves_older_dice_to_the_whole_log():
    table = open_table("spindle-gantry", seed=1, save=False)
    table.submit("place * hold")
    async with playing(table, suggest=False) as gm:
        await gm.command("attack brute-1")
        await gm.command("damage dawa 1")
        assert "Brute 1 with" in gm.text and "needs 9" not in gm.text
        await gm.click("whole log")
        assert "needs 9" in gm.text


async def test_an_attack_that_needs_a_step_is_one_key():
    table = warehouse()
    table.submit("place orc* dock")
    table.submit("set ana weapons sword")
    async with playing(table) as gm:
        await gm.press("enter")
        assert combatant(table, "ana")["zone"] == "dock" and "Ana ⚔" in gm.text


async def test_a_click_steps_then_runs_and_a_drag_places():
    table = warehouse()
    async with playing(table) as gm:
        await gm.click("Gantry")
        assert combatant(table, "ana")["toward"] == "gantry"
        await gm.click("Gantry")
        assert combatant(table, "ana")["zone"] == "gantry"
        start, end = place_of(gm, "Ben"), place_of(gm, "Dock")
        await gm.pilot.mouse_down(offset=start)
        await gm.pilot._post_mouse_events([events.MouseUp], offset=end, button=1)
        assert combatant(table, "ben")["zone"] == "dock"


async def test_a_player_sees_the_map_without_the_hidden_and_cannot_drag():
    table = warehouse()
    async with playing(table, viewer=Viewer("p1", remote=True)) as player:
        assert "Office" in player.text and "Spy" not in player.text
        assert player.app.screen.map.dropped is None


async def test_a_large_map_follows_the_active_fighter_and_can_be_pushed():
    table = warehouse()
    for number in range(30):
        table.submit(f"zone Cell{number} next_to {f'Cell{number - 1}' if number else 'Dock'} 5")
    table.submit("place ana cell29")
    async with playing(table) as gm:
        assert " Cell29 ─" in gm.text and "of 35 zones" in gm.text
        before = gm.text
        await gm.press("shift+left", "shift+up", "shift+up")
        moved = gm.text != before
        await gm.press(*["shift+right", "shift+down"] * 6)
        assert moved or gm.text != before


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


async def test_the_builder_adds_zones_links_and_starting_places(folder):
    path = folder / "a.toml"
    path.write_text(
        'system = "generic"\n[[combatant]]\ntemplate = "Isaude"\n[[combatant]]\ntemplate = "Footpad"\n',
        encoding="utf-8",
    )
    async with showing(lambda: BuilderScreen(path)) as driver:
        gm = Gm(driver.pilot)
        await gm.type("z", "Hall", "<enter>")
        await gm.type("<enter>", "Roof", "<enter>")
        await gm.type("40 ft", "<enter>")
        assert "12 m" in gm.text and "╭ Roof" in gm.text and "Footpad" in gm.text
        await gm.go_to("cover")
        await gm.type("<enter>", "hea", "<enter>")
        await gm.type("<escape>", "<escape>", "<down>", "g", "<enter>")
        await gm.type("z", "Roof", "<enter>")
        await gm.go_to("name")
        await gm.type("<enter>", *["<backspace>"] * 4, "Attic", "<enter>")
        await gm.type("<escape>", "<escape>", "w")
        encounter = load_encounter(path)
        assert encounter.ground.walks.between("hall", "attic") == 12
        assert encounter.ground.zones["hall"].cover == "heavy"
        assert [fighter.zone_at for fighter in encounter.fighters] == ["hall", "attic"]
        await gm.type("z", "<down>", "<delete>")
        assert "Now starting in" in gm.text
        await gm.type("<delete>", "<escape>", "w")
        assert load_encounter(path).ground is None
