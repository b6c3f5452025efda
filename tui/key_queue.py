"""Keys that arrive together, as over SSH, act as if they had been typed slowly.

Textual sends each key to whatever has the focus when it arrives. In a burst that is too early: the key before it may
be about to open a screen or move the focus.
"""

import asyncio
from collections.abc import Awaitable, Callable

from textual.dom import DOMNode
from textual.events import Event

from tui.textual_internals import AppWithoutCrashReport

#: One lap for a key to rise to the app and run its binding, and one for the messages that the action posts.
_LAPS = 2
#: Seconds. A key is painted once, when all is done, and the keys of a burst together.
_LONGEST_UNPAINTED = 0.1


class KeyQueue:
    def __init__(
        self, app: AppWithoutCrashReport, press: Callable[[Event], bool], deliver: Callable[[Event], Awaitable[None]]
    ) -> None:
        """`press` acts on an event there and then, or returns False to have it delivered as a message."""
        self._app, self._press, self._deliver = app, press, deliver
        self._events: asyncio.Queue[Event] = asyncio.Queue()

    def put(self, event: Event) -> None:
        self._events.put_nowait(event)

    async def emptied(self) -> None:
        await self._events.join()

    async def serve(self) -> None:
        """Hand on each event once all that the last one set off has been done."""
        await self._settle()
        clock = asyncio.get_running_loop().time
        while True:
            event = await self._events.get()
            until = clock() + _LONGEST_UNPAINTED
            with self._app.batch_update():
                await self._hand_on(event)
                while not self._events.empty() and clock() < until:
                    await self._hand_on(self._events.get_nowait())
            self._app.paint_now()

    async def _hand_on(self, event: Event) -> None:
        screens = self._app.screen_stack
        if not (pressed := self._press(event)):
            self._app.call_later(self._deliver, event)
        # A burst waits even after a key that set nothing off, so that other guests get their turn.
        if not (pressed and self._events.empty() and screens == self._app.screen_stack):
            await _caught_up(self._app)
            await self._settle()
        self._events.task_done()

    async def _settle(self) -> None:
        laps = 0
        while laps < _LAPS:
            path = self._path()
            for node in path:
                await _caught_up(node)
            laps = laps + 1 if path == self._path() else 0

    def _path(self) -> list[DOMNode]:
        """Where a key would go now: from the focused widget up to the app."""
        screens = self._app.screen_stack
        return (screens[-1].focused or screens[-1]).ancestors_with_self if screens else []


async def _caught_up(node: DOMNode) -> None:
    """Until it has handled the messages that it has now, or has closed."""
    reached = asyncio.get_running_loop().create_future()
    # Through a lambda, since Textual inspects each callback's signature, which is slow for a built-in.
    if node.is_attached and node.call_later(lambda: reached.set_result(None)):
        await asyncio.wait([reached] if node is node.app else [reached, node.task], return_when=asyncio.FIRST_COMPLETED)
