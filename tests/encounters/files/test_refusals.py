"""A broken file is refused with its file, line, cause and likely fix."""

import os

import pytest

from encounters.files.loader import load_encounter
from encounters.files.source import BadFile
from encounters.opening import start

TOP = 'system = "mahamoth"\n[[combatant]]\nname = "Ana"\n'


def faults(path, text=None):
    if text is not None:
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
    with pytest.raises(BadFile) as refusal:
        load_encounter(path)
    return refusal.value.faults


@pytest.mark.parametrize(
    ("text", "line", "said"),
    [
        (TOP + "side = “crew”", 4, 'Write: side = "crew"'),
        (TOP + "side = « crew »", 4, 'Write: side = "crew"'),
        (TOP + 'notes = "l’épée”', 4, 'Write: notes = "l’épée"'),
        (TOP + 'side = "crew', 4, 'A quote is missing. Write: side = "crew"'),
        (TOP + 'side = crew"', 4, 'A quote is missing. Write: side = "crew"'),
        (TOP + 'weapons = [\n{ name = "hook, damage = "1d6" },\n]', 5, "A quote is missing"),
        (TOP + "side = crew", 4, 'need quotes. Write: "crew"'),
        (TOP + 'side: "crew"', 4, "not a colon"),
        (TOP + "side =", 4, "A value is missing"),
        (TOP + 'weapons = ["axe" "mace"]', 4, "comma is missing"),
        (TOP + 'weapons = "axe", "mace"', 4, "[brackets]"),
        (TOP + 'weapons = ["axe",\nmelee = 1', 4, "never closed"),
        (TOP + 'weapons = ["axe"\n[[combatant]]\nname = "Bo"', 4, "never closed"),
        (TOP + '[[combatant]\nname = "Bo"', 4, "Write [[combatant]]"),
        (TOP + "she is the boss", 4, "starts with #"),
        (TOP + 'name = "Bo"', 4, "[[combatant]] line missing"),
        (TOP + "melee = 1\nmelee = 2", 5, "given twice"),
        (TOP + "armour = 1\narmor = 2", 5, "“armour” and “armor” are the same key"),
        (TOP + "agility = 1\nagilité = 2", 5, "same key"),
        (TOP + "agilty = 1", 4, "Did you mean “agility”?"),
        (TOP + "vigeur = 1", 4, "Did you mean “vigueur”?"),
        (TOP + 'weapons = [\n"axe",\n"long blad",\n]', 6, "Did you mean “long blade”?"),
        (TOP + 'weapons = [{ name = "long blad" }]', 4, "slip for “long blade”"),
        (TOP + 'title = "Late"', 4, "belongs at the top"),
        (TOP + '[scene]\ntitle = "Late"', 5, "belongs at the top"),
        (TOP + "melee = 1.5", 4, "whole number"),
        (TOP + "melee = true", 4, "whole number"),
        (TOP + "count = 0", 4, "count: Give a number from 1 to 1000"),
        (TOP + "count = 99999999999999999999", 4, "from 1 to 1000"),
        (TOP + "count = " + "9" * 5000, 4, "too long"),
        (TOP + 'weapons = { name = "x", damage = "900d100" }', 4, "Too many dice"),
        (TOP + "careers = " + "[" * 5000, 4, "12 deep"),
        (TOP + "a." * 5000 + "a = 1", 4, "12 deep"),
        (TOP + '[[combatant]]\nname = "ANÀ"', 5, "Someone else is called “ANÀ” (line 2)"),
        (TOP + 'count = 2\n[[combatant]]\nname = "Ana 2"', 6, "Someone else is called “Ana 2”"),
        (TOP + 'alias = "Shade"\n[[combatant]]\nname = "Bo"\nalias = "shade"', 7, "known as “shade”"),
        (TOP + 'count = 600\n[[combatant]]\nname = "Bo"\ncount = 401', 5, "1000 combatants"),
        (TOP + 'side = "crew"\n[scene]\nsurprised = "crow"', 6, "Did you mean “crew”?"),
        (TOP + 'template = "brutte"', 4, "Did you mean “Brute”?"),
        (TOP + 'side = "Draw"', 4, "Choose another name"),
        (TOP + 'player = "GM"', 4, "Choose another name"),
        (TOP + 'player = "spectator"', 4, "Choose another name"),
        (TOP + "[[combatant]]\nmelee = 1", 4, "needs a name"),
        (TOP + "[rules]\ntarget_numbr = 8", 5, "Did you mean “target_number”?"),
        (TOP + '[template.a]\ntemplate = "a"', 4, "no template called “a”"),
        (TOP + "[template.a]\n[template.A]", 5, "same key"),
        (TOP + '[[combatants]]\nname = "Bo"', 4, "same key"),
        ('system = "mahamoth"\n[combatant.Bo]\nmelee = 1', 2, "[[combatant]] line"),
        ("format = 2\nfuture = true\n" + TOP, 1, "Update Fracas"),
        ('difficulty = "tough"\n' + TOP, 1, "easy, fair, deadly"),
        ('include = "C:\\party.toml"\n' + TOP, 1, "In a path, write /"),
        (TOP.replace("mahamoth", "mahamot"), 1, "Did you mean “mahamoth”?"),
        ('[[combatant]]\nname = "Ana"', 0, "Name the game"),
        ("", 0, "Name the game"),
        ('system = "generic"', 0, "Nobody fights here"),
        ('system = "highlander"\n[[combatant]]\nname = "A"\nspecialities = { esquiv = 2 }', 4, "slip for “esquive”"),
        (TOP + "weapons = [" + "1," * 60_000 + "]", 4, "50000 values"),
        (TOP + "[rules.weapons]\n" + "".join(f"w{row} = {{}}\n" for row in range(600)), 4, "500 rows"),
        (TOP + "#" + "\u0301\u0316" * 200_000, 0, "damaged"),
        (TOP + "#" * 5_000_000, 0, "over 5 MB"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(128)), 0, "not a text file"),
        (b"{\\rtf1 system}", 0, "plain text"),
        ((TOP + 'side = "légion"').encode("mac-roman"), 0, "line 4 cannot be read"),
    ],
    ids=lambda value: ascii(value)[-30:],
)
def test_one_slip_gives_one_message(tmp_path, text, line, said):
    [fault] = faults(tmp_path / "fight.toml", text)
    assert (fault.file, fault.line) == (str(tmp_path / "fight.toml"), line)
    assert said in fault.message


