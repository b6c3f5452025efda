"""Tactics, sheets, secrets and the simulator's verdict."""

import pytest

from encounters.files.loader import load_encounter, read_encounter
from encounters.opening import start
from encounters.party.members import going_on
from encounters.simulation import simulate
from encounters.views.viewer import Viewer
from systems.core.errors import Refused
from tests.playing import events, play, state
from tests.tui.screens import playing
from tui.line_mode import reply_to
from tui.simulation.verdict import footnotes

MARO = {"name": "Maro", "template": "Maro", "player": "ana", "pin": 5}


def encounter(*fighters):
    return read_encounter({"system": "5e", "combatant": list(fighters)})


def foe(template, **keys):
    return {"name": "Foe", "template": template, "pin": 10, **keys}


def done_by(table, key):
    """The weapons and abilities that it has used, in order."""
    own = (event for event in events(table) if event.actor and event.actor.id == key)
    return [
        event.details.get("weapon") or event.details["ability"]
        for event in own
        if event.code in ("hits", "misses", "uses", "uses_on")
    ]


def played(key, *fighters, first=()):
    table = start(encounter(*fighters), seed=1, dice="auto")
    for line in (*first, f"auto {key}"):
        table.submit(line)
    return table


def test_tactics_make_the_whole_multiattack():
    table = played("foe", foe("Troll"), MARO | {"hp": 500})
    assert sorted(done_by(table, "foe")) == ["bite", "claw", "claw"]


def test_tactics_breathe_on_a_crowd_and_bite_while_the_breath_is_spent():
    party = MARO | {"hp": 500, "count": 3}
    assert done_by(played("foe", foe("Young Green Dragon"), party), "foe") == ["poison breath"]
    table = played("foe", foe("Young Green Dragon"), party, first=["counter foe poison_breath 0"])
    assert sorted(done_by(table, "foe")) == ["bite", "claw", "claw"]


def test_tactics_heal_the_fallen():
    ilse = {"name": "Ilse", "template": "Ilse", "pin": 20}
    table = played("ilse", ilse, foe("Hill Giant"), MARO, first=["damage maro 28"])
    assert table.fight.fighters["maro"].status == "up"
    assert len(done_by(table, "ilse")) == 2, "the healing is a bonus action"


def test_tactics_take_a_legendary_action_after_another_turn():
    table = played("foe", foe("Adult White Dragon", pin=1), MARO | {"hp": 500}, {**MARO, "name": "Bo", "pin": 3})
    table.submit("pass")
    assert done_by(table, "foe") in (["tail"], ["wing attack"])


def test_the_verdict_gives_the_foes_experience_and_what_it_leaves_out():
    result = simulate(encounter(MARO | {"texts": []}, foe("Zombie", count=3), foe("Ogre", name="Ogre")), 2, 1, jobs=1)
    assert (result.as_json()["experience"], result.as_json()["unplayed"]) == (
        3 * 50 + 450,
        {"Foe": ["undead fortitude"]},
    )
    worth, left_out = footnotes(result.position)
    assert "600" in worth and "Foe (undead fortitude)" in left_out


def test_a_foes_texts_are_on_its_full_card_and_in_reminders_for_the_gm_alone():
    texts = [{"name": "Plan", "text": "It flees when [b]hurt[/b].", "when": "turn"}]
    table, player = start(encounter(foe("Ogre", texts=texts), MARO), seed=1, dice="auto"), Viewer("ana")
    assert "It flees when [b]hurt[/b]." in reply_to(table, "status foe")
    assert any("It flees" in line.text for line in table.view().log.since(None))
    seen = [reply_to(table, "status foe", player, player), *(line.text for line in table.view(player).log.since(None))]
    assert not any("flees" in text for text in seen)


@pytest.mark.parametrize(
    ("written", "feet"), [("150/600", (150, 600)), (120, (120, 120)), ("9/36 m", (30, 120)), ("80 / 320 ft", (80, 320))]
)
def test_a_range_is_read_as_people_write_it(written, feet):
    weapon = encounter({"name": "A", "weapons": [{"name": "bow", "range": written}]}).fighters[0].sheet.weapons[0]
    assert (weapon.normal_range, weapon.long_range) == feet


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ({"multiattack": ["greatclub", "greatclob"]}, "greatclub"),
        ({"legendary": [{"name": "Stamp"}]}, "Stamp"),
        ({"saves": {"luck": 2}}, "luck"),
        ({"weapons": [{"name": "bow", "range": "600/150"}]}, "150/600"),
        ({"weapons": ["club"]}, "attack"),
        ({"abilities": [{"name": "roar", "resist": "wisdom"}]}, "against 14"),
    ],
)
def test_a_sheet_that_cannot_be_played_is_refused_with_the_fix(keys, said):
    with pytest.raises(Refused, match=said):
        encounter(foe("Ogre", **keys))


def test_a_hero_without_a_weapon_has_an_unarmed_strike():
    """1 + Strength in damage, and proficient: +3 at level 5."""
    hero = {"name": "Ilse", "player": "ana", "pin": 20, "hp": 30, "strength": 14, "hit_dice": "5d8"}
    table = start(encounter(hero, foe("Bandit", ac=15, hp=11)), seed=1, dice="ask")
    table.submit("attack foe / 10")
    assert table.fight.fighters["foe"].damage == 3


def test_nobody_is_still_prone_or_held_when_the_next_fight_begins():
    table = start(encounter(MARO, foe("Bandit")), seed=1, dice="auto")
    for line in ("effect maro prone", "effect maro restrained", "effect maro poisoned", "kill foe"):
        table.submit(line)
    (maro,) = going_on(table.fight)
    assert [effect.label for effect in maro.effects] == ["poisoned"]


