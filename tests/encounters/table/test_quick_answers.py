import pytest

from encounters.files.loader import load_encounter
from encounters.opening import start
from encounters.views.viewer import Viewer
from systems.core.errors import Refused
from systems.registry import system_names
from tests.playing import combatant, events, play, state, table_from
from tests.systems.test_every_system import shipped_for
from tui.phrases import odds_text

# Every attribute is 5 unless it is given: reflex 5, vitality 10, no strength dice.
FRAMEWERK = """
system = "framewerk"
combatant = [
  { name = "Ada", side = "a", player = "ada", actions = 3, skills = { armed_fighting = 3, dodge = 2 }, weapons = [
    { name = "axe", skill = "armed_fighting", damage = 1 }, { name = "stick", skill = "armed_fighting", damage = -1 } ] },
  { name = "Ghoul", side = "b", actions = 2, skills = { dodge = 2 }, armour = 1 },
  { name = "Imp", side = "b", actions = 2 },
]
"""
MOB = """
system = "generic"
combatant = [
  { name = "Rat", side = "rats", count = 5, pin = 9, weapons = [{ name = "bite", attack = "100", damage = "1" }] },
  { name = "Ana", side = "heroes", health = 20, pin = 3 },
  { name = "Ben", side = "heroes", health = 20, pin = 2 },
  { name = "Cy", side = "heroes", health = 1, pin = 1 },
]
"""
DUEL = """
system = "mahamoth"
combatant = [
  { name = "Hero", side = "a", player = "ana", pin = 9, weapons = ["axe"] },
  { name = "Vik", side = "b", pin = 1, weapons = ["mace"] },
]
"""


def at_adas_turn(text=FRAMEWERK):
    table = table_from(text, dice="ask")
    play(table, "9 / 4 / 1", "1 / 1 / 1")
    return table


def asked(table):
    prompt = state(table)["prompt"]
    return prompt.get("purpose", prompt["kind"]), prompt["actor"]


def damage(table, *keys):
    return [combatant(table, key)["damage"] for key in keys]


def test_a_chain_gives_everyones_initiative_and_stops_before_the_declarations():
    table = table_from(FRAMEWERK, dice="ask")
    assert table.submit("7 / 4 / 9 / 2") == "Not asked for, so dropped: 2"
    assert state(table)["order"] == ["imp", "ada", "ghoul"]
    assert asked(table) == ("declare", "ghoul")


def test_a_chain_plays_a_whole_attack_and_one_undo_takes_it_back():
    table = at_adas_turn()
    # 8 + 5 against 3 + 5 is a margin of 5: one die, and one for the axe.
    assert table.submit("attack ghoul / 4 4 7 / 3 2 / 10 / 4") == ""
    assert damage(table, "ghoul") == [6]
    play(table, "undo")
    assert asked(table) == ("action", "ada")


@pytest.mark.parametrize("line", ["attack ghoul / 4 4 7 / 3 11", "attack ghoul / / 4 4 7", "attack ghoul / 4 4 7 /"])
def test_a_chain_is_whole_or_refused(line):
    table = at_adas_turn()
    before = state(table)
    with pytest.raises(Refused, match=r"Answer 3, “3 11”|missing"):
        table.submit(line)
    assert state(table) == before


def test_answers_left_over_after_a_miss_do_not_reach_the_next_turn():
    table = at_adas_turn()
    assert table.submit("attack ghoul / 2 3 5 / 9 9 / pass / 5").endswith("pass / 5")
    assert asked(table) == ("action", "ghoul")


def test_answers_left_over_do_not_reach_a_fear_test():
    table = table_from(FRAMEWERK.replace('"Ghoul",', '"Ghoul", fear = 12, hidden = true,'), dice="ask")
    play(table, "4 / 9 / 1", "1 / 1 / 1")
    assert table.submit("attack ada / 2 / 9 9 9 / 5 5").endswith("5 5")
    assert asked(table) == ("resistance", "ada")


def test_a_choice_may_come_in_between():
    table = table_from(DUEL.replace('player = "ana", ', ""), dice="ask")
    play(table, "attack vik / 10 / parry / 3 / 4")
    assert damage(table, "vik") == [4]


def test_act_and_other_commands_keep_their_slashes():
    table = at_adas_turn()
    play(table, "note ada either / or", "act ducks / rolls")
    assert combatant(table, "ada")["notes"] == "either / or"
    assert "Ada: ducks / rolls" in state(table)["log"]


def test_a_players_chain_stops_at_a_prompt_that_is_not_theirs():
    table = at_adas_turn()
    assert table.submit("attack ghoul / 4 4 7 / 1 1", Viewer("ada")).endswith("1 1")
    assert asked(table) == ("defence", "ghoul")


