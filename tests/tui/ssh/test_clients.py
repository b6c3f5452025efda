"""Clients other than OpenSSH's, and terminals other than the usual ones."""

import asyncio
import shutil
import subprocess

import pytest

from systems.core.errors import Refused
from tests.tui.ssh.in_process import until
from tests.tui.ssh.openssh import needs_ssh
from tui.ssh import asyncssh
from tui.ssh.key_files import guests_keys


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"{program} is not installed")


def said(served):
    return [line.text for line in served.table.view().log.since(None) if "says" in line.text]


@pytest.fixture
def client(served, evening, tmp_path):
    """Starts a real client as Ana, in a terminal. Its `wait_for` runs in a thread, so that the server can answer."""
    passphrase, port = served.host.seats["ana"].passphrase, served.port
    commands = {
        "dbclient": ["-y", "-p", port],
        "plink": ["-batch", "-noagent", "-hostkey", served.host.address.fingerprint, "-pw", passphrase, "-P", port],
    }

    def start(program, *options, **environment):
        environment |= {"HOME": str(tmp_path), "PUTTYDIR": str(tmp_path), "DROPBEAR_PASSWORD": passphrase}
        return evening.run(program, *commands[program], *options, "ana@127.0.0.1", env=environment)

    return start


async def shows(terminal, text):
    return await asyncio.to_thread(terminal.wait_for, text)


@pytest.mark.parametrize("program", [pytest.param(name, marks=needs(name)) for name in ("dbclient", "plink")])
async def test_another_client_gets_the_screen(client, program):
    ana = client(program)
    await shows(ana, "Mara: what do you do?")
    ana.send(":say here\r")
    await shows(ana, "ana says: here")


@needs("plink")
async def test_plink_without_a_terminal_plays_in_lines_that_start_at_the_margin(client):
    ana = client("plink", "-T")
    await shows(ana, "Mara: what do you do?")
    ana.send("say here\r")
    assert "\nana says: here" in await shows(ana, "ana says: here")


@needs("plink")
async def test_plink_is_sent_returns_and_may_end_its_lines_with_them(served, tmp_path):
    login = ["-hostkey", served.host.address.fingerprint, "-pw", served.host.seats["ana"].passphrase]
    run = await asyncio.to_thread(
        subprocess.run,
        [shutil.which("plink"), "-T", "-batch", "-noagent", *login, "-P", str(served.port), "ana@127.0.0.1"],
        input=b"say one\rsay two\r",
        capture_output=True,
        env={"HOME": str(tmp_path)},
        timeout=60,
    )
    assert said(served) == ["ana says: one", "ana says: two"]
    assert run.stdout.count(b"\n") == run.stdout.count(b"\r\n") > 2


@needs_ssh
async def test_openssh_on_a_dumb_terminal_logs_in_by_keyboard_and_plays_in_lines(served, evening):
    evening.port, evening.passphrases = served.port, {"ana": served.host.seats["ana"].passphrase}
    options = ("-t", "-o", "PreferredAuthentications=keyboard-interactive")
    ana = await asyncio.to_thread(evening.join, "ana", *options, until="what do you do?", env={"TERM": "dumb"})
    ana.send("oops\x15say herr\x7fe\x1b[A\r")
    text = await shows(ana, "ana says: here")
    assert [line.rstrip() for line in text.splitlines() if "here" in line][-2:] == ["say here", "ana says: here"]
    assert b"\x1b" not in ana.raw
    ana.send("\x04")
    assert await asyncio.to_thread(ana.wait_for_exit) == 0


async def test_a_dumb_terminal_that_shows_its_own_typing_gets_no_echo(served):
    ana = await served.join("ana", "dumb", term_modes={asyncssh.PTY_ECHO: 0})
    ana.send("say here\n")
    await ana.receives("ana says: here\r\n")
    assert b"say here" not in ana.raw


async def test_login_by_keyboard_needs_the_right_passphrase(served):
    with pytest.raises(asyncssh.PermissionDenied):
        await served.connect("ana", "wrong", preferred_auth="keyboard-interactive")
    assert not served.host.guests
    await served.connect("ana", preferred_auth="keyboard-interactive")
    await until(lambda: served.host.guests)


@pytest.mark.parametrize("terminal", ["xterm", "dumb", None])
async def test_enter_is_one_key_however_it_is_sent(served, terminal):
    ana, colon = await served.join("ana", terminal), ":" * (terminal == "xterm")
    packets = [f"{colon}say 1\n{colon}say 2\r\n{colon}say 3\r\0{colon}say 4\r", f"\n{colon}say 5\r"]
    for packet, count in zip(packets, (4, 5), strict=True):
        ana.send(packet)
        await until(lambda count=count: len(said(served)) == count)
    assert said(served) == [f"ana says: {number}" for number in "12345"]
    assert served.table.view().prompt.actor == "mara"  # An Enter too many would have played her turn.
    assert terminal or b"\r" not in ana.raw  # A script reads plain line feeds.


async def test_an_empty_no_color_from_a_guest_asks_for_nothing(served, apps):
    await served.join("ana", env={"NO_COLOR": ""})
    assert not apps[0].no_color


@needs("puttygen")
def test_every_key_of_a_file_that_putty_exported_is_admitted(tmp_path):
    def puttygen(*arguments):
        return subprocess.run(["puttygen", *arguments], cwd=tmp_path, capture_output=True, check=True).stdout

    (tmp_path / "empty").touch()
    for name in "abc":
        puttygen("-t", "ed25519", "-C", f"Ana's {name}", "--new-passphrase", "empty", "-o", name)
    exported = [puttygen("a", "-p"), b"\n# Her laptop\n", puttygen("b", "-L"), puttygen("c", "-p")]
    (tmp_path / "keys").write_bytes(b"".join(exported))
    wanted = {asyncssh.import_public_key(puttygen(name, "-L")).public_data for name in "abc"}
    assert guests_keys([f"ana={tmp_path / 'keys'}"]) == {"ana": wanted}


@pytest.mark.parametrize(
    ("before", "message"),
    [('from="10.0.0.1",no-pty ', "keys:2 has options"), ("restrict ", "keys:2 has options"), ("x", "keys:2 is not a")],
)
def test_a_key_that_is_refused_is_named_with_the_true_cause(tmp_path, before, message):
    key = asyncssh.generate_private_key("ssh-ed25519").export_public_key().decode()
    (tmp_path / "keys").write_text(key + before + key, encoding="utf-8")
    with pytest.raises(Refused, match=message):
        guests_keys([f"ana={tmp_path / 'keys'}"])
