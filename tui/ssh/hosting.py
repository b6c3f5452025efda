"""The host's own side of the evening: the GM's screen, line mode, or nobody at all."""

import asyncio
import os
import signal
import sys
import threading
from collections.abc import Awaitable
from contextlib import ExitStack, suppress

from encounters.disk import shown
from encounters.remote.host import Host
from encounters.table.table import Table
from encounters.views.viewer import GM
from systems.core.wording.language import _
from tui.launch import run_app_async
from tui.screens.fight import FightScreen
from tui.settings import Settings
from tui.ssh.conversation import Conversation

#: Seconds between the rounds that tactics play, for guests to follow them.
_PACE = 0.25


async def until_stopped(work: Awaitable[None]) -> None:
    """A request to stop ends the work in good order, so that guests get their terminals back."""
    loop, task = asyncio.get_running_loop(), asyncio.current_task()
    assert task
    with ExitStack() as stack, suppress(asyncio.CancelledError):
        # On Windows, Ctrl+C cancels the running task without being asked.
        if sys.platform != "win32":
            for number in (signal.SIGINT, signal.SIGTERM):
                loop.add_signal_handler(number, task.cancel)
                stack.callback(loop.remove_signal_handler, number)
            # Ctrl+Z would freeze the whole table.
            stack.callback(signal.signal, signal.SIGTSTP, signal.signal(signal.SIGTSTP, signal.SIG_IGN))
        await work


async def on_screen(host: Host, settings: Settings) -> None:
    await run_app_async(lambda: FightScreen(host.table, GM, host), settings, resume_with="host")


async def headless(host: Host) -> None:
    """Print how to join, and again whatever part of that changes."""
    table, printed, changed = host.table, list[str](), asyncio.Event()
    with table.listening(changed.set):
        while True:
            changed.clear()
            lines = [*host.details(), *filter(None, [table.warning() or _where_saved(table)])]
            known = {tuple(line.split()) for line in printed}
            if fresh := [line for line in lines if tuple(line.split()) not in known]:
                with suppress(OSError):  # The table outlives the terminal that started it.
                    print(
                        *fresh, *([] if printed else [_("The table is open. Ctrl+C closes it.")]), sep="\n", flush=True
                    )
            printed = lines
            if table.running:
                table.play_on()
                await asyncio.sleep(_PACE)
            else:
                await changed.wait()


def _where_saved(table: Table) -> str:
    return _("Saved in {path}.", path=shown(table.save.path)) if table.save else ""


async def in_lines(host: Host, as_json: bool) -> None:
    """The GM's lines come from standard input, until it ends."""
    print(*host.details(), sep="\n", file=sys.stderr, flush=True)
    conversation = Conversation(host, GM, lambda lines: print(*lines, sep="\n", flush=True), as_json)
    typed: asyncio.Queue[str | None] = asyncio.Queue()
    woken, loop = asyncio.Event(), asyncio.get_running_loop()

    def receive(line: str | None) -> None:
        typed.put_nowait(line)
        woken.set()

    def read() -> None:
        # Not through `sys.stdin`, whose lock a blocked thread would still hold when Python exits.
        encoding = sys.stdin.encoding
        with suppress(RuntimeError):  # The loop has closed.
            with suppress(OSError), os.fdopen(os.dup(0), encoding=encoding, errors="replace") as stream:
                for line in stream:
                    loop.call_soon_threadsafe(receive, line.rstrip("\n"))
            loop.call_soon_threadsafe(receive, None)

    threading.Thread(target=read, daemon=True).start()
    with conversation.following(woken.set):
        while True:
            woken.clear()
            await _let_tactics_play(host.table)
            conversation.catch_up()
            if typed.empty():
                await woken.wait()
            elif (line := typed.get_nowait()) is None:
                return
            else:
                result = await conversation.submit(line)
                await _let_tactics_play(host.table)
                conversation.answer(*result)
                await asyncio.sleep(0)


async def _let_tactics_play(table: Table) -> None:
    while table.running:
        table.play_on()
        await asyncio.sleep(0)
