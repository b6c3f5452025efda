"""Advice, the replay's curve and the story, on the screen, with their real second process."""

import asyncio

import pytest

from encounters.folders import data_folder
from tests.encounters.story.test_story import DUEL, OGRE, duel
from tests.encounters.table.test_advice import decoy
from tests.playing import combatant
from tests.tui.screens import playing, showing
from tui.screens.replay import ReplayScreen


async def until(screen, text):
    async with asyncio.timeout(60):
        while text not in screen.text:
            await asyncio.sleep(0.05)


async def test_a_key_shows_advice_and_enter_plays_it():
    table = decoy()
    async with playing(table) as screen:
        await screen.press("h", "enter")
        assert "Working out" in screen.text
        await screen.press("escape")
        await screen.command("advise")
        await until(screen, "clearly the best")
        assert ">99 %    Attack Sniper with axe" in screen.text
        await screen.press("enter")
        assert combatant(table, "sniper")["status"] == "down"
        await screen.command("damage decoy 9")
        await screen.press("h")
        assert "nothing to advise on" in screen.text


async def test_replay_draws_the_curve_and_jumps_from_one_turning_point_to_the_next():
    async with showing(lambda: ReplayScreen(duel(1, 10, 20).history)) as screen:
        await until(screen, "Chance of winning for party")
        await screen.press("t", "t")
        assert "step 4 of 6" in screen.text
        assert "Turning point 2" in screen.text
        await screen.press("t")
        assert "Chance of winning for party: 100 %" in screen.text
        await screen.press("r")
        await until(screen, "Turning points")


@pytest.mark.long
async def test_the_summary_leads_to_the_story_and_its_page_has_no_secret():
    table = duel(1, 10, "", 20, "kill ogre", text=DUEL + OGRE.replace('"99"', '"0"') + 'alias = "Shape"')
    async with playing(table) as screen:
        assert "t story" in screen.text
        await screen.press("t", "w")
        await until(screen, "Written for the players")
    (page,) = (data_folder() / "stories").iterdir()
    assert "Ada hits Bo" in page.read_text("utf-8")
    assert "Ogre" not in page.read_text("utf-8")
