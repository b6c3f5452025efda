"""The party file, from one evening to the next."""

import os
import time
import tomllib
from pathlib import Path

import pytest

import fracas
from encounters.files.loader import load_encounter
from encounters.opening import open_table, start
from encounters.party.members import going_on
from encounters.party.memory import snapshots
from encounters.party.party_file import PartyFile
from encounters.table.verify import verify
from encounters.views.viewer import Viewer
from systems.core.errors import Refused
from tests.encounters.fights import SYSTEMS, attempt, encounters_of, labels
from tests.encounters.party.files import CELLAR, PARTY
from tests.playing import combatant, play


def cellar(**options):
    return open_table("cellar.toml", **{"seed": 1, "save": False, "party": "party.toml", **options})


def edit(path, old, new):
    text = Path(path).read_text(encoding="utf-8")
    assert old in text
    Path(path).write_text(text.replace(old, new), encoding="utf-8")
    # The system stamps files by a clock that lags a few milliseconds, which a test can outrun and a GM cannot.
    os.utime(path, (time.time(),) * 2)


def heroes(path="party.toml"):
    return {table["name"]: table for table in tomllib.loads(Path(path).read_text(encoding="utf-8"))["combatant"]}


def log_of(table):
    return [line.text for line in table.view().log.lines()]


def test_the_party_takes_the_side_and_zone_of_those_with_a_player():
    fighters = cellar().fight.fighters
    assert {key: (f.side, f.zone_at, f.damage) for key, f in fighters.items()} == {
        "ada": ("heroes", "stairs", 4),
        "bo": ("heroes", "stairs", 0),
        "rat": ("vermin", "vault", 0),
    }


def test_keep_changes_only_what_the_fight_changed(party):
    play(cellar(), "damage ada 3", "set bo health 14", "keep")
    assert party.read_text(encoding="utf-8") == PARTY.replace("damage = 4", "damage = 7").replace("= 12", "= 14")


@pytest.mark.parametrize("file", ["party.toml", "new.toml"])
@pytest.mark.parametrize(
    ("lines", "leader"),
    [
        (["add Pup acts_with ada", "set ada name Adela"], "adela"),
        (["add Pup acts_with ada", "remove ada"], ""),
        (["add Pup side heroes acts_with rat"], ""),
    ],
)
def test_a_follower_is_kept_with_its_leader_only_if_that_one_is_kept(file, lines, leader):
    play(cellar(), *lines, f"keep {file}")
    assert {member.id: member.acts_with for member in PartyFile.read(file).members}["pup"] == leader


def test_a_hero_who_was_renamed_and_kept_goes_on_once_and_takes_up_the_files_edits():
    table = cellar()
    play(table, "set bo name Boris", "keep")
    edit("party.toml", "health = 12", "health = 15")
    play(table, "next cellar.toml")
    assert [card.name for card in table.view().combatants] == ["Ada", "Boris", "Rat"]
    assert table.fight.fighters["bo"].sheet.health.flat == 15


def test_after_the_whole_party_has_died_no_foe_is_kept_in_its_place():
    play(cellar(), "kill ada,bo", "next cellar.toml", "keep")
    assert {name: hero["now"]["dead"] for name, hero in heroes().items()} == {"Ada": True, "Bo": True}


def test_a_hazard_that_a_player_runs_brings_no_foe_into_the_party():
    play(cellar(), "add Trap hazard side vermin", "give trap bob", "keep new.toml")
    assert list(heroes("new.toml")) == ["Ada", "Bo"]


def test_counters_lasting_effects_and_the_dead_are_kept():
    table = cellar()
    play(table, "counter ada potions -1", "counter ada spells -2", "counter ada tricks -1", "kill bo")
    play(table, 'effect ada "Old Curse" attack -1 test -1d4 takes 1 fire', "effect ada Haste for 9 rounds", "keep")
    again = cellar()
    assert combatant(again, "ada")["counters"] == {"potions": 1, "spells": 1, "tricks": 1}
    assert again.fight.fighters["ada"].effects[0]._replace(drawn=()) == table.fight.fighters["ada"].effects[0]
    assert labels(again, "ada") == ["Old Curse"]
    assert combatant(again, "ada")["damage"] == 5, "the curse still burns"
    assert "bo" not in again.fight.fighters and heroes()["Bo"]["now"] == {"dead": True}


