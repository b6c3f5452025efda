"""What goes wrong when many Textual apps share one process."""

import asyncio
import gc
import re
import subprocess
import sys
import webbrowser
from collections import Counter
from io import StringIO

import pytest
from rich.style import Style
from textual.strip import Strip

from systems.core.wording.language import language
from tests.tui.ssh.fights import CRYPT
from tests.tui.ssh.in_process import Served, until
from tui.app import FracasApp
from tui.screens.fight import FightScreen
from tui.ssh import limits
from tui.themes import INKS
from tui.widgets.drawing import Span
from tui.widgets.title_bar import TitleBar


async def leave(client, keys="q"):
    client.send(keys)
    await until(lambda: client.closed)
    assert client.channel.get_exit_status() == 0


async def test_guests_leave_in_any_order_and_the_standard_streams_stay(served):
    streams = sys.stdout, sys.stderr
    ana, ben = await served.join("ana"), await served.join("ben")
    await leave(ana)
    await ben.shows("Connected: ben")
    await leave(ben, "\x03")
    assert (sys.stdout, sys.stderr) == streams


async def test_each_screen_is_drawn_by_its_own_app_in_its_own_language(served, apps, monkeypatch):
    drawn, paint = set(), FightScreen.paint

    def spied(screen):
        drawn.add((screen.viewer.player, apps.index(screen.app), language.get()))
        paint(screen)

    monkeypatch.setattr(FightScreen, "paint", spied)
    ana = await served.join("ana+fr", env={"LANG": "en_GB.UTF-8"})
    others = [await served.join("ben"), await served.join("spectator", env={"LANG": "fr_FR.UTF-8"})]
    ana.send(":say bonsoir\r")
    for client in others:
        await client.shows("bonsoir")
    assert drawn == {("ana", 0, "fr"), ("ben", 1, "en"), ("", 2, "fr")}


async def test_a_lone_escape_arrives(served):
    ana = await served.join("ana")
    ana.send(":zzz")
    await ana.shows("zzz")
    ana.send("\x1b")
    await until(lambda: "zzz" not in ana.text)


@pytest.mark.long
async def test_each_client_has_its_own_colour_depth(served, monkeypatch):
    def depths(client):
        codes = b";".join(re.findall(rb"\x1b\[([0-9;]+)m", client.raw))
        return {depth for depth, code in ((24, rb"(^|;)[34]8;2;"), (8, rb"(^|;)[34]8;5;")) if re.search(code, codes)}

    def is_grey(client):
        return all(r == g == b for r, g, b in re.findall(rb"8;2;(\d+);(\d+);(\d+)", client.raw))

    # Textual's caches hand one style to every app. This one is sure to be new to them.
    monkeypatch.setitem(INKS["dark"], "shared", Style.parse("#c81e65"))
    monkeypatch.setattr(TitleBar, "draw", lambda pane, width, height: [[Span("shared", "shared")]])
    monkeypatch.setenv("NO_COLOR", "1")  # The host's own wish is not the guests'.
    full = await served.join("ana", env={"COLORTERM": "truecolor"})
    middling, basic = await served.join("ben"), await served.join("gm", "linux")
    grey = await served.join("spectator", "xterm-direct", env={"NO_COLOR": "1"})
    for client in (full, middling, basic, grey):
        await client.receives("shared")
    assert [depths(client) for client in (full, middling, basic)] == [{24}, {8}, set()]
    assert is_grey(grey) and not is_grey(full)


async def test_a_stalled_client_costs_no_memory_and_is_redrawn_when_it_returns(served, monkeypatch):
    monkeypatch.setattr(limits, "OUTPUT_WAITING", 2048)
    ana, ben = await served.join("ana", window=4096), await served.join("ben")
    ana.channel.pause_reading()
    link, buffered = next(iter(served.host.guests))._link, []
    for number in range(25):
        served.table.submit(f"say message {number}.")
        await ben.receives(f"message {number}.")
        buffered.append(link._channel.get_write_buffer_size())
    assert link.stalled and buffered[-1] == buffered[-10]
    ana.channel.resume_reading()
    await until(lambda: "message 24." in ana.text and "message 23." in ana.text and not link.stalled)


