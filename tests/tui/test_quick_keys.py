"""The suggestion under the cursor, and real dice typed at the table's pace."""

import pytest

from encounters.opening import open_table
from tests.encounters.fights import SKIRMISH
from tests.encounters.table.test_quick_answers import DUEL, FRAMEWERK, MOB, asked, at_adas_turn, damage
from tests.playing import combatant, play, state, table_from
from tests.tui.screens import playing
from tui.settings import load_settings
from tui.widgets.dice_field import DiceField


@pytest.mark.parametrize("name", ["airlock-toll", "rooftop-duel"])
async def test_enter_plays_what_go_plays(name):
    on_screen, typed = (open_table(name, seed=2, save=False) for _each in range(2))
    async with playing(on_screen) as screen:
        await screen.press(*["enter"] * 20)
    for _line in range(20):
        if not state(typed)["winner"]:
            play(typed, "go")
    assert state(on_screen) == state(typed)


async def test_the_suggestion_shows_its_cost_and_a_targets_own_key_spends_nothing():
    table = at_adas_turn()
    async with playing(table) as screen:
        assert "with axe, drama 2" in next(row for row in screen.text.splitlines() if "❯" in row)
        await screen.press("1")
        assert combatant(table, "ada")["drama"] == 10
        await screen.press("escape", "enter")
        assert combatant(table, "ada")["drama"] == 8


async def test_a_setting_brings_back_the_plain_default():
    table = at_adas_turn()
    async with playing(table, suggest=False) as screen:
        await screen.press("enter")
    assert table.history.head.command == "attack ghoul with axe"


async def test_a_point_that_pays_is_under_the_cursor_until_it_is_turned_down():
    table = table_from(DUEL, dice="ask")
    async with playing(table) as screen:
        await screen.press("1", *"1 2", "enter")
        assert "❯ b  ★ Hero: a hero point to roll again" in screen.text
        await screen.press("enter", *"5 5", "enter", "down", "t")
        assert "❯ 1d6" in screen.text
        await screen.press("enter")
    assert combatant(table, "hero")["hero_points"] == 4


async def test_copies_left_to_their_suggestions_spread_over_their_foes():
    table = table_from(MOB.replace("count = 5", "count = 12").replace("health = 1,", "health = 20,"))
    async with playing(table) as screen:
        await screen.press("x")
    wounds = damage(table, "ana", "ben", "cy")
    assert sum(wounds) == 12
    assert max(wounds) <= 6


async def test_everyones_initiative_is_one_panel_filled_in_any_order():
    table = table_from(FRAMEWERK, dice="ask")
    async with playing(table) as screen:
        assert screen.text.count("1d10") == 3
        await screen.press("down", *"12", "enter")
        assert "A d10 cannot show 12" in screen.text
        await screen.press("escape", *"4 9 7 ")
    assert table.history.head.command == "7 / 4 / 9"


async def test_declarations_are_one_panel_that_starts_from_the_last_rounds():
    table = table_from(FRAMEWERK, dice="ask")
    play(table, "9 / 4 / 1")
    async with playing(table) as screen:
        await screen.press(*"213", *"pppppp", *"1 4 9 ", "enter")
        assert state(table)["round"] == 2
    assert [combatant(table, key)["declared"] for key in ("imp", "ghoul", "ada")] == [2, 1, 3]


@pytest.mark.parametrize(
    ("one_key", "keys"), [(False, "447 32 46 4 "), (False, "4 4 7 3 2 4 6 4 "), (True, "44732464")]
)
async def test_an_attacks_rolls_are_typed_straight_on(one_key, keys):
    table = at_adas_turn()
    async with playing(table, one_key_dice=one_key) as screen:
        await screen.press("1", *keys)
    assert damage(table, "ghoul") == [6]


@pytest.mark.parametrize(
    ("dice", "keys", "line"),
    [("1d100", "07", "07"), ("1d20", "7", "7"), ("1d20", "12", "12"), ("1d6+1d12", "611", "6 11")],
)
def test_a_die_of_more_than_ten_sides_waits_only_for_a_digit_that_could_follow(dice, keys, line):
    field = DiceField(dice, one_key=True)
    readiness = [field.press(key) and field.ready for key in keys]
    assert readiness == [False] * (len(keys) - 1) + [True]
    assert field.line == line


