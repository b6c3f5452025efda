"""Saves that other rules wrote, or that a stranger did."""

import json
from contextlib import closing, suppress
from dataclasses import fields

import pytest

from encounters.opening import open_table
from encounters.report import report
from encounters.saves.blocks import header_block
from encounters.saves.savefile import read_save
from encounters.saves.steps import BadSave
from encounters.table.verify import verify
from encounters.views.view import Viewpoint
from encounters.views.viewer import GM
from systems.core.errors import Refused
from systems.core.state.fighter import Fighter
from systems.registry import load_system
from tests.encounters.fights import SYSTEMS, line_up, snapshot
from tests.encounters.saves.forging import forge
from tests.playing import combatant, play, state, table_from


def test_verify_passes_a_true_save(saved):
    assert verify(read_save(saved.path).history) is None


@pytest.mark.parametrize(
    ("change", "step", "how"),
    [
        (lambda steps: steps[1]["data"]["changed"]["fighter:bandit-2"].update(damage=3), 1, "bandit-2.damage"),
        (lambda steps: steps[2]["data"]["events"].clear(), 2, "event 1"),
        (lambda steps: steps[5]["data"]["tape"][0].__setitem__(1, "16"), 5, "event 1 (hits).roll.faces"),
        (lambda steps: steps[5]["data"]["tape"][0].__setitem__(1, "21"), 5, "do not take"),
    ],
)
def test_verify_names_the_first_step_that_differs_and_how(saved, change, step, how):
    forge(saved.path, lambda header, steps: change(steps))
    difference = verify(read_save(saved.path).history)
    assert difference.step == step and how in difference.how


def test_verify_names_the_place_at_which_a_long_order_differs(tmp_path):
    path, crowd = tmp_path / "crowd.toml", 'system = "generic"\ncombatant = [{ name = "Bystander", count = 20 }]'
    table_from(crowd, save=path).close()
    forge(path, lambda header, steps: (order := steps[0]["data"]["changed"]["order"]).append(order.pop(-2)))
    assert 'order.19, the save has "bystander-20"' in verify(read_save(path).history).how


def test_an_action_that_todays_rules_cannot_rebuild_starts_again(saved):
    # By these rules the 15 misses, so no damage roll can be awaited.
    forge(saved.path, lambda header, steps: [sheet.update(defence=99) for sheet in header["sheet"].values()])
    assert "Éloïse hits Bandit 1" in report(read_save(saved.path).history)
    with closing(open_table(saved.path)) as table:
        assert "starts again" in table.notices[0]
        assert (table.view().prompt.kind, table.view().active) == ("action", "eloise")
        assert combatant(table, "bandit-2")["damage"] == 4
        play(table, "attack", "1")
    again = open_table(saved.path, save=False)
    assert (again.notices, snapshot(again)) == ([], snapshot(table))


def test_a_strangers_text_cannot_drive_the_terminal(saved):
    def poison(header, steps):
        for target in (header, *steps):
            text = json.dumps(target)
            for word in ("eloise", "party", "ana", "Toll", "Bandit", "attack 15"):
                text = text.replace(f"{word}", f"{word}\\u001b[2J\\u009b")
            target.update(json.loads(text))

    forge(saved.path, poison)
    table = open_table(saved.path, save=False)
    shown = json.dumps([state(table), table.view().title, table.view().names, report(table.history)])
    assert "[2J" in shown and "\\u001b" not in shown and "\\u009b" not in shown


@pytest.mark.parametrize(
    "change",
    [
        lambda header, steps: header.update(seed=float("inf")),
        lambda header, steps: header.update(system="../os"),
        lambda header, steps: header["rules"].update(round_cap=10**11),
        lambda header, steps: steps[1]["data"].update(base=1),
        lambda header, steps: steps[3].update(returns_to=3),
        lambda header, steps: steps[0]["data"]["changed"].update(order=["eloise"] * 9),
        lambda header, steps: steps[5]["data"].update(start=3),
        lambda header, steps: steps[5].update(data=[]),
    ],
)
def test_nonsense_under_good_checksums_is_refused(saved, change):
    forge(saved.path, change)
    with pytest.raises(BadSave):
        open_table(saved.path)


@pytest.mark.parametrize("shape", ["{} = 1", "[{}]", "x = {{ {} = 1 }}"])
def test_a_key_that_would_take_ages_to_parse_is_refused(saved, shape, monkeypatch):
    monkeypatch.setattr("tomli_w.dumps", lambda document: shape.format(".".join("a" * 5000)) + "\n")
    saved.path.write_bytes(header_block({})[0])
    with pytest.raises(BadSave, match="too many parts"):
        read_save(saved.path)


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("odd", [{int: 7, tuple: ["x"]}, {int: -(10**11), tuple: [1, 2, 3]}, {int: 10**11, str: "x"}])
def test_a_state_that_no_fight_reaches_is_shown_or_refused_but_never_crashes(system, odd, tmp_path):
    line_up(system, save=tmp_path / "s").close()
    fighter = load_system(system).fighter
    own = [spec for spec in fields(fighter) if spec.name == "damage" or spec.name not in Fighter.__slots__]
    values = {spec.name: odd[type(spec.default)] for spec in own if type(spec.default) in odd}

    def spoil(header, steps):
        for step in steps:
            for key, record in step["data"]["changed"].items():
                if key.startswith("fighter:"):
                    record.update(values)

    forge(tmp_path / "s", spoil)
    with suppress(BadSave):
        assert "| A | blue |" in report(read_save(tmp_path / "s").history)
        table = open_table(tmp_path / "s", save=False)
        for line in ("", "", "damage a 1", ""):
            assert len([card.card for card in table.view().cards]) == len(state(table)["combatants"]) == 4
            with suppress(Refused):
                table.submit(line)


def test_an_unreadable_step_in_the_middle_does_not_stop_a_replay(saved):
    forge(saved.path, lambda header, steps: steps[2]["data"]["changed"].update(turn=7))
    history = read_save(saved.path).history.up_to(2)
    assert Viewpoint(GM).view(history, 2).cards == []
    assert verify(history).step == 2


def test_a_save_cannot_run_table_commands(saved, tmp_path):
    target = tmp_path / "planted"
    forge(saved.path, lambda header, steps: steps[5]["data"]["journal"].append(["override", f"save {target}"]))
    assert open_table(saved.path, save=False).notices
    assert not target.exists()
