"""What a guest cannot do, and what becomes of one who sends too much."""

import asyncio
import socket

import pytest

from encounters.remote import throttle
from systems.core.play.words import LONGEST_LINE
from tests.tui.ssh.in_process import Client, until
from tui.ssh import asyncssh, limits


async def still_plays(served):
    ben = await served.join("ben", None)
    ben.send("say still here\n")
    await ben.receives("ben says: still here")


async def test_no_seat_opens_without_its_own_credential(served):
    key = asyncssh.generate_private_key("ssh-ed25519")
    seats = served.host.seats
    seats["ben"].keys = frozenset([key.public_data])
    for login, passphrase, keys in [
        ("spectator", "", None),
        ("gm", seats["ana"].passphrase, None),
        ("nobody", seats["ana"].passphrase, None),
        ("ben", seats["ben"].passphrase, None),
        ("ben", "", [asyncssh.generate_private_key("ssh-ed25519")]),
        ("gm", "", [key]),
    ]:
        with pytest.raises(asyncssh.PermissionDenied):
            await served.connect(login, passphrase, client_keys=keys)
    assert not served.host.guests
    await served.connect("ben", "", client_keys=[key])
    await until(lambda: list(served.host.guests.values()) == [seats["ben"]])


async def test_a_connection_has_three_tries(served):
    tried = []

    class Forgetful(asyncssh.SSHClient):
        def password_auth_requested(self):
            tried.append("wrong")
            return "wrong"

    with pytest.raises(asyncssh.PermissionDenied):
        await served.connect("ana", "wrong", client_factory=Forgetful)
    assert len(tried) == 2  # After the first. A fourth is not asked for.


async def test_failures_hold_up_that_seat_alone_though_all_share_one_address(served, monkeypatch):
    for _ in range(throttle.FREE_FAILURES):
        with pytest.raises(asyncssh.PermissionDenied):
            await served.connect("ana", "wrong")
    assert served.server.throttle.delay("ana") > 0 == served.server.throttle.delay("ben")
    for _ in range(16):
        served.server.throttle.failed("ana")
    monkeypatch.setattr(throttle, "LONGEST_DELAY", 1000)
    waiting = asyncio.create_task(served.connect("ana"))
    await still_plays(served)
    assert not waiting.done()
    waiting.cancel()
    monkeypatch.setattr(throttle, "LONGEST_DELAY", 0.01)
    await served.join("ana", None)


async def test_idle_connections_cannot_crowd_out_a_player_who_is_typing(served):
    asked, typed = asyncio.Event(), asyncio.Event()

    async def slowly():
        asked.set()
        await typed.wait()
        return served.host.seats["ana"].passphrase

    ana = asyncio.create_task(served.connect("ana", slowly))
    await asked.wait()
    for _ in range(limits.LOGINS_AT_ONCE + 8):
        reader, writer = await asyncio.open_connection("127.0.0.1", served.port)
        served.callback(writer.close)
        await reader.readline()
    assert len(served.server.at_the_door) == limits.LOGINS_AT_ONCE
    typed.set()
    await ana
    await still_plays(served)


async def test_a_login_has_a_time_limit_and_a_visit_has_none(served, monkeypatch):
    monkeypatch.setattr(limits, "LOGIN_SECONDS", 1.5)
    ana, idle = await served.join("ana", None), await served.connect("ben")
    reader, writer = await asyncio.open_connection("127.0.0.1", served.port)
    served.callback(writer.close)
    async with asyncio.timeout(30):
        assert await reader.read() == b"SSH-2.0-Fracas\r\n"
        await idle.wait_closed()
    assert not ana.closed


@pytest.mark.parametrize("request_", [{"command": "echo hello"}, {"subsystem": "sftp"}])
async def test_there_is_no_command_or_file_transfer(served, request_):
    with pytest.raises(asyncssh.ChannelOpenError):
        await (await served.connect("gm")).create_session(Client, **request_)


async def test_nothing_is_forwarded(served, tmp_path):
    gm = await served.connect("gm")
    with socket.create_server(("127.0.0.1", 0)) as ours:
        port = ours.getsockname()[1]
        with pytest.raises(asyncssh.ChannelOpenError):
            await gm.open_connection("127.0.0.1", port)
        ours.setblocking(False)
        with pytest.raises(BlockingIOError):
            ours.accept()
    with pytest.raises(asyncssh.ChannelListenError):
        await gm.start_server(lambda *origin: None, "127.0.0.1", port)
    with pytest.raises(asyncssh.ChannelListenError):
        await gm.start_unix_server(lambda: None, str(tmp_path / "socket"))
    channel, _client = await gm.create_session(Client, encoding=None)
    # Asked by hand, since the client would want a real agent and a real display first.
    text, number = asyncssh.packet.String, asyncssh.packet.UInt32
    assert not await channel._make_request(b"auth-agent-req@openssh.com")
    assert not await channel._make_request(b"x11-req", b"\0", text("MIT-MAGIC-COOKIE-1"), text("00"), number(0))
    with pytest.raises(asyncssh.ChannelOpenError):
        await gm.create_session(Client)


