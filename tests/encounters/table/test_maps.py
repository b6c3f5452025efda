"""A map at the table: files, JSON, secrets, copies, saves and tactics."""

from collections import Counter
from pathlib import Path

import pytest
import tomlkit

from encounters.files.library import shipped_encounters
from encounters.files.loader import examine, load_encounter, read_encounter
from encounters.files.source import Source
from encounters.files.summaries import summary_of
from encounters.files.what_if import with_setting
from encounters.opening import open_table, start
from encounters.simulation import simulate
from encounters.simulation.variants import varied
from encounters.table.verify import verify
from encounters.views.as_json import view_as_json
from encounters.views.doubts import doubts
from encounters.views.viewer import Viewer
from systems.core.errors import Refused
from tests.playing import combatant, events, play, state

MAPPED = [name for name, path in shipped_encounters().items() if summary_of(path).has_map]
SWORD, BOW = {"name": "sword", "damage": 3}, {"name": "bow", "damage": 2, "range": 30}
ZONES = [
    {"name": "Floor", "next_to": {"Gantry": 20, "Dock": 10}, "door_to": ["Office"], "overlooks": {"Yard": 30}},
    {"name": "Gantry", "cover": "partial"},
]
FIGHTERS = [
    {"name": "Ana", "player": "p1", "initiative": 20, "health": 30, "weapons": [BOW, SWORD]},
    {"name": "Ben", "player": "p2", "initiative": 15, "health": 30, "weapons": [SWORD]},
    {"name": "Orc", "count": 2, "initiative": 10, "health": 10, "zone": "Gantry", "weapons": [SWORD]},
    {"name": "Spy", "initiative": 5, "health": 10, "zone": "Office", "hidden": True, "weapons": [SWORD]},
]


def encounter_of(fighters=FIGHTERS, zones=ZONES):
    return read_encounter({"system": "generic", "zone": zones, "combatant": fighters})


def warehouse(**more):
    return start(encounter_of(), seed=1, **more)


def test_json_tells_zones_places_and_distances():
    table = warehouse()
    now = state(table)
    assert [(zone["id"], zone["name"]) for zone in now["zones"]][:2] == [("floor", "Floor"), ("gantry", "Gantry")]
    assert {o["command"]: o.get("distance") for o in now["prompt"]["options"]}["attack orc-1"] == 20
    assert {far["command"]: far["instead"] for far in now["prompt"]["out_of_reach"]}["attack spy"] == "move office"
    table.submit("move gantry")
    assert [combatant(table, "ana")[key] for key in ("zone", "toward", "engaged")] == ["floor", "gantry", []]


def test_a_refusal_gives_the_distance_and_what_would_do():
    with pytest.raises(Refused, match=r"20 m away.*covers 10 m.*attack orc-1 with bow.*run gantry"):
        warehouse().submit("attack orc-1 with sword")


def test_a_player_learns_nothing_of_the_hidden():
    table, player = warehouse(), Viewer("p1")
    table.submit("place spy dock")
    table.submit("attack spy with sword")
    view = table.view(player)
    assert combatant(table, "ana")["engaged"] == ["spy"]
    assert "spy" not in str(view_as_json(view, (line.text for line in view.log.lines()))).lower()


def test_a_zone_stands_only_for_those_whom_a_player_sees():
    with pytest.raises(Refused, match="nobody for that in Office"):
        warehouse().submit("attack in:office", Viewer("p1"))


def test_copies_step_together_and_each_has_only_the_one_step():
    table = warehouse()
    for line in ("place orc* dock", "pass", "pass", "all move floor"):
        table.submit(line)
    assert [combatant(table, key)["zone"] for key in ("orc-1", "orc-2")] == ["floor", "floor"]
    table.submit("pass")
    with pytest.raises(Refused, match="no step left"):
        table.submit("move dock")
    table.submit("undo")
    table.submit("all run dock")
    assert [combatant(table, key)["zone"] for key in ("orc-1", "orc-2")] == ["dock", "dock"]


def test_a_save_keeps_a_changed_map_and_a_step_under_way(tmp_path):
    table = warehouse(save=tmp_path / "a.fracas")
    table.submit("zone Roof overlooks Floor 7.5")
    table.submit("move gantry")
    before = state(table)
    table.save.close()
    again = open_table(tmp_path / "a.fracas")
    assert state(again) == before and again.fight.ground.shots.between("roof", "gantry") == 27.5
    again.save.close()


