"""What scripted dice cannot show: recovery, cards, secrets and refused sheets."""

import pytest

from encounters.views.viewer import Viewer
from systems.core.errors import Refused
from tests.playing import combatant, play, state, table_from

DUEL = """
system = "mahamoth"
[[combatant]]
name = "Ana"
player = "ana"
pin = 9
strength = 1
{ana}
[[combatant]]
name = "Vik"
pin = 5
melee = 4
defence = 3
armour = 2
weapons = "mace"
"""


def duel(ana=""):
    return table_from(DUEL.format(ana=ana), dice="ask")


@pytest.fixture
def later(tmp_path):
    path = tmp_path / "later.toml"
    path.write_text(
        'system = "mahamoth"\nrules.dodge_bonus = 5\n[[combatant]]\nname = "Rat"\npin = 1\n', encoding="utf-8"
    )
    return path


@pytest.mark.parametrize(
    ("boons", "lines", "vitality"),
    [
        pytest.param("", ["damage ana 5"], 9, id="the standing regain half of their loss, rounded up"),
        pytest.param("", ["damage ana 14", "drop out"], 6, id="one who dropped out wakes with half"),
        pytest.param("", ["damage ana 17", "fight on"], 3, id="one who fought on regains half of the loss"),
        pytest.param('"Quick recovery"', ["damage ana 5"], 10, id="quick recovery gives 1 more"),
        pytest.param('"Quick recovery"', ["damage ana 1"], 11, id="never beyond full vitality"),
    ],
)
def test_recovery_after_the_scene(later, boons, lines, vitality):
    table = duel(f"boons = [{boons}]")
    play(table, *lines, f"next {later}")
    assert combatant(table, "ana")["vitality"] == vitality


def test_spent_and_lost_points_go_on_to_the_next_fight_and_secret_moves_come_back(later):
    table = duel("careers = { blade = 1 }")
    play(table, "attack vik secret blade", "1 2", "spend reroll", "1 2", "damage ana 30", "survive", f"next {later}")
    ana = table.fight.fighters["ana"]
    assert (ana.points_left(), ana.points_lost, ana.secrets_left()) == (3, 1, ["blade"])


def test_survivors_play_by_the_next_encounters_rules(later):
    def defence():
        return dict(table.fight.system.card(table.fight, table.fight.fighters["ana"]).stats)["Def"]

    table = duel()
    play(table, "dodge")
    assert defence() == "2"
    play(table, f"next {later}", "6", "dodge")
    assert defence() == "5"


def test_the_card_shows_vitality_points_and_the_attack():
    def card():
        return table.fight.system.card(table.fight, table.fight.fighters["ana"])

    table = duel()
    assert [tag.text for tag in card().tags] == ["attack kept"]
    play(table, "damage ana 3", "attack vik", "1 2", "spend reroll", "1 2")
    assert card().gauges == [("vitality", 8, 11, False), ("hero points", 4, 5, True)]
    assert [tag.text for tag in card().tags] == ["attack spent"]


def test_a_player_never_reads_a_foes_numbers():
    table, player = duel('weapons = "axe"'), Viewer(player="ana")
    play(table, "hold", "attack ana", "5 5")
    assert all(set(option) <= {"command", "label"} for option in state(table, player)["prompt"]["options"])
    play(table, "parry", "1 2", "3", "attack vik", "6 6", "take", "4 4")
    secrets = ("−4 attacker's skill", "+4 melee", "−3 defence", "−2 protection", "Vik takes 7")
    gm_log, player_log = ("\n".join(seen["log"]) for seen in (state(table), state(table, player)))
    assert [secret for secret in secrets if secret in gm_log] == list(secrets)
    assert [secret for secret in secrets if secret in player_log] == []


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        ('weapons = [{ name = "knife", oversized = true }]', "no oversized form"),
        ('boons = ["Imaginative fighter"]', "careers"),
        ('careers = { blade = 1 }\nboons = [{ name = "Imaginative fighter", career = "pilot" }]', "careers"),
        ('boons = ["Kukulla"]', "Kukula"),
    ],
)
def test_a_sheet_that_does_not_fit_together_is_refused(sheet, cause):
    with pytest.raises(Refused, match=cause):
        duel(sheet)