def test_a_potion_is_offered_only_to_one_who_is_hurt():
    hero = {"name": "Ana", "player": "ana", "hp": 9, "pin": 20, "abilities": [{"name": "potion", "heals": "2d4+2"}]}
    table = start(read_encounter({"system": "5e", "combatant": [hero, {"name": "Orc", "hp": 9, "pin": 1}]}), seed=1)

    def offered():
        return any("potion" in option.label for option in table.view().prompt.options)

    assert not offered()
    table.submit("damage ana 3")
    assert offered()


def test_tactics_prefer_the_claws_that_paralyse_to_a_slightly_better_bite():
    assert done_by(played("foe", foe("Ghoul"), MARO), "foe") == ["claws"]


async def test_the_closing_summary_shares_out_the_experience_of_the_beaten():
    table = start(encounter(MARO, MARO | {"name": "Twin"}, foe("Goblin", count=3)), seed=1, dice="auto")
    table.submit("damage foes 99")
    async with playing(table) as screen:
        assert "150 XP, 75 each" in screen.text


def test_a_roll_names_its_save_even_when_the_bonus_is_nothing():
    table = start(encounter(MARO, foe("Goblin")), seed=1, dice="auto")
    table.submit("rolls ask")
    table.submit("test maro wisdom save against 12")
    assert table.view().prompt.question == "Maro: roll 1d20 for the wisdom save"


@pytest.mark.parametrize(
    ("template", "before", "means"),
    [
        # Magic missile does 10.5, and a fire bolt about 3.6.
        ("Tavish", [], "magic missile"),
        ("Tavish", ["damage foe 40"], "fire bolt"),
        ("Tavish", ["counter hero slots_1 2", "counter hero slots_2 1"], "fire bolt"),
        ("Tavish", ["counter hero slots_1 2", "damage maro 28"], "magic missile"),
        # At level 9 a fire bolt does about 9.
        ("Magister Tavish", ["counter hero slots_3 0", "counter hero slots_4 0"], "fire bolt"),
        ("Abbess Ilse", ["damage foe 40"], "mace"),
    ],
)
def test_a_hero_spends_a_slot_for_a_clear_gain_or_in_trouble(template, before, means):
    hero = {"name": "Hero", "template": template, "player": "ben", "pin": 20}
    assert done_by(played("hero", hero, MARO, foe("Ogre", hp=59), first=before), "hero")[0] == means


def test_a_foe_has_no_later_fight_to_keep_slots_for():
    table = played("foe", foe("Tavish", side="foes"), MARO, first=["damage maro 20", "counter foe slots_1 1"])
    assert done_by(table, "foe")[0] == "magic missile"


@pytest.mark.parametrize(("line", "hours"), [("rest short", 1), ("rest long", 8)])
def test_a_rest_can_be_called_short_or_long(line, hours):
    table = start(encounter(MARO, foe("Goblin")), seed=1, dice="auto")
    table.submit("damage foe 99")
    table.submit(line)
    assert [event.details["hours"] for event in events(table) if event.code == "rests"] == [hours]


async def test_a_caster_keeps_its_armour_class_on_its_card_and_its_spells_are_named():
    table = start(load_encounter("rime-hollow"), seed=4, dice="auto")
    play(table, "pass", "pass", "pass")
    async with playing(table, size=(160, 45)) as screen:
        assert "AC 15" in screen.text
        hints = screen.app.screen.question.hints()
    assert "fireball" in [hint[1] for hint in hints]


def test_the_odds_of_an_area_count_the_foes_alone_and_the_log_speaks_of_saves():
    blast = {"name": "blast", "damage": 10, "resist": "dexterity against 30", "area": True, "range": 60}
    mage = {"name": "Mage", "player": "ben", "side": "heroes", "pin": 20, "abilities": [blast]}
    document = {"system": "5e", "zone": [{"name": "Hall"}], "combatant": [mage, MARO, foe("Ogre")]}
    table = start(read_encounter(document), seed=1, dice="auto")
    assert [option["damage"] for option in state(table)["prompt"]["options"] if "blast" in option["command"]] == [10]
    assert "Foe fails the save against blast" in play(table, "use blast")["log"]


def test_a_trait_does_not_tell_the_players_who_is_behind_an_alias():
    butler = {"name": "Count", "alias": "Butler", "hp": 30, "pin": 9, "effects": ["Regeneration regains 5", "prone"]}
    table = start(encounter(MARO, butler), seed=1, dice="auto")
    play(table, "damage count 9", "pass", "pass")
    assert "Regeneration" in str(state(table))
    seen = str(state(table, Viewer("ana")))
    assert "Regeneration" not in seen and "prone" in seen


def test_a_grappler_who_walks_away_lets_go_at_once():
    document = {"system": "5e", "combatant": [MARO, foe("Ogre")], "zone": [{"name": "Hall", "next_to": ["Yard"]}]}
    table = start(read_encounter(document), seed=1, dice="auto")
    play(table, "effect maro grappled")
    assert table.fight.fighters["maro"].grappler == "foe"
    play(table, "move yard")
    assert not table.fight.fighters["maro"].effects


def test_part_of_several_names_adds_none_of_them():
    names = ("Adult Red Dragon", "Red Dragon Wyrmling")
    table = start(read_encounter({"system": "5e", "combatant": [MARO], "template": {name: {} for name in names}}), 1)
    with pytest.raises(Refused, match="Adult Red Dragon"):
        table.submit("add red dragon")
