"""Cards, secrets, sheets, tactics and the next fight."""

import pytest

from encounters.views.viewer import GM, viewer_named
from systems.core.errors import Refused
from tests.playing import combatant, play, state, table_from

ANA = viewer_named("ana")
DUEL = """
system = "highlander"
scene.holy_ground = true

[[combatant]]
name = "Ada"
side = "a"
player = "ana"
immortal = true
specialities = { blades = 2 }
weapons = ["sword"]

[[combatant]]
name = "Bo"
alias = "Stranger"
side = "b"
immortal = true
power = 4
armour = 1
weapons = ["sword"]
"""


def duel(*lines, more=""):
    table = table_from(DUEL + more, dice="ask")
    play(table, "init ada 20", "init bo 1", *lines)
    return table


def tags(table, key):
    fighter = table.fight.fighters[key]
    return [tag.text for tag in table.fight.system.card(table.fight, fighter).tags]


def test_a_card_shows_the_yielded_die_without_unmasking_the_foe():
    assert tags(duel("yield bo"), "ada") == ["yielded: +1d8 against Stranger"]


def test_a_card_follows_an_immortal_to_the_quickening():
    table = duel("damage bo 20")
    assert tags(table, "bo") == ["can be beheaded"]
    play(table, "damage bo 6")
    assert tags(table, "bo") == ["will rise again"]
    play(table, "behead bo")
    assert tags(table, "ada") == ["quickening: helpless"]


def test_a_player_reads_none_of_a_foes_numbers_nor_the_gms_warnings():
    table = duel("attack bo", "total 27", "total 11", "4", "attack ada", "total 13", "total 14")
    gm, player = ("\n".join(state(table, viewer)["log"]) for viewer in (GM, ANA))
    for secret in ("=11", "=13", "needs 13", "margin", "armour", "takes 10", "regains", "oly ground", "Bo"):
        assert secret in gm
        assert secret not in player


def test_a_player_is_shown_no_odds_that_rest_on_a_foes_sheet():
    options = state(duel(), ANA)["prompt"]["options"]
    assert "yield stranger" in [option["command"] for option in options]
    assert all(option.get("chance") is None for option in options)


def test_a_hidden_immortal_who_is_down_is_never_offered_to_the_blade():
    table = duel(
        "init cy 0", "damage cy 50", more='[[combatant]]\nname = "Cy"\nside = "b"\nimmortal = true\nhidden = true'
    )
    with pytest.raises(Refused, match="No immortal foe is down"):
        table.submit("behead", ANA)


def test_between_fights_an_immortal_heals_and_keeps_the_power_won(tmp_path):
    following = tmp_path / "next.toml"
    following.write_text('system = "highlander"\n[[combatant]]\nname = "Cy"\nside = "c"\n', encoding="utf-8")
    table = duel("damage ada 9", "damage bo 26", "behead bo", f"next {following}")
    ada = combatant(table, "ada")
    assert (ada["damage"], ada["power"]) == (0, 4)


@pytest.mark.parametrize("line", ['faculties = ["celerty"]', 'weapons = [{ name = "kris", speciality = "bladse" }]'])
def test_a_slip_in_a_faculty_or_a_speciality_is_refused(line):
    with pytest.raises(Refused, match="slip"):
        table_from(f'system = "highlander"\n[[combatant]]\nname = "Ada"\n{line}')


@pytest.mark.parametrize(("tactics", "status"), [("default", "dead"), ("aggressive", "dead"), ("cautious", "down")])
def test_only_the_cautious_spare(tactics, status):
    table = duel("scene holy_ground false", f"set ada tactics {tactics}", "damage bo 26", "auto ada")
    assert (state(table)["winner"], combatant(table, "bo")["status"]) == ("a", status)


@pytest.mark.parametrize("tactics", ["default", "aggressive"])
def test_tactics_take_no_head_on_holy_ground(tactics):
    table = duel(f"set ada tactics {tactics}", "attack bo", "total 30", "total 2", "damage bo 20", "8")
    play(table, "rolls auto", "auto ada")
    assert (state(table)["winner"], combatant(table, "bo")["status"]) == ("a", "down")


@pytest.mark.parametrize(("damage", "yielded"), [(0, "bo"), (25, "")])
def test_the_default_tactic_yields_unless_the_foe_looks_about_to_fall(damage, yielded):
    table = duel(f"damage bo {damage}", "auto ada")
    assert table.fight.fighters["ada"].yielded_to == yielded


def test_a_beheading_stroke_is_offered_only_against_someone_in_reach():
    chapel = '[[combatant]]\nname = "Guard"\nside = "b"\npin = 0\n[[zone]]\nname = "Nave"\nnext_to = { Tower = 100 }'
    table = duel("damage bo 20", more=chapel)
    assert [twist["word"] for twist in state(table)["prompt"]["twists"]] == ["behead"]
    assert "twists" not in play(table, "place bo tower")["prompt"]
