"""Random keys, clicks and resizes on every screen. FRACAS_MONKEY sets how many, for a longer run."""

import os
import string
from random import Random

import pytest
from textual import events

from encounters.files.loader import load_encounter
from encounters.opening import open_table
from encounters.saves.savefile import read_save
from encounters.views.viewer import Viewer
from tests.playing import play
from tests.tui.screens import showing
from tui.app import FracasApp
from tui.builder.screen import BuilderScreen
from tui.screens.chances import SimulationScreen
from tui.screens.fight import FightScreen
from tui.screens.home import HomeScreen
from tui.screens.replay import ReplayScreen

#: Raise it for a longer hunt.
EVENTS = int(os.environ.get("FRACAS_MONKEY", "40"))
NAMED = [
    "up",
    "down",
    "left",
    "right",
    "tab",
    "shift+tab",
    "pageup",
    "pagedown",
    "home",
    "end",
    "backspace",
    "delete",
    "space",
]
KEYS = [*string.ascii_letters, *string.digits, *":?+-é\"'([],*山", *NAMED * 2, *["enter"] * 25, *["escape"] * 12]
SIZES = [(80, 24), (160, 50), (131, 31), (40, 12), (12, 6), (3, 2), (80, 24)]


def replay():
    table = open_table("reactor-shrine", seed=1)
    play(table, *[""] * 20)
    table.close()
    return ReplayScreen(read_save(table.save.path).history)


SCREENS = {
    "home": HomeScreen,
    "replay": replay,
    "builder": BuilderScreen,
    "simulation": lambda: SimulationScreen(load_encounter("river-ford")),
    "player": lambda: FightScreen(open_table("cold-store", 1, "players"), Viewer("p1", remote=True)),
    "shared screen": lambda: FightScreen(open_table("cold-store", 1), Viewer("p1")),
    **{
        f"{name} {dice}": lambda name=name, dice=dice: FightScreen(open_table(name, 1, dice))
        for name, dice in [
            ("cold-store", "auto"),
            ("reactor-shrine", "auto"),
            ("rooftop-duel", "ask"),
            ("kelp-ambush", "auto"),
        ]
    },
}


@pytest.mark.parametrize("name", SCREENS)
@pytest.mark.long(but=["home", "builder", "reactor-shrine"])
async def test_no_input_crashes_a_screen(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(FracasApp, "exit", lambda *arguments, **options: None)
    rng = Random(f"{name} {EVENTS}")
    async with showing(SCREENS[name]) as screen:
        app = screen.app
        for _ in range(EVENTS):
            luck = rng.random()
            if luck < 0.02:
                await screen.pilot.resize_terminal(*rng.choice(SIZES))
            elif luck < 0.12:
                x, y = rng.randrange(app.size.width), rng.randrange(app.size.height)
                for kind in rng.choice(
                    [(events.MouseDown, events.MouseUp)] * 3 + [(events.MouseScrollUp,), (events.MouseScrollDown,)]
                ):
                    app.post_message(kind(None, x, y, 0, 0, 1, False, False, False, x, y))
            else:
                # In bursts, as over a slow line.
                await screen.press(*rng.choices(KEYS, k=rng.choice([1, 1, 3])))
            assert app.crash is None
        await screen.pilot.pause()
        assert app.crash is None
        assert app.is_running
