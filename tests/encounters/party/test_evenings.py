"""Simulated evenings. Nothing here is left to the dice, so every figure can be counted."""

import pytest

import fracas
from encounters.files.loader import read_encounter
from encounters.files.what_if import with_setting
from encounters.simulation import simulate
from encounters.simulation.evening import position_of, with_one_party
from tui.simulation.verdict import verdict


def fight(foe_health=2, **hero):
    """The foe strikes first for 4, and the hero for 1: two rounds cost 8."""

    def fighter(name, initiative, damage, **more):
        weapons = [{"name": "blow", "attack": 99, "damage": damage}]
        return {"name": name, "initiative": initiative, "weapons": weapons, **more}

    own = fighter("Ada", 1, 1, player="ann", side="heroes", health=20, **hero)
    return {"system": "generic", "combatant": [own, fighter("Orc", 2, 4, side="orcs", health=foe_health)]}


def evening(*fights, **options):
    return fracas.simulate(*fights, fights=4, seed=1, jobs=1, **options)


def test_wounds_add_up_until_the_party_breaks():
    result = evening(*[fight()] * 4)
    assert result["cleared"] == 0
    assert [(own["fights"], own["wins"]["heroes"]) for own in result["evening"]] == [(4, 4), (4, 4), (4, 0), (0, 0)]
    assert [own["win_leaves"].get("health") for own in result["evening"]] == [12, 4, None, None]


def test_a_night_between_them_saves_it():
    assert evening(*[fight()] * 3, rest=8)["cleared"] == 4
    assert evening(*[fight()] * 3, rest=1)["cleared"] == 0


@pytest.mark.parametrize(("refill", "rest", "spent"), [("rest", 0, [1, 1]), ("rest", 8, [2, 2]), ("fight", 0, [2, 2])])
def test_tactics_hold_back_what_will_not_come_back(refill, rest, spent):
    bolt = {"name": "bolt", "damage": 3, "uses": "bolts"}
    own = fight(4, counters={"bolts": {"max": 2, "refill": refill}}, abilities=[bolt])
    result = evening(own, own, rest=rest)
    assert [stage["combatants"][0]["spent"]["bolts"] for stage in result["evening"]] == spent


def test_what_comes_back_in_the_fight_still_counts_as_spent():
    bolt = {"name": "bolt", "damage": 3, "uses": "bolts"}
    own = fight(9, counters={"bolts": {"max": 1, "refill": "turn"}}, abilities=[bolt])
    assert [row["spent"] for row in evening(own)["combatants"]] == [{"bolts": 3}, {}]


def test_a_verdict_says_what_the_win_costs():
    assert "A win costs 40 % of their health." in verdict(simulate(read_encounter(fight()), 4, 1, 1)).replace(
        "\xa0", " "
    )


def test_a_party_file_goes_through_them_all():
    result = evening("cellar.toml", "cellar.toml", party="party.toml")
    assert [row["name"] for row in result["evening"][1]["combatants"]] == ["Ada", "Bo", "Rat"]


def test_a_setting_takes_a_sides_name():
    encounter = read_encounter(fight())
    encounter.fighters += read_encounter({"system": "generic", "combatant": [{"name": "Imp", "side": "orcs"}]}).fighters
    assert [f.sheet.armour for f in with_setting(encounter, "orcs.armour", "3").fighters] == [0, 3, 3]
    assert [f.id for f in with_setting(encounter, "orcs.count", "2").fighters][1:] == [
        "orc-1",
        "orc-2",
        "imp-1",
        "imp-2",
    ]


def test_an_evenings_verdict_says_what_is_left(command):
    code, out, _errors = command("simulate", "airlock-toll", "airlock-toll", "-n", 5, "--seed", 1, "--jobs", 1)
    assert code == 0 and "of their health, hero points (" in " ".join(out.split())


def test_health_that_is_set_in_a_later_fight_only_counts_there():
    first, second = with_one_party([read_encounter(fight()), read_encounter(fight(foe_health=5))])
    assert simulate(position_of([first, second]), 2, seed=1, jobs=1).cleared == 0
    assert simulate(position_of([first, with_setting(second, "heroes.health", "99")]), 2, seed=1, jobs=1).cleared == 2
