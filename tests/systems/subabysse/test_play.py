"""Tactics, the shipped encounters, cards, and what lasts into the next fight."""

from random import Random

from encounters.files.loader import load_encounter, read_encounter
from encounters.opening import start
from encounters.simulation import simulate
from encounters.views.viewer import viewer_named
from tests.playing import combatant, play, state, table_from

DUEL = """
system = "subabysse"
combatant = [
  { name = "Ada", template = "Maëlle Kerouan", player = "p1" },
  { name = "Bo", template = "Kelp Stalker" },
]
"""


def duel():
    table = table_from(DUEL, dice="ask")
    play(table, "10", "1")
    return table


def chosen(table, tactics="default"):
    return table.fight.system.all_tactics[tactics](table.run.prompt, Random(0))


def test_the_default_tactics_clearly_beat_random_ones():
    sides = [{"name": name, "side": name, "tactics": name} for name in ("random", "default")]
    mirror = [{**side, "template": "Kelp Stalker", "count": 2} for side in sides]
    assert simulate(read_encounter({"system": "subabysse", "combatant": mirror}), 200, 1, 1).chance("default") > 0.7


def test_the_skilled_feint_unless_the_foe_is_stunned():
    table = duel()
    sizes = [int(chosen(table, name).twists.get("feint", 0)) for name in ("cautious", "default", "aggressive")]
    assert sizes == sorted(sizes)
    assert sizes[0] < sizes[-1]
    play(table, "wound bo serious", "1")
    assert not chosen(table).twists


def test_tactics_do_not_read_the_foes_sheet():
    table = duel()
    before = chosen(table).command()
    play(table, "set bo dexterity 0", "set bo armour 50")
    assert chosen(table).command() == before


def test_tactics_fetch_their_only_blade():
    table = duel()
    play(table, "pass", "attack ada", "100", "3", "1", "10")
    assert chosen(table).command() == 'pickup "kelp sickle"'


def test_a_player_sees_a_foes_stun_and_suit_but_no_numbers():
    table, player = duel(), viewer_named("p1")
    play(table, "attack bo", "50", "parry", "90", "6", "2", "10")
    tags = {
        viewer.is_gm: [tag.text for tag in table.view(viewer).combatants[1].card.tags]
        for viewer in (player, viewer_named("gm"))
    }
    assert tags[True] == ["serious wound", "−20%", "stunned (1)", "suit pierced"]
    assert tags[False] == ["stunned (1)", "suit pierced"]
    assert "wounds" not in combatant(table, "bo", player)
    log = "\n".join(state(table, player)["log"])
    assert not [secret for secret in ("serious", "protection", "needs 85", "physique", "9 damage") if secret in log]


def test_wounds_go_into_the_next_fight_and_a_stun_does_not():
    table = start(load_encounter("kelp-ambush"), 1, "ask")
    play(table, "wound maelle serious", "1", "wound sefa critical", "50", "next airlock-brawl")
    maelle, sefa = (table.fight.fighters[key] for key in ("maelle-kerouan", "sefa-okoro"))
    assert (maelle.status, maelle.wounds, maelle.penalty, maelle.stunned) == ("up", ("serious",), -20, 0)
    assert (sefa.status, sefa.coma) == ("down", True)
