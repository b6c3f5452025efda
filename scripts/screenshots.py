"""Draw the manual's pictures again, from the real screens: all, or the sets that are named.

The sets are reference, en and fr. Run it with the project's environment.
"""

import asyncio
import os
import re
import sys
import tempfile
from contextlib import chdir
from pathlib import Path

from encounters.opening import open_table
from encounters.table.table import Table
from systems.core.wording.language import language
from tui.app import FracasApp
from tui.builder.screen import BuilderScreen
from tui.guide.screen import screen_for
from tui.screens.fight import FightScreen
from tui.screens.replay import ReplayScreen
from tui.settings import Settings

PICTURES = Path(__file__).resolve().parent.parent / "docs" / "pictures"


def played_to(name, seed, kind, round_) -> Table:
    """A shipped fight, played by defaults, or on a map by its suggestions, up to a player's prompt of some kind."""
    table = open_table(name, seed, save=False)
    while not ((view := table.view()).round >= round_ and view.prompt.kind == kind and view.prompt.player):
        table.submit("go" if view.map else "")
    return table


def played(name, seed, dice, *lines) -> Table:
    table = open_table(name, seed, dice, save=False)
    for line in lines:
        table.submit(line)
    return table


def typed(text):
    """A `<name>` is a key."""
    return [key.strip("<>") for key in re.findall(r"<\w+>|.", text)]


async def draw(name, screen, size=(80, 24), keys=(), wait=0):
    app = FracasApp(screen, Settings())
    async with app.run_test(size=size) as pilot:
        await pilot.pause()
        while isinstance(app.screen, ReplayScreen) and not app.screen.story:
            await pilot.pause(0.1)
        await pilot.press(*keys)
        await pilot.pause(wait)
        picture = app.export_screenshot(title="fracas")
    # Rich would have the reader's browser fetch a font.
    picture = re.sub(r"@font-face \{.*?\}", "", picture, flags=re.DOTALL)
    picture = picture.replace("Fira Code,", '"DejaVu Sans Mono", Menlo, Consolas,')
    picture = picture.replace("<svg ", '<svg xml:space="preserve" ', 1)
    (PICTURES / f"{name}.svg").write_text(picture, encoding="utf-8")


async def first_fight(code, title, footpad, captain, yard, loft):
    """The README's picture, and the evening of docs/first-fight.md, by the keys that it gives."""
    language.set(code)
    ending = "" if code == "en" else f".{code}"
    await draw(f"fight{ending}", lambda: FightScreen(played_to("spindle-gantry", 3, "action", 3)))
    await draw(f"guide{ending}", lambda: screen_for(played("guided-fight", 1, "players", "", "", "15", "4")))
    keys = (
        f"<down><down><enter>{title}<enter><enter><enter><enter>3 {footpad}<enter>{captain}<enter><escape>"
        f"z{yard}<enter><enter>{loft}<enter><enter><escape><escape>g{loft}<enter>"
        "<up><up>pCleo<enter><up>pBen<enter><up>pAna<enter>"
    )
    await draw(f"builder{ending}", lambda: BuilderScreen(None), keys=typed(keys + "w<enter>"), wait=4)
    (file,) = Path().glob("*.toml")
    table = played(file, 4, "players", "12", "7", "16")
    await draw(f"dice{ending}", lambda: FightScreen(table), keys=typed("<enter>14"))
    while not table.view().winner:
        table.submit("" if table.view().prompt.kind == "roll" else "go")
    await draw(f"victory{ending}", lambda: FightScreen(table))
    file.unlink()


async def reference():
    await draw("wide", lambda: FightScreen(played_to("spindle-gantry", 4, "action", 3)), (150, 40))
    await draw(
        "replay",
        lambda: ReplayScreen(played_to("rooftop-duel", 1, "action", 4).history),
        keys=["down", "down", "right"],
    )


SETS = {
    "reference": reference,
    "en": lambda: first_fight("en", "Mill raid", "footpad", "captain", "Yard", "Loft"),
    "fr": lambda: first_fight("fr", "Le moulin", "malandrin", "chef", "Cour", "Grenier"),
}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, chdir(home):
        os.environ["FRACAS_HOME"] = home
        for name in sys.argv[1:] or SETS:
            asyncio.run(SETS[name]())
