"""`fracas replay` and `fracas report`."""

import errno
import json
import subprocess
import sys
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from encounters.report import escaped
from tests.encounters.fights import SKIRMISH
from tests.encounters.saves.forging import forge
from tests.playing import play, state, table_from


@pytest.fixture
def table(tmp_path):
    table = table_from(SKIRMISH, dice="ask", save=tmp_path / "fight.toml")
    play(table, "note bandit-1 traitor", "attack", "15", "6", "attack", "20", "2", "remove bandit-1")
    yield table
    table.close()


def test_json_is_the_state_that_play_left(command, table):
    code, out, _err = command("replay", table.save.path, "--json")
    assert (code, json.loads(out)) == (0, state(table))


def test_without_a_terminal_the_steps_are_listed_for_the_gm_alone(command, table):
    assert "Step 2: attack bandit-1 with sabre" in command("replay", table.save.path)[1]
    seen = command("replay", table.save.path, "--plain", "--as", "ana")[1]
    assert "Bandit 1 is hurt" in seen and "traitor" not in seen and "Step" not in seen


def test_verify_exits_2_with_the_cause(command, table):
    assert command("replay", table.save.path, "--verify")[0] == 0
    forge(table.save.path, lambda header, steps: steps[4]["data"]["changed"]["fighter:bandit-1"].update(damage=1))
    code, out, err = command("replay", table.save.path, "--verify")
    assert (code, out) == (2, "") and "Step 4" in err and "the save has 1 and the rules give 9" in err


def test_branch_makes_a_new_save_at_a_step(command, table, tmp_path):
    assert command("replay", table.save.path, "--branch", 3, "--save", tmp_path / "b")[0] == 0
    assert json.loads(command("replay", tmp_path / "b", "--json")[1])["prompt"]["purpose"] == "damage"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["--branch", 99], "steps 0 to 8"), (["--save", "x"], "--branch"), (["--as", "zed"], "ana, spectator")],
)
def test_a_wrong_call_says_what_is_wrong(command, table, arguments, cause):
    code, _out, err = command("replay", table.save.path, *arguments)
    assert code == 2 and cause in err


@pytest.mark.parametrize("called", ["replay", "report"])
def test_what_is_not_a_save_is_refused(command, tmp_path, called):
    (tmp_path / "bridge.toml").write_text(SKIRMISH, encoding="utf-8")
    assert [command(called, tmp_path / name)[0] for name in ("bridge.toml", "missing", ".")] == [2, 2, 2]


def test_a_report_has_the_outcome_the_rounds_and_everyones_damage(command, table):
    play(table, "flee bandit*")
    out = command("report", table.save.path)[1]
    assert "**Victory for party, in round 1**" in out and "## Round 1" in out
    assert "| Éloïse | party | hurt | 9 | 3 |" in out and "| Bandit 1 | bandits | removed | 3 | 9 |" in out
    assert "| Bandit 1 | bandits | removed | ? | ? |" in command("report", table.save.path, "--as", "ana")[1]


@pytest.mark.parametrize(
    "text", ["*a* _b_ `c`", "[x](http://y) ![z](w)", "<b>&amp;", "a | b \\", "# h #", "1. one", "- x", "~~s~~", "+ 2)"]
)
def test_a_users_text_stays_text_in_markdown(text):
    markdown = MarkdownIt().enable(["table", "strikethrough"])
    for template in ("# {}", "- {}", "| {} |\n|---|"):
        (inline,) = (token for token in markdown.parse(template.format(escaped(text))) if token.type == "inline")
        assert [(child.type, child.content) for child in inline.children] == [("text", text)]


@pytest.mark.parametrize("text", ["www.example.org", "see example.org/x", "https://example.org"])
def test_an_address_does_not_become_a_link(text):
    assert "<a" in MarkdownIt("gfm-like").render(text)
    assert MarkdownIt("gfm-like").render(escaped(text)) == f"<p>{text}</p>\n"


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.parametrize("called", [["report"], ["play", "--plain", "--no-save"]])
def test_output_to_a_full_disk_ends_in_one_line(table, called):
    with Path("/dev/full").open("w") as full:
        arguments = [sys.executable, "-m", "fracas", *called, table.save.path]
        done = subprocess.run(arguments, stdin=subprocess.DEVNULL, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (2, "The output cannot be written: No space left on device.\n")


@pytest.mark.parametrize("called", [["replay", "--branch", "1"], ["simulate", "-n", "1", "--keep", "typical"]])
def test_a_save_that_cannot_be_written_leaves_no_file(command, table, tmp_path, monkeypatch, called):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    code, _out, err = command(*called, table.save.path, "--save", tmp_path / "new")
    assert (code, err) == (2, f"{tmp_path / 'new'} cannot be written: No space left on device.\n")
    assert not (tmp_path / "new").exists()


def test_ctrl_c_at_launch_ends_in_one_line(command, monkeypatch):
    def interrupted():
        raise KeyboardInterrupt

    monkeypatch.setattr("tui.settings.load_settings", interrupted)
    assert command("play", "river-ford") == (130, "", "Stopped by Ctrl+C.\n")
