"""Nothing acknowledged is lost, whatever happens to the file or the process."""

import json
import os
import subprocess
import sys
import tomllib
from bisect import bisect_right
from contextlib import closing

import pytest

from encounters.opening import branch, open_replay, open_table
from encounters.saves.blocks import read_blocks
from encounters.saves.savefile import read_save
from encounters.saves.steps import BadSave
from systems.core.errors import Refused
from tests.encounters.fights import SKIRMISH, attempt, snapshot
from tests.playing import combatant, play, table_from

PLAY = [sys.executable, "-m", "fracas", "play", "--json"]
unix_only = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such limit, and keeps open files")


def reopened(path, **options):
    with closing(open_table(path, **options)) as table:
        return snapshot(table)


def test_a_save_is_toml_with_readable_commands_and_dice(saved):
    steps = tomllib.loads(saved.raw.decode())["step"]
    last = steps[-1]
    assert read_blocks(saved.raw).steps == steps
    assert (last["command"], last["dice"]) == ("15", "attack 15")


def test_a_cut_at_any_byte_leaves_exactly_the_whole_steps(tmp_path):
    path, lengths = tmp_path / "s", []
    with closing(table_from('system = "generic"\n[[combatant]]\nname = "Zoé"', save=path)) as table:
        for line in ("pass", "undo", "redo"):
            lengths.append(path.stat().st_size)
            play(table, line)
    raw = path.read_bytes()
    header = raw.index(b"\n[[step]]")
    for cut in range(header - 1):
        with pytest.raises(BadSave, match="header"):
            read_blocks(raw[:cut])
    for cut in range(header - 1, len(raw) + 1):
        contents = read_blocks(raw[:cut])
        # A step that lacks only its last line end is whole.
        assert (len(contents.steps), contents.damaged) == (bisect_right([*lengths, len(raw)], cut + 1), False)


@pytest.mark.parametrize("beyond", [-1, 0, 1, 5, 40, 120])
@pytest.mark.parametrize("step", [0, 2, 3, 4])
def test_a_cut_save_keeps_the_cut_bytes_aside_and_plays_on(saved, step, beyond):
    whole = saved.lengths[step]
    saved.path.write_bytes(saved.raw[: whole + beyond])
    with closing(open_table(saved.path)) as table:
        assert snapshot(table) == saved.states[step]
        aside = [path.read_bytes() for path in saved.path.parent.glob("*.cut")]
        assert aside == ([saved.raw[whole : whole + beyond]] if beyond > 0 else [])
        assert len(table.notices) == len(aside)
        play(table, "", "")
    assert reopened(saved.path) == snapshot(table)


def test_a_save_cut_in_its_first_step_starts_the_fight(saved):
    saved.path.write_bytes(saved.raw[: saved.lengths[0] - 30])
    assert len(open_replay(saved.path).history.steps) == 1
    assert reopened(saved.path, dice="ask") == saved.states[0]


def test_windows_line_ends_and_a_byte_order_mark_do_no_harm(saved):
    saved.path.write_bytes(b"\xef\xbb\xbf" + saved.raw.replace(b"\n", b"\r\n"))
    with closing(open_table(saved.path)) as table:
        assert (snapshot(table), table.notices) == (saved.states[-1], [])
        play(table, "3")
    assert reopened(saved.path) == snapshot(table)


def test_any_changed_byte_in_the_middle_is_noticed(saved):
    for at in range(saved.lengths[1], saved.lengths[2]):
        contents = read_blocks(saved.raw[:at] + bytes([saved.raw[at] ^ 1]) + saved.raw[at + 1 :])
        assert contents.damaged and len(contents.steps) == 2


