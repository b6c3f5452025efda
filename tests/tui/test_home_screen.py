from pathlib import Path

import pytest

from tests.playing import state
from tests.tui.screens import showing
from tui.screens.home import HomeScreen
from tui.settings import language_of_locale, load_settings, settings_file


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


async def test_a_shipped_fight_is_started_left_and_resumed():
    async with showing(HomeScreen) as screen:
        assert "Resume a fight" not in screen.text
        await screen.press("enter", "enter", "enter")
        before = state(screen.app.tables[-1])
        await screen.press("q")
        await screen.pilot.pause()
        assert "under way" in screen.text
        await screen.press("enter")
        assert len(screen.app.tables) == 2
        assert state(screen.app.tables[-1]) == before


async def test_a_broken_local_file_is_listed_and_its_problem_shown():
    Path("mine.toml").write_text(
        'title = "Mine"\nsystem = "generic"\n[[combatant]]\nname = "A"\nhelth = 3\n', encoding="utf-8"
    )
    async with showing(HomeScreen) as screen:
        assert "In this folder" in screen.text
        await screen.press("enter")
        await screen.pilot.pause()
        assert "helth" in screen.text
        assert "health" in screen.text
        await screen.type("e", "<right>", "<right>", "a", "<ctrl+s>", "f")
        assert state(screen.app.tables[-1])["combatants"][0]["name"] == "A"


async def test_a_changed_setting_is_kept_with_the_users_comments_and_used():
    settings_file().parent.mkdir(parents=True)
    settings_file().write_text('# mine\ntheme = "dark"\n', encoding="utf-8")
    async with showing(HomeScreen) as screen:
        await screen.press("d", "d", "t", "down", "enter")
        assert state(screen.app.tables[-1])["prompt"]["kind"] == "roll"
    assert (load_settings().dice, load_settings().theme) == ("ask", "light")
    assert settings_file().read_text(encoding="utf-8").startswith("# mine")


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_settings_are_read_as_windows_saves_them(encoding):
    settings_file().parent.mkdir(parents=True)
    settings_file().write_bytes('# Thème\r\ntheme = "light"\r\n'.encode(encoding))
    assert (load_settings().theme, load_settings().problems) == ("light", [])


def test_a_wrong_setting_is_named_and_the_others_hold():
    settings_file().parent.mkdir(parents=True)
    settings_file().write_text('theme = "ligth"\ndice = "ask"\n', encoding="utf-8")
    settings = load_settings()
    assert (settings.theme, settings.dice) == ("dark", "ask")
    assert "light" in settings.problems[0]


@pytest.mark.parametrize(
    ("environment", "code"),
    [
        ({"LANG": "fr_CA.UTF-8"}, "fr"),
        ({"LANG": "fr_FR", "LC_ALL": "en_GB"}, "en"),
        ({"LANG": "de_DE"}, None),
        ({}, None),
    ],
)
def test_the_locale_gives_the_language(environment, code):
    assert language_of_locale(environment) == code


async def test_the_encounter_just_simulated_is_still_the_one_that_enter_plays():
    async with showing(HomeScreen) as screen:
        await screen.press("end", "s")
        await screen.pilot.pause()
        await screen.press("escape")
        await screen.pilot.pause()
        await screen.press("enter")
        assert screen.app.tables[-1].history.encounter.title == "Corsairs of the trench"


async def test_changed_keys_reach_the_home_screen_and_what_it_opens():
    async with showing(HomeScreen, keys={"simulate": "!", "quit": "f4", "home_theme": "q"}) as screen:
        assert "! simulate" in screen.text
        await screen.press("s", "t")
        assert (screen.app.screen_stack, screen.app.settings.theme) == ([screen.app.screen], "dark")
        await screen.press("q", "!")
        assert (type(screen.app.screen).__name__, screen.app.settings.theme) == ("SimulationScreen", "light")
        await screen.press("f4")
        assert isinstance(screen.app.screen, HomeScreen)


async def test_a_title_is_text_and_a_second_click_opens_it():
    Path("mine.toml").write_text('title = "[b]Mine[/i]"\nsystem = "generic"\n[[combatant]]\nname = "A"', "utf-8")
    async with showing(HomeScreen, (80, 40)) as screen:
        await screen.press("down")
        await screen.click("[b]Mine[/i]")
        assert not screen.app.tables
        await screen.click("[b]Mine[/i]")
        assert screen.app.tables[-1].history.encounter.title == "[b]Mine[/i]"
