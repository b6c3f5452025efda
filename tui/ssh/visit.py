"""One guest's time at the table, on a screen or in lines. Nothing that goes wrong here reaches anyone else."""

import asyncio
from collections.abc import Mapping
from dataclasses import replace

from encounters.remote.host import Host
from encounters.remote.throttle import Allowance
from encounters.views.viewer import Viewer
from systems.core.play.words import LONGEST_LINE
from systems.core.wording.language import _
from tui.app import FracasApp
from tui.screens.fight import FightScreen
from tui.settings import Settings
from tui.ssh import limits
from tui.ssh.conversation import Conversation
from tui.ssh.line_editing import LineEditor
from tui.ssh.link import FLOODED, Link
from tui.textual_internals import Keyboard, RemoteTerminal

_TRUE_COLOUR = ("direct", "truecolor", "kitty", "alacritty", "ghostty", "wezterm", "foot")
_SLICE = 128


async def visit(link: Link, host: Host, viewer: Viewer, settings: Settings, joins: Allowance) -> None:
    try:
        await _pause(link, joins.spend())
        if link.ended is None:
            await (_on_screen(link, host, viewer, settings) if link.terminal else _in_lines(link, host, viewer))
    except Exception as error:
        # Only its kind: the message, like a traceback, may hold what this guest must not know.
        link.close(_("Fracas met an error ({kind}). The fight is safe: join again.", kind=type(error).__name__))
    else:
        link.close(_(link.ended) if link.ended else "")


async def _pause(link: Link, seconds: float) -> None:
    """Let the others run, and wait that long unless the visit ends."""
    clock = asyncio.get_running_loop().time
    until = clock() + seconds
    await asyncio.sleep(0)
    while link.ended is None and clock() < until:
        await link.news(until - clock())


def colour_depth(terminal: str, environment: Mapping[str, str]) -> int:
    """In bits."""
    if environment.get("COLORTERM") in ("truecolor", "24bit") or any(name in terminal for name in _TRUE_COLOUR):
        return 24
    return 8 if "256" in terminal or terminal in ("xterm", "putty") else 4


async def _on_screen(link: Link, host: Host, viewer: Viewer, settings: Settings) -> None:
    terminal = RemoteTerminal(
        link, colour_depth(link.terminal, link.environment), bool(link.environment.get("NO_COLOR"))
    )
    # A copy, so that a guest's keys keep their meaning when the host changes a setting.
    app = FracasApp(
        lambda: FightScreen(host.table, viewer, host),
        replace(settings),
        remote=True,
        driver_class=terminal.driver_class,
    )
    running = asyncio.create_task(terminal.run(app))
    running.add_done_callback(lambda _task: link.end())
    try:
        await _relay(link, terminal)
    finally:
        terminal.stop()
        await running


async def _relay(link: Link, terminal: RemoteTerminal) -> None:
    """Hand the guest's keys and resizes to their screen, no faster than the limits allow."""
    keyboard = Keyboard()
    keys, lines, resizes = Allowance(*limits.KEYS), Allowance(*limits.LINES), Allowance(*limits.RESIZES)
    while link.ended is None:
        terminal.catch_up()
        if not terminal.ready:
            await link.news()
            continue
        if terminal.size != link.size:
            await _pause(link, resizes.spend())
            terminal.resize(link.size)
            continue
        if link.waiting:
            events = keyboard.feed(link.take(_SLICE))
            await asyncio.sleep(0)
        elif link.input_ended:
            return
        else:
            events = [] if await link.news(keyboard.patience) else keyboard.tick()
        if keyboard.unread > limits.INPUT_WAITING:
            link.end(FLOODED)
        for event in events:
            delay = max(keys.spend(), lines.spend() if getattr(event, "key", "") == "enter" else 0)
            if delay and len(link.waiting) > limits.KEYS_WAITING:
                link.end(FLOODED)
            await _pause(link, delay)
            if link.ended is None:
                terminal.send(event)


async def _in_lines(link: Link, host: Host, viewer: Viewer) -> None:
    conversation = Conversation(host, viewer, lambda lines: link.write_lines("\n".join([*lines, ""])))
    lines, editor = Allowance(*limits.LINES), LineEditor()
    with conversation.following(link.wake):
        while link.ended is None:
            if link.stalled:
                await link.news()
                continue
            conversation.catch_up()
            if (line := _next_line(link, editor)) is not None:
                await _pause(link, lines.spend())
                if link.ended is None:
                    conversation.answer(*await conversation.submit(line[: LONGEST_LINE + 1]))
            elif link.input_ended or editor.left:
                return
            else:
                await link.news()


def _next_line(link: Link, editor: LineEditor) -> str | None:
    length = link.waiting.find("\n") + 1
    if link.sends_keys:
        echo, line = editor.feed(link.take(length or len(link.waiting)))
        if link.wants_echo:
            link.write_lines(echo)
        return line
    if length or (link.input_ended and link.waiting):
        return link.take(length or len(link.waiting)).rstrip("\n")
    return None