@pytest.mark.parametrize("harm", ["edited", "missing"])
def test_damage_is_reported_and_what_came_before_is_recovered(saved, harm):
    before, step, after = (
        saved.raw[a:b] for a, b in zip([0, *saved.lengths[1:3]], [*saved.lengths[1:3], None], strict=True)
    )
    damaged = before + (step.replace(b"note", b"nose") if harm == "edited" else b"") + after
    saved.path.write_bytes(damaged)
    with pytest.raises(BadSave, match=r"step 2.*--recover"):
        open_table(saved.path)
    assert reopened(saved.path, recover=True) == saved.states[1]
    assert saved.path.read_bytes() == damaged


def test_a_newer_format_is_refused(saved):
    saved.path.write_bytes(saved.raw.replace(b"format = 2", b"format = 3"))
    with pytest.raises(BadSave, match=r"format 3.*Upgrade"):
        open_table(saved.path)


def test_no_file_is_ever_overwritten(saved, tmp_path):
    encounter = tmp_path / "bridge.toml"
    encounter.write_text(SKIRMISH, encoding="utf-8")
    for taken in (saved.path, encounter):
        with pytest.raises(Refused, match="never overwritten"):
            open_table(encounter, save=taken)
        assert "never overwritten" in attempt(table_from(SKIRMISH), f"save {taken}")
    assert (saved.path.read_bytes(), encounter.read_text(encoding="utf-8")) == (saved.raw, SKIRMISH)


def test_opening_another_fight_leaves_a_paused_one_intact():
    with closing(table_from(SKIRMISH, save=True)) as first, closing(table_from(SKIRMISH, save=True)) as second:
        play(first, "attack")
        play(second, "auto all")
    assert reopened(first.save.path) == snapshot(first) != snapshot(second)


def test_rolled_health_is_the_same_after_reopening(tmp_path):
    with closing(table_from(SKIRMISH, save=tmp_path / "s")) as table:
        play(table, "add 3 wolf", "damage wolf-2 5")
    gauges = [[card.card.gauges for card in t.view().cards] for t in (table, open_table(tmp_path / "s", save=False))]
    assert gauges[0] == gauges[1]


def test_a_save_needs_neither_its_encounter_nor_its_bestiary(tmp_path):
    bestiary, encounter = tmp_path / "beasts.toml", tmp_path / "den.toml"
    bestiary.write_text('system = "generic"\n[template.Ogre]\nhealth = 30\n', encoding="utf-8")
    encounter.write_text(
        'system = "generic"\ninclude = ["beasts.toml"]\n[[combatant]]\ntemplate = "Ogre"\n', encoding="utf-8"
    )
    open_table(encounter, save=tmp_path / "s").close()
    bestiary.write_text('system = "generic"\n[template.Ogre]\nhealth = 50\n', encoding="utf-8")
    assert open_table(encounter, save=False).fight.fighters["ogre"].health == 50
    bestiary.unlink()
    encounter.unlink()
    with closing(open_table(tmp_path / "s")) as table:
        play(table, "add ogre")
        assert [fighter.health for fighter in table.fight.fighters.values()] == [30, 30]


def test_a_branch_goes_its_own_way_and_leaves_the_original(saved):
    with closing(branch(read_save(saved.path).history, 2)) as table:
        assert snapshot(table) == saved.states[2]
        play(table, "undo", "add wolf")
    assert reopened(table.save.path) == snapshot(table)
    assert saved.path.read_bytes() == saved.raw


def test_a_folder_that_cannot_be_written_gives_a_warning_and_a_way_out(saved, tmp_path):
    with closing(table_from(SKIRMISH, save=saved.path / "under-a-file")) as table:
        assert "NOT SAVED" in play(table, "attack", "pass")["warning"]
        assert "cannot be written" in attempt(table, f"save {saved.path}/nor-here")
        assert play(table, f"save {tmp_path / 'elsewhere'}", "pass")["warning"] is None
    assert reopened(tmp_path / "elsewhere") == snapshot(table)


@unix_only
def test_a_save_deleted_or_replaced_under_the_table_is_not_lost_in_silence(saved, tmp_path):
    with closing(open_table(saved.path)) as table:
        saved.path.unlink()
        play(table, "3")
        assert reopened(saved.path, save=False) == snapshot(table)
        (tmp_path / "other").write_text("other", encoding="utf-8")
        (tmp_path / "other").replace(saved.path)
        assert "NOT SAVED" in play(table, "pass")["warning"]
    assert saved.path.read_text(encoding="utf-8") == "other"


