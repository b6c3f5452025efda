"""`fracas simulate`, as a user calls it."""

import json
import os
import re
import signal
import subprocess
import sys
from itertools import cycle
from pathlib import Path

import pytest

from encounters.opening import start
from encounters.saves.savefile import read_save
from encounters.simulation import running
from tests.encounters.simulation.fights import DUEL, MIRRORS, duel
from tests.playing import play
from tui.simulation.charts import length_bins


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "200")
    Path("duel.toml").write_text(DUEL, encoding="utf-8")


@pytest.fixture
def fracas(command):
    def run(*arguments, status=0):
        ended, out, errors = command("simulate", "--seed", "1", "-n", "200", *arguments)
        assert ended == status, errors
        return errors if status else json.loads(out) if "--json" in arguments else out

    return run


@pytest.fixture
def save():
    table = start(duel("Orc.count=2"), seed=1, dice="ask", save=Path("save.toml"))
    play(table, "attack orc-1", "20")
    yield "save.toml"
    table.close()


def test_a_seed_gives_the_same_result_whatever_the_jobs(fracas, monkeypatch):
    """The workers are made to do it all, in a folder whose files would shadow their imports."""
    Path("random.py").write_text("raise SystemExit", encoding="utf-8")
    arguments = (str(MIRRORS / "generic.toml"), "--tactics", "blue=random", "-n", "500", "--json")
    alone = fracas(*arguments, "--jobs", "1")
    monkeypatch.setattr("tui.simulation.command.Pool", lambda jobs: running.Pool(jobs, aside=True))
    monkeypatch.setattr(running, "timed_tally", None)
    assert fracas(*arguments, "--jobs", "2") == alone
    assert sum(alone["wins"].values()) + alone["draws"] == alone["fights"] == 500


def test_json_names_every_side_even_one_that_never_wins(fracas):
    result = fracas("duel.toml", "--set", "Orc.defence=0", "--json")
    assert [result[key] for key in ("fights", "seed", "draws", "attacks")] == [200, 1, 0, 200]
    assert result["wins"] == {"party": 200, "orcs": 0}


@pytest.mark.parametrize("more", [(), ("--vary", "Orc.count=1..3")])
def test_the_report_fits_80_columns_and_takes_no_name_for_markup(fracas, more):
    Path("duel.toml").write_text(
        DUEL.replace("Ann", "[/]" + "A" * 50).replace('"party"', '"[red]us"'), encoding="utf-8"
    )
    text = fracas("duel.toml", "--rounds", "2", *more)
    assert max(map(len, text.splitlines())) <= 80
    assert re.search(r"for \[red\]us: \d+ % to win", text.splitlines()[-1])


def test_vary_marks_the_fairest_value(fracas):
    # Ann wins p / (p + (1 - p) / 2) when she hits with chance p: one half at p = 1/3, so against 14 or 15.
    arguments = ("duel.toml", "--vary", "Orc.defence=1..2,14,20")
    result = fracas(*arguments, "--json")
    assert [variant["value"] for variant in result["variants"]] == ["1", "2", "14", "20"]
    assert result["fairest"] == "14"
    assert re.findall(r"▶ +(\d+)", fracas(*arguments)) == ["14"]


def test_vary_names_no_value_if_none_is_fair(fracas):
    arguments = ("duel.toml", "--vary", "Orc.defence=1,2", "--set", "Ann.defence=99")
    assert fracas(*arguments, "--json")["fairest"] is None
    assert "None of these values is fair" in (text := fracas(*arguments)) and "▶" not in text


def test_vary_names_no_value_if_it_is_cut_short(fracas, monkeypatch):
    run, stops = running.Pool.run, cycle((False, True))

    def first_only(*arguments):
        if next(stops):
            raise KeyboardInterrupt
        return run(*arguments)

    monkeypatch.setattr(running.Pool, "run", first_only)
    arguments = ("duel.toml", "--vary", "Orc.defence=14,15")
    assert fracas(*arguments, "--json")["fairest"] is None
    assert "was not finished" in fracas(*arguments)


def test_one_fight_is_singular(fracas):
    assert "1 fight, seed 1" in fracas("duel.toml", "-n", "1")


