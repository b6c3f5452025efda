"""What must hold in every game. Registering one is enough to have it played here.

A failure prints the encounter and the lines that led to it. FRACAS_FIGHTS=200 plays more fights than usual.
"""

import ast
import os
from contextlib import contextmanager
from itertools import cycle
from random import Random

import pytest

from encounters.files.library import BESTIARY, LIBRARY, bestiary_file, shipped_encounters
from encounters.files.loader import load_encounter, read_encounter
from encounters.files.source import read_source
from encounters.files.summaries import summary_of
from encounters.opening import start
from systems.core.sheets.rulebook import ORIGINS
from systems.core.sheets.schema import kinds_of
from systems.core.state import common_events as common
from systems.registry import load_system, system_names
from tests.monkey import Monkey
from tests.playing import events, state

FIGHTS = int(os.environ.get("FRACAS_FIGHTS", "2"))
RANDOM_LINES = 40
#: What a fighter who is not standing is never seen to do.
ACTING = {what.code for what in (common.ATTACKS, common.HITS, common.MISSES, common.PASSES, common.ACTS)}


def shipped_for(name):
    return [key for key, path in shipped_encounters().items() if summary_of(path).system == name]


def drawn_from_bestiary(name, rng):
    system = load_system(name)
    templates = list(read_source(bestiary_file(name, system.folder)).document["template"])
    combatants = [
        {"name": f"{side}{letter}", "side": side, "template": rng.choice(templates), "count": rng.choice((1, 1, 2))}
        | ({"player": "p1"} if side == "red" else {})
        for side in ("red", "blue")
        for letter in "ab"[: rng.randint(1, 2)]
    ]
    flags = [key for key in kinds_of(system.scene) if getattr(system.scene(), key) is False]
    scene = {key: rng.random() < 0.3 for key in flags} | ({"surprised": "blue"} if rng.random() < 0.2 else {})
    return {"system": name, "scene": scene, "combatant": combatants}


def sources(name):
    has_bestiary = bestiary_file(name, load_system(name).folder)
    return [*shipped_for(name), *(range(FIGHTS) if has_bestiary else ())]


def games(name):
    """The table's dice and typed ones take turns. A game with one thing to play has it both ways."""
    found = sources(name)
    return [(name, *game) for game in zip(found * (1 + (len(found) == 1)), cycle(("auto", "ask")))]


def assert_only_the_standing_act(table):
    fallen = set()
    for event in events(table):
        if event.code in ("down", "dead", "fled"):
            fallen.add(event.actor.id)
        elif event.code == "up":
            fallen.discard(event.actor.id)
        elif event.code in ACTING:
            assert event.actor.id not in fallen, f"{event.actor.id} is down, yet: {event.code}"


@contextmanager
def telling(*story):
    try:
        yield
    except BaseException:
        print(*story, sep="\n")
        raise


@pytest.mark.parametrize(("name", "source", "dice"), [game for name in system_names() for game in games(name)])
@pytest.mark.long(but=["-ask"])
def test_random_play(name, source, dice):
    rng = Random(f"{name} {source} {dice}")
    document = source if isinstance(source, str) else drawn_from_bestiary(name, rng)
    encounter = load_encounter(document) if isinstance(document, str) else read_encounter(document)
    seed = rng.randrange(1000)
    monkey = Monkey(start(encounter, seed, dice), rng)
    with telling(document, f"--seed {seed} --dice {dice}", monkey.lines):
        for _line in range(RANDOM_LINES):
            monkey.step()
        again = start(encounter, seed, dice)
        for line in monkey.lines:
            again.submit(line)
        assert state(again) == state(monkey.table), "the same seed and lines gave another fight"
        monkey.finish()
        assert_only_the_standing_act(monkey.table)


@pytest.mark.parametrize("name", system_names())
def test_each_of_a_games_own_commands_is_accepted(name):
    waiting = {command.usage for command in load_system(name).commands}
    rng = Random(name)
    for source, _fight in zip(cycle(shipped_for(name)), range(12)):
        monkey = Monkey(start(load_encounter(source), rng.randrange(1000), "auto"), rng)
        for _line in range(RANDOM_LINES):
            waiting -= {usage for usage in sorted(waiting) for _try in range(8) if monkey.attempt(monkey.filled(usage))}
            if not waiting:
                return
            monkey.step()
    assert not waiting


@pytest.mark.parametrize("name", system_names())
def test_every_game_ships_something_to_play(name):
    assert games(name)


@pytest.mark.parametrize("name", system_names())
def test_every_rule_has_an_origin_and_a_sentence(name):
    for key, entry in load_system(name).rulebook.entries.items():
        assert entry.origin in ORIGINS, key
        assert entry.about.endswith("."), key


@pytest.mark.parametrize("name", system_names())
def test_every_value_that_a_table_can_override_is_read(name):
    """As `rules.KEY`, or by name as a catalogue or a list of words in a sheet's field."""
    system = load_system(name)
    read = set()
    for path in system.folder.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Attribute) and ast.unparse(node.value).endswith("rules"):
                read.add(node.attr)
            elif isinstance(node, ast.Call) and ast.unparse(node.func).startswith(("fields.", "kinds.", "getattr")):
                read.update(part.value for part in ast.walk(node) if isinstance(part, ast.Constant))
    own = read_source(system.folder / "rules.toml").document
    # The engine reads the rules of every game, which a game may restate with values of its own.
    shared = read_source(load_system("generic").folder.with_name("core") / "rules.toml").document
    assert [key for key in own if "value" in own[key] and key not in read and key not in shared] == []


def test_no_shipped_encounter_hides_another_of_the_same_name():
    assert set(shipped_encounters().values()) == {path for path in LIBRARY.glob("*/*.toml") if path.name != BESTIARY}
