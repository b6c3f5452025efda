"""The simulator's own loop plays the very fights that the table's machine plays."""

import tomllib

import pytest

from encounters.files.library import shipped_encounters
from encounters.files.loader import load_encounter, read_encounter
from encounters.simulation.driver import Driver
from encounters.simulation.position import Position
from systems.core.play.prompts import Roll
from tests.encounters.simulation.fights import MIRRORS, changed

GAMES = sorted(path.stem for path in MIRRORS.glob("*.toml"))
ZONES = [{"name": "Gate", "next_to": ["Yard"]}, {"name": "Yard", "next_to": ["Hall"]}, {"name": "Hall"}]


def how_they_are(fight):
    return [(f.status, f.damage, f.dealt, f.zone_at, f.engaged_with, f.weapons_lying) for f in fight.fighters.values()]


def prompt_by_prompt(driver, index):
    driver.luck.begin(driver.seed, index)
    run = driver.in_flight()
    while not driver.ends_at(run.prompt, run.fight):
        if isinstance(run.prompt, Roll):
            run.throw(driver.luck.throw(run.prompt))
        else:
            run.move(driver.answer(run))
    return run.fight


def agree(encounter, fights):
    driver = Driver(Position.of(encounter, rounds=8), 1)
    for index in range(fights):
        assert how_they_are(driver.play(index).fight) == how_they_are(prompt_by_prompt(driver, index)), index


@pytest.mark.parametrize("game", GAMES)
def test_on_a_map_with_one_side_answering_at_random(game):
    document = tomllib.loads((MIRRORS / f"{game}.toml").read_text(encoding="utf-8"))
    document["combatant"][1]["zone"] = "Hall"
    agree(changed(read_encounter({**document, "zone": ZONES}), "Red.tactics=random"), 4)


@pytest.mark.parametrize("name", ["warehouse-nine", "winter-chapel", "wet-dock", "goblin-toll"])
def test_with_shots_cover_and_openings(name):
    agree(load_encounter(name), 2)


@pytest.mark.parametrize("words", ["attack -4 defence -2d4", "attack -4 cannot act"])
def test_with_an_effect_that_only_a_house_rule_gives(words):
    document = tomllib.loads(shipped_encounters()["reactor-shrine"].read_text(encoding="utf-8"))
    agree(read_encounter({**document, "rules": {"special_effects": {"blind": f"{words} until end of target"}}}), 3)
