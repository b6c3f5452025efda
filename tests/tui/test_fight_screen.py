import re

import pytest
from rich.cells import cell_len

from encounters.commands.groups import grouped
from encounters.opening import open_table
from encounters.views.viewer import Viewer
from systems.core.wording.language import language
from tests.playing import combatant, state, table_from
from tests.tui.screens import playing

DUEL = """
system = "generic"
combatant = [
  { name = "Éloïse", side = "party", player = "ana", initiative = 20, health = 30, weapons = [
    { name = "rapier", attack = "100", damage = "3" }, { name = "bow", attack = "100", damage = "2d6" } ] },
  { name = "Chief", side = "bandits", initiative = 10, health = 20, notes = "Carries the key" },
  { name = "Bandit", side = "bandits", count = 12, initiative = 5, health = 9, weapons = [{ name = "club", attack = "100", damage = "1" }] },
]
"""
HERO = """
system = "mahamoth"
combatant = [
  { name = "Hero", side = "a", player = "ana", pin = 9, weapons = ["axe"] },
  { name = "Brute", side = "b", rank = "rabble", vitality = 30, pin = 1 },
]
"""


@pytest.mark.parametrize("name", ["cold-store", "reactor-shrine", "rooftop-duel", "kelp-ambush", "river-ford"])
@pytest.mark.long(but=["river-ford"])
async def test_enter_alone_plays_each_game_to_its_summary(name):
    table = open_table(name, seed=5, save=False)
    async with playing(table) as screen:
        for _ in range(60):
            if table.fight.winner():
                break
            await screen.press(*["enter"] * 10)
        winner = state(table)["winner"]
        await screen.press("enter", "enter")
        assert f"Victory for {winner}" in screen.text
        assert "dealt" in screen.text


async def test_an_attack_on_any_target_in_sight_is_one_key():
    table = table_from(DUEL)
    async with playing(table) as screen:
        assert "Éloïse: what do you do?" in screen.text
        assert "Bandit 1 with rapier (one of 12)" in screen.text
        await screen.press("2")
        assert combatant(table, "bandit-1")["damage"] == 3
        assert "Bandit 1 takes 3 damage" in screen.text


async def test_azerty_digits_pick_a_target_too():
    table = table_from(DUEL)
    async with playing(table) as screen:
        await screen.press("é")
    assert combatant(table, "bandit-1")["damage"] == 3


async def test_twelve_copies_fold_and_attack_with_one_key():
    table = table_from(DUEL)
    async with playing(table) as screen:
        assert len(re.findall("Bandit +×12", screen.text)) == 2
        await screen.press("p", "p", "x")
        assert combatant(table, "eloise")["damage"] == 12
        await screen.press("u")
        assert combatant(table, "eloise")["damage"] == 0


@pytest.mark.parametrize(("keys", "damage"), [("3 4", 7), ("\" '", 7), ("9", 9), ("11", 11), ("56", 11), ("(-", 11)])
async def test_real_dice_are_typed_as_faces_or_as_a_total(keys, damage):
    table = table_from(DUEL, dice="ask")
    async with playing(table, suggest=False) as screen:
        await screen.press("w", "enter")
        assert "roll 2d6 for damage" in screen.text
        await screen.press(*keys, "enter")
    assert combatant(table, "chief")["damage"] == damage


async def test_an_impossible_face_is_refused_and_stays_to_be_corrected():
    table = table_from(DUEL, dice="ask")
    async with playing(table, suggest=False) as screen:
        await screen.press("w", "enter", *"3 7", "enter")
        assert "A d6 cannot show 7" in screen.text
        await screen.press("backspace", "6", "enter")
    assert combatant(table, "chief")["damage"] == 9


async def test_a_feint_is_a_toggle_whose_odds_show_before_it_is_made():
    encounter = """
    system = "subabysse"
    combatant = [{ name = "A", side = "a", pin = 9, aptitudes = { blades = 40 }, weapons = ["knife"] }, { name = "B", side = "b", pin = 1 }]
    """
    table = table_from(encounter)
    async with playing(table, suggest=False) as screen:
        # 5 % cannot be dodged. The other 60 meet a dodge of 25 %, and with a feint of 20, 40 meet one of 5 %.
        assert "50 %" in screen.text
        await screen.press("o", "1", "1")
        assert "43 %" in screen.text
        await screen.press("enter")
    assert table.history.steps[1].command == "attack b with knife feint 20"


