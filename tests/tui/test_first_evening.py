"""What a GM and their players expect of the screens, without having read the manual."""

import asyncio
import tomllib
from pathlib import Path

import pytest

from encounters.folders import data_folder
from encounters.views.viewer import Viewer
from tests.encounters.fights import SKIRMISH
from tests.encounters.party.files import PARTY
from tests.playing import play, table_from
from tests.tui.screens import playing, showing
from tui.builder.screen import BuilderScreen
from tui.screens.home import HomeScreen

MILL = """system = "5e"
zone = [{ name = "Road", next_to = { Yard = 10 } }]
combatant = [
  { template = "Maro", player = "ana", pin = 20 },
  { template = "Bandit", count = 4, pin = 5 },
  { template = "Bandit Captain", hp = 65, pin = 10 },
]
"""
SHED = """system = "framewerk"
combatant = [
  { template = "Ines Varga", player = "ana" },
  { name = "Tobias", template = "Tobias Okoro", player = "ben" },
  { name = "Suyin", template = "Suyin Marsh", player = "ben" },
  { template = "Smuggler" },
]
"""


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


async def test_moving_comes_before_manoeuvres_and_copies_share_their_rows():
    async with playing(table_from(MILL), size=(80, 40)) as screen:
        assert screen.text.index("Move to Yard") < screen.text.index("Grapple")
        assert "Grapple Bandit 1 (one of 4)" in screen.text
        assert "Grapple Bandit 2" not in screen.text


async def test_beside_a_map_the_order_shows_a_foes_points_to_the_gm_alone():
    table = table_from(MILL)
    play(table, "damage bandit-captain 18")
    async with playing(table) as screen:
        assert " 47 ◕ │" in screen.text
    async with playing(table, viewer=Viewer("ana", remote=True)) as screen:
        assert "47" not in screen.text


async def test_a_waiting_player_gives_their_initiative_and_declares_with_one_key():
    table = table_from(SHED, dice="ask")
    async with playing(table, viewer=Viewer("ben", remote=True)) as screen:
        assert "d give your initiative now" in screen.text
        await screen.press("d")
        await screen.pilot.pause(0.3)
        assert "✗" not in screen.text
        await screen.type("5", "<enter>", "d3", "<enter>")
        assert "give your initiative" not in screen.text
        play(table, "1", "1")
        await screen.settle()
        assert [table.fight.fighters[key].initiative for key in ("tobias", "suyin")] == [5 + 6, 3 + 7]
        await screen.type("d2", "<enter>")
        assert table.orders.ahead == {"suyin": ["declare 2"]}


async def test_leaving_a_finished_fight_offers_to_keep_the_party_until_it_is_kept():
    Path("party.toml").write_text(PARTY, encoding="utf-8")
    Path("race.toml").write_text(SKIRMISH, encoding="utf-8")
    async with showing(HomeScreen, party=str(Path("party.toml").resolve())) as screen:
        await screen.press("down", "enter")
        play(screen.app.tables[-1], "damage ada 3", "kill bandit*")
        await screen.press("q")
        assert "does not have this fight yet" in screen.text
        await screen.press("k")
        assert tomllib.loads(Path("party.toml").read_text("utf-8"))["combatant"][0]["now"]["damage"] == 4 + 3
        await screen.press("q")
        assert "Pick a fight" in screen.text


async def test_the_storys_page_is_written_though_its_screen_is_left():
    table = table_from(SKIRMISH)
    play(table, "kill bandit*")
    async with playing(table) as screen:
        await screen.press("t", "w", "escape")
        async with asyncio.timeout(25):
            while not list(data_folder().glob("stories/*.html")):
                await asyncio.sleep(0.05)


async def test_the_builders_map_shows_where_my_party_starts():
    Path("party.toml").write_text(PARTY, encoding="utf-8")
    Path("mill.toml").write_text('system = "generic"\nzone = [{ name = "Road" }]\n[[combatant]]\nname = "Wolf"\n')
    async with showing(lambda: BuilderScreen(Path("mill.toml")), party=str(Path("party.toml").resolve())) as screen:
        await screen.press("z")
        assert "● Ada" in screen.text


async def test_home_points_at_the_file_that_was_just_built():
    async with showing(HomeScreen) as screen:
        await screen.type("n", "<enter>", "Mill", "<enter>", "bandit", "<enter>", "<escape>", "w", "<enter>", "q")
        assert "❯ Mill" in screen.text


async def test_fifth_edition_foes_are_listed_by_their_challenge():
    async with showing(lambda: BuilderScreen(system="5e")) as screen:
        await screen.type("<enter>", "bandit")
        assert "challenge 1/8" in next(row for row in screen.text.splitlines() if "❯ Bandit" in row)
