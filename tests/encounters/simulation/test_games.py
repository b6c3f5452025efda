"""What must hold of a simulation in every game."""

import tomllib

import pytest
from pytest import approx

from encounters.files.library import shipped_encounters
from encounters.files.loader import load_encounter
from encounters.opening import start
from encounters.saves.savefile import read_save
from encounters.simulation import simulate
from encounters.simulation.driver import Driver
from encounters.simulation.kept_fight import keep, played_again
from encounters.simulation.position import Position
from encounters.table.verify import verify
from systems.core.play.action import Action
from systems.core.play.fight import Fight
from systems.core.play.prompts import Roll, by_default
from systems.registry import load_system
from tests.encounters.simulation.fights import MIRRORS, mirror, slack

GAMES = sorted(path.stem for path in MIRRORS.glob("*.toml"))
#: The least and the most that the players' side may win.
DIFFICULTIES = {"easy": (0.85, 1), "fair": (0.40, 0.70), "deadly": (0, 0.25)}
#: Attack rolls that the log does not colour as a hit or a miss.
TONES = {"subabysse.on_target": "hit", "subabysse.total_failure": "miss"}


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.long(but=["generic"])
def test_identical_sides_win_equally_often_once_ties_of_initiative_are_shared(game, monkeypatch):
    encounter, system = mirror(game, "Red.count=1", "Blue.count=1"), load_system(game)
    as_filed = simulate(encounter, 500, seed=1, jobs=1)
    rank = system.rank
    monkeypatch.setattr(system, "rank", lambda fight, fighter: (*rank(fight, fighter), fighter.side == "blue"))
    reversed_ties = simulate(encounter, 500, seed=2, jobs=1)
    red, blue = (as_filed.wins[side] + reversed_ties.wins[side] for side in ("red", "blue"))
    assert red + blue > 800
    assert red / (red + blue) == approx(0.5, abs=slack(0.5, red + blue))
    assert as_filed.wins["red"] / (500 - as_filed.draws) == approx(0.5, abs=0.1)


@pytest.mark.parametrize("game", GAMES)
def test_simulated_hits_come_as_often_as_the_exact_odds_say(game, monkeypatch):
    table = start(mirror(game, "Red.count=1", "Blue.count=1"), seed=1)
    while not isinstance(table.run.prompt, Action):
        table.submit("")
    prompt = table.run.prompt
    exact = float(prompt.odds(prompt.default()).chance)
    monkeypatch.setitem(table.fight.system.own_tactics, "default", by_default)
    driver, copy = Driver(Position.of(table, rounds=1), 1), Fight.copy

    def listening(fight):
        twin = copy(fight)
        twin.events = []
        return twin

    monkeypatch.setattr(Fight, "copy", listening)
    hits = 0
    for index in range(1000):
        tones = (
            TONES.get(event.code) or driver.present.system.event_types[event.code].tone
            for event in driver.play(index).fight.events
        )
        hits += next(tone for tone in tones if tone in ("hit", "miss")) == "hit"
    assert 0.05 < exact < 0.95
    assert hits / 1000 == approx(exact, abs=slack(exact, 1000))


@pytest.mark.parametrize("game", [game for game in GAMES if game != "generic"])
def test_the_default_tactics_clearly_beat_random_ones(game):
    result = simulate(mirror(game, "Red.tactics=random"), 80, seed=1, jobs=1)
    assert result.interval("blue")[0] > 0.6


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("in_flight", [False, True])
def test_a_kept_fight_is_the_simulated_one_and_verifies(game, in_flight, tmp_path):
    source = mirror(game, "Red.count=2", "Blue.count=2", "Blue.tactics=random")
    if in_flight:
        source = start(source, seed=1, dice="ask")
        while not (isinstance(source.run.prompt, Roll) and source.run.prompt.purpose == "attack"):
            source.submit("")
        source.submit("effect red-1 dazed")
    position = Position.of(source)
    simulated = Driver(position, 7).play(3)
    history = read_save(keep(source, position, 7, 3, tmp_path / "kept.toml")).history
    assert verify(history) is None
    assert history.head.asked.winner == simulated.winner != ""
    kept = history.fight_at(history.head.number)
    assert [f.values()[3:] for f in kept.fighters.values()] == [
        f.values()[3:] for f in simulated.fight.fighters.values()
    ]


@pytest.mark.parametrize("name", shipped_encounters())
@pytest.mark.long(but=["river-ford", "airlock-toll"])
def test_a_shipped_encounter_is_as_hard_as_it_says_and_its_worst_fight_can_be_kept(name):
    result = simulate(encounter := load_encounter(name), 100, seed=1, jobs=1)
    party = result.position.party
    label = tomllib.loads(shipped_encounters()[name].read_text(encoding="utf-8"))["difficulty"]
    least, most = DIFFICULTIES[label]
    assert least - slack(least, 100) <= result.chance(party) <= most + slack(most, 100)
    table = played_again(encounter, result.position, 1, result.worst(party))
    assert (table.fight.winner() == party) == (result.chance(party) == 1)
