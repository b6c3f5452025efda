"""Damage by dice and type, temporary health, and effects that act. Every figure is worked out from the manual."""

import pytest

from encounters.table.verify import verify
from encounters.views.viewer import viewer_named
from systems.core.errors import Refused
from tests.playing import combatant, play, state, table_from

CAVE = """
system = "generic"
effects = { Burning = "takes 1d6 fire for 3 rounds" }

[[combatant]]
name = "Ana"
player = "ana"
hp = 30
ac = 12
pin = 17
weapons = [
  { name = "sword", attack = "+4", damage = "1d8", type = "slashing" },
  { name = "moonblade", attack = "+4", damage = "1d8 slashing + 1d4 fire", tags = ["magical"] },
  { name = "torch", attack = "+4", damage = "1d4 fire", inflicts = "Burning" },
]

[[combatant]]
name = "Troll"
health = 60
defence = 11
armour = 1
pin = 5
resists = ["cold", "slashing unless magical or silvered"]
immune = ["poison"]
vulnerable = ["fire"]
weapons = [{ name = "claw", attack = "+2", damage = "1d6" }]
"""


@pytest.fixture
def cave():
    return table_from(CAVE, dice="ask")


def lost(table, key):
    return combatant(table, key)["damage"]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["damage troll 7"], 7),
        (["damage troll 2d6+3 fire", "2 4"], 18),
        (["damage troll 2d6 + 3 Fire damage", "2 4"], 18),
        (["damage troll 7 cold"], 3),
        (["damage troll 15 cold half"], 3),
        (["damage troll 15 fire half"], 14),
        (["damage troll 15 half damage"], 7),
        (["damage troll 9 poison"], 0),
        (["damage troll 9 slashing"], 4),
        (["damage troll 9 silvered slashing"], 9),
        (["damage troll 9 hp"], 9),
        (['damage troll 9 "fier"'], 9),
        (["attack troll", "10", "8"], 3),
        (["attack troll with moonblade", "10", "8 3"], 13),
        (["temp troll 5", "temp troll 3", "damage troll 4 fire"], 3),
        (["damage troll 20", "heal troll 2d4+2", "1 3"], 14),
    ],
)
def test_harm_goes_by_dice_half_armour_type_and_temporary_health(cave, lines, expected):
    play(cave, *lines)
    assert lost(cave, "troll") == expected
    assert verify(cave.history) is None


@pytest.mark.parametrize(
    "line", ["damage troll 9 fier", "damage troll 9 double", "damage troll -4", "damage troll 4 ana", "heal ana 4 fire"]
)
def test_an_amount_that_could_be_misread_is_refused(cave, line):
    with pytest.raises(Refused):
        cave.submit(line)


def test_one_roll_serves_all(cave):
    assert play(cave, "damage ana,troll 2d6")["prompt"]["dice"] == "2d6"
    play(cave, "3 4")
    assert (lost(cave, "ana"), lost(cave, "troll")) == (7, 7)


def test_temporary_health_is_lost_first_is_not_healed_and_comes_back_on_undo(cave):
    play(cave, "temp ana 5", "damage ana 7")
    assert (lost(cave, "ana"), combatant(cave, "ana").get("temp")) == (2, None)
    play(cave, "undo")
    assert (lost(cave, "ana"), combatant(cave, "ana")["temp"]) == (0, 5)
    play(cave, "damage ana 2", "heal ana 9")
    assert combatant(cave, "ana")["temp"] == 3


def test_a_game_of_wounds_refuses_temporary_health():
    table = table_from('system = "subabysse"\ncombatant = [{ name = "A", side = "a" }, { name = "B" }]')
    with pytest.raises(Refused, match="no health"):
        table.submit("temp a 5")


@pytest.mark.parametrize(("rule", "left"), [("false", -10), ("true", 5)])
def test_healing_may_start_from_zero(rule, left):
    table = table_from(CAVE + f"[rules]\nheal_from_zero = {rule}")
    play(table, "damage ana 45", "heal ana 5")
    assert 30 - lost(table, "ana") == left


def test_three_rounds_of_burning_are_three_burns_that_armour_does_not_stop(cave):
    play(cave, "attack troll with torch", "10", "2")
    assert lost(cave, "troll") == 2
    for face in "123":
        assert state(cave)["prompt"]["purpose"] == "damage"
        play(cave, face, "pass", "pass")
    assert (lost(cave, "troll"), combatant(cave, "troll")["effects"]) == (2 + 12, [])


def test_a_weapon_inflicts_only_when_it_does_damage(cave):
    play(cave, "attack troll with torch", "10", "1")
    assert combatant(cave, "troll")["effects"] == []


def test_one_who_is_down_still_bleeds_and_can_be_tested(cave):
    play(cave, "add Bob side players health 9 pin 10", "damage ana 30", "effect ana Bleeding takes 2 at end")
    play(cave, "pass", "pass")
    assert lost(cave, "ana") == 32
    assert "Ana passes a test of 1d20" in play(cave, "test ana 1d20 against 10", "12")["log"]