@pytest.mark.parametrize("going_back", ["undo", "reroll attack", "amend 1 pass"])
def test_a_change_to_the_map_is_told_once_and_verifies(going_back):
    table = warehouse()
    play(table, "attack orc-1", "zone Roof next_to Yard 15", "note ana tired", going_back)
    assert state(table)["log"].count("The map has a new zone: Roof") == 1
    assert verify(table.history) is None


def test_a_fighter_in_no_such_zone_is_told_the_nearest_on_its_line():
    text = 'system = "generic"\n[[zone]]\nname = "Gantry"\n[[combatant]]\nname = "Ana"\nzone = "Gantyr"\n'
    [fault] = examine(Source.of_text(text)).faults
    assert fault.line == 6 and "Did you mean “Gantry”?" in fault.message


def test_sides_that_can_never_meet_and_a_misspelt_link_are_warned_of():
    zones = [{"name": "Floor", "next_to": ["Gantyr"]}, {"name": "Gantry"}, {"name": "Office"}]
    encounter = encounter_of(zones=zones)
    assert ["never reach or see" in doubt for doubt in doubts(encounter)] == [True, False]
    assert "“Gantry” and “Gantyr”" in doubts(encounter)[1]
    assert "never reach or see" in start(encounter, seed=1).notices[0]
    assert not doubts(encounter_of())


def test_a_distance_or_a_starting_place_can_be_varied_and_changes_the_verdict():
    duel = encounter_of([{**FIGHTERS[1], "health": 8}, {"name": "Sniper", "health": 3, "zone": "Gantry", "weapons": [{**BOW, "range": 500}]}])  # fmt: skip
    chances = [
        simulate(with_setting(duel, *setting), 100, seed=1, jobs=1).chance("players")
        for setting in (("Sniper.zone", "floor"), ("Floor.Gantry", "400"))
    ]
    assert chances[0] > 0.8 and chances[1] < 0.05
    live = varied(varied(warehouse(), "gantry.floor", "5"), "orc.zone", "dock")
    assert live.fight.ground.walks.between("floor", "gantry") == 5 and combatant(live, "orc-2")["zone"] == "dock"


def first_moves(fighters, zones, count=1):
    table = start(encounter_of(fighters, zones), seed=1)
    moves = []
    for _move in range(count):
        moves.append(state(table)["prompt"]["suggested"])
        table.submit("go")
    return moves


def test_tactics_step_into_cover_and_then_shoot():
    zones = [{"name": "Floor", "next_to": {"Gantry": 20, "Wall": 5}}, {"name": "Wall", "cover": "heavy"}]
    archer = {**FIGHTERS[0], "weapons": [BOW]}
    assert first_moves([archer, {**FIGHTERS[2], "count": 1}], zones, 2) == ["move wall", "attack orc"]


def test_tactics_go_where_they_can_see_a_foe_whom_they_cannot_reach():
    archer = {**FIGHTERS[0], "zone": "Office", "weapons": [BOW]}
    assert first_moves([archer, {**FIGHTERS[2], "count": 1, "zone": "Yard"}], ZONES, 2) == ["move floor", "attack orc"]


def test_tactics_spare_friends_from_an_area():
    bomber = {**FIGHTERS[0], "abilities": [{"name": "bomb", "damage": 6, "area": True, "range": 30}]}
    assert first_moves([bomber, FIGHTERS[1], FIGHTERS[2]], ZONES) == ["use bomb on in:gantry"]
    assert "bomb" not in first_moves([bomber, {**FIGHTERS[1], "zone": "Gantry"}, FIGHTERS[2]], ZONES)[0]


@pytest.mark.parametrize("name", MAPPED)
def test_tactics_finish_a_mapped_fight_and_nobody_dances(name):
    table = start(load_encounter(name), seed=3)
    table.submit("auto all")
    while table.running:
        table.play_on()
    assert state(table)["winner"]
    arrivals = Counter((e.actor.id, e.details["zone"]) for e in events(table) if e.code in ("moves_to", "runs_to"))
    assert 0 < max(arrivals.values()) <= 2


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("zone Hal cover heavy", "mean “Hall”"),
        ("zone Hal next_to Yard", "mean “Hall”"),
        ("zone Yard next_to Hal 10", "mean “Hall”"),
        ("zone Hall next_to Yard ten", "mean “Yard”"),
        ("zone Hall next_to Yard 10 20", "mean “Yard”"),
        ("zone Hall next_to Yard -5", "-5"),
        ("zone Hall next_to Nowhere none", "no next_to link"),
        ("zone Hall overlooks Yard none", "no overlooks link"),
        ("zone Hall remove", "Ana"),
    ],
)
def test_a_slip_makes_no_zone(line, advice):
    document = {"system": "generic", "combatant": [{"name": "Ana"}], "zone": [{"name": "Hall", "next_to": ["Yard"]}]}
    with pytest.raises(Refused, match=advice):
        start(read_encounter(document), seed=1).submit(line)


