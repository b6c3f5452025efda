"""Play, overrides, undo, redo and reopening, mixed at random in every system."""

import os
from random import Random

import pytest

from encounters.files.loader import load_encounter
from encounters.opening import open_table, start
from encounters.saves.savefile import read_save
from encounters.table.verify import verify
from tests.encounters.fights import SYSTEMS, attempt, encounters_of, random_answer, random_override, snapshot

#: Raise it for a longer hunt.
SEEDS = int(os.environ.get("FRACAS_TEST_SEEDS", "3"))


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.long(but=["-1"])
def test_undo_is_exact_and_a_reopened_save_is_the_live_fight(system, seed, tmp_path):
    rng, path = Random(f"{system} {seed}"), tmp_path / "fight.toml"
    encounter = load_encounter(rng.choice(encounters_of(system)))
    table = start(encounter, seed, ("auto", "ask", "players")[seed % 3], path)
    now, past, future, ids = snapshot(table), [], [], [0]
    for _line in range(30):
        luck = rng.random()
        if luck < 0.06:
            table.close()
            table = open_table(path)
            assert table.notices == []
        elif luck < 0.2:
            source, sink, line = rng.choice([(past, future, "undo"), (past, future, "undo"), (future, past, "redo")])
            assert (attempt(table, line) is None) == bool(source)
            if source:
                sink.append(now)
                now = source.pop()
        else:
            line = random_override(table, rng) if luck < 0.55 else random_answer(table, rng)
            steps = len(table.history.steps)
            refusal = attempt(table, line)
            assert refusal is None or luck < 0.55 or line.startswith("all "), (line, refusal)
            if len(table.history.steps) > steps:
                assert refusal is None
                past.append(now)
                now, future = snapshot(table), []
                if rng.random() < 0.15:
                    assert attempt(table, "undo") is None
                    assert attempt(table, line) is None  # The same line gives the same dice.
        assert snapshot(table) == now
        assert table.history.codec.same(table.fight, table.history.fight_at(table.history.head.number))
        if prompt := table.view().prompt:
            assert prompt.id >= ids[-1]
            ids.append(prompt.id)
    table.close()
    assert verify(read_save(path).history) is None
