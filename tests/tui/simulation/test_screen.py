"""Win chances on screen, worked out by a real process."""

import asyncio

import pytest
from textual.screen import Screen

from encounters.files.loader import load_encounter
from encounters.opening import start
from encounters.simulation import running, simulate
from tests.encounters.party.files import CELLAR
from tests.encounters.simulation.fights import duel, mirror
from tests.playing import play, state
from tests.tui.screens import showing
from tui.app import FracasApp
from tui.screens.chances import SimulationScreen
from tui.screens.replay import ReplayScreen
from tui.settings import Settings
from tui.simulation.background import SEED
from tui.simulation.meter import WinMeter


@pytest.fixture
def processes(monkeypatch):
    started = []

    class Watched(running.Worker):
        def __init__(self):
            super().__init__()
            started.append(self._process)

    monkeypatch.setattr(running, "Worker", Watched)
    return started


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.03)


def shown(app):
    return "\n".join(strip.text for strip in app.screen._compositor.render_strips())


async def test_a_live_fights_chances_follow_it_and_leave_its_dice_alone(processes):
    table, twin = (start(duel("Ann.health=50", "Orc.health=50"), seed=4) for _table in range(2))
    app = FracasApp(Screen, Settings())
    async with app.run_test() as pilot:
        screen = SimulationScreen(table)
        await app.push_screen(screen)
        await until(lambda: "Fair for party" in shown(app))
        assert "replay" not in shown(app)
        play(table, "damage orc 49")
        await until(lambda: "Easy for party" in shown(app))
        await pilot.press("escape")
        await until(lambda: processes[0].poll() is not None)
    assert (len(processes), table.listeners) == (1, [])
    play(twin, "damage orc 49")
    assert play(table, "") == play(twin, "") == state(twin)


async def test_the_worst_fight_of_an_encounter_opens_in_replay(home):
    app = FracasApp(Screen, Settings())
    async with app.run_test() as pilot:
        screen = SimulationScreen(duel("Ann.side=us[/]"))
        await app.push_screen(screen)
        await until(lambda: "Fair for us[/]" in shown(app))
        await pilot.press("w")
        await until(lambda: isinstance(app.screen, ReplayScreen))
        assert app.screen.history.head.asked.winner == "orcs"
    assert len(list(home.rglob("simulated-duel-*"))) == 1


async def test_quitting_in_the_middle_ends_the_process(processes):
    app = FracasApp(lambda: SimulationScreen(mirror("generic", "Red.count=30", "Blue.count=30")), Settings())
    async with app.run_test():
        await until(lambda: app.screen.result)
        assert not app.screen.finished
    await until(lambda: processes[0].poll() is not None)


async def test_one_side_alone_is_explained():
    app = FracasApp(lambda: SimulationScreen(duel("Orc.side=party")), Settings())
    async with app.run_test() as pilot:
        await pilot.press("t")
        await until(lambda: "two sides" in shown(app))


async def test_the_meter_shows_the_last_encounter_that_it_was_given(processes):
    app, meter = FracasApp(Screen, Settings()), WinMeter()
    async with app.run_test():
        await app.screen.mount(meter)
        for defence in (20, 1, 11):
            meter.show(duel(f"Orc.defence={defence}"))
        await until(lambda: meter.result and meter.result.fights == 2000)
        assert meter.result.wins == simulate(duel(), 2000, SEED, jobs=1).wins
        await until(lambda: "Fair for party" in shown(app))
        meter.show(duel("Orc.side=party"))
        await until(lambda: "two sides" in shown(app))
        meter.show(None)
        await until(lambda: not shown(app).strip())
    await until(lambda: processes[0].poll() is not None)


async def test_an_evening_is_put_together_by_keys(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "cellar.toml").write_text(CELLAR, encoding="utf-8")
    async with showing(lambda: SimulationScreen(load_encounter("river-ford"))) as screen:
        chances = screen.app.screen
        await screen.press("n", "enter", "p", "p")
        # A result has only its first line on screen, until Textual has laid the taller chart out.
        await until(lambda: chances.result and "Cellar" in screen.text)
        assert "2 Cellar" in screen.text and "rest, 8 h" in screen.text
        await screen.press("u")
        await until(lambda: chances.result)
        assert not chances.result.position.later
