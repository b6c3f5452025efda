"""Draw the manual's pictures again, from the real screens. Run it with the project's environment."""

import asyncio
import os
import re
import tempfile
from pathlib import Path

from encounters.opening import open_table
from encounters.table.table import Table
from tui.app import FracasApp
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


async def draw(name, screen, size=(80, 24), keys=()):
    app = FracasApp(screen, Settings())
    async with app.run_test(size=size) as pilot:
        await pilot.pause()
        while isinstance(app.screen, ReplayScreen) and not app.screen.story:
            await pilot.pause(0.1)
        await pilot.press(*keys)
        await pilot.pause()
        picture = app.export_screenshot(title="fracas")
    # Rich would have the reader's browser fetch a font.
    picture = re.sub(r"@font-face \{.*?\}", "", picture, flags=re.DOTALL)
    picture = picture.replace("Fira Code,", '"DejaVu Sans Mono", Menlo, Consolas,')
    picture = picture.replace("<svg ", '<svg xml:space="preserve" ', 1)
    (PICTURES / f"{name}.svg").write_text(picture, encoding="utf-8")


async def main():
    await draw("fight", lambda: FightScreen(played_to("spindle-gantry", 3, "action", 3)))
    await draw("wide", lambda: FightScreen(played_to("spindle-gantry", 4, "action", 3)), (150, 40))
    await draw(
        "replay",
        lambda: ReplayScreen(played_to("rooftop-duel", 1, "action", 4).history),
        keys=["down", "down", "right"],
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["FRACAS_HOME"] = home
        asyncio.run(main())