def test_an_edit_made_during_the_fight_holds_beside_the_wounds(party):
    table = cellar()
    edit(party, "health = 20", "health = 26 # level 3")
    edit(party, "defence = 15", "defence = 17")
    play(table, "damage ada 3", "set ada defence 11")
    assert "defence stays" in table.submit("keep")
    assert "health = 26 # level 3" in party.read_text(encoding="utf-8")
    ada = cellar().fight.fighters["ada"]
    assert (ada.health, ada.damage, ada.sheet.defence) == (26, 7, 17)


@pytest.mark.parametrize("linked", [True, False])
def test_wounds_changed_in_the_file_since_the_fight_began_are_not_overwritten(party, linked):
    Path("with.toml").write_text('include = "party.toml"\n[[combatant]]\nname = "Rat"\n', encoding="utf-8")
    table = cellar() if linked else open_table("with.toml", save=False)
    play(table, "damage ada 3")
    edit(party, "damage = 4", "damage = 1")
    edited = party.read_bytes()
    assert "nothing is written" in attempt(table, "keep party.toml")
    assert party.read_bytes() == edited


@pytest.mark.parametrize("text", [CELLAR, "Shopping: eggs", "", 'system = "generic"\n[[combatant]]\nname = "Orc"\n'])
def test_a_file_that_is_not_a_party_is_never_written(text):
    Path("other.toml").write_text(text, encoding="utf-8")
    assert "left as it is" in attempt(cellar(), "keep other.toml")
    assert Path("other.toml").read_text(encoding="utf-8") == text


def test_a_resumed_save_knows_its_party_and_what_it_last_kept(tmp_path):
    table = cellar(save=tmp_path / "save")
    play(table, "damage ada 3", "set bo health 13", "keep", "rolls players", "rolls auto")
    table.close()
    table = open_table(tmp_path / "save", save=False)
    play(table, "damage ada 1", "set bo health 14", "keep")
    assert (heroes()["Ada"]["now"], heroes()["Bo"]["health"]) == ({"damage": 8}, 14)
    assert verify(table.history) is None


def test_those_who_died_in_an_earlier_fight_stay_dead():
    table = cellar()
    play(table, "kill bo", "next cellar.toml", "next cellar.toml", "keep")
    assert list(table.fight.fighters) == ["ada", "rat"]
    assert heroes()["Bo"]["now"] == {"dead": True}


def test_next_takes_up_edited_sheets_and_says_what_came_back(party):
    table = cellar()
    play(table, "counter ada tricks -1", "set ada defence 11")
    edit(party, "health = 20", "health = 26")
    play(table, "next cellar.toml")
    ada = table.fight.fighters["ada"]
    assert (ada.health, ada.damage, ada.sheet.defence) == (26, 4, 11)
    assert log_of(table)[:2] == ["Ada has regained tricks: +1", "Ada is changed as in the file: health"]
    assert verify(table.history) is None


def test_a_hero_named_only_for_a_place_keeps_the_rest_of_the_sheet():
    Path("then.toml").write_text(CELLAR.replace("Pregen", "Ada") + "defence = 18\n", encoding="utf-8")
    Path("with.toml").write_text('include = "party.toml"\n[[combatant]]\nname = "Rat"\n', encoding="utf-8")
    table = open_table("with.toml", save=False)
    play(table, "next then.toml")
    ada = table.fight.fighters["ada"]
    assert (ada.health, ada.sheet.defence, len(ada.sheet.weapons)) == (20, 18, 1)


def test_copies_keep_their_own_wounds():
    table = cellar()
    play(table, "add 2 Mule side heroes health 9", "damage mule-2 5", "keep")
    assert (heroes()["Mule"]["count"], heroes()["Mule"]["now"]) == (2, [{}, {"damage": 5}])
    assert combatant(cellar(), "mule-2")["damage"] == 5


def test_a_remote_gm_keeps_only_to_the_hosts_file():
    table, remote = cellar(), Viewer(is_gm=True, remote=True)
    assert attempt(table, "keep other.toml", remote) and not Path("other.toml").exists()
    assert attempt(table, "keep", remote) is None


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_kept_party_is_the_one_that_next_would_carry(system):
    table = start(load_encounter(encounters_of(system)[0]), 5)
    play(table, "auto all", "keep own.toml")
    game, rules = table.fight.system, table.fight.rules
    assert snapshots(game, rules, PartyFile.read("own.toml").members) == snapshots(game, rules, going_on(table.fight))


def test_shots_follow_their_weapon_when_the_sheet_is_reordered():
    guns = '{ name = "old rifle", shots = 5 }', '{ name = "pistol", shots = 6 }'
    text = 'system = "framewerk"\n[[combatant]]\nname = "A"\nplayer = "a"\nweapons = [{}, {}]\n'
    for order in (guns, guns[::-1]):
        Path("a.toml").write_text(text.format(*order) + 'now = { fired = { "old rifle" = 2 } }', encoding="utf-8")
        assert fracas.play("a.toml").state()["combatants"][0]["shots"] == {"old rifle": 3, "pistol": 6}


