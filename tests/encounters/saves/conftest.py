from types import SimpleNamespace

import pytest

from tests.encounters.fights import SKIRMISH, snapshot
from tests.playing import play, table_from


@pytest.fixture
def saved(tmp_path):
    """A save that stops in mid-attack, with the file's length and the fight's state after each step."""
    path = tmp_path / "fight.toml"
    table = table_from(SKIRMISH, dice="ask", save=path)
    lengths, states = [path.stat().st_size], [snapshot(table)]
    for line in ("damage bandit-2 4", "note eloise l'épée", "undo", "attack", "15"):
        play(table, line)
        lengths.append(path.stat().st_size)
        states.append(snapshot(table))
    table.close()
    return SimpleNamespace(path=path, raw=path.read_bytes(), lengths=lengths, states=states)
