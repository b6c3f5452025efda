"""Effects, counters and delaying from the screen, and the reading of a line before it is sent."""

import pytest

from encounters.commands.previewing import preview
from encounters.report import report
from encounters.views.viewer import GM, viewer_named
from systems.core.errors import Refused
from tests.playing import combatant, play, state, table_from
from tests.tui.screens import playing
from tui.completion import Completion
from tui.line_mode import reply_to
from tui.picks import Picks

LAIR = """
system = "generic"

[effects]
Burning = "takes 1d6 fire for 3 rounds"
Blessed = "attack +1d4"

[[combatant]]
name = "Drake"
health = 40
pin = 20
resists = ["cold"]
weapons = [{ name = "bite" }]
counters = { potions = 2, breath = { max = 1, refill = "5-6" } }
abilities = [
  { name = "breath", damage = "2d6 fire", area = true, resist = "1d20+2 against 13", half = true, uses = "breath" },
  { name = "potion", heals = "2d4+2", uses = "potions" },
]

[[combatant]]
name = "Ana"
player = "ana"
health = 30
pin = 12
counters = { arrows = 3 }
weapons = [{ name = "bow" }]

[[combatant]]
name = "Lurker"
hidden = true
pin = 1
effects = ["Oozing regains 2"]
counters = { spores = 2 }
"""
ANA = viewer_named("ana")


@pytest.fixture
def lair():
    return table_from(LAIR)


def worn(table, key):
    return [effect.label for effect in table.fight.fighters[key].effects]


async def test_the_effect_key_lists_the_named_effects_and_then_the_recent_ones(lair):
    play(lair, "effect ana Slowed attack -2 for 2 rounds")
    async with playing(lair) as screen:
        await screen.press("e")
        places = [screen.text.rindex(text) for text in ("takes 1d6 fire a turn, for 3", "Blessed", "Slowed attack -2")]
        assert places == sorted(places)
        await screen.type("<enter>", "e", "<up>", "<enter>", "e", "Blue", "<enter>", "e")
        await screen.click("Blessed")
        assert worn(lair, "drake") == ["Burning", "Slowed", "Blue", "Blessed"]
        assert "Burning −1d6" in screen.text
        await screen.type("C", "<down>", "<enter>")
        assert worn(lair, "drake") == ["Burning", "Blue", "Blessed"]


async def test_a_counter_is_spent_by_a_key_or_a_click(lair):
    async with playing(lair, size=(100, 36)) as screen:
        await screen.type("K", "<enter>")
        await screen.click("arrows 3/3")
        assert "potions 1/2" in screen.text
        assert combatant(lair, "ana")["counters"] == {"arrows": 2}


async def test_each_ability_has_a_letter_that_neither_attacks_nor_passes(lair):
    play(lair, "damage drake 1")
    async with playing(lair) as screen:
        keys = {entry.option.command: entry.key for entry in screen.app.screen.question.panel.entries}
    assert keys == {"attack ana": "1", "use breath": "r", "use potion on drake": "t", "pass": "p"}


async def test_the_targets_of_an_area_can_be_named_from_its_row():
    table = table_from(LAIR + '[[combatant]]\nname = "Cy"\nplayer = "cy"\nhealth = 30\ncount = 2\npin = 5\n')
    async with playing(table) as screen:
        assert "on Ana, Cy 1" in screen.text
        assert "o name the targets" in screen.text
        await screen.type("o", "<backspace>", "2", "<enter>")
    assert [key for key, fighter in table.fight.fighters.items() if fighter.damage] == ["ana", "cy-2"]


@pytest.mark.parametrize("rolling", ["", "takes 1d2 regains 1d2+2"])
def test_a_fight_in_which_nobody_can_act_stops_with_a_message(lair, rolling):
    now = play(lair, "remove lurker", f"effect drake,ana Frozen cannot act {rolling}")
    assert "Clear the effect" in now["log"][-1] or now["prompt"]["kind"] == "pause"


async def test_delaying_temporary_health_and_surrender_are_in_the_menu(lair):
    async def from_the_menu(label):
        await screen.press("m")
        picker = screen.app.screen.picker
        picker.highlighted = next(at for at, item in enumerate(picker.items) if label in item.label)
        await screen.press("enter")

    async with playing(lair) as screen:
        await from_the_menu("delays")
        assert "delayed" in screen.text
        assert "J step in" in screen.text
        await screen.press("J")
        assert state(lair)["prompt"]["actor"] == "drake"
        await from_the_menu("temporary")
        await screen.type("7", "<enter>")
        assert "40/40 +7" in screen.text
        await from_the_menu("Surrender")
        assert combatant(lair, "drake")["status"] == "surrendered"


async def test_the_line_is_read_aloud_once_the_keys_pause(lair):
    async with playing(lair) as screen:
        await screen.type(":effect ana ongoing damage 5")
        await screen.pilot.pause(0.3)
        assert "takes 5 a turn" in screen.text
        await screen.type("<ctrl+u>", "set ana health +5")
        await screen.pilot.pause(0.3)
        assert "health += 5" in screen.text
    assert len(lair.history.steps) == 1


@pytest.mark.parametrize(
    ("line", "reading"),
    [
        ("damage drake 9 cold", ["Drake resists cold: half damage", "Drake takes 4 damage"]),
        ("damage dr 2d6+3 fire", ["damage drake 2d6+3 fire", "rolls 2d6+3 fire (damage)"]),
        ("counter drake pot -1", ["Drake: potions, 1 left"]),
        ("undo", None),
        ("save elsewhere", None),
        ("attack ana / roll", None),
    ],
)
def test_a_reading_changes_nothing_and_rolls_nothing(lair, line, reading):
    before = state(lair), lair.orders.record()
    assert preview(lair, line, GM) == reading
    assert (state(lair), lair.orders.record()) == before


def test_a_player_cannot_try_figures_against_a_foe():
    table = table_from(LAIR, dice="players")
    play(table, "pass", "attack drake")
    assert [preview(table, line, ANA) for line in ("1", "20", "20 / 99", "1 / 99")] == [[]] * 4
    with pytest.raises(Refused):
        preview(table, "21", ANA)


def test_a_player_is_shown_only_their_own_counters(lair):
    play(lair, "temp drake 9", "temp ana 4", "effect drake Burning", "pass")
    view = lair.view(ANA)
    lines = ("counter drake ", "counter lurker ", "counter ana ", "counter x ", "effect drake ", "damage drake 3 ")
    shown = [reply_to(lair, "status", ANA, ANA), report(lair.history, ANA), state(lair, ANA)]
    shown += [(Completion(lair, view)(line), Picks(lair, view, line).rows) for line in lines]
    assert all("arrows 3/3" in text and "4 temporary health" in text for text in shown[:2])
    assert [word for word in ("potions", "breath", "cold", "spores", "Oozing", "9 temp") if word in str(shown)] == []


@pytest.mark.parametrize(
    ("typed", "word"),
    [
        ("del", "delay"),
        ("effect ana Bu", "Burning"),
        ("effect ana Hot ta", "takes"),
        ("effect ana Hot until p", "passes"),
        ("counter drake p", "potions"),
        ("damage drake 5 c", "cold"),
        ("damage drake 5 h", "half"),
        ("use b", "breath"),
        ("use potion on d", "drake"),
    ],
)
def test_completion_knows_the_words(lair, typed, word):
    assert Completion(lair, lair.view())(typed)[1] == [word]