async def test_a_hero_point_is_one_key_on_the_result_and_never_the_key_of_an_option():
    table = table_from(HERO, dice="ask")
    async with playing(table) as screen:
        await screen.press("enter", "5", "enter")
        assert "★ b" in screen.text
        assert state(table)["prompt"]["actor"] == "brute"
        await screen.press("b")
        assert "Hero: roll 2d6 for attack" in screen.text
        assert "◆◆◆◆◇" in screen.text


async def test_override_keys_act_on_the_selected_card():
    table = table_from(DUEL)
    async with playing(table) as screen:
        await screen.press("right", "left", "d", "5", "enter", "H", "2", "enter", "e", *"prone for 2 rounds", "enter")
        assert combatant(table, "eloise")["damage"] == 3
        assert "prone" in screen.text
        await screen.press("right", "F")
        assert combatant(table, "chief")["status"] == "fled"


async def test_the_menu_lists_the_overrides_and_runs_them():
    table = table_from(DUEL)
    async with playing(table) as screen:
        await screen.press("right", "m")
        assert "Change initiative" in screen.text
        await screen.press("R")
    assert "chief" not in state(table)["order"]


async def test_tab_completes_commands_and_names():
    table = table_from(DUEL)
    async with playing(table) as screen:
        await screen.press(":", *"dam", "tab", *"ÉL", "tab")
        assert ": damage eloise" in screen.text
        assert "Deal damage" in screen.text
        await screen.press("backspace", ",", "c", "tab", "4", "enter")
    assert [combatant(table, key)["damage"] for key in ("eloise", "chief")] == [4, 4]


async def test_a_refused_command_says_why_and_stays_on_the_line():
    table = table_from(DUEL)
    before = state(table)
    async with playing(table) as screen:
        await screen.command("damage ban 3")
        assert "could be bandit-1" in screen.text
        assert ": damage ban 3" in screen.text
    assert state(table) == before


async def test_the_mouse_answers_selects_and_undoes():
    table = table_from(DUEL)
    async with playing(table, suggest=False) as screen:
        await screen.click("Attack Bandit 1")
        assert combatant(table, "bandit-1")["damage"] == 3
        await screen.click("undo")
        assert combatant(table, "bandit-1")["damage"] == 0
        await screen.click("20 Éloïse")
        await screen.click("d damage")
        assert ": damage eloise" in screen.text


async def test_among_35_fighters_the_active_one_stays_in_sight():
    fighters = ",".join(f'{{ name = "Fighter {n}", initiative = {99 - n} }}' for n in range(35))
    async with playing(table_from(f'system = "generic"\ncombatant = [{fighters}]')) as screen:
        for number in range(35):
            assert f"▶{99 - number} Fighter {number} " in screen.text
            assert f"▶ Fighter {number} " in screen.text
            await screen.press("enter")


async def test_names_are_shown_as_typed_and_columns_line_up():
    names = ["Bob[/]", "[b]x[/b]", "山田太郎", "a\\u001b[2Jb"]
    fighters = ",".join(f'{{ name = "{name}", health = 5 }}' for name in names)
    async with playing(table_from(f'system = "generic"\ncombatant = [{fighters}]')) as screen:
        assert all(name in screen.text for name in names[:3])
        assert "\x1b" not in screen.text
        assert {cell_len(row) for row in screen.text.splitlines()} == {80}


async def test_a_wide_terminal_puts_the_log_beside_fuller_cards_and_resizing_loses_nothing():
    async with playing(table_from(DUEL), size=(160, 50)) as screen:
        assert "Log" in screen.text.splitlines()[2]
        assert "Carries the key" in screen.text
        for size in [(20, 5), (1, 1), (80, 24)]:
            await screen.pilot.resize_terminal(*size)
        await screen.pilot.pause()
        assert "Log" not in screen.text.splitlines()[2]
        assert "Éloïse: what do you do?" in screen.text


async def test_help_has_the_keys_the_commands_and_the_rules_with_their_origins():
    async with playing(table_from(HERO)) as screen:
        await screen.press("?")
        assert (
            screen.text.index("Right now") < screen.text.index("Hero: what do you do?") < screen.text.index("Answering")
        )
        await screen.press("right")
        assert screen.text.index("The ten that matter") < screen.text.index("damage NAME")
        await screen.press("right")
        assert "(book)" in screen.text
        await screen.press("escape")
        assert "Hero: what do you do?" in screen.text


