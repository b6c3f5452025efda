"""Drive the real screens through Textual's pilot, and read what they draw."""

import asyncio
from contextlib import asynccontextmanager

from textual import events

from tui.app import FracasApp
from tui.screens.fight import FightScreen
from tui.settings import Settings


def text_of(app):
    return "\n".join(strip.text for strip in app.screen._compositor.render_strips())


class Driver:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def text(self):
        return text_of(self.app)

    async def press(self, *keys):
        """In one burst, as a terminal may send them: the pilot's own `press` waits after each key."""
        for key in keys:
            self.app.post_message(
                events.Key("space", " ") if key in (" ", "space") else events.Key(key, key if len(key) == 1 else None)
            )
        await self.settle()

    async def type(self, *items):
        """A `<name>` is a key; anything else is typed."""
        await self.press(*(key for item in items for key in ([item[1:-1]] if item.startswith("<") else item)))

    async def settle(self):
        await self.pilot.pause(0)
        emptied = asyncio.ensure_future(self.app.typed.emptied())
        while self.app.is_running and not emptied.done():
            await asyncio.wait([emptied], timeout=0.05)
        emptied.cancel()
        await self.pilot.pause(0)
        await self.pilot.pause(0)

    async def command(self, line):
        await self.press(":", *line, "enter")

    async def click(self, text):
        await self.pilot.pause()
        y, row = next((y, row) for y, row in enumerate(self.text.splitlines()) if text in row)
        await self.pilot.click(offset=(row.index(text), y))
        await self.settle()
        await self.pilot.pause()


@asynccontextmanager
async def showing(screen, size=(80, 24), **settings):
    async with FracasApp(screen, Settings(**settings)).run_test(size=size) as pilot:
        await pilot.pause()
        yield Driver(pilot)


def playing(table, size=(80, 24), viewer=None, **settings):
    return showing(lambda: FightScreen(table, viewer) if viewer else FightScreen(table), size, **settings)