def converse(process, line=None):
    if line is not None:
        print(line, file=process.stdin, flush=True)
    return json.loads(process.stdout.readline())


def playing(path):
    return subprocess.Popen([*PLAY, path], stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")


def test_a_live_save_has_one_writer_and_survives_a_kill(saved):
    with playing(saved.path) as process:
        converse(process)
        last = [converse(process, line) for line in ("3", "attack", "damage eloise 2")][-1]
        with pytest.raises(Refused, match="another window"):
            open_table(saved.path)
        assert len(read_save(saved.path).history.steps) == len(saved.lengths) + 3
        process.kill()
    with closing(open_table(saved.path)) as table:
        assert {**play(table), "log": []} == {**last, "log": []}


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can change another process's limits")
def test_play_goes_on_with_a_full_disk_and_catches_up_when_there_is_room(saved):
    from resource import RLIM_INFINITY, RLIMIT_FSIZE, prlimit

    with playing(saved.path) as process:
        converse(process)
        prlimit(process.pid, RLIMIT_FSIZE, (len(saved.raw) + 100, RLIM_INFINITY))
        for line in ("3", "damage eloise 2"):
            answer = converse(process, line)
            assert answer["ok"] and "NOT SAVED" in answer["warning"]
        assert len(read_save(saved.path).history.steps) == len(saved.lengths)
        prlimit(process.pid, RLIMIT_FSIZE, (RLIM_INFINITY, RLIM_INFINITY))
        assert converse(process, "damage eloise 1")["warning"] is None
        process.stdin.close()
    assert combatant(open_table(saved.path, save=False), "eloise")["damage"] == 3


@unix_only
@pytest.mark.parametrize("how", ["copied over", "renamed over", "moved aside", "emptied"])
def test_a_save_that_a_sync_tool_rolls_back_is_made_whole_at_the_next_line(saved, tmp_path, how):
    older = saved.raw[: saved.lengths[1]]
    with closing(open_table(saved.path)) as table:
        play(table, "3")
        if how == "moved aside":
            saved.path.rename(tmp_path / "conflict")
        elif how == "renamed over":
            saved.path.unlink()
        saved.path.write_bytes(b"" if how == "emptied" else older)
        assert "older save" in play(table, "pass")["warning"]
        assert play(table, "pass")["warning"] is None
        with pytest.raises(Refused, match="another window"):
            open_table(saved.path)
    assert reopened(saved.path) == snapshot(table)


def test_a_version_that_went_another_way_is_left_as_it_is(saved):
    with closing(open_table(saved.path)) as elsewhere:
        play(elsewhere, "4")
    theirs = saved.path.read_bytes()
    saved.path.write_bytes(saved.raw)
    with closing(open_table(saved.path)) as table:
        play(table, "3")
        saved.path.write_bytes(theirs)
        assert "NOT SAVED" in play(table, "pass")["warning"]
    assert saved.path.read_bytes() == theirs


def test_a_file_system_that_counts_no_links_is_saved_to(tmp_path, monkeypatch):
    real = os.fstat
    monkeypatch.setattr(os, "fstat", lambda file: os.stat_result((*real(file)[:3], 0, *real(file)[4:])))
    with closing(table_from(SKIRMISH, save=tmp_path / "s")) as table:
        assert play(table, "attack", "pass")["warning"] is None
    assert reopened(tmp_path / "s") == snapshot(table)


@unix_only
def test_a_quoted_path_is_saved_to_as_it_is_written(tmp_path, monkeypatch):
    name = r"C:\Games\ford.toml"
    monkeypatch.chdir(tmp_path)
    with closing(table_from(SKIRMISH)) as table:
        play(table, f'save "{name}"')
    assert (tmp_path / name).is_file()
