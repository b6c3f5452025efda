"""Counters, abilities, delaying, surrender and mounts."""

from random import Random

import pytest

from encounters.table.lookahead.candidates import candidates
from encounters.views.viewer import viewer_named
from systems.core.errors import Refused
from tests.playing import combatant, play, state, table_from

LAIR = """
system = "generic"

[[combatant]]
name = "Drake"
health = 40
pin = 20
weapons = [{ name = "bite", damage = "1d6" }]
counters = { potions = 1, tricks = { max = 2, refill = "turn" }, breath = { max = 1, refill = "5-6" } }
abilities = [
  { name = "breath", damage = "2d6 fire", area = true, resist = "1d20+2 against 13", half = true, uses = "breath" },
  { name = "potion", heals = "2d4+2", uses = "potions" },
  { name = "roar", inflicts = "Bold attack +1 until end of user", free = true, uses = "tricks" },
]

[[combatant]]
name = "Ana"
player = "ana"
health = 30
pin = 12
counters = { arrows = 1 }
weapons = [{ name = "bow", uses = "arrows" }, { name = "knife", damage = "1d4" }]

[[combatant]]
name = "Ben"
player = "ben"
health = 30
pin = 8
resists = ["fire"]
"""


@pytest.fixture
def lair():
    return table_from(LAIR, dice="ask")


def options(table):
    return {option["command"]: option for option in state(table)["prompt"]["options"]}


def turns(table, count):
    """Who is asked next, as each passes."""
    return [(state(table)["prompt"]["actor"], play(table, "pass"))[0] for _turn in range(count)]


def test_a_breath_is_rolled_once_and_each_target_resists(lair):
    # Half of the saves are passed. 2d6 averages 7; halved, 3.25; and halved twice, 49 in 36.
    assert options(lair)["use breath"]["damage"] == pytest.approx((7 + 3.25) / 2 + (3.25 + 49 / 36) / 2)
    play(lair, "use breath", "5 6", "10", "11")
    assert [combatant(lair, key)["damage"] for key in ("ana", "ben")] == [11, 2]
    assert state(lair)["active"] == "ana"


def test_a_spent_breath_is_not_offered_until_it_recharges(lair):
    play(lair, "use breath on ana", "1 1", "20", "pass", "pass")
    assert state(lair)["prompt"]["purpose"] == "recharge"
    play(lair, "4")
    assert "use breath" not in options(lair)
    with pytest.raises(Refused, match="no breath left"):
        lair.submit("use breath")
    play(lair, "pass", "pass", "pass", "5")
    assert "use breath" in options(lair)


def test_a_free_ability_leaves_the_turn_and_its_counter_refills_with_the_next(lair):
    play(lair, "use roar", "use roar")
    assert (state(lair)["active"], combatant(lair, "drake")["counters"]["tricks"]) == ("drake", 0)
    turns(lair, 3)
    assert combatant(lair, "drake")["counters"] == {"potions": 1, "tricks": 2, "breath": 1}


def test_a_weapon_is_gone_with_its_last_arrow(lair):
    play(lair, "pass", "attack drake", "1", "pass", "pass")
    assert list(options(lair)) == ["attack drake", "pass"]
    assert "knife" in options(lair)["attack drake"]["label"]


def test_a_counter_is_changed_or_made_by_hand(lair):
    play(lair, "counter ana arrow +5", "counter ana arrows -2", "counter ana holy water 3")
    assert combatant(lair, "ana")["counters"] == {"arrows": 4, "holy_water": 3}
    for line in ("counter ana arrows -5", "counter ana bolts -1", "counter ana arrrows 3"):
        with pytest.raises(Refused):
            lair.submit(line)


def test_a_player_spends_their_own_counters_and_sees_no_foes(lair):
    ana = viewer_named("ana")
    play(lair, "counter ana arrows -1", viewer=ana)
    for line in ("counter ana arrows +1", "counter drake potions -1"):
        with pytest.raises(Refused, match="only spend their own"):
            lair.submit(line, ana)
    assert "potions" not in str(state(lair, ana))


def test_tactics_breathe_on_a_crowd_and_drink_only_when_badly_hurt(lair):
    def chosen():
        return lair.fight.system.all_tactics["default"](lair.run.prompt, Random(0)).command()

    assert chosen() == "use roar on drake"
    play(lair, "use roar")
    assert chosen() == "use breath"
    play(lair, "counter drake breath 0", "damage drake 5")
    assert chosen().startswith("attack")
    play(lair, "damage drake 25")
    assert chosen() == "use potion on drake"


def test_one_who_delays_steps_in_and_keeps_that_place(lair):
    play(lair, "delay", "pass")
    assert combatant(lair, "drake")["delayed"]
    play(lair, "now drake")
    assert turns(lair, 5) == ["drake", "ben", "ana", "drake", "ben"]


