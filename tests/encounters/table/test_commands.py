"""The command language, line by line."""

import pytest

from encounters.commands.dispatch import commands_for
from encounters.opening import open_table
from encounters.table.verify import verify
from encounters.views.viewer import GM, Viewer
from systems.core.state.fighter import DOWN
from tests.encounters.fights import SKIRMISH, SYSTEMS, attempt, labels, line_up, snapshot
from tests.playing import combatant, play, state, table_from

ANA = Viewer("ana")


@pytest.fixture
def table():
    table = table_from(SKIRMISH)
    yield table
    assert verify(table.history) is None


@pytest.fixture
def asking():
    table = table_from(SKIRMISH, dice="ask")
    yield table
    assert verify(table.history) is None


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["damage bandit 1 5"], {"damage": 5, "status": "up"}),
        (["damage bandit-1 12"], {"status": "down"}),
        (["damage bandit-1 12", "heal bandit-1 1"], {"damage": 11, "status": "up"}),
        (["damage bandit-1 3", "heal bandit-1 30"], {"damage": 0}),
        (["flee bandit-1"], {"status": "fled"}),
        (["kill bandit-1", "heal bandit-1 5"], {"status": "dead"}),
        (["damage bandit-1 40", "revive bandit-1"], {"damage": 11, "status": "up"}),
        (["damage bandit-1 5", "set bandit-1 health 5"], {"status": "down"}),
        (["set bandit-1 side Party"], {"side": "party"}),
        (["give bandit-1 to Bo"], {"player": "bo"}),
        (["give bandit-1 bo", "give bandit-1 gm"], {"player": None}),
        (["hide bandit-1"], {"hidden": True}),
        (["note bandit-1 owes 3 , or 4, coins"], {"notes": "owes 3 , or 4, coins"}),
        (["init bandit-1 −3"], {"initiative": -3}),
        (["effect bandit-1 under attack"], {"effects": [{"label": "under attack"}]}),
        (["effect bandit-1 ready for war -0"], {"effects": [{"label": "ready for war", "modifiers": {"all": 0}}]}),
        (["effect bandit-1 Ward defense +2"], {"effects": [{"label": "Ward", "modifiers": {"defence": 2}}]}),
    ],
)
def test_an_override_does_what_it_says_and_leaves_the_prompt(table, lines, expected):
    before = state(table)["prompt"]["id"]
    play(table, *lines)
    assert {key: combatant(table, "bandit-1").get(key) for key in expected} == expected
    assert table.view().prompt.id == before


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("damage bandit 3", "bandit-1, bandit-2, bandit-3"),
        ("damage bandit-1,nobody 3", "Nobody here"),
        ("damage bandit-1 3 4", "cannot be read as damage"),
        ("damage bandit-1 -3", "without its minus sign"),
        ("kill bandit-1,bandit-2 now", "not understood"),
        ("set bandit-1 defnce 3", "defence"),
        ("set bandit-1 name Eloise", "already called"),
        ('effect bandit-1 Hex ""', "missing"),
        ("effect bandit-1 Hex for 0 rounds", "from 1"),
        ("swap eloise eloise", "different"),
        ("attack eloise", "cannot be the target"),
        ("atack", "Did you mean “attack”"),
        ("add 1000 wolf", "at most"),
        ("join {}", "not a command"),
        ("@2 pass", "Prompt 2"),
        ("undo", "nothing to undo"),
        ("redo", "nothing to redo"),
        ("hit", "no such roll"),
        ("next no-such-file.toml", "no-such-file"),
        ("x" * 2001, "at most"),
    ],
)
def test_a_refused_line_names_its_cause_and_changes_nothing(table, line, cause):
    before = state(table)
    assert cause in attempt(table, line)
    assert state(table) == before and len(table.history.steps) == 1


@pytest.mark.parametrize("dice", ["2D6 + 3", "d8+2", "2d6+1d4+3", "1d6−1", "d%"])
def test_a_free_roll_is_read_whole(table, dice):
    assert play(table, f"roll {dice}")["log"][-1].startswith("The GM rolls")
    assert attempt(table, f"roll {dice} and more")