@pytest.mark.parametrize("now", ["{ damge = 3 }", "{ damage = -1 }", "3", '{ effects = ["Hex takes 1d"] }'])
def test_a_slip_in_now_is_named_with_its_line(party, now):
    edit(party, "{ damage = 4 }", now)
    with pytest.raises(fracas.Refused, match=r"party\.toml:15"):
        cellar()


@pytest.mark.parametrize(("system", "key"), [("generic", "health"), ("5e", "hp")])
@pytest.mark.parametrize("first", ["20", '"4d10+10"'])
def test_full_health_is_kept_until_the_sheet_changes_it(system, key, first):
    def ada():
        fight = open_table("own.toml", save=False).fight
        return fight.system.life(fight, fight.fighters["ada"]), fight.fighters["ada"].damage

    text = f'system = "{system}"\n[[combatant]]\nname = "Ada"\nplayer = "ann"\n{key} = {first}\n'
    Path("own.toml").write_text(text, encoding="utf-8")
    table = open_table("own.toml", save=False)
    play(table, "damage ada 3", "keep own.toml")
    assert ada() == (table.fight.system.life(table.fight, table.fight.fighters["ada"]), 3)
    edit("own.toml", f"{key} = {first}", f"{key} = 77")
    assert ada() == (77, 3)


NEWCOMER = '[[combatant]]\nname = "Cy"\nplayer = "cat"\nhealth = 9\n'


def test_a_hero_who_is_written_in_without_a_side_joins_the_others(party):
    table = cellar()
    party.write_text(PARTY + NEWCOMER, encoding="utf-8")
    play(table, "kill rat", "next cellar.toml")
    for fight in (table.fight, cellar().fight):
        assert {fight.fighters[key].side for key in ("ada", "bo", "cy")} == {"heroes"}


def test_an_absent_players_hero_is_kept_and_stays_theirs(party):
    party.write_text(PARTY.replace('side = "lanterns"\n', ""), encoding="utf-8")
    play(cellar(), "damage bo 6", "give bo gm", "kill rat", "keep")
    assert (heroes()["Bo"]["player"], heroes()["Bo"]["now"]) == ("bob", {"damage": 6})


def test_a_rest_in_the_file_between_two_fights_is_taken_up():
    table = cellar()
    play(table, "kill rat", "keep")
    edit("party.toml", "damage = 4", "damage = 0")
    play(table, "next cellar.toml", "damage ada 1", "keep")
    assert heroes()["Ada"]["now"] == {"damage": 1}


def test_if_the_last_fight_changed_the_same_thing_it_holds_and_the_log_says_so():
    table = cellar()
    play(table, "damage ada 2", "kill rat")
    edit("party.toml", "damage = 4", "damage = 0")
    play(table, "next cellar.toml", "keep")
    assert heroes()["Ada"]["now"] == {"damage": 6}
    assert any("The fight's holds" in line for line in log_of(table))


def test_a_fight_without_the_party_says_what_it_replaces_and_adds():
    Path("own.toml").write_text(CELLAR.replace("Pregen", "Ada") + NEWCOMER + 'side = "heroes"\n', encoding="utf-8")
    os.utime("party.toml", (0, 0))
    reply = open_table("own.toml", save=False).submit("keep party.toml")
    assert "damage = 4" in reply and "Cy" in reply


def test_a_now_line_keeps_its_comment_and_the_words_that_have_not_changed(party):
    edit(party, "{ damage = 4 }", '{ damage = 4, effects = ["Cursed  attack -1"] }  # the crypt')
    table = cellar()
    play(table, "damage ada 1", "keep")
    assert heroes()["Ada"]["now"] == {"damage": 5, "effects": ["Cursed  attack -1"]}
    play(table, "heal ada 9", "clear ada cursed", "keep")
    assert "now = { }  # the crypt" in party.read_text(encoding="utf-8")


@pytest.mark.parametrize(("now", "advice"), [("hp = 5", "damage = 15"), ("used = { potion = 1 }", "potions")])
def test_a_now_line_that_would_be_misread_is_refused(party, now, advice):
    edit(party, "damage = 4", now)
    with pytest.raises(Refused, match=advice):
        cellar()


