"""Overruling a roll, and spending a point on one."""

import pytest

from encounters.files.loader import load_encounter
from encounters.opening import start
from encounters.table.verify import verify
from encounters.views.viewer import SPECTATOR, Viewer
from tests.encounters.fights import SKIRMISH, SYSTEMS, attempt, encounters_of, labels, reach_a_turn, snapshot
from tests.playing import combatant, events, play, state, table_from

DUEL = """
system = "mahamoth"
[[combatant]]
name = "Hero"
player = "ana"
rank = "hero"
hero_points = 3
pin = 9
[[combatant]]
name = "Foe"
rank = "villain"
vitality = 40
pin = 1
"""


def test_hit_and_miss_overrule_the_dice_and_undo_takes_the_ruling_back():
    table = table_from(SKIRMISH, dice="ask")
    play(table, "attack", "1")
    missed = snapshot(table)
    assert play(table, "hit")["prompt"]["purpose"] == "damage"
    play(table, "8")
    assert combatant(table, "bandit-1")["damage"] == 11
    assert play(table, "miss")["active"] == "bandit-1"
    assert combatant(table, "bandit-1")["damage"] == 0
    play(table, "undo", "undo", "undo")
    assert snapshot(table) == missed
    assert verify(table.history) is None


def test_reroll_asks_for_the_last_roll_or_the_one_named():
    table = table_from(SKIRMISH, dice="ask")
    assert play(table, "attack", "15", "8", "reroll")["prompt"]["purpose"] == "damage"
    play(table, "1")
    assert combatant(table, "bandit-1")["damage"] == 4
    assert play(table, "reroll attack")["prompt"]["purpose"] == "attack"
    assert "no such roll" in attempt(table, "reroll damage")


def test_a_roll_is_out_of_reach_once_the_next_turn_has_begun():
    table = table_from(SKIRMISH)
    play(table, "attack", "pass")
    assert "Undo" in attempt(table, "hit")


def test_rerolling_an_attack_gives_new_dice_for_it_and_for_nothing_else():
    table = table_from(SKIRMISH.replace('"1d8+3"', '"10d20"').replace("health = 12", "health = 999"))
    play(table, "attack +20")
    attacks, damages = set(), set()
    for _again in range(8):
        play(table, "reroll attack")
        attacks.add(next(event.roll.faces for event in events(table) if event.code == "hits"))
        damages.add(combatant(table, "bandit-1")["damage"])
    assert len(attacks) > 3 and len(damages) == 1


@pytest.mark.parametrize("ruling", ["hit", "miss", "reroll attack"])
@pytest.mark.parametrize("dice", ["auto", "ask"])
def test_what_the_gm_did_since_is_kept_with_its_own_dice(ruling, dice):
    table = table_from(SKIRMISH, dice=dice)
    for line in ("attack", "add wolf", "roll 3d100", "effect eloise Hex", "test eloise 4d100", "always eloise ask"):
        play(table, line)
        reach_a_turn(table)
    wolf = table.fight.fighters["wolf"]
    kept = [line for line in state(table)["log"] if " rolls " in line or "asked each time" in line]
    for _twice in range(2):
        play(table, ruling)
        reach_a_turn(table)
        again = table.fight.fighters["wolf"]
        assert (again.health, again.initiative) == (wolf.health, wolf.initiative)
        assert [state(table)["log"].count(line) for line in kept] == [1, 1, 1]
        assert labels(table, "eloise") == ["Hex"]
    assert verify(table.history) is None


def test_overruling_the_last_blow_of_a_round_keeps_the_next_rounds_initiative():
    text = SKIRMISH.replace("initiative = 12", 'initiative = "1d100+20"').replace("= 20", '= "1d20"')
    table = table_from(text + "[rules]\ninitiative_each_round = true")
    play(table, "all pass", "attack")
    rolled = [fighter.initiative for fighter in table.fight.fighters.values()]
    for ruling in ("miss", "reroll", "miss", "hit"):
        assert play(table, ruling)["round"] == 2
        assert [fighter.initiative for fighter in table.fight.fighters.values()] == rolled


def test_a_miss_takes_back_the_end_of_the_fight():
    table = table_from(SKIRMISH, dice="ask")
    assert play(table, "kill bandit-2,bandit-3", "damage bandit-1 11", "attack", "20", "8")["winner"] == "party"
    assert play(table, "miss")["active"] == "bandit-1"


def test_a_ruling_that_does_not_fit_what_followed_is_refused_whole():
    table = table_from(SKIRMISH, dice="ask")
    before = play(table, "damage bandit-1 11", "attack", "20", "8", "revive bandit-1")
    assert "Undo" in attempt(table, "miss")
    assert state(table) == before


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_blow_ruled_a_miss_hurts_nobody_in_any_game(system):
    table = start(load_encounter(encounters_of(system)[0]), 1)
    for _turn in range(30):
        reach_a_turn(table)
        target = table.fight.usual_target(table.run.prompt.actor)
        taken = target.taken
        play(table, "")
        reach_a_turn(table)
        if table.fight.fighters[target.id].taken > taken:
            break
    play(table, "miss")
    reach_a_turn(table)
    assert table.fight.fighters[target.id].taken == taken
    assert table.history.steps[-1].number > 1 and verify(table.history) is None


def test_play_does_not_wait_for_a_point_but_it_can_still_be_spent():
    table, ana = table_from(DUEL, dice="players"), Viewer("ana")
    missed = play(table, "attack", "1 2", viewer=ana)
    assert (missed["active"], [offer["command"] for offer in missed["offers"]]) == ("foe", ["spend reroll"])
    assert state(table, SPECTATOR)["offers"] == []
    assert attempt(table, "spend", Viewer("bo")) and attempt(table, "keep", ana)
    play(table, "effect foe Hex")
    assert play(table, "spend", viewer=ana)["prompt"]["purpose"] == "attack"
    assert (combatant(table, "hero")["hero_points"], labels(table, "foe")) == (2, ["Hex"])
    assert verify(table.history) is None


def test_an_offer_can_be_taken_even_if_an_override_since_no_longer_fits():
    table = table_from(DUEL.replace("vitality = 40", "vitality = 1"), dice="ask")
    assert play(table, "attack", "5 5", "take", "2")["winner"]
    offers = play(table, "revive foe", "effect foe Hex")["offers"]
    log = play(table, offers[0]["command"])["log"]
    assert any(line.endswith("no longer fits, and is left out: revive foe") for line in log)
    assert (combatant(table, "hero")["hero_points"], labels(table, "foe")) == (2, ["Hex"])
    assert verify(table.history) is None


def test_a_point_that_was_spent_cannot_be_spent_again_on_the_same_dice():
    table = table_from(DUEL.replace("hero_points = 3", "hero_points = 1"), dice="ask")
    assert play(table, "attack", "1 2", "spend", "1 2")["offers"] == []
    assert attempt(table, "spend")


def test_an_offer_lapses_when_the_next_turn_is_played():
    table = table_from(DUEL, dice="ask")
    assert play(table, "attack", "1 2", "pass")["offers"] == []


def test_rulings_between_overrides_do_not_make_ever_longer_steps():
    table = table_from(SKIRMISH)
    play(table, "attack")
    for _again in range(4):
        play(table, *["note eloise x"] * 20, "reroll attack")
    play(table, *["note eloise x"] * 21)
    assert "Too much" in attempt(table, "reroll attack")