def test_cutting_one_link_leaves_the_other_and_the_log_tells_each_change():
    table = warehouse()
    play(table, "zone Floor door_to Yard 15", "zone Yard overlooks Floor none", "zone Floor door_to Dock 4")
    assert (table.fight.ground.walks.between("floor", "yard"), table.fight.ground.shots.between("floor", "yard")) == (15, None)  # fmt: skip
    assert state(table)["log"][-4:] == [
        "The map has a link: Floor door to Yard, 15 m",
        "The map loses a link: Floor overlooks Yard",
        "The map loses a link: Floor next to Dock",
        "The map has a link: Floor door to Dock, 4 m",
    ]


def test_an_empty_zone_can_be_removed_with_the_dead_in_it(tmp_path):
    table = warehouse(save=tmp_path / "a.fracas")
    play(table, "move gantry", "kill orc*", "zone Gantry remove")
    before = state(table)
    assert "gantry" not in str(before["zones"]) + str(before["combatants"]).lower()
    table.save.close()
    again = open_table(tmp_path / "a.fracas")
    assert state(again) == before and verify(again.history) is None
    assert combatant(again, "ana")["zone"] == "floor" and play(again, "undo")["zones"][1]["id"] == "gantry"
    again.save.close()


def test_a_distance_is_not_varied_where_there_is_no_link_or_two():
    with pytest.raises(Refused, match=r"no link.*Dock\.next_to\.Gantry"):
        with_setting(encounter_of(), "Dock.Gantry", "30")
    stairs = with_setting(encounter_of(), "Floor.door_to.Yard", "40")
    assert stairs.ground.walks.between("floor", "yard") == 40
    with pytest.raises(Refused, match="two links"):
        with_setting(stairs, "Floor.Yard", "30")


def test_hiding_ends_a_melee():
    table = warehouse()
    play(table, "place orc-1 floor", "attack orc-1 with sword", "hide orc-1")
    assert table.fight.fighters["ana"].engaged_with == ()


def test_a_copy_that_cannot_obey_does_not_cost_the_next_its_order():
    table = start(encounter_of([*FIGHTERS[:2], {**FIGHTERS[2], "count": 3}]), seed=1)
    assert play(table, "place orc-1,orc-3 dock", "pass", "pass", "all attack ben")["prompt"]["actor"] == "orc-2"
    play(table, "pass")
    assert combatant(table, "ben")["engaged"] == ["orc-1", "orc-3"]


def test_whoever_plays_a_hidden_friend_is_warned_of_catching_it():
    bomber = {**FIGHTERS[2], "count": 1, "initiative": 30, "abilities": [{"name": "bomb", "damage": 6, "area": True, "range": 30}]}  # fmt: skip
    table = start(encounter_of([FIGHTERS[0], bomber, {**FIGHTERS[3], "zone": "Floor"}]), seed=1)
    assert "Use bomb on Floor, friends too" in [option["label"] for option in state(table)["prompt"]["options"]]


def test_one_who_is_engaged_part_way_is_still_shown_so(command):
    document = {"system": "generic", "zone": ZONES, "combatant": FIGHTERS[1:3]}
    Path("map.toml").write_text(tomlkit.dumps(document), encoding="utf-8")
    lines = b"move gantry\npass\nplace orc-1 floor\nattack ben\nmap\n"
    assert "Ben (on the way to Gantry) engaged with Orc 1" in command("play", "map.toml", "--plain", typed=lines)[1]


def test_a_step_cannot_be_had_twice_by_delaying():
    table = warehouse()
    table.submit("move dock")
    with pytest.raises(Refused, match="whole turn"):
        table.submit("delay")


def test_stepping_in_before_a_hidden_foe_does_not_show_its_initiative():
    table = warehouse()
    play(table, "delay", "pass", "all pass", "now ana")
    assert combatant(table, "ana")["initiative"] == 10


@pytest.mark.parametrize("answer", ["attack", "use", "move", "delay"])
def test_a_player_can_ask_for_help_on_an_answer(answer):
    assert warehouse().submit(f"help {answer}", Viewer("p1")).startswith(answer)