def test_an_effect_ticks_once_a_round_however_many_passes():
    fighters = '[{ name = "A", side = "a", actions = 3, pin = 9 }, { name = "B", pin = 1 }]'
    table = table_from(f'system = "framewerk"\ncombatant = {fighters}')
    play(table, "effect a Acid takes 1", "effect a Smoke takes 2 at end", "declare 3", *["pass"] * 4)
    assert (state(table)["round"], lost(table, "a")) == (2, 3)


def test_the_dazed_lose_their_turns_until_they_pass_the_test(cave):
    prompt = play(cave, "effect ana Dazed cannot act until passes 1d20+2 against 12")["prompt"]
    assert (prompt["actor"], prompt["purpose"]) == ("ana", "resistance")
    assert play(cave, "9", "pass")["prompt"]["purpose"] == "resistance"
    assert play(cave, "10", "pass")["prompt"]["kind"] == "action"
    assert combatant(cave, "ana")["effects"] == []


def test_a_blessing_is_rolled_with_each_attack_and_the_odds_count_it(cave):
    # 1d20+4 against 11 hits on 14 faces, and a d4 adds 2.5 to those.
    assert play(cave, "effect ana Bless attack +1d4")["prompt"]["options"][0]["chance"] == pytest.approx(16.5 / 20)
    assert "Ana hits Troll with sword" in play(cave, "attack troll", "3", "4")["log"]
    assert "Ana misses Troll with sword" in play(cave, "1", "pass", "attack troll", "2", "4")["log"]


def test_sleep_ends_when_its_bearer_is_hurt(cave):
    play(cave, "effect troll Asleep cannot act until hurt", "pass")
    assert state(cave)["active"] == "ana"
    play(cave, "damage troll 1")
    assert combatant(cave, "troll")["effects"] == []


@pytest.mark.parametrize(
    ("words", "label", "meaning"),
    [
        ("ongoing damage 5", "ongoing", {"takes": "5"}),
        ("ongoing 5 fire", "ongoing", {"takes": "5[fire]"}),
        ("on fire 1d6", "on fire", {"takes": "1d6"}),
        ("Bleeding 2", "Bleeding", {"takes": "2"}),
        ("Bleeding -2 hp", "Bleeding", {"takes": "2"}),
        ("Curse 1d4 + 1 necrotic damage per round", "Curse", {"takes": "1d4[necrotic]+1"}),
        ("Curse -2 each turn", "Curse", {"takes": "2"}),
        ("Venom suffers 2, can't act", "Venom", {"takes": "2", "cannot_act": True}),
        ("regeneration +5", "regeneration", {"regains": "5"}),
        ("fast healing 1d4", "fast healing", {"regains": "1d4"}),
        ("Moss regains 2 hp at end", "Moss", {"regains": "2", "at_end": True}),
        ("Shield AC +5", "Shield", {"modifiers": (("defence", 5),)}),
        ("Shield +5 to AC", "Shield", {"modifiers": (("defence", 5),)}),
        ("Shield AC+5", "Shield", {"modifiers": (("defence", 5),)}),
        ("Aim +2 to hit and +1 dmg", "Aim", {"modifiers": (("attack", 2), ("damage", 1))}),
        ("defence +2", "defence", {"modifiers": (("defence", 2),)}),
        ("Bane -1d4", "Bane", {"dice": (("all", "-1d4"),)}),
        ("Rage damage 2", "Rage", {"modifiers": (("damage", 2),)}),
        ("Poisoned -2", "Poisoned", {"modifiers": (("all", -2),)}),
        ("takes cover", "takes cover", {}),
        ("under attack", "under attack", {}),
        ("Exhaustion 2", "Exhaustion 2", {}),
        ("Brasier subit 1d6 feu en fin de tour", "Brasier", {"takes": "1d6[feu]", "at_end": True}),
    ],
)
def test_an_effect_is_read_as_a_gm_means_it(cave, words, label, meaning):
    play(cave, f"effect troll {words}")
    (effect,) = cave.fight.fighters["troll"].effects
    assert {key: value for key, value in effect._asdict().items() if value} == {"label": label, **meaning}
    assert verify(cave.history) is None


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("effect ana Bless 1d4", "Bless all +1d4"),
        ("effect ana Burning +5", "Burning takes 5"),
        ("effect ana Haste speed +10", "set"),
        ("effect ana Aid hp +5", "temp"),
        ("effect ana +2", "needs a name"),
        ("effect ana Stunned for 1d4 rounds", "roll 1d4"),
        ("effect ana Stunned 1 minute", "for 3 rounds"),
        ("effect ana Held save ends", "until passes"),
        ("effect ana Held until passes 1d20", "against 12"),
        ("set ana health +5", "set ana health 5 · set ana health += 5"),
        ("set ana health -5", "set ana health -= 5 · damage ana 5"),
        ("set ana ac +2", "set ana ac += 2"),
        ("set ana health = -2", "damage ana 2"),
        ("set ana ac -2", "set ana ac -= 2 · set ana ac = -2"),
        ("add Ogre strength 19", "Unknown key"),
    ],
)
def test_a_line_that_could_be_misread_is_refused_with_the_line_to_type(cave, line, advice):
    with pytest.raises(Refused) as refusal:
        cave.submit(line)
    assert advice in str(refusal.value)