def test_tactics_go_to_a_side_or_a_name_and_the_last_word_wins(fracas):
    usual = fracas("duel.toml", "--json")
    by_side = fracas("duel.toml", "--tactics", "orcs=random", "--json")
    assert by_side["wins"]["party"] > usual["wins"]["party"]
    assert fracas("duel.toml", "--tactics", "all=random", "--tactics", "an=default", "--json") == by_side


def test_rounds_caps_the_fight(fracas):
    result = fracas("duel.toml", "--rounds", "1", "--keep", "0", "--json")
    assert result["rounds"] == {"1": 200}
    assert 30 < result["stalemates"] == result["draws"] < 70


@pytest.mark.parametrize(
    ("which", "winner"), [("typical", "party"), ("worst", "orcs"), ("best", "party"), ("worst:orcs", "party")]
)
def test_a_fight_is_kept(fracas, which, winner):
    kept = fracas("duel.toml", "--keep", which, "--json")["kept"]
    assert read_save(Path(kept["path"])).history.head.asked.winner == winner


def test_a_save_in_use_is_simulated_and_changed_without_being_touched(fracas, save):
    before = Path(save).read_bytes()
    result = fracas(save, "--set", "Orc.defence=0", "--set", "Ann.defence=99", "--save", "kept.toml", "--json")
    assert (result["wins"]["party"], result["rounds"]) == (200, {"2": 200})
    assert Path(save).read_bytes() == before
    assert read_save(Path("kept.toml")).history.steps[1].command.startswith("attack orc-1")


@pytest.mark.parametrize("setting", ["Orc.count=3", "rules.round_cap=3"])
def test_what_is_settled_in_a_save_is_refused(fracas, save, setting):
    assert "simulate the encounter" in fracas(save, "--set", setting, status=2)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("-n 0", "Invalid value"),
        ("--jobs 0", "Invalid value"),
        ("--set Orc.count", "Cultist.count=5"),
        ("--set Orc.count=0", "two sides"),
        ("--vary Orc.count=1..x", "not a range"),
        ("--vary Orc.count=1..999999", "from 1 to 50"),
        ("--vary Orc.count=1,2 --vary Ann.health=3,4", "one key at a time"),
        ("--tactics orcs=randon", "“random”"),
        ("--tactics elves=random", "elves"),
        ("--set Ann.side=order --tactics or=random", "could be"),
        ("--keep 200", "0 to 199"),
        ("--keep worst:elves", "party, orcs"),
        ("--keep nicest", "typical"),
        ("--save duel.toml", "never overwritten"),
        ("--save duel.toml/below", "cannot be written"),
    ],
)
def test_a_wrong_call_says_why(fracas, arguments, message):
    assert message in fracas("duel.toml", *arguments.split(), status=2)
    assert Path("duel.toml").read_text(encoding="utf-8") == DUEL


def test_the_histogram_keeps_every_fight_and_folds_the_tail():
    assert length_bins({2: 60, 4: 39, 100: 1}) == [("2", 60), ("3", 0), ("4–100", 40)]
    assert length_bins(dict.fromkeys(range(1, 7), 1), most=3) == [("1–2", 2), ("3–4", 2), ("5–6", 2)]


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_ctrl_c_during_the_progress_bar_prints_the_result_so_far():
    terminal, line = os.openpty()
    command = [sys.executable, "-m", "fracas", "simulate", "duel.toml", "-n", "999999999", "--jobs", "2", "--json"]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=line,
        env={**os.environ, "TERM": "xterm"},
        start_new_session=True,
        # A shell leaves the signal ignored in a job that it runs in the background.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        os.close(line)
        try:
            seen = b""
            while not re.search(rb"[1-9]\d{3,}/999999999", seen):
                seen += os.read(terminal, 4096)
            os.killpg(process.pid, signal.SIGINT)
            result = json.loads(process.communicate(timeout=60)[0])
            seen += os.read(terminal, 65536)
        finally:
            process.kill()
            os.close(terminal)
    assert (process.returncode, result["interrupted"]) == (0, True)
    assert sum(result["wins"].values()) == result["fights"] >= 1000
    assert b"Traceback" not in seen
