"""What it takes to amend a line 50 steps back, in each game's first shipped encounter. The goal is under 100 ms.

    python benchmarks/amending.py [--cpu]

`--cpu` counts this process's time, for a busy machine; it leaves out the wait for the disk.
"""

import gc
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median

from encounters.files.library import shipped_encounters
from encounters.files.loader import load_encounter
from encounters.opening import start

STEPS_BACK, TRIES = 50, 5
clock = time.process_time if "--cpu" in sys.argv else time.perf_counter


def milliseconds(name: str, dice: str, save: Path) -> float:
    with closing(start(load_encounter(name), seed=1, dice=dice, save=save)) as table:
        first, second = table.view().names[:2]
        table.submit(f"effect {first} Marked")
        wrong = table.history.head.number
        while table.history.head.number < wrong + STEPS_BACK:
            table.submit("" if table.view().prompt else "continue")
        costs = []
        for _again in range(TRIES):
            began = clock()
            table.submit(f"amend {wrong} effect {second} Marked")
            costs.append(1000 * (clock() - began))
            assert len(table.history.path) > STEPS_BACK
            table.submit("undo")
    return median(costs)


def main() -> None:
    gc.set_threshold(50_000)  # As `fracas` itself does.
    firsts = {path.parent.name: name for name, path in reversed(shipped_encounters().items())}
    print("| Encounter | Fracas rolls | Real dice |\n|---|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        for _game, name in sorted(firsts.items()):
            auto, ask = (milliseconds(name, dice, Path(folder, name + dice)) for dice in ("auto", "ask"))
            print(f"| {name} | {auto:.0f} ms | {ask:.0f} ms |")


if __name__ == "__main__":
    main()
