"""What a player or a spectator gets never depends on what they may not know."""

import json
import os
import re
from dataclasses import replace
from random import Random

import pytest

from encounters.files.loader import load_encounter
from encounters.opening import start
from encounters.report import report
from encounters.views.viewer import SPECTATOR, Viewer
from systems.core.errors import Refused
from tests.encounters.fights import (
    SKIRMISH,
    SYSTEMS,
    attempt,
    encounters_of,
    random_answer,
    random_override,
    reach_a_turn,
)
from tests.playing import combatant, play, state, table_from

SEEDS = int(os.environ.get("FRACAS_TEST_SEEDS", "2"))
ANA = Viewer("ana")
SEED = 987654321987
LURKER = '[[combatant]]\nname = "Lurker"\nside = "bandits"\nhidden = true\nweapons = [{name="fang"}]\ninitiative = '


def everything_shown(table, viewer):
    view = table.view(viewer)
    prompt = view.prompt
    cards = [(c.name, c.group, c.alias, c.notes, c.card, c.looks, c.effects, c.tally) for c in view.cards]
    asked = prompt and (prompt.question, prompt.actor_name, prompt.options)
    return json.dumps([state(table, viewer), view.names, cards, asked, view.offers], default=str, ensure_ascii=False)


def with_secrets(encounter):
    """Ana plays the first fighter's side. All her foes are masked, and one more hides."""
    own = encounter.fighters[0].side
    fighters = [fighter.copy() for fighter in encounter.fighters]
    for index, fighter in enumerate(fighters):
        fighter.player, fighter.notes = "ana" if fighter.side == own else "", "zq-note"
        if fighter.side != own:
            fighter.id, fighter.name = f"zq-true-{index}", f"Zq true {index}"
            fighter.group, fighter.alias = fighter.group and "Zq true", f"Mask {index}"
    lurker = next(fighter for fighter in fighters if fighter.side != own and not fighter.hazard).copy()
    lurker.id, lurker.name, lurker.alias, lurker.group, lurker.hidden = "zq-lurker", "Zq lurker", "Xv shade", "", True
    return replace(encounter, fighters=[*fighters, lurker])


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.long(but=["-0"])
def test_no_secret_reaches_a_player_or_a_spectator(system, seed):
    rng = Random(f"{system} {seed}")
    encounter = with_secrets(load_encounter(rng.choice(encounters_of(system))))
    table = start(encounter, SEED + seed, ("auto", "ask", "players")[seed % 3])
    own, secrets = encounter.fighters[0].side, ["zq", "xv", str(SEED + seed), "odd"]
    verbs = ["attack", "yield", "always", "ahead", *(command.name for command in table.fight.system.commands)]
    for _line in range(20):
        line = random_override(table, rng) if rng.random() < 0.3 else random_answer(table, rng)
        lurker = table.fight.fighters["zq-lurker"]
        if line.startswith("reveal") or (line.startswith("add zq-lurker") and not lurker.hidden):
            continue
        attempt(table, rng.choice([line] * 9 + ["undo", "roll secret 1d6+777"]))
        if any(fighter.alias.startswith("Xv") and not fighter.hidden for fighter in table.fight.fighters.values()) or (
            any(e.code == "appears" and "Xv" in e.actor.alias for e in table.history.head.events())
        ):
            secrets = [secret for secret in secrets if secret != "xv"]
        for viewer in (ANA, SPECTATOR):
            probe = f"{rng.choice(verbs)} {rng.choice(['z', 'x', 'm', 'mask-99', 'true', 'shade', '*'])}"
            steps, shown = len(table.history.steps), everything_shown(table, viewer)
            told = attempt(table, probe, viewer) or ""
            assert not [s for s in [*secrets, "777"] if re.search(rf"\b{s}\b", (shown + told).lower())], (line, probe)
            if len(table.history.steps) > steps:
                play(table, "undo")
            view = table.view(viewer)
            for card in view.cards:
                if card.side != own:
                    assert (card.figures, card.initiative, card.tally) == ({}, None, (None, None))
                    assert not (card.card.gauges or card.card.stats or any(e.modifiers for e in card.effects))
            for option in [*view.offers, *(view.prompt.options if view.prompt else ())]:
                assert option.odds is None or (option.odds.damage is None and viewer.player)
    for viewer in (ANA, SPECTATOR):
        assert not [s for s in secrets if re.search(rf"\b{s}\b", report(table.history, viewer).lower())]


