"""Pictures of the main screens. What they do is tested elsewhere; these catch a change in how they look."""

import pytest

from encounters.opening import open_table
from systems.core.wording.language import language
from tests.playing import play, table_from
from tui.app import FracasApp
from tui.builder.screen import BuilderScreen
from tui.screens.fight import FightScreen
from tui.screens.home import HomeScreen
from tui.screens.replay import ReplayScreen
from tui.settings import Settings

pytestmark = pytest.mark.usefixtures("short_sums")

HOLD = """
title = "Deck nine"
system = "mahamoth"
combatant = [
  { name = "Éloïse", side = "crew", player = "ana", strength = 2, agility = 1, melee = 3, defence = 1, weapons = ["axe", "sling"], armour = 2, careers = { blade = 2 } },
  { name = "Overseer", side = "mutineers", strength = 2, agility = 2, melee = 2, weapons = ["mace"], notes = "Flees when alone." },
  { name = "Brute", side = "mutineers", rank = "rabble", count = 12, weapons = ["knife"] },
]
"""
CROWD = (
    HOLD.rstrip().removesuffix("]")
    + "".join(f'{{ name = "Raider {letter}", side = "raiders" }},' for letter in "ABCDEFGHIJKLMNOPQRSTU")
    + "]"
)


def fight(*lines, encounter=HOLD, dice="auto"):
    table = table_from(encounter, seed=3, dice=dice)
    play(table, *lines)
    return table


def shipped(name):
    table = open_table(name, seed=1, save=False)
    play(table, *[""] * 6)
    return FightScreen(table)


OPENING = ("init eloise 9", "effect overseer prone defence -2 for 2 rounds", "", "", "")
SCENES = {
    "home": {"screen": HomeScreen},
    "fight": {"screen": lambda: FightScreen(fight(*OPENING))},
    "fight light french": {"screen": lambda: FightScreen(fight(*OPENING)), "theme": "light", "language": "fr"},
    "fight without colour": {"screen": lambda: FightScreen(fight(*OPENING)), "no_colour": True},
    "options": {"screen": lambda: FightScreen(fight()), "keys": ["o", "1"]},
    "dice": {"screen": lambda: FightScreen(fight("4", "2", "1", "", dice="ask")), "keys": ["4", "space", "5"]},
    "crowd": {"screen": lambda: FightScreen(fight(*[""] * 9, encounter=CROWD))},
    "wide": {"screen": lambda: shipped("cold-store"), "size": (160, 50)},
    "summary": {"screen": lambda: FightScreen(fight("", "", "", "damage overseer,brute* 12"))},
    "replay": {"screen": lambda: ReplayScreen(fight(*[""] * 20).history), "keys": ["down", "right"]},
    "builder": {"screen": lambda: BuilderScreen(system="subabysse"), "keys": ["enter"]},
}


async def curve_drawn(pilot):
    await pilot.pause()
    while isinstance(pilot.app.screen, ReplayScreen) and not pilot.app.screen.story:
        await pilot.pause(0.1)


@pytest.mark.parametrize("name", SCENES)
def test_it_looks_as_it_did(name, snap_compare, tmp_path, monkeypatch):
    scene = SCENES[name]
    monkeypatch.chdir(tmp_path)
    if scene.get("no_colour"):
        monkeypatch.setenv("NO_COLOR", "1")
    language.set(scene.get("language", "en"))
    app = FracasApp(scene["screen"], Settings(theme=scene.get("theme", "dark")))
    size = scene.get("size", (80, 24))
    assert snap_compare(app, press=scene.get("keys", ()), terminal_size=size, run_before=curve_drawn)