async def test_help_is_searched_across_its_pages_and_the_letters_typed_are_no_keys_of_the_fight():
    table = table_from(HERO)
    async with playing(table) as screen:
        await screen.type("?/REVIVE")
        assert "Keys · On the selected card" in screen.text
        assert "revive NAME" in screen.text
        assert "damage NAME" not in screen.text
        await screen.type("<ctrl+u>", "[/b]quux")
        assert "Nothing here mentions “[/b]quux”" in screen.text
        await screen.type("<escape>", "?")
        assert screen.app.screen.table is table


async def test_a_word_typed_in_help_is_searched_for_and_does_nothing_to_the_fight():
    table = table_from(HERO)
    async with playing(table) as screen:
        await screen.type("?heal", "<enter>")
        assert "heal NAME" in screen.text
        assert len(table.history.steps) == 1


def test_a_command_that_no_group_lists_is_still_in_the_help():
    assert grouped(["juggle", "redo", "undo"]) == {
        "The ten that matter": ["undo"],
        "Overruling and going back": ["redo"],
        "Others, and this game's own": ["juggle"],
    }


async def test_keys_can_be_changed_in_the_settings():
    table = table_from(DUEL)
    async with playing(table, suggest=False, keys={"undo": "y"}) as screen:
        assert "y undo" in screen.text
        await screen.press("enter", "u")
        assert combatant(table, "chief")["damage"] == 3
        await screen.press("y")
        assert combatant(table, "chief")["damage"] == 0


async def test_any_key_interrupts_tactics_that_play_everyone():
    table = table_from('system = "generic"\ncombatant = [{ name = "A", side = "a" }, { name = "B", side = "b" }]')
    async with playing(table) as screen:
        await screen.command("auto all")
        assert "Tactics are playing" in screen.text
        await screen.press("k")
        assert not table.running
        assert "what do you do?" in screen.text


async def test_a_players_screen_has_no_secret_and_no_override():
    table = table_from(DUEL)
    table.submit("hide bandit*")
    async with playing(table, (160, 50), Viewer("ana", remote=True)) as screen:
        await screen.press("right", "R", "enter", ":", "a")
        assert "Waiting for the GM" in screen.text
        assert not any(secret in screen.text for secret in ("Carries", "17/20", "Bandit ×", "undo"))
    assert combatant(table, "chief")["damage"] == 3


async def test_leaving_an_unsaved_fight_asks_first():
    async with playing(table_from(DUEL)) as screen:
        await screen.press("q")
        assert "This fight is not saved" in screen.text
        await screen.press("enter")
        assert "what do you do?" in screen.text


async def test_a_save_that_cannot_be_written_is_a_standing_warning(tmp_path):
    (tmp_path / "file").touch()
    async with playing(table_from(DUEL, save=tmp_path / "file" / "fight.toml")) as screen:
        await screen.press("enter", "enter")
        assert "NOT SAVED" in screen.text
        await screen.command(f"save {tmp_path / 'other.toml'}")
        assert "NOT SAVED" not in screen.text


async def test_a_waiting_player_keeps_their_own_card_in_sight_and_has_keys_to_get_ahead():
    others = ",".join(f'{{ name = "Foe {n}", initiative = {50 - n} }}' for n in range(12))
    table = table_from(
        f'system = "generic"\ncombatant = [{others}, {{ name = "Ada", player = "ana", initiative = 1, health = 17 }}]'
    )
    async with playing(table, viewer=Viewer("ana", remote=True)) as screen:
        assert "17/17" in screen.text
        assert "▶ Foe 0" in screen.text
        await screen.press("r", *"2d6", "enter")
        assert "ana rolls 2d6" in screen.text


@pytest.mark.parametrize(("code", "line"), [("en", "pass"), ("fr", "passer")])
async def test_an_answer_that_was_being_typed_does_not_go_to_the_next_prompt(code, line):
    language.set(code)
    table = table_from(DUEL)
    async with playing(table) as screen:
        await screen.press(":", *line)
        table.submit("pass")
        await screen.press("enter")
    assert state(table)["active"] == "chief"


async def test_help_says_what_a_condition_does_and_is_searched_by_heading_too():
    async with playing(table_from('system = "5e"\n[[combatant]]\nname = "Ana"\n')) as screen:
        await screen.type("?poisoned")
        assert "disadvantage on its attacks, disadvantage on its checks" in screen.text
        await screen.type("<ctrl+u>", "health conditions")
        assert "temp NAME" in screen.text
