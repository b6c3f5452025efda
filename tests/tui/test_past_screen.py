"""Correcting a past line on screen."""

from encounters.views.viewer import Viewer
from tests.encounters.fights import snapshot
from tests.encounters.table.test_amending import LATER, typed
from tests.tui.screens import playing


async def test_a_line_is_picked_changed_and_previewed_before_it_is_kept():
    table = typed("attack bandit-1", "15", "5", *LATER)
    before = snapshot(table)
    async with playing(table) as screen:
        await screen.press("B")
        await screen.press("home", "enter", "down")
        await screen.pilot.pause(0.3)
        assert "Bandit 2: unhurt, health 12/12 → badly hurt, health 4/12" in screen.text
        assert snapshot(table) == before
        await screen.press("enter")
        assert "Amended: attack bandit-1" in screen.text
    assert snapshot(table) == snapshot(typed("attack bandit-2", "15", "5", *LATER))


async def test_a_click_in_the_log_picks_its_line_and_erasing_asks_first():
    table = typed("attack bandit-1", "15", "5", "effect eloise Hex", "pass")
    async with playing(table) as screen:
        await screen.click("Hex begins")
        await screen.press("x")
        assert "Éloïse: Hex → —" in screen.text
        await screen.press("escape")
        assert table.fight.fighters["eloise"].effects
        await screen.press("x", "enter")
    assert not table.fight.fighters["eloise"].effects


async def test_a_player_cannot_open_it():
    async with playing(typed("effect eloise Hex"), viewer=Viewer("ana", remote=True)) as screen:
        await screen.click("Hex begins")
        await screen.press("B")
        assert "Which line" not in screen.text


async def test_escape_at_a_roll_that_an_amendment_asks_for_undoes_no_older_line():
    table = typed("attack bandit-1", "2", "attack eloise", "3", "amend 2 15")
    before = snapshot(table)
    async with playing(table) as screen:
        await screen.press("escape")
    assert snapshot(table) == before