async def test_escape_backs_out_of_an_attack_but_never_past_an_override():
    table = at_adas_turn()
    async with playing(table) as screen:
        await screen.press("1", *"447 3", "escape")
        assert asked(table) == ("defence", "ghoul")
        await screen.press("escape")
        assert asked(table) == ("action", "ada")
        await screen.press("1", "d", "3", "enter", "escape")
        assert asked(table) == ("attack", "ada")


async def test_the_full_card_is_a_sheet():
    text = DUEL.replace(
        '["axe"]', '["axe"], boons = ["Kukula"], armour = ["bracers"], careers = { hunter = 2 }, notes = "Owes Vik"'
    )
    async with playing(table_from(text), size=(80, 40)) as screen:
        await screen.press("i")
        for part in (
            "Kukula (surprise damage 2d6)",
            "bracers (protection 1)",
            "hunter 2",
            "Owes Vik",
            "axe (damage 1d6",
        ):
            assert part in screen.text


async def test_the_scene_and_the_active_fighters_notes_show_on_a_small_screen():
    table = table_from("""
    system = "subabysse"
    scene = { underwater = true }
    combatant = [{ name = "A", side = "a", pin = 9, notes = "Fears the dark" }, { name = "B", side = "b", pin = 1 }]
    """)
    async with playing(table) as screen:
        assert screen.text.splitlines()[1].split() == ["underwater", "A:", "Fears", "the", "dark"]


async def test_keys_start_on_the_one_who_acts_but_damage_on_their_target():
    async with playing(table_from(DUEL)) as screen:
        await screen.press("e")
        assert ": effect hero" in screen.text
        await screen.press("escape", "d")
        assert ": damage vik" in screen.text
        await screen.press("escape", "right", "e")
        assert ": effect vik" in screen.text


async def test_act_is_in_the_menu():
    table = table_from(DUEL)
    async with playing(table) as screen:
        await screen.press("m", "enter", *"bars the door", "enter")
    assert "Hero: bars the door" in state(table)["log"]


async def test_an_outcome_is_enough_and_spends_no_suggested_point():
    table = at_adas_turn()
    async with playing(table) as screen:
        target = table.view().prompt.choice.suggestion.option.target
        await screen.press(*"=12", "enter", "=", "enter")
        assert "misses Ada" in screen.text
    assert damage(table, target, "ada") == [12, 0]
    assert combatant(table, "ada")["drama"] == 10


async def test_the_panel_says_who_attacks_whom_and_what_to_reach_and_takes_the_final_figure():
    table = at_adas_turn()
    async with playing(table) as screen:
        await screen.press("1", *"=13 ")
        assert "Ada attacks Ghoul with axe" in screen.text.split("for defence")[1]
        assert "needs 13: 8 on the dice" in screen.text


async def test_the_menu_switches_to_one_key_a_die_at_once_and_for_good():
    table = table_from(SKIRMISH, dice="ask")
    async with playing(table) as screen:
        await screen.press("enter", "m", "end", "up", "enter")
        assert load_settings().one_key_dice
        await screen.press("1", "5")
        assert "for damage" in screen.text


async def test_automatic_fire_names_the_target_at_hand_and_the_card_keeps_its_shots():
    gun = '{ name = "carbine", damage = 1, shots = 30, automatic = true }'
    table = table_from(
        f"""
        system = "framewerk"
        combatant = [
          {{ name = "Ada", side = "a", pin = 9, actions = 2, skills = {{ marksman = 1 }}, weapons = [{gun}] }},
          {{ name = "Imp", side = "b", pin = 2 }},
          {{ name = "Ghoul", side = "b", pin = 1 }},
        ]
        """,
        dice="ask",
    )
    play(table, "declare 1", "attack imp spread 2", "2", "10", "2")
    assert asked(table) == ("damage", "ada")
    async with playing(table) as screen:
        assert "Ada attacks Ghoul with carbine" in screen.text.split("for damage")[1]
        assert "20 shots" in screen.text
