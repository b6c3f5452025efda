"""A game written for the first release, in ways that its page allows and that the built-in games do not use."""

from dataclasses import dataclass

import pytest

import fracas
from fracas import system as core
from fracas.system import fields
from systems import registry

D6 = core.parse_dice("1d6")


@dataclass(slots=True, eq=False)
class Sheet(core.Sheet):
    # The core has since given these two names a meaning of its own.
    counters: int = fields.number(1, 0, 5)
    effects: tuple = fields.words(("lucky",))
    weapons: tuple = fields.records(core.Weapon)


class Turn(core.Action):
    def __init__(self, fight, actor):
        super().__init__(fight, actor)
        self.about, self.attacks = "cuts", actor.sheet.counters

    def weapons(self):
        return self.actor.sheet.weapons

    def other_options(self):
        yield core.Option(core.Move("use", detail="salve"), "Salve")
        yield core.Option(core.Move("move", detail="back"), "Back")

    def read_attack(self, words):
        move = super().read_attack(words)
        return core.Move("attack", move.target, move.weapon)


def take_turn(fight, fighter):
    move = yield Turn(fight, fighter)
    if move.verb == "attack":
        throw = yield core.Roll(fighter, "attack", core.parse_dice("3d6"), move.target)
        fight.hurt(move.target, sum(face >= 5 for face in throw.faces), fighter)
    elif move.verb == "act":
        core.stand_by(fight, fighter, move)
    else:
        fight.tell(core.EventType("pool.does", "{actor} does: {text}"), fighter, text=move.command())


def rest(fight, words, prompt):
    fighter = words.fighter()
    fighter.damage = max(0, fighter.damage - (yield core.Roll(fighter, "rest", D6)).total)


class Pool(core.System):
    # A built-in game has since taken this name.
    name, title, sheet = "5e", "Pool", Sheet
    phases = (core.Phase("initiative", core.roll_initiative), core.Phase("turns", None, core.everyone, take_turn))
    commands = (core.Override("rest NAME", "Catch a breath.", rest),)

    def initiative_dice(self, fight, fighter):
        return D6

    def card(self, fight, fighter):
        return core.Card()


SYSTEM = Pool()


@pytest.fixture
def fight(monkeypatch, tmp_path):
    package = tmp_path / "pool-1.0.dist-info"
    package.mkdir()
    (package / "METADATA").write_text("Name: pool")
    (package / "entry_points.txt").write_text(f"[fracas.systems]\n5e = {__name__}:SYSTEM")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(registry, "_installed", registry._installed.__wrapped__)
    SYSTEM.folder = tmp_path
    (tmp_path / "rules.toml").touch()
    sheet = {"counters": 2, "effects": ["lucky"], "weapons": [{"name": "stick"}]}
    combatants = [{"name": "Ana", "side": "a", "pin": 2, **sheet}, {"name": "Bo", "side": "b", "pin": 1, **sheet}]
    return fracas.play({"system": "5e", "combatant": combatants}, dice="ask")


def test_its_own_moves_commands_and_events_are_played_and_worded(fight):
    assert "Ana does: use salve" in fight.send("use salve")["log"]
    assert "Bo does: move back" in fight.send("move back")["log"]
    states = [fight.send(line) for line in ("attack bo", "6 5 1", "rest bo", "1")]
    assert [state["combatants"][1]["damage"] for state in states] == [0, 2, 2, 1]


def test_its_own_reading_of_an_attack_does_not_lose_the_tables_outcome(fight):
    state = fight.send("attack bo hits 3")
    assert (state["combatants"][1]["damage"], state["active"]) == (3, "bo")


def test_one_games_words_for_a_shared_event_are_not_anothers():
    def told(game, test):
        fight = fracas.play({"system": game, "combatant": [{"name": "Ana", "pin": 2}, {"name": "Bo", "pin": 1}]})
        fight.send(f"effect ana Dazed until passes {test} against 99")
        return fight.send("pass")["log"]

    assert "Ana fails the save against Dazed" in told("5e", "wis")
    assert "Ana fails the test against Dazed" in told("generic", "1d20")
