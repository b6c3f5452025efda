"""Importing, and what a large bestiary then costs. Unix only.

Run from the top of the checkout: python -m benchmarks.importing [5e-SRD-Monsters.json]
Without a file, the tests' invented creature stands for each of 334.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from benchmarks.screen import first_paint
from encounters.files.editing import EditedEncounter
from encounters.opening import open_table
from tests.encounters.importing.heron import DATABASE
from tests.terminal import FRACAS
from tui.builder.adding import Adding

CROWD = 3000
FIGHT = 'system = "5e"\n[[combatant]]\nname = "Ana"\nplayer = "ana"\nhp = 9\n[[combatant]]\nname = "Bo"\nhp = 9\n'


def renamed(records: list[dict[str, object]], count: int) -> list[dict[str, object]]:
    return [one | {"name": f"{one['name']} no{number}"} for number, one in enumerate(islice(cycle(records), count))]


def time_import(records: list[dict[str, object]], folder: Path) -> None:
    (folder / "monsters.json").write_text(json.dumps(records), encoding="utf-8")
    start = time.perf_counter()
    done = subprocess.run([*FRACAS, "import", str(folder / "monsters.json"), "--json"], capture_output=True, check=True)
    seconds, creatures = time.perf_counter() - start, json.loads(done.stdout)["creatures"]
    played, manual = (sum(len(one[key]) for one in creatures) for key in ("automated", "manual"))
    print(f"import of {len(creatures)}: {seconds:.2f} s, {played} of {played + manual} actions played")


def time_playing(label: str, folder: Path, name: str) -> None:
    fight, save = folder / "fight.toml", folder / f"{label}.save"
    fight.write_text(FIGHT, encoding="utf-8")
    paint = median(first_paint([*FRACAS, "play", str(fight), "--no-save"]) for _run in range(7))
    table = open_table(fight, seed=1, save=save)
    size, times = save.stat().st_size, []
    for _run in range(21):
        start = time.perf_counter()
        table.submit(f"add 3 {name}")
        times.append(time.perf_counter() - start)
        table.submit("undo")
    table.close()
    adding = f"add 3 {name} {median(times) * 1000:.1f} ms, the first time {times[0] * 1000:.1f} ms"
    print(f"{label}: first paint {paint:.3f} s; new save {size} bytes; {adding}")


def time_searching(folder: Path, name: str) -> None:
    """The builder's own work, without the painting that any key costs."""
    draft = EditedEncounter.open(folder / "fight.toml")
    start = time.perf_counter()
    panel = Adding(draft, print)
    panel.items()
    opening, letters = time.perf_counter() - start, []
    for length in range(1, len(name) + 1):
        start = time.perf_counter()
        panel._search(1, name[:length])
        letters.append(time.perf_counter() - start)
    print(f"builder's search: opens in {opening * 1000:.1f} ms; a letter, at worst {max(letters) * 1000:.1f} ms")


def main() -> None:
    records = json.loads(Path(sys.argv[1]).read_bytes()) if sys.argv[1:] else renamed([DATABASE], 334)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.environ["FRACAS_HOME"] = name
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        time_playing("no bestiary", folder, "goblin")
        time_import(records, folder)
        time_import(renamed(records, CROWD)[len(records) :], folder)
        time_playing(f"{CROWD} creatures", folder, "goblin")
        time_searching(folder, "goblin")


if __name__ == "__main__":
    main()
