"""The party on the screens: kept at a fight's end, chosen at home, weighed and edited in the builder."""

import tomllib
from pathlib import Path

import pytest

from tests.encounters.fights import SKIRMISH
from tests.encounters.party.files import PARTY
from tests.playing import combatant, play, table_from
from tests.tui.screens import playing, showing
from tui.builder.screen import BuilderScreen
from tui.screens.home import HomeScreen
from tui.settings import load_settings

pytestmark = pytest.mark.usefixtures("short_sums")


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def first_hero(name="party.toml"):
    return tomllib.loads(Path(name).read_text(encoding="utf-8"))["combatant"][0]


async def test_the_summary_offers_to_keep_the_party_and_to_rest():
    table = table_from(SKIRMISH)
    play(table, "damage eloise 7", "kill bandit*")
    async with playing(table) as screen:
        assert "keep party" in screen.text
        await screen.press("k", "enter")
        assert first_hero()["now"] == {"damage": 7}
        await screen.press("p")
        assert "Short rest (an hour)" in screen.text
        await screen.press("l", "k")
        assert "now" not in first_hero()


async def test_home_makes_a_party_mine_and_plays_with_it():
    Path("party.toml").write_text(PARTY, encoding="utf-8")
    Path("race.toml").write_text(SKIRMISH, encoding="utf-8")
    async with showing(HomeScreen) as screen:
        assert "Parties" in screen.text
        await screen.press("enter", "p", "down")
        assert "play with my party" in screen.text
        await screen.press("enter")
        assert combatant(screen.app.tables[-1], "ada")["damage"] == 4
    assert Path(load_settings().party).samefile("party.toml")


async def test_the_builder_weighs_foes_against_my_party():
    Path("party.toml").write_text(PARTY, encoding="utf-8")
    Path("foes.toml").write_text('system = "generic"\n[[combatant]]\nname = "Rat"\nhealth = 1\n', encoding="utf-8")
    async with showing(lambda: BuilderScreen(Path("foes.toml"))) as screen:
        builder = screen.app.screen
        assert not builder.meter.display
        await screen.press("P", "enter")
        assert builder.meter.display and "with my party" in screen.text


async def test_the_builder_shows_and_edits_how_a_hero_stands():
    Path("party.toml").write_text(PARTY, encoding="utf-8")
    async with showing(lambda: BuilderScreen(Path("party.toml"))) as screen:
        assert "now: damage 4" in screen.text
        await screen.press("enter")
        form = screen.app.screen.panels.top
        form._go_to(("now", "damage"))
        await screen.press("2", "enter", "escape", "w")
        assert first_hero()["now"] == {"damage": 2}


async def test_a_ready_hero_comes_with_a_player():
    async with showing(lambda: BuilderScreen(None)) as screen:
        await screen.type("<down>", "<enter>", "<enter>", "<enter>", "<enter>", "<escape>")
        heroes = screen.app.screen.draft.encounter.fighters
        assert [(hero.player, hero.sheet.drama) for hero in heroes] == [("p1", 10), ("p2", 10)]


async def test_a_beaten_party_is_offered_a_rest_before_the_next_fight():
    table = table_from(SKIRMISH)
    play(table, *(f"damage {hero.id} 99" for hero in table.fight.fighters.values() if hero.player))
    async with playing(table) as screen:
        await screen.press("g")
        assert "Nobody is standing" in screen.text and "Guided fight" not in screen.text
        await screen.press("enter", "enter", "g")
        assert "River ford" in screen.text and "Nobody is standing" not in screen.text
