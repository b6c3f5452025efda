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


@pytest.mark.parametrize(
    ("game", "settings"),
    [
        ("mahamoth", ["rules.rerolls=2", "rules.parry_with_next_attack=true", "Red.hero_points=2"]),
        ("subabysse", []),
        ("framewerk", ["rules.wounds_weigh_on_defence=true"]),
    ],
)
def test_what_is_remembered_of_one_situation_serves_no_other(game, settings):
    """It takes many fights to meet a stage again with only a wound or a hero point changed."""
    agreeing(mirror(game, *settings), 60)


@pytest.mark.parametrize("name", ["cold-store", "winter-chapel", "wet-dock"])
def test_nor_of_one_target_or_one_zone(name):
    agreeing(load_encounter(name), 60)


def test_a_full_table_starts_afresh(monkeypatch):
    monkeypatch.setattr(outcomes, "MOST_THROWS", 20)
    assert agreeing(mirror("highlander"), 5).throws < 20