async def test_a_guest_writes_no_file_and_starts_no_browser(served, apps, home, tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr(webbrowser, "open", opened.append)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    before = sorted(home.rglob("*"))
    gm = await served.join("gm")
    gm.send("\x10s:say no palette, no simulation\r")
    await gm.shows("The GM says: no palette")
    apps[0]._driver.open_url("http://127.0.0.1/")
    apps[0].deliver_text(StringIO("text"), save_directory=tmp_path, save_filename="delivered")
    (tmp_path / "private.toml").write_text(CRYPT, encoding="utf-8")
    lines = await served.join("gm", None)
    lines.send(f"save stolen.toml\nsave\nnext {tmp_path}/private.toml\nnext private.toml\n")
    await until(lambda: lines.raw.count(b"Refused") == 4)
    assert (opened, sorted(home.rglob("*")), list(tmp_path.iterdir())) == ([], before, [tmp_path / "private.toml"])


@pytest.mark.parametrize("terminal", ["xterm-256color", None])
async def test_names_and_talk_stay_text(terminal):
    async with Served() as served:
        await served.open(CRYPT.replace("Mara", "Bob[/]"))
        ana, ben = await served.join("ana", None), await served.join("ben", terminal)
        ana.send("ask [/]\nsay [@click=app.quit]here[/] \x1b]0;title\x07 \x9b2J amen\n")
        await ben.receives("amen")
        assert b"Bob[/]" in ben.raw and b"[@click=app.quit]here[/]" in ben.raw
        assert not any(code.encode() in ben.raw for code in ("\x1b]0", "title\x07", "\x9b"))


async def test_a_widget_that_forgets_to_clean_its_text_still_cannot_drive_a_terminal(served, monkeypatch):
    monkeypatch.setattr(TitleBar, "draw", lambda pane, width, height: [[Span("ana \x1b]0;title")]])
    ana = await served.join("ana")
    await ana.receives("]0;title")
    assert b"\x1b]0" not in ana.raw


def test_importing_the_server_warns_of_nothing():
    run = subprocess.run(
        [sys.executable, "-W", "always", "-c", "import tui.ssh.key_files"], capture_output=True, check=True
    )
    assert run.stderr == b""


@pytest.mark.parametrize("place", ["paint", "press", "on_mount"])
@pytest.mark.long(but=["press"])
async def test_a_crash_ends_one_connection_and_shows_its_secrets_to_nobody(served, place, monkeypatch, capfd, caplog):
    ben, original = await served.join("ben"), getattr(FightScreen, place)
    listeners, armed = len(served.table.listeners), place == "on_mount"

    def broken(screen, *arguments):
        if armed and screen.viewer.player == "ana":
            raise KeyError("Vladimir")
        return original(screen, *arguments)

    monkeypatch.setattr(FightScreen, place, broken)
    ana = await served.join("ana", wait=not armed)
    armed = True
    served.table.submit("say one")
    ana.send("l")
    await until(lambda: ana.closed)
    assert b"\x1b[?1049l" in ana.raw and ana.raw.endswith(b"(KeyError). The fight is safe: join again.\r\n")
    served.table.submit("say two")
    await ben.shows("The GM says: two")
    await asyncio.sleep(0)
    assert b"Vladimir" not in ana.raw and len(served.table.listeners) == listeners
    assert (*capfd.readouterr(), caplog.text) == ("", "", "")


@pytest.mark.long
async def test_departed_guests_leave_nothing_behind(served):
    async def lines_kept_after(visits):
        for _ in range(visits):
            ana = await served.join("ana")
            for key, line in zip(":att", (" : ", " : a", " : at", " : att"), strict=True):
                ana.send(key)
                await until(lambda ana=ana, line=line: ana.text.splitlines()[-1].rstrip() == line.rstrip())
            ana.connection.abort()
            await until(lambda: not served.server.visits and not served.server.connections)
        gc.collect()
        return Counter(type(thing) for thing in gc.get_objects() if type(thing) in (Strip, FightScreen, FracasApp))

    listeners, first = len(served.table.listeners), await lines_kept_after(1)
    assert await lines_kept_after(3) <= first and len(served.table.listeners) == listeners
