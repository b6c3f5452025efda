"""What terminals really send, through Textual's own parser. The Kitty sequences follow its protocol's flags 1, 8 and 16."""

import asyncio

import pytest
from textual._xterm_parser import XTermParser

from tests.playing import combatant, state, table_from
from tests.tui.screens import playing
from tests.tui.test_fight_screen import DUEL
from tui.keymap import Keymap
from tui.settings import language_of_locale

SHIFT_DOWN = "\x1b[57441;2u"
#: On a French keyboard, the keys that give these digits with Shift held.
AZERTY = {"3": "\x1b[34;2;51u", "4": "\x1b[39;2;52u", "6": "\x1b[45;2;54u"}


async def send(screen, sequences):
    parser = XTermParser()
    messages = list(parser.feed(sequences))
    while parser._timeout_time is not None:  # Only silence ends what begins with Escape.
        await asyncio.sleep(0.03)
        messages += parser.tick()
    for message in messages:
        screen.app.post_message(message)
    await screen.pilot.pause()


def paste(text):
    return f"\x1b[200~{text}\x1b[201~"


@pytest.mark.parametrize(
    "sent",
    [
        SHIFT_DOWN + AZERTY["3"] + "\x1b[32;2;32u" + AZERTY["4"] + "\x1b[127;2u" + AZERTY["6"] + "\x1b[13;2u",
        "3\x1b[32;2u6\r",
        paste("3 6") + "\r",
        paste(" 3,\t6\r\n") + "\r",
        paste("total 9\n") + "\r",
    ],
    ids=["shift held", "shift+space without text", "paste", "untidy paste", "pasted words"],
)
async def test_dice_are_read_however_they_arrive(sent):
    table = table_from(DUEL, dice="ask")
    async with playing(table, suggest=False) as screen:
        await send(screen, "w\r" + sent)
    assert combatant(table, "chief")["damage"] == 9


async def test_a_pasted_sign_is_not_taken_for_a_french_digit():
    table = table_from(DUEL, dice="ask")
    async with playing(table, suggest=False) as screen:
        await send(screen, "w\r" + paste("3 -") + "\r")
        assert "✗" in screen.text
    assert combatant(table, "chief")["damage"] == 0


async def test_a_modifier_alone_is_not_the_key_that_stops_tactics():
    table = table_from(DUEL)
    table.submit("auto all")
    async with playing(table, suggest=False) as screen:
        await send(screen, SHIFT_DOWN + "\x1b[57442;5u\x1b[57358;65u\x1b[57453u")
        assert table.running
        await send(screen, "x")
        assert not table.running
    assert not state(table)["winner"]


@pytest.mark.parametrize(
    ("spelling", "sent"),
    [("F2", "\x1bOQ"), ("Ctrl+U", "\x15"), ("alt+y", "\x1by"), ("Alt-U", "\x1b[117;3u"), ("Shift+K", "K")],
)
async def test_a_key_works_as_people_spell_it(spelling, sent):
    table = table_from(DUEL)
    async with playing(table, keys={"undo": spelling}, suggest=False) as screen:
        await send(screen, "\r")
        assert combatant(table, "chief")["damage"] == 3
        await send(screen, sent)
    assert combatant(table, "chief")["damage"] == 0


@pytest.mark.parametrize("spelling", ["ctrl+banana", "yy", "ctrl+c", "Ctrl+M", "ctrl+1", "cmd+u", "ctrl+", "<any>"])
def test_a_key_that_cannot_work_is_refused_and_the_usual_one_stays(spelling):
    keymap = Keymap({"undo": spelling})
    assert keymap.keys["undo"] == "u"
    assert f'undo = "{spelling}" cannot work' in keymap.problems[0]


async def test_one_key_for_two_jobs_is_refused_at_the_start():
    async with playing(table_from(DUEL), keys={"undo": "f2", "redo": "F2"}) as screen:
        assert ['redo = "F2"' in note.message for note in screen.app._notifications] == [True]
        assert screen.app.keymap.ids["f2"] == "undo"


@pytest.mark.parametrize(("value", "grey"), [("", False), ("1", True)])
async def test_an_empty_no_color_asks_for_nothing(monkeypatch, value, grey):
    monkeypatch.setenv("NO_COLOR", value)
    async with playing(table_from(DUEL)) as screen:
        assert screen.app.no_color == grey


@pytest.mark.parametrize(("wishes", "code"), [("de:fr", "fr"), ("de_DE:en_GB:fr", "en"), ("de", None), ("", "fr")])
def test_the_first_language_of_the_list_that_fracas_has_is_taken(wishes, code):
    assert language_of_locale({"LANGUAGE": wishes, "LANG": "fr_FR.UTF-8"}) == code


def test_taking_anothers_usual_key_is_told_unless_that_one_has_moved():
    assert Keymap({"undo": "d"}).problems == ["Settings: undo has taken the key of damage. Give damage another."]
    assert Keymap({"undo": "d", "damage": "u"}).problems == []