async def test_a_terminal_is_kept_to_a_sane_size_and_follows_a_resize(served, apps):
    ana = await served.join("ana", size=(60000, 60000))
    assert apps[0].size == limits.LARGEST_TERMINAL
    for asked, given in [((1, 1), limits.SMALLEST_TERMINAL), ((0, 0), (80, 24)), ((100, 30), (100, 30))]:
        ana.channel.change_terminal_size(*asked)
        await until(lambda given=given: apps[0].screen.size == given)
    ana.send("\x1b[48;9000;9000;0;0t:say the same\r")
    await ana.receives("ana says: the same")
    assert apps[0].size == (100, 30)


async def test_nonsense_does_not_end_a_screen(served):
    ana = await served.join("ana")
    for nonsense in (b"\xff\xfe\x00", b"\x1b[99999999u", b"\x1b[48;0;0;0;0t\x1b[<0;5;5M", b"\x1b[<0;9999;9999M"):
        ana.channel.write(nonsense)
        await asyncio.sleep(0.05)
    ana.send("\x1b\x1b")
    await asyncio.sleep(0.3)
    ana.send(":say fine\r")
    await ana.shows("ana says: fine")


async def test_a_long_line_is_refused_and_a_long_paste_is_cut(served, apps):
    lines, screen = await served.join("ana", None), await served.join("ben")
    lines.send("say " + "a" * 5000 + "\nsay short")
    lines.channel.write_eof()
    await until(lambda: lines.closed)
    assert b"at most 2000 characters" in lines.raw and b"ana says: short" in lines.raw
    assert lines.channel.get_exit_status() == 0
    screen.send(":\x1b[200~" + "b" * 5000 + "\x1b[201~")
    await screen.shows("bbbb")
    assert len(apps[0].screen.line.text) <= LONGEST_LINE


@pytest.mark.parametrize(
    ("terminal", "flood"),
    [
        ("xterm", "\t" * 10_000),
        ("xterm", "\x1b[200~" + "a" * 100_000),
        (None, "a" * 100_000),
        (None, "help\n" * 20_000),
    ],
    ids=["keys", "paste", "line", "lines"],
)
async def test_a_flood_ends_that_connection_alone(served, terminal, flood, monkeypatch):
    monkeypatch.setattr(limits, "KEYS", (20, 40))
    ana = await served.join("ana", terminal)
    ana.send(flood)
    await until(lambda: ana.closed)
    assert b"Too much was sent at once" in ana.raw
    await still_plays(served)


async def test_a_flood_outside_the_session_is_cut_off_too(served):
    ana = await served.connect("ana")
    for _ in range(30):
        ana.send_debug("a" * 10_000)
    await until(ana.is_closed)
    await still_plays(served)


@pytest.mark.parametrize(("terminal", "line"), [("xterm", ":say a\r"), (None, "say a\n")])
async def test_lines_beyond_the_allowance_wait(served, terminal, line, monkeypatch):
    monkeypatch.setattr(limits, "LINES", (3, 0.001))
    ana = await served.join("ana", terminal)
    ana.send(line * 10)
    await until(lambda: len(served.table.asides) == 3)
    await still_plays(served)
    served.table.submit("revoke ana")
    await until(lambda: ana.closed)
    assert len(served.table.asides) == 4


async def test_a_client_that_stops_reading_its_socket_is_not_written_to(served):
    ana = await served.join("ana", None, window=2**31)
    connection = next(iter(served.host.guests))
    transport = connection._wire._transport
    transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    ana.connection._transport.pause_reading()
    for number in range(2000):
        served.table.submit(f"say {number:.>290}")
        await asyncio.sleep(0)
    assert connection._link.stalled and transport.get_write_buffer_size() < 2 * limits.OUTPUT_WAITING
    ana.connection._transport.resume_reading()
    await ana.receives(".1999")


async def test_a_dropped_guest_is_told_why_and_may_return(served):
    ana = await served.join("ana", None)
    served.table.submit("drop ana")
    await until(lambda: ana.closed)
    assert ana.raw.endswith(b"The GM has closed this connection.\n")
    await (await served.join("ana", None)).receives("@1 Mara: what do you do?")


async def test_a_remote_gm_outlasts_the_revoking_of_their_seat(served):
    other, gm = await served.join("gm", None), await served.join("gm")
    gm.send(":revoke gm\r")
    await until(lambda: other.closed)
    await gm.shows(served.host.seats["gm"].passphrase)


async def test_line_mode_rings_once_when_a_players_move_comes(served):
    ana, ben = await served.join("ana", None), await served.join("ben", None)
    ana.send("pass\nsay your go\n")
    await ben.receives("your go")
    assert (ana.raw.count(b"\a"), ben.raw.count(b"\a")) == (0, 1)


async def test_the_table_plays_on_while_a_gm_in_line_mode_waits_for_advice(served):
    gm, ana = await served.join("gm", None), await served.join("ana", None)
    gm.send("say thinking\nadvise\n")
    await ana.receives("thinking")
    await asyncio.sleep(0.05)
    ana.send("pass\n")
    await gm.receives("The fight has moved on meanwhile")