def test_same_repeats_the_last_rounds_declarations_as_far_as_wounds_allow():
    table = table_from(FRAMEWERK, dice="ask")
    play(table, "9 / 4 / 1")
    with pytest.raises(Refused, match="Nobody declared"):
        table.submit("same")
    play(table, "1 / 2 / 3", *["pass"] * 6, "damage ada 21", "1 / 4 / 9", "same")
    assert [combatant(table, key)["declared"] for key in ("ada", "ghoul", "imp")] == [2, 2, 1]


@pytest.mark.parametrize(
    ("targets", "wounds"), [("ana,ben", [3, 2, 0]), ("heroes", [2, 2, 1]), ("cy,ben with bite", [0, 4, 1])]
)
def test_copies_are_dealt_out_over_their_targets_in_turn(targets, wounds):
    table = table_from(MOB)
    play(table, f"all attack {targets}")
    assert damage(table, "ana", "ben", "cy") == wounds


def test_automatic_fire_still_sprays_all_that_are_named():
    table = table_from("""
    system = "framewerk"
    combatant = [
      { name = "Thug", side = "a", count = 2, pin = 9, weapons = [{ name = "gun", automatic = true }] },
      { name = "Ana", side = "b", pin = 2, vitality = 99 }, { name = "Ben", side = "b", pin = 1, vitality = 99 },
    ]""")
    play(table, "all attack ana,ben automatic")
    assert sum(event.code == "framewerk.opens_fire" for event in events(table)) == 2


def test_go_plays_the_suggestion_and_an_empty_line_the_default():
    table = at_adas_turn(FRAMEWERK.replace("damage = 1 }", "damage = -3 }"))
    prompt = state(table)["prompt"]
    assert "with stick drama 2" in prompt["suggested"]
    assert prompt["default"] == "attack ghoul"
    play(table, "go")
    assert table.history.head.command == prompt["suggested"]


def test_the_suggestion_goes_on_with_the_weapon_and_target_that_a_person_chose():
    table = table_from(FRAMEWERK, dice="ask")
    play(table, "9 / 4 / 1", "1 / 1 / 3", "attack imp with stick / fumble", "pass", "pass", "go / fumble")
    assert table.history.head.command.startswith("attack imp with stick")
    assert table.view().prompt.choice.suggestion.option.weapon == "stick"


def test_go_spends_a_point_on_the_result_just_shown_when_that_pays():
    table = table_from(DUEL, dice="ask")
    assert play(table, "attack vik / 1 2")["prompt"]["suggested"] == "spend reroll"
    play(table, "go")
    assert asked(table) == ("attack", "hero")
    assert combatant(table, "hero")["hero_points"] == 4


def test_a_player_is_not_shown_another_fighters_suggestion_and_cannot_play_it():
    table = table_from(DUEL)
    play(table, "pass")
    assert state(table, Viewer("ana"))["prompt"]["suggested"] is None
    with pytest.raises(Refused, match="not your move"):
        table.submit("go", Viewer("ana"))


def test_a_past_line_can_become_a_chain():
    table = at_adas_turn()
    play(table, "attack ghoul / 2 3 5 / 9 9")
    play(table, f"amend {table.history.head.number} attack ghoul / 4 4 7 / 3 2 / 10 / 4")
    assert damage(table, "ghoul") == [6]


def test_a_result_is_the_final_figure_and_one_out_of_reach_is_refused():
    table = table_from(FRAMEWERK, dice="ask")
    with pytest.raises(Refused, match="worth 11"):
        table.submit("result 16")
    play(table, "result 15 / result 7 / 1", "1 / 1 / 2")
    assert combatant(table, "ada")["initiative"] == 15
    # With two actions she adds 5 − 2. A margin of 6 is two dice, and one for the axe.
    play(table, "attack ghoul / result 15 / result 9")
    assert [event.roll.total for event in events(table) if event.roll][-2:] == [15, 9]
    assert state(table)["prompt"]["dice"] == "3d10"


def test_a_roll_says_what_it_needs_and_keeps_a_foes_numbers_from_a_player():
    table = table_from(
        DUEL.replace('["axe"]', '["axe"], melee = 2').replace('["mace"]', '["mace"], defence = 1'), dice="ask"
    )
    play(table, "attack vik")
    assert table.view().prompt.stakes == ("needs 9: 8 on the dice", "+2 melee −1 defence")
    assert table.view(Viewer("ana")).prompt.stakes == ("", "+2 melee")
    assert table.view().under_way == "Hero attacks Vik with axe"


def test_answers_left_over_do_not_reach_a_burn():
    table = table_from(MOB.replace("count = 5, ", "").replace('"100"', '"1d20"'), dice="ask")
    play(table, "effect rat Burning takes 1d6 at end")
    assert table.submit("attack ana / 2 / 5").endswith("5")
    assert asked(table) == ("damage", "rat")