def test_a_rest_that_gives_nothing_back_says_so():
    table = cellar()
    play(table, "kill rat", "rest 1")
    assert log_of(table)[-1] == "Nobody regains anything."
    assert verify(table.history) is None


@pytest.mark.parametrize("then", [[], ["next cellar.toml"]])
@pytest.mark.parametrize(("line", "now"), [("kill bo", {"dead": True}), ("damage bo 7", {"damage": 7})])
def test_a_hero_who_was_removed_is_kept_as_he_left(line, now, then):
    play(cellar(), line, "remove bo", "kill rat", *then, "keep")
    assert heroes()["Bo"]["now"].items() >= now.items()


@pytest.mark.parametrize(("line", "now"), [("remove bo", {"damage": 7}), ("kill bo", None)])
def test_a_hero_who_is_added_again_comes_with_his_sheet(line, now):
    table = cellar()
    play(table, "damage bo 7", line, "kill rat", "next cellar.toml", "add Bo", "keep")
    assert (heroes()["Bo"]["health"], heroes()["Bo"].get("now"), combatant(table, "bo")["side"]) == (12, now, "heroes")
    assert verify(table.history) is None


def test_a_hero_renamed_in_the_file_keeps_her_wounds_and_is_not_cloned(party):
    table = cellar()
    play(table, "damage ada 3", "kill rat")
    edit(party, '"Ada"', '"Ada Lovelace"')
    play(table, "next cellar.toml", "keep")
    assert table.fight.fighters["ada"].name == "Ada Lovelace"
    assert len(table.fight.fighters) == 3 and heroes()["Ada Lovelace"]["now"] == {"damage": 7}


def test_a_new_hero_in_an_old_ones_place_does_not_take_her_wounds(party):
    table = cellar()
    play(table, "damage bo 3")
    edit(party, '"Bo"', '"Cy"')
    edit(party, "health = 12", "health = 9")
    assert "not kept: Bo" in table.submit("keep") and "now" not in heroes()["Cy"]


def test_a_rename_that_was_kept_and_undone_loses_nobody():
    play(cellar(), "set ada name Adele", "keep", "undo", "kill ada", "keep")
    assert heroes()["Ada"]["now"]["dead"]


@pytest.mark.parametrize("ending", [["kill rat", "damage bo 12"], ["kill ada"]])
def test_a_hero_who_was_turned_does_not_bring_the_foes_home(ending):
    play(cellar(), "set bo side vermin", *ending, "keep", "keep new.toml")
    assert list(heroes()) == list(heroes("new.toml")) == ["Ada", "Bo"]


def test_a_dead_heros_sheet_under_a_new_name_is_a_new_hero(party):
    table = cellar()
    play(table, "kill bo", "kill rat")
    edit(party, '"Bo"', '"Cy"')
    play(table, "keep", "next cellar.toml")
    assert "now" not in heroes()["Cy"] and combatant(table, "cy")["status"] == "up"


def test_a_dead_hero_who_is_raised_as_a_foe_stays_dead():
    table = cellar()
    play(table, "kill bo", "kill rat", "next cellar.toml")
    assert "as NAME" in attempt(table, "add Bo side vermin")
    play(table, "add Bo side vermin as Wight", "damage wight 3", "keep")
    assert heroes()["Bo"]["now"]["dead"] and list(heroes()) == ["Ada", "Bo"]


def test_heroes_who_come_back_to_an_empty_table_have_their_side_and_the_files_edits(party):
    table = cellar()
    play(table, "damage bo 7", "remove ada,bo")
    edit(party, "health = 12", "health = 30")
    play(table, "next cellar.toml", "add Bo", "keep")
    bo = table.fight.fighters["bo"]
    assert (bo.side, bo.health, bo.damage, list(heroes())) == ("heroes", 30, 7, ["Ada", "Bo"])


@pytest.mark.parametrize(
    "lines",
    [
        ["set bo side vermin", "kill rat", "surrender bo", "next cellar.toml"],
        ["add Wolf side pack", "set bo side pack", "kill rat,wolf"],
    ],
)
def test_a_hero_who_was_turned_goes_on_with_his_own_side(lines):
    play(cellar(), *lines, "keep", "keep new.toml")
    assert {name: hero["side"] for name, hero in heroes("new.toml").items()} == {"Ada": "heroes", "Bo": "heroes"}


def test_what_was_set_on_a_hero_comes_back_with_him():
    table = cellar()
    play(table, "set bo health 40", "damage bo 30", "remove bo", "kill rat", "next cellar.toml", "add Bo", "keep")
    assert (heroes()["Bo"]["health"], heroes()["Bo"]["now"]) == (40, {"damage": 30})
