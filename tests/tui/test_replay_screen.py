import pytest

from encounters.saves.listing import list_saves
from encounters.saves.savefile import read_save
from encounters.views.viewer import Viewer
from tests.playing import combatant, play, table_from
from tests.tui.screens import showing
from tui.screens.replay import ReplayScreen

pytestmark = pytest.mark.usefixtures("short_sums")

ENCOUNTER = """
title = "Ford"
system = "generic"
combatant = [
  { name = "Ada", side = "a", player = "ana", initiative = 9, health = 30, weapons = [{ name = "axe", attack = "99", damage = "4" }] },
  { name = "Bo", side = "b", initiative = 5, health = 12 },
  { name = "Lurker", side = "b", initiative = 1, hidden = true },
]
"""


@pytest.fixture
def save(tmp_path):
    table = table_from(ENCOUNTER, save=tmp_path / "ford.toml")
    play(table, "", "pass", "pass", "", "act lights a beacon", "pass", "")
    table.close()
    return tmp_path / "ford.toml"


def replaying(save, *viewer):
    return showing(lambda: ReplayScreen(read_save(save).history, *viewer))


async def test_it_steps_either_way_and_jumps_by_round(save):
    async with replaying(save) as screen:
        assert "12/12" in screen.text
        await screen.press("right")
        assert "8/12" in screen.text
        await screen.press("down")
        assert "step 3 of 7" in screen.text
        await screen.press("end", "up")
        assert "step 6 of 7" in screen.text
        await screen.press("left")
        assert "Round 2" in screen.text.splitlines()[0]


async def test_search_goes_to_the_step(save):
    async with replaying(save) as screen:
        await screen.press("s", *"BEACON", "enter")
        assert "step 5 of 7" in screen.text
        await screen.press("s", *"dragon", "enter")
        assert "nowhere in the log" in screen.text


async def test_it_plays_by_itself_to_the_end(save, monkeypatch):
    monkeypatch.setattr("tui.screens.replay._PACE", 0.01)
    async with replaying(save) as screen:
        await screen.press("p")
        for _ in range(500):
            await screen.pilot.pause(0.01)
            if "step 7 of 7" in screen.text:
                break
        assert "step 7 of 7" in screen.text


async def test_the_gm_can_look_as_a_player_but_not_the_reverse(save):
    async with replaying(save) as screen:
        await screen.press("end", "v")
        assert "as ana sees it" in screen.text
        assert "Lurker" not in screen.text
    async with replaying(save, Viewer("ana")) as screen:
        await screen.press("end", "v", "v", "b")
        assert "as ana sees it" in screen.text


async def test_a_branch_is_a_new_live_fight_and_the_original_is_untouched(save):
    original = save.read_bytes()
    async with replaying(save) as screen:
        await screen.press("right", "b")
        await screen.command("damage bo 1")
        assert combatant(screen.app.tables[-1], "bo")["damage"] == 5
    assert save.read_bytes() == original
    assert [summary.title for summary in list_saves()] == ["Ford"]
