import re

import pytest

from encounters.opening import open_table
from systems.core.wording.language import language
from tests.tui.screens import showing
from tui.guide.screen import screen_for
from tui.screens.home import HomeScreen


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def guided(**settings):
    table = open_table("guided-fight", seed=1, save=False)
    return showing(lambda: screen_for(table), **settings)


def learnt(screen):
    return re.findall(r"✓ (\w+(?: \w+)?)", screen.text.splitlines()[0])


def said(screen):
    return " ".join(line.strip("┃ ") for line in screen.text.splitlines()[1:3]).strip()


async def test_a_first_start_offers_it_and_doing_as_told_learns_every_lesson():
    async with showing(HomeScreen) as screen:
        assert "New to Fracas?" in screen.text
        await screen.press("enter")
        await screen.pilot.pause()
        for words, keys in [
            ("Press ⏎ to take it.", ["<enter>"]),
            ("Press ⏎ to attack.", ["<enter>"]),
            ("Roll 1d20", ["15", "<enter>"]),
            ("One more roll", ["4", "<enter>"]),
            ("Press v to move Pell", ["v"]),
            ("Select Grey Wolf with ← →.", ["<right>"]),
            ("Press e to put on", ["e"]),
            ("burning takes 1d6, then press ⏎.", ["burning takes 1d6", "<enter>"]),
            ("press u to undo.", ["u"]),
        ]:
            assert words in said(screen)
            await screen.type(*keys)
        assert learnt(screen) == ["Enter", "Real dice", "Moving", "An effect", "Undo"]
        assert said(screen).endswith("leave with q.")


async def test_the_french_lessons_fit_their_two_rows():
    token = language.set("fr")
    try:
        async with guided() as screen:
            for keys in ["<enter>", "<enter>", "15", "<enter>", "<enter>", "v", "<right>", "e", "brûlure subit 1d6"]:
                await screen.type(keys)
                assert said(screen).endswith(".")
            await screen.press("enter", "u")
            assert len(learnt(screen)) == 5
            assert said(screen).endswith("quittez avec q.")
    finally:
        language.reset(token)


async def test_it_is_left_resumed_at_its_lesson_and_still_listed():
    async with showing(HomeScreen) as screen:
        await screen.press("enter", "enter", "q")
        await screen.pilot.pause()
        assert "New to Fracas?" not in screen.text
        assert screen.text.count("Guided fight") == 2
        await screen.press("enter")
        await screen.pilot.pause()
        assert learnt(screen) == ["Enter"]


async def test_dice_that_fracas_rolls_are_not_real_dice_but_a_chain_is():
    async with guided() as screen:
        await screen.press("enter", "enter", "enter")
        assert learnt(screen) == ["Enter"]
        await screen.press("u", "u")
        await screen.command("attack grey / 2")
        assert "Real dice" in learnt(screen)


async def test_it_follows_a_gm_who_does_something_else():
    async with guided() as screen:
        await screen.command("effect pell Brave")
        assert learnt(screen) == ["An effect"]
        await screen.press("o")
        assert "Esc goes back" in said(screen)
        await screen.press("escape", ":")
        assert "Esc closes it" in said(screen)
        await screen.type("rolls auto", "<enter>", "<enter>")
        assert "Press m and pick" in said(screen)
        await screen.command("damage grey 99")
        assert "Press u to go back into it" in said(screen)
        await screen.command("next river-ford")
        await screen.pilot.pause()
        assert "River ford" in screen.text
        assert "Real dice" not in screen.text


async def test_it_names_the_keys_of_the_settings():
    async with guided(keys={"undo": "y", "quit": "Q"}) as screen:
        await screen.command("damage grey 99")
        assert said(screen) == "The fight is over already. Press y to go back into it, or Q to leave."