@pytest.mark.parametrize("system", SYSTEMS)
def test_setting_an_unrelated_key_changes_nobodys_status(system):
    table = line_up(system)
    if system == "generic":
        play(table, "set b,c health 5")
    draft = table.draft()
    draft.fight.fighters["b"].status = DOWN  # As a knock-out leaves someone: down, with health to spare.
    draft.override(draft.run.words('set b weapons [{name = "stick"}]' if system == "generic" else "set b weapons []"))
    assert draft.fight.fighters["b"].status == DOWN


def test_effects_and_circumstances_count_in_odds_and_rolls(asking):
    def chance():
        return state(asking)["prompt"]["options"][0]["chance"]

    assert chance() == 14 / 20  # 1d20+5 against 12 needs a 7.
    play(asking, "effect eloise Bless +2", "effect bandit-1 Cover defence +5", "modifier -1")
    assert chance() == 10 / 20
    assert "Éloïse misses Bandit 1 with sabre" in play(asking, "attack", "10")["log"]
    assert labels(asking, "eloise") == ["Bless"]


def test_prompt_ids_are_never_reused(table):
    ids = [play(table, line)["prompt"]["id"] for line in ("@1 pass", "undo", "redo", "undo", "pass")]
    assert ids == [2, 3, 4, 5, 6]
    assert attempt(table, "@2 pass")
    assert "nothing to redo" in attempt(table, "redo")


def test_two_answers_to_one_prompt_count_once(table):
    play(table, "@1 pass", viewer=ANA)
    assert attempt(table, "@1 pass", GM)
    assert table.view().active == "bandit-1"


def test_an_empty_line_attacks_the_last_target_still_standing(asking):
    assert play(asking, "attack bandit-2", "1", "all pass")["prompt"]["default"] == "attack bandit-2"
    assert play(asking, "kill bandit-2")["prompt"]["default"] == "attack bandit-1"


def test_all_is_one_line_for_every_copy_yet_to_act(table):
    before = play(table, "pass", "pass")
    after = play(table, "all attack eloise")
    attackers = [line[:8] for line in after["log"][len(before["log"]) :] if "with club" in line]
    assert (attackers, after["round"]) == (["Bandit 2", "Bandit 3"], 2)
    assert play(table, "pass")["active"] == "bandit-1"
    assert play(table, "undo", "undo")["active"] == "bandit-2"


def test_all_goes_on_through_typed_dice_and_stops_when_the_target_falls(asking):
    play(asking, "add Friend side party at 1", "pass", "damage eloise 23")
    after = play(asking, "all attack eloise", "1", "20", "6")
    assert (after["prompt"]["kind"], after["active"]) == ("action", "bandit-3")


@pytest.mark.parametrize("line", ["15", "dice 15", "total 15", "&("])
def test_dice_are_typed_in_any_of_their_forms(asking, line):
    assert play(asking, "attack", line)["prompt"]["purpose"] == "damage"


def test_overrides_work_while_dice_are_awaited_and_count_in_that_roll(asking):
    assert play(asking, "attack", "effect eloise Luck attack +6", "1")["prompt"]["purpose"] == "damage"


def test_auto_plays_a_side_until_it_is_taken_back(table):
    assert play(table, "auto bandits", "pass")["round"] == 2
    assert play(table, "manual", "pass")["active"] == "bandit-1"


def test_auto_for_everyone_can_be_interrupted_and_is_one_undo(table):
    before = snapshot(table)
    table.submit("auto all")
    assert table.running and table.view().round == 2
    table.submit("manual")
    assert not table.running
    table.submit("undo")
    table.submit("undo")
    assert snapshot(table) == before
    assert play(table, "auto all")["winner"]
    play(table, "undo")
    assert snapshot(table) == before


@pytest.mark.parametrize("system", SYSTEMS)
def test_auto_stops_at_the_round_cap(system):
    table = line_up(system, "AB", "[rules]\nround_cap = 5\n")
    after = play(table, "hide a,b", "auto all")
    assert (after["round"], after["log"][-1]) == (6, "Tactics stop: 5 rounds have gone by")