def test_all_problems_come_at_once_in_the_order_of_the_file(tmp_path):
    text = (
        TOP
        + 'agilty = 1\nside = “a”\n[[combatant]]\nname = "Bo\nmelee = 99\nweapons = [\n“axe”,\n“mace”,\n]\nrank = "x"'
    )
    assert [fault.line for fault in faults(tmp_path / "fight.toml", text)] == [4, 5, 7, 8, 10, 11, 13]


def test_neighbouring_slips_are_each_reported(tmp_path):
    assert [fault.line for fault in faults(tmp_path / "fight.toml", TOP + "melee: 1\naura: 2")] == [4, 5]


def test_a_flood_of_problems_is_cut_short(tmp_path):
    text = TOP + "".join(f"key{number} = 1\nbroken\n" for number in range(5000))
    assert 50 <= len(faults(tmp_path / "fight.toml", text)) <= 151


def test_a_message_cannot_drive_the_terminal(tmp_path):
    found = faults(tmp_path / "fight.toml", TOP + '"\\u001b[2J" = 1\nside = \x1b[31m')
    assert len(found) == 2
    assert "\x1b" not in str(BadFile(found))


def test_what_is_no_encounter_is_named_for_what_it_is(tmp_path):
    (tmp_path / "fight.toml").write_text(TOP, encoding="utf-8")
    start(load_encounter(tmp_path / "fight.toml"), save=tmp_path / "save.toml").close()
    assert "saved fight" in faults(tmp_path / "save.toml")[0].message
    assert "folder" in faults(tmp_path)[0].message
    assert f"Did you mean “{tmp_path / 'fight.toml'}”" in faults(tmp_path / "fihgt.toml")[0].message


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_not_waited_for(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    [fault] = faults(tmp_path / "fight.toml", 'include = "pipe"\n' + TOP)
    assert fault.line == 1
    assert "a device or a pipe" in fault.message
