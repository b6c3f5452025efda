"""What shells do to the command, those of Windows above all."""

import errno
import io
import json
import os
import subprocess
import sys

import pytest

from tests.tui.test_fight_screen import DUEL
from tui.cli import main, streams


def run(monkeypatch, *arguments, typed=b"", windows=True):
    """The bytes that the command writes into a pipe."""
    output = io.TextIOWrapper(io.BytesIO(), encoding="cp1252")
    monkeypatch.setattr(streams, "_WINDOWS", windows)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed), encoding="cp1252"))
    monkeypatch.setattr(sys, "stdout", output)
    with pytest.raises(SystemExit) as leaving:
        main(list(arguments))
    return leaving.value.code, output.buffer.getvalue()


@pytest.fixture(autouse=True)
def duel(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "duel.toml").write_text('title = "Mêlée"' + DUEL, encoding="utf-8")


def test_check_expands_a_pattern_that_the_shell_left(monkeypatch, tmp_path):
    for name in ("[a].toml", "a.toml"):
        (tmp_path / name).write_text(DUEL, encoding="utf-8")

    def checked(name):
        status, output = run(monkeypatch, "check", "--json", name)
        return status, [json.loads(line)["file"] for line in output.splitlines()]

    assert checked("*.toml") == (0, ["[a].toml", "a.toml", "duel.toml"])
    assert checked("[a].toml") == (0, ["[a].toml"])
    assert checked("[a]*") == (0, ["[a].toml"])
    assert checked("*.txt") == (2, ["*.txt"])


@pytest.mark.parametrize(("windows", "start"), [(True, b"\xef\xbb\xbfduel"), (False, b"duel")])
def test_text_is_marked_as_utf8_for_powershell_alone(monkeypatch, windows, start):
    output = run(monkeypatch, "check", "duel.toml", windows=windows)[1]
    assert output.startswith(start) and "Éloïse".encode() in output


@pytest.mark.parametrize(
    "command", ["check duel.toml", "play duel.toml --no-save", "simulate duel.toml -n 2 --jobs 1", "rules generic"]
)
def test_json_reads_the_same_in_any_code_page(monkeypatch, command):
    output = run(monkeypatch, *command.split(), "--json", "--lang", "fr")[1]
    assert not json.dumps(json.loads(output.decode("ascii")), ensure_ascii=False).isascii()


def test_lines_may_come_with_the_mark_that_powershell_puts_first(monkeypatch):
    typed = "damage Éloïse 4\r\n".encode("utf-8-sig")
    output = run(monkeypatch, "play", "duel.toml", "--no-save", "--json", typed=typed)[1]
    assert json.loads(output.splitlines()[-1])["combatants"][0]["damage"] == 4


def test_a_closed_pipe_ends_the_command_without_a_word(monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run(
        [sys.executable, "-m", "fracas", "check", "duel.toml"], stdout=writing, stderr=subprocess.PIPE, check=False
    )
    os.close(writing)
    assert (done.returncode, done.stderr) == (0, b"")


def test_the_error_of_a_closed_pipe_on_windows_is_told_from_that_of_a_bad_name(monkeypatch, tmp_path):
    monkeypatch.setattr(streams, "_WINDOWS", True)
    with (tmp_path / "output").open("w", encoding="utf-8") as output:
        monkeypatch.setattr(sys, "stdout", output)
        with streams.standard_streams(for_script=True):
            raise OSError(errno.EINVAL, "Invalid argument")
        with pytest.raises(OSError, match="what"), streams.standard_streams(for_script=True):
            raise OSError(errno.EINVAL, "Invalid argument", "what?.toml")