def test_the_odds_shown_count_the_likely_defence_and_a_player_is_told_when_they_do_not():
    table = table_from("""
    system = "subabysse"
    combatant = [
      { name = "A", side = "a", player = "ana", pin = 9, aptitudes = { blades = 40 }, weapons = ["knife"] },
      { name = "B", side = "b", pin = 1, aptitudes = { dodge = 25 } },
    ]""")
    # 65 % to be on target, and a dodge of 50 % against all but the 5 % of total successes.
    attack = state(table)["prompt"]["options"][0]
    assert (attack["chance"], attack["lands"]) == (0.65, 0.35)
    assert odds_text(table.view().prompt.options[0].odds).startswith("35 %")
    assert odds_text(table.view(Viewer("ana")).prompt.options[0].odds) == "65 % before any defence"


@pytest.mark.parametrize("game", system_names())
def test_an_attack_that_the_table_settled_asks_for_no_dice(game):
    table = start(load_encounter(shipped_for(game)[0]), 1, "auto")
    while not (option := table.view().prompt.options[0]).weapon:
        play(table, "")
    play(table, "rolls ask")
    actor, taken = table.run.prompt.actor.id, table.fight.fighters[option.target].taken
    for outcome, code, dealt in (("hits 2", "hits", 2), ("misses", "misses", 0)):
        play(table, f"{option.command} {outcome}")
        told = table.history.head.events()
        assert (code, actor) in [(event.code, event.actor.id) for event in told if event.actor]
        assert not any(event.roll for event in told)
        assert table.fight.fighters[option.target].taken == taken + dealt
        play(table, "undo", "redo", "undo")


def test_a_settled_attack_is_paid_for_and_is_past_armour():
    table = at_adas_turn(FRAMEWERK.replace('"armed_fighting", damage = 1 }', '"armed_fighting", shots = 6 }'))
    play(table, "attack ghoul drama 1 hits 12")
    assert damage(table, "ghoul") == [12]
    assert [combatant(table, "ada")[key] for key in ("shots", "drama")] == [{"axe": 5}, 9]
    assert asked(table) == ("action", "ghoul")


def test_a_special_effect_is_not_settled_as_if_it_were_damage():
    with pytest.raises(Refused, match="more than damage"):
        table_from(DUEL).submit("attack vik special disarm hits 3")


def test_a_player_settles_an_attack_only_if_they_roll_their_own_dice():
    table = table_from(DUEL)
    with pytest.raises(Refused, match="The table rolls"):
        table.submit("attack vik hits 9", Viewer("ana"))
    table.submit("rolls players")
    table.submit("attack vik hits 9", Viewer("ana"))
    assert damage(table, "vik") == [9]


def test_no_point_is_suggested_for_a_blow_that_has_felled_its_target():
    text = DUEL.replace('["mace"]', '["mace"], vitality = 2') + "\n"
    table = table_from(text.replace("pin = 1,", 'pin = 1 }, { name = "Zed", side = "b", pin = 0,'), dice="ask")
    play(table, "attack zed / 5 5 / take")
    assert table.view().suggested == "spend heroic"
    assert play(table, "6")["offers"]
    assert table.view().suggested != "spend heroic"


def fighters_of(game, *sheets, more=""):
    tables = (
        f'[[combatant]]\nname = "{name}"\nside = "{name}"\npin = {9 - len(name)}\n{keys}' for name, keys in sheets
    )
    return table_from("\n".join([f'system = "{game}"', more, *tables]), dice="ask")


FIFTH = [
    ("Ana", 'hp = 30\nweapons = [{name = "axe"}]'),
    ("Ogre", 'hp = 59\nlegendary_resistances = 1\nweapons = [{name = "club", damage = "2d8"}]'),
]
HOLD = 'hp = 9\nabilities = [{name = "hold", resist = "wisdom against 13", inflicts = "paralyzed"}]'


@pytest.mark.parametrize(
    ("game", "sheets", "lines"),
    [
        ("5e", FIFTH, ["shove ogre / 15 / 3"]),
        ("5e", FIFTH, ["attack ogre misses", "pass", "move yard", "strike / 15 / 4 3"]),
        ("5e", [("Ana", HOLD), FIFTH[1]], ["use hold on ogre / 2 / resist"]),
        ("mahamoth", [("Ana", "melee = 2"), ("Ogre", "")], ["attack ogre special trip / 5 5 / take / 2 / 3 3"]),
        ("subabysse", [("Ana", 'weapons = ["knife"]'), ("Ogre", "")], ["attack ogre / 20 / take / 10 / 3 / 80"]),
    ],
)  # fmt: skip
def test_a_chain_reaches_all_that_an_action_asks_for(game, sheets, lines):
    table = fighters_of(game, *sheets, more='[[zone]]\nname = "Hall"\nnext_to = ["Yard"]')
    assert "dropped" not in str([table.submit(line) for line in lines])
