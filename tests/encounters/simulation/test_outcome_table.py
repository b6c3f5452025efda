"""The simulator's table of outcomes gives the very fights that full play gives."""

import pytest

from encounters.files.library import shipped_encounters
from encounters.files.loader import load_encounter
from encounters.simulation.driver import Driver
from encounters.simulation.position import Position
from systems.core.play import outcomes
from tests.encounters.simulation.fights import MIRRORS, mirror

GAMES = sorted(path.stem for path in MIRRORS.glob("*.toml"))


def ending(driver, index):
    fight, winner, attacks = driver.play(index)
    return winner, attacks, fight.round, [fighter.values() for fighter in fight.fighters.values()]


def agreeing(encounter, fights):
    driver = Driver(Position.of(encounter), 1)
    table = driver.outcomes
    for index in range(fights):
        driver.outcomes = None
        in_full = ending(driver, index)
        driver.outcomes = table
        assert ending(driver, index) == in_full, f"fight {index}"
    return table


@pytest.mark.parametrize("name", shipped_encounters())
def test_a_shipped_encounter_plays_the_same_from_the_table(name):
    agreeing(load_encounter(name), 3)


@pytest.mark.parametrize("game", GAMES)
def test_fighters_who_answer_at_random_play_the_same_from_the_table(game):
    assert agreeing(mirror(game, "Red.tactics=random", "Blue.tactics=aggressive"), 8).throws


def test_a_full_table_starts_afresh(monkeypatch):
    monkeypatch.setattr(outcomes, "MOST_THROWS", 20)
    assert agreeing(mirror("highlander"), 5).throws < 20
