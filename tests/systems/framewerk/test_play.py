"""Cards, secrets, the next fight, tactics and the shipped encounters."""

import tomllib
from random import Random

import pytest

from encounters.files.loader import read_encounter
from encounters.simulation import simulate
from encounters.views.viewer import viewer_named
from systems.core.errors import Refused
from tests.playing import combatant, play, state, table_from

DUEL = """
system = "framewerk"

[[combatant]]
name = "Ada"
side = "a"
player = "p1"
actions = 3
skills = { marksman = 3, dodge = 3 }
weapons = [{ name = "gun", shots = 12, automatic = true }]

[[combatant]]
name = "Bo"
side = "b"
agility = 37
actions = 1
vitality = 43
armour = 1
"""
MIRROR = """
system = "framewerk"
combatant = [
  {{ name = "Red", side = "red", template = "it", count = 3 }},
  {{ name = "Blue", side = "blue", template = "it", count = 3, tactics = "{tactics}" }},
]

[template.it]
agility = 8
perception = 10
drama = 4
skills = {{ dodge = 2, marksman = 3 }}
weapons = [{{ name = "gun", damage = 1, shots = 14, automatic = true }}]
"""


def tags(table):
    return [tag.text for tag in table.fight.system.card(table.fight, table.fight.fighters["ada"]).tags]


def test_a_card_shows_the_actions_left_and_the_wound_level():
    table = table_from(DUEL, dice="ask")
    play(table, "init ada 99", "1", "declare 3")
    assert tags(table) == ["actions 3/3 −4"]
    play(table, "pass", "damage ada 21")
    assert tags(table) == ["actions 1/3 −4", "moderate wounds −3", "half movement"]


def test_players_learn_none_of_a_foes_numbers():
    table = table_from(DUEL + "fear = 29", dice="ask")
    play(table, "init ada 99", "1", "total 4", "1", "declare 1", "attack bo +50", "total 4", "total 3", "total 20", "9")
    play(table, "attack ada", "4", "total 4")
    secrets = ("37", "29", "= 40", "margin", "[9]", "takes 11", "needs 39")
    gm, player = (" ".join(state(table, viewer_named(seat))["log"]) for seat in ("gm", "p1"))
    assert [secret for secret in secrets if secret in gm] == list(secrets)
    assert [secret for secret in secrets if secret in player] == []
    assert "Ada hits Bo" in player


@pytest.mark.parametrize(
    ("rules", "damage", "drama", "shots"),
    [("", 12, 8, 9), ("rules.recovery = { damage = 5, drama = 9, reload = true }", 7, 10, 12)],
)
def test_wounds_drama_and_shots_go_on_to_the_next_fight_but_fear_ends(tmp_path, rules, damage, drama, shots):
    (tmp_path / "next.toml").write_text(DUEL, encoding="utf-8")
    table = table_from(rules + DUEL + "fear = 29", dice="ask")
    play(table, "init ada 99", "1", "total 4", "1", "declare 1", "attack bo burst drama 2", "fumble", "damage ada 12")
    assert table.fight.fighters["ada"].shaken
    play(table, f"next {tmp_path / 'next.toml'}")
    ada = combatant(table, "ada")
    assert (ada["damage"], ada["drama"], ada["shots"]) == (damage, drama, {"gun": shots})
    assert not table.fight.fighters["ada"].shaken


def test_a_survivor_at_deaths_door_starts_the_next_fight_down(tmp_path):
    (tmp_path / "next.toml").write_text(DUEL, encoding="utf-8")
    table = table_from(DUEL)
    play(table, "damage ada 41", f"next {tmp_path / 'next.toml'}")
    assert combatant(table, "ada")["status"] == "down"


def test_a_misspelt_weapon_skill_is_not_taken_for_an_untrained_one():
    with pytest.raises(Refused, match="marksman"):
        table_from(DUEL.replace("shots = 12", 'skill = "marksmen"'))


def test_the_default_tactics_clearly_beat_random_ones():
    assert (
        simulate(read_encounter(tomllib.loads(MIRROR.format(tactics="random"))), 200, seed=1, jobs=1).chance("red")
        > 0.75
    )


@pytest.mark.parametrize("tactics", ["default", "aggressive", "cautious"])
def test_tactics_give_only_answers_that_a_person_could(tactics):
    for seed in range(5):
        table = table_from(MIRROR.format(tactics=tactics), seed=seed)
        while not state(table)["winner"]:
            prompt = table.run.prompt
            move = table.fight.system.all_tactics[prompt.actor.tactics](prompt, Random(seed))
            play(table, move.command())
        assert any(fighter["shots"]["gun"] < 14 for fighter in state(table)["combatants"])
