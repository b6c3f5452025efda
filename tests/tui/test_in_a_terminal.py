"""The installed command, in a real pseudo-terminal."""

import re
import subprocess
import sys

from encounters.opening import open_table
from encounters.saves.savefile import read_save
from tests.terminal import DOWN, ENTER, FRACAS, Terminal
from tests.tui.screens import playing

LEAVES_THE_ALTERNATE_SCREEN = b"\x1b[?1049l"


def test_a_fight_is_picked_at_home_played_by_keys_and_left(tmp_path):
    with Terminal(FRACAS, cwd=tmp_path) as terminal:
        terminal.wait_for("Ready to play")
        terminal.send(DOWN + ENTER)
        terminal.wait_for("Order")
        terminal.resize(150, 40)
        terminal.wait_for(lambda text: len(text.splitlines()[0].rstrip()) > 140)
        terminal.send(ENTER * 200)
        terminal.wait_for("Victory for")
        terminal.send("q")
        terminal.wait_for("finished")
        terminal.send("q")
        assert terminal.wait_for_exit() == 0
        assert b"fracas play " in terminal.raw


def test_keys_that_arrive_in_one_burst_are_a_command_not_shortcuts(tmp_path):
    with Terminal([*FRACAS, "play", "river-ford", "--save", tmp_path / "s.toml"]) as terminal:
        terminal.wait_for("Order")
        terminal.send(":add Quiet Duke side dukes\r\x03")
        assert terminal.wait_for_exit() == 0
    assert [step.command for step in read_save(tmp_path / "s.toml").history.steps] == [
        "start",
        "add Quiet Duke side dukes",
    ]


def test_an_unexpected_error_restores_the_terminal_and_says_how_to_resume(tmp_path):
    broken = "import tui.screens.fight_keys as k, tui.cli; k.FightKeys._help = lambda self: 1 / 0; tui.cli.main()"
    save = tmp_path / "my fight.toml"
    with Terminal([sys.executable, "-c", broken, "play", "river-ford", "--save", save]) as terminal:
        terminal.wait_for("Order")
        terminal.send(ENTER + "?")
        assert terminal.wait_for_exit() == 1
        after = terminal.raw.rpartition(LEAVES_THE_ALTERNATE_SCREEN)[2].decode()
    assert LEAVES_THE_ALTERNATE_SCREEN in terminal.raw
    assert f"fracas play '{save}'" in after
    assert "Traceback" not in after
    assert re.search("unexpected error: ZeroDivisionError", after)
    assert len(read_save(save).history.steps) == 2


def test_a_fight_starts_without_what_it_does_not_need():
    script = """
import sys, tui.launch, tui.guide.screen, encounters.opening
print(sorted({"tomlkit", "typer", "asyncssh"} & set(sys.modules)))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[]\n"


async def test_the_rows_that_each_key_paints_add_up_to_the_whole_screen():
    async with playing(open_table("spindle-gantry", seed=1, save=False)) as headless:
        screens = [headless.text]
        for key in ("enter", "down", "Z", "enter", "Z", "enter", "u"):
            await headless.press(key)
            await headless.pilot.pause()
            screens.append(headless.text)
    with Terminal([*FRACAS, "play", "spindle-gantry", "--seed", "1", "--no-save"]) as terminal:
        for key, screen in zip(("", ENTER, DOWN, "Z", ENTER, "Z", ENTER, "u"), screens, strict=True):
            terminal.send(key)
            terminal.wait_for(screen)


def test_a_fight_begun_alone_is_opened_to_players_from_its_screen(tmp_path):
    with Terminal([*FRACAS, "play", "toll-bridge"], cwd=tmp_path) as gm:
        gm.wait_for("what do you do?")
        gm.send("j")
        gm.wait_for("❯ Not now")
        gm.send(DOWN + DOWN)
        gm.wait_for("❯ From this computer only")
        gm.send(ENTER)
        gm.wait_for("j join")
        gm.send("j")
        assert "p1@" in gm.wait_for("Host key")