def test_a_foes_numbers_make_no_difference_to_what_a_player_gets():
    tougher = SKIRMISH.replace("health = 12\ndefence = 12", "health = 13\ndefence = 14\narmour = 1").replace(
        '"1d20+3"', '"1d20+4"'
    )
    tables = [table_from(text, dice="ask") for text in (SKIRMISH, tougher)]
    for line in ("attack bandit-1", "18", "1", "attack", "2", "pass", "pass", "attack bandit-2", "1"):
        for table in tables:
            play(table, line)
        assert everything_shown(tables[0], ANA) == everything_shown(tables[1], ANA)
    assert state(tables[0])["log"] != state(tables[1])["log"]


@pytest.mark.parametrize("initiatives", [(30,), (15,), (1,), (30, 1), (15, 14)])
def test_hidden_turns_leave_no_gap(initiatives):
    lurkers = "".join(LURKER.replace("Lurker", f"Lurker{n}") + f"{n}\n" for n in initiatives)
    plain, haunted = table_from(SKIRMISH), table_from(SKIRMISH + lurkers)
    heard, log = [], None
    for _turn in range(9):
        while True:
            view = haunted.view(ANA)
            heard += [line.text for line in view.log.since(log)]
            log = view.log
            if not haunted.view().active.startswith("lurker"):
                break
            before = state(haunted, ANA)
            assert before["awaiting"] == "gm"
            play(haunted, "pass")
            if haunted.view().active.startswith("lurker"):
                assert state(haunted, ANA) == before
        assert everything_shown(haunted, ANA) == everything_shown(plain, ANA)
        assert heard == state(plain, ANA)["log"]
        play(plain, "pass")
        play(haunted, "pass")


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_hidden_fighters_turn_shows_nothing_new(system):
    sides = '[[combatant]]\nname="A"\nplayer="ana"\npin=90\n[[combatant]]\nname="B"\npin=10\n'
    table = table_from(f'system = "{system}"\n{sides}[[combatant]]\nname="Lurker"\nhidden=true\npin=50\n')
    reach_a_turn(table)
    before = state(table, ANA)
    during = play(table, "pass", viewer=ANA)
    assert table.view().active == "lurker"
    assert {**during, "log": 0, "combatants": 0} == {**before, "log": 0, "combatants": 0, "awaiting": "gm"}
    assert "lurker" not in everything_shown(table, ANA).lower()
    play(table, "pass")
    assert state(table, ANA)["prompt"]["id"] == before["prompt"]["id"] + 1


def test_an_answer_to_a_stalled_prompt_is_refused_like_any_late_one():
    plain, haunted = table_from(SKIRMISH), table_from(SKIRMISH + LURKER + "15")
    for table in (plain, haunted):
        play(table, "@1 pass", viewer=ANA)
    for line in ("@1 attack bandit-1", "@1", "@1 attack lurker", "attack lurker", "pass", "always lurker ask"):
        refusal = attempt(plain, line, ANA)
        assert refusal and attempt(haunted, line, ANA) == refusal


def test_an_attack_gives_a_hidden_fighter_away_but_not_its_true_name():
    table = table_from(SKIRMISH + LURKER + '30\nalias = "Shadow"')
    play(table, "attack")
    assert combatant(table, "shadow", ANA)["name"] == "Shadow"
    assert "lurker" not in everything_shown(table, ANA).lower()
    play(table, "reveal lurker")
    assert combatant(table, "lurker", ANA)["name"] == "Lurker"
    assert "Shadow turns out to be Lurker" in state(table, ANA)["log"]


@pytest.mark.parametrize("line", ["damage bandit-1 3", "undo", "hit", "auto all", "add wolf", "save x", "next x"])
@pytest.mark.parametrize("viewer", [ANA, SPECTATOR])
def test_only_the_gm_overrides(line, viewer):
    with pytest.raises(Refused, match="Only the GM"):
        table_from(SKIRMISH).submit(line, viewer)


def test_a_player_answers_only_for_their_own():
    table = table_from(SKIRMISH)
    assert "not your move" in attempt(table, "pass", Viewer("bo"))
    assert "not yours" in attempt(table, "test bandit-1 1d20", ANA)
    assert attempt(table, "roll 1d6", SPECTATOR)
    assert state(table, SPECTATOR)["prompt"]["options"] == []


def test_a_player_sees_the_total_of_their_own_roll_but_not_the_foes_part():
    sides = '[[combatant]]\nname="A"\nplayer="ana"\npin=9\nagility=2\n[[combatant]]\nname="B"\npin=1\ndefence=3\n'
    table = table_from(f'system = "mahamoth"\n{sides}', dice="ask")
    play(table, "attack", "1 3")
    assert any(line.endswith("−3 defence = 3, needs 9") for line in state(table)["log"])
    assert "  [1 3] +2 agility = 6, before the foe's part" in state(table, ANA)["log"]