def test_the_log_says_how_a_line_was_read_to_those_who_may_know(cave):
    log = play(cave, "effect troll ongoing 5 fire for 2 rounds", "init ana -5")["log"]
    assert log[-3:] == [
        "Troll: ongoing begins",
        "  takes 5 fire a turn, until round 3",
        "Ana goes from initiative 17 to −5",
    ]
    assert "5 fire" not in str(state(cave, viewer_named("ana")))


def test_a_value_can_be_set_below_zero(cave):
    play(cave, "set ana defence = -2")
    assert cave.fight.fighters["ana"].sheet.defence == -2


def test_a_value_changes_by_so_much(cave):
    play(
        cave,
        "damage ana 4",
        "set ana health += 5",
        "set ana defence-=2",
        "set troll initiative +2",
        "init troll += 12.5",
    )
    ana, troll = cave.fight.fighters.values()
    assert (ana.health, ana.damage, ana.sheet.defence, str(troll.sheet.initiative)) == (35, 4, 10, "1d20+2")
    assert (state(cave)["order"], combatant(cave, "troll")["initiative"]) == (["troll", "ana"], 17.5)


def test_a_change_leaves_spent_points_spent():
    fighters = '[{ name = "A", player = "a", pin = 9 }, { name = "B", pin = 1 }]'
    table = table_from(f'system = "framewerk"\ncombatant = {fighters}')
    play(table, "test a agility drama 3", "set a drama += 1")
    assert combatant(table, "a")["drama"] == 8


@pytest.mark.parametrize("keys", ["hp 59 ac 11", "59 hp 11 ac", "HP: 59, AC: 11", "hp=59 ac11", "59hp defense 11"])
def test_a_newcomer_is_given_in_short(cave, keys):
    play(cave, f"add Ogre {keys} pin 1")
    ogre = cave.fight.fighters["ogre"]
    assert (ogre.health, ogre.sheet.defence) == (59, 11)


def test_a_rolled_number_of_copies_join(cave):
    assert play(cave, "add 1d4 leech pin 1")["prompt"]["dice"] == "1d4"
    assert play(cave, "3")["order"] == ["ana", "troll", "leech-1", "leech-2", "leech-3"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('effects = { A = "B", B = "A" }', "cannot stand for another"),
        ('effects = { A = "takes lots" }', "does not fit"),
        ('combatant = [{ name = "X", effects = ["Held until passes wisdom"] }]', "cannot be read as dice"),
        ('combatant = [{ name = "X", abilities = [{ name = "bomb", uses = "bombs" }] }]', "no counter called"),
        ('combatant = [{ name = "X", counters = { a = { refill = "daily" } } }]', "5-6"),
        ('combatant = [{ name = "X", acts_with = "Y" }, { name = "Y", acts_with = "X" }]', "circle"),
    ],
)
def test_a_file_is_refused_before_its_words_fail_in_play(text, cause):
    with pytest.raises(Refused, match=cause):
        table_from(f'system = "generic"\n{text}')


def test_a_change_of_rolled_hit_points_adds_to_what_was_rolled():
    fighters = '[{ name = "A", player = "a", hp = 9, pin = 9 }, { name = "B", hp = "20d8+2", pin = 1 }]'
    table = table_from(f'system = "5e"\ncombatant = {fighters}')
    rolled = table.fight.fighters["b"].most_hp
    play(table, "damage b 2", "set b hp += 5", "set a hp -= 4")
    assert [(fighter.most_hp, fighter.damage) for fighter in table.fight.fighters.values()] == [(5, 0), (rolled + 5, 2)]


def test_hit_points_are_vitality_in_mahamoth():
    table = table_from('system = "mahamoth"\ncombatant = [{ name = "A", player = "a", hp = 14 }, { name = "B" }]')
    play(table, "add Ogre hp 20", "set a pv += 2")
    assert [combatant(table, key)["vitality"] for key in ("a", "ogre")] == [16, 20]


def test_a_side_can_be_named_unless_a_fighter_is_called_so():
    fighters = (
        '[{ name = "Ana", side = "an" }, { name = "Bo", side = "an" }, { name = "Rat", side = "Foes", count = 2 }]'
    )
    table = table_from(f'system = "generic"\ncombatant = {fighters}')
    play(table, "damage foes 3", "damage an 1")
    assert [fighter.damage for fighter in table.fight.fighters.values()] == [1, 0, 3, 3]
