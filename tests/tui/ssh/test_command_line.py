import json
import socket
import subprocess
import sys

import pytest

from systems.core.errors import Refused
from tui.ssh import asyncssh
from tui.ssh.addresses import announced, listen_on
from tui.ssh.key_files import guests_keys, host_key


def host(folder, *options, lines=""):
    command = [sys.executable, "-m", "fracas", "host", "crypt.toml", "--port", "0", *map(str, options)]
    return subprocess.run(command, cwd=folder, input=lines, capture_output=True, encoding="utf-8", timeout=120)


def test_a_port_in_use_is_explained_and_leaves_no_save(command, folder, home):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        status, _out, errors = command("host", "crypt.toml", "--port", port)
    assert (status, errors) == (
        2,
        f"Port {port} is in use, perhaps by another table. Choose another with --port.\n",
    )
    assert not (home / "data/saves").exists()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("--key", "ana=crypt.toml"), "is not a public key"),
        (("--key", "anna=key.pub"), "Choose from: ana, ben, gm, spectator"),
        (("--then", "hold.toml"), "hold.toml: That encounter is for Mahamoth"),
    ],
)
def test_a_wrong_option_is_explained_and_leaves_no_save(command, folder, home, options, message):
    asyncssh.generate_private_key("ssh-ed25519").write_public_key(folder / "key.pub")
    status, _out, errors = command("host", "crypt.toml", "--port", 0, *options)
    assert status == 2 and message in errors
    assert not (home / "data/saves").exists()


def test_the_gm_can_host_in_json(folder):
    run = host(folder, "--json", lines="say welcome\nnonsense\nauto all\n")
    start, said, refused, played = map(json.loads, run.stdout.splitlines())
    assert (run.returncode, start["active"], said["log"]) == (0, "mara", ["The GM says: welcome"])
    assert not refused["ok"] and played["round"] > 2
    assert "ana@127.0.0.1" in run.stderr


@pytest.mark.parametrize("form", ["openssh", "rfc4716"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_public_key_is_read_as_people_save_it(tmp_path, form, encoding):
    key = asyncssh.generate_private_key("ssh-ed25519")
    (tmp_path / "key").write_text(key.export_public_key(form).decode(), encoding=encoding, newline="\r\n")
    assert guests_keys([f"Éloïse={tmp_path / 'key'}"]) == {"eloise": {key.public_data}}


@pytest.mark.parametrize(
    ("option", "message"),
    [("ana", "PLAYER=FILE"), ("ana=missing", "cannot be read"), ("ana=private", "private key"), ("ana=empty", "not a")],
)
def test_a_bad_key_is_refused(tmp_path, monkeypatch, option, message):
    monkeypatch.chdir(tmp_path)
    asyncssh.generate_private_key("ssh-ed25519").write_private_key("private")
    (tmp_path / "empty").touch()
    with pytest.raises(Refused, match=message):
        guests_keys([option])


def test_a_damaged_host_key_is_not_silently_replaced(home):
    host_key([])
    (home / "data/remote/host_key").write_text("damaged", encoding="utf-8")
    with pytest.raises(Refused, match="Delete it"):
        host_key([])


def test_the_address_for_guests_can_be_given():
    with listen_on("127.0.0.1", 0) as listener:
        port = listener.getsockname()[1]
        assert [announced(listener, given) for given in (None, "example.org", "example.org:4000", "[::1]:22")] == [
            ("127.0.0.1", port),
            ("example.org", port),
            ("example.org", 4000),
            ("::1", 22),
        ]
        with pytest.raises(Refused, match="HOST:PORT"):
            announced(listener, "example.org:99999")