def test_the_gm_still_rules_after_the_end_and_can_play_on(table):
    assert play(table, "kill bandit*")["prompt"] is None
    assert "fight is over" in attempt(table, "pass")
    assert play(table, "revive bandit-2")["active"] == "eloise"
    after = play(table, "flee bandit-2", "continue", "pass")
    assert (after["winner"], after["round"]) == (None, 2)


def test_add_takes_a_template_a_copy_or_a_name(table):
    after = play(table, "add 2 wolf side wild", "add bandit", "add Old Tom side party health 3", "add wolf as Alpha")
    added = [(c["name"], c["side"]) for c in after["combatants"][4:]]
    assert added[:4] == [("wolf 1", "wild"), ("wolf 2", "wild"), ("Bandit 4", "bandits"), ("Old Tom", "party")]
    assert table.fight.fighters["alpha"].sheet.weapons[0].name == "bite"


def test_initiative_can_be_given_ahead():
    table = table_from(SKIRMISH.replace("= 20", '= "1d20"') + "[rules]\ninitiative_each_round = true", dice="players")
    play(table, "19", "ahead initiative 2", "pass", viewer=ANA)
    assert play(table, "all pass")["order"][-1] == "eloise"


def test_a_standing_answer_holds_until_dropped_and_one_given_ahead_is_used_once():
    table = line_up("framewerk", "AB")

    def declarers():
        """Who is asked to declare in the next round."""
        asked = []
        play(table, "pass", "pass")
        while table.view().prompt.kind == "declare" and len(asked) < 3:
            asked.append(table.view().prompt.actor)
            play(table, "declare 1")
        return sorted(asked)

    play(table, "set a,b actions 2", "always a declare 1", "ahead b declare 1")
    assert [declarers(), declarers()] == [[], ["b"]]
    play(table, "always a ask")
    assert declarers() == ["a", "b"]


def test_pin_enter_and_scene():
    late = '[[combatant]]\nname = "Late"\nside = "party"\narrives = 9\ninitiative = 1\n'
    table = table_from(f"{SKIRMISH}{late}[rules]\ninitiative_each_round = true")
    assert play(table, "enter late", "pin eloise 5", "scene surprised Bandits", "pass")["active"] == "late"
    assert play(table, "pass")["order"] == ["bandit-1", "bandit-2", "bandit-3", "eloise", "late"]
    assert play(table, "pin eloise off", "all pass", "pass", "pass")["order"][0] == "eloise"


def test_a_renamed_copy_answers_to_its_new_name_and_leaves_its_crowd(table):
    play(table, "set bandit-2 name Red Jack", "damage red 2", "pass", "all pass")
    assert (combatant(table, "red-jack")["damage"], table.view().active) == (2, "red-jack")


def test_rolls_is_saved_at_once_and_is_not_undone(tmp_path):
    table = table_from(SKIRMISH, save=tmp_path / "s")
    before = play(table, "pass", "undo")
    assert play(table, "rolls ask") == before
    table.close()
    table = open_table(tmp_path / "s")
    assert play(table, "redo", "undo", "attack")["prompt"]["kind"] == "roll"
    table.close()


def test_players_choose_their_dice_only_if_the_gm_allows(table):
    assert "rolls choice" in attempt(table, "rolls own", ANA)
    play(table, "rolls choice")
    assert play(table, "rolls own", "attack", viewer=ANA)["prompt"]["dice"] == "1d20"


def test_unanswered_overrides_cannot_pile_up_for_ever(asking):
    assert "Too many" in [attempt(asking, "test eloise 1d20") or "" for _line in range(25)][-1]


def test_finished_overrides_do_not_lengthen_the_action_in_flight(asking):
    play(asking, "attack")
    for _round in range(10):
        play(asking, "test eloise 1d6", "heal eloise 1", "3", "damage eloise 1")
    assert len(asking.run.journal) == 2
    assert play(asking, "20")["prompt"]["purpose"] == "damage"


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_command_is_in_the_help_and_copes_with_no_words(system):
    table = line_up(system)
    listed = table.submit("help")
    for name, command in commands_for(table, GM).items():
        assert command.usage in listed
        # Advice takes seconds, and has tests of its own.
        if name not in ("save", "advise"):
            attempt(table, name)
    assert verify(table.history) is None