def test_a_delay_past_the_rounds_end_gains_no_turn_and_no_burn(lair):
    play(lair, "effect ana Burning takes 1", "effect ana Acid takes 10 at end", "pass", "delay", "pass", "now ana")
    assert turns(lair, 3) == ["ana", "drake", "ben"]
    # Two whole rounds, and the start of her turn in the third.
    assert (state(lair)["round"], state(lair)["active"], combatant(lair, "ana")["damage"]) == (3, "ana", 23)


def test_a_delayed_turn_that_is_never_used_is_lost(lair):
    play(lair, "delay")
    assert turns(lair, 4) == ["ana", "ben", "drake", "ana"]
    with pytest.raises(Refused, match="has not delayed"):
        lair.submit("now drake")


def test_to_remove_the_one_delayed_gives_nobody_a_turn(lair):
    play(lair, "pass", "delay", "remove ana")
    assert turns(lair, 3) == ["ben", "drake", "ben"]


def test_surrender_ends_the_fight_and_revive_takes_it_back(lair):
    assert play(lair, "surrender drake")["winner"] == "players"
    assert combatant(lair, "drake")["status"] == "surrendered"
    assert play(lair, "revive drake")["winner"] is None


def test_a_mount_acts_just_after_its_rider_wherever_the_rider_goes():
    table = table_from(LAIR + '[[combatant]]\nname = "Pony"\nside = "players"\nacts_with = "Ana"', dice="ask")
    assert state(table)["order"] == ["drake", "ana", "pony", "ben"]
    assert play(table, "init ana 1")["order"] == ["drake", "ben", "ana", "pony"]
    assert play(table, "add Imp acts_with drake")["order"] == ["drake", "imp", "ben", "ana", "pony"]
    assert turns(table, 2) == ["drake", "imp"]


def test_a_half_point_of_initiative_goes_first(lair):
    assert play(lair, "init ben 12,5")["order"] == ["drake", "ben", "ana"]
    assert lair.history.fight_at(lair.history.head.number).fighters["ben"].initiative == 12.5


@pytest.mark.parametrize("rats", ["pin = 15", 'initiative = "1d2+13", arrives = 2'])
def test_copies_that_come_in_together_take_the_place_of_their_initiative(rats):
    heroes = '{ name = "A", player = "a", pin = 20 }, { name = "B", player = "b", pin = 10 }'
    table = table_from(f'system = "generic"\ncombatant = [{heroes}, {{ name = "Rat", count = 2, {rats} }}]')
    if "arrives" in rats:
        play(table, "pass", "pass")
    assert state(table)["order"] == ["a", "rat-1", "rat-2", "b"]


CROWD = LAIR + '[[combatant]]\nname = "Cy"\nplayer = "cy"\nhealth = 30\npin = 15\n'


def hurt(table):
    return [key for key, fighter in table.fight.fighters.items() if fighter.damage]


@pytest.mark.parametrize("line", ["use breath", "go"])
def test_with_no_map_an_area_catches_two_foes_in_the_order_of_initiative(line):
    table = table_from(CROWD.replace("free = true, ", ""))
    play(table, line)
    assert hurt(table) == ["ana", "cy"]


def test_an_area_is_offered_on_those_it_would_catch_and_on_every_foe():
    labels = {command: option["label"] for command, option in options(table_from(CROWD)).items()}
    assert labels["use breath on cy,ana"] == "Use breath (1 left) on Cy, Ana"
    assert labels["use breath on ana,ben,cy"] == "Use breath (1 left) on every foe"


@pytest.mark.parametrize(
    ("text", "line", "caught"),
    [
        (CROWD.replace("area = true", "area = true, targets = 1"), "use breath", ["cy"]),
        (CROWD + "[rules]\narea_targets = 3", "use breath", ["ana", "ben", "cy"]),
        (CROWD, "use breath on ana,ben,cy", ["ana", "ben", "cy"]),
    ],
)
def test_the_sheet_the_rules_or_the_gm_can_say_how_many_an_area_catches(text, line, caught):
    table = table_from(text.replace("2d6 fire", "8 fire"))
    play(table, line)
    assert hurt(table) == caught


def test_a_saved_area_that_names_nobody_caught_everyone():
    run = table_from(CROWD).run
    assert len(run.prompt.read(run.words("use breath")).targets(run.fight, run.prompt.actor)) == 3


def test_neither_advice_nor_chance_widens_an_area_to_every_foe():
    prompt = table_from(CROWD).run.prompt
    moves = [*candidates(prompt, prompt.default()), *(prompt.at_random(Random(seed)) for seed in range(60))]
    assert {move.command() for move in moves if move.detail == "breath"} == {"use breath on cy,ana"}
