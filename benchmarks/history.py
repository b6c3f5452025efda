"""How undo, replay, opening and a step's cost grow with the length of a fight.

    python benchmarks/history.py [--cpu] [SHORT LONG]

`--cpu` counts this process's time, for a busy machine; it leaves out the wait for the disk.
"""

import gc
import sys
import tempfile
import time
import tomllib
import tracemalloc
from collections.abc import Callable, Iterable
from contextlib import closing
from itertools import cycle, islice
from pathlib import Path
from random import Random
from statistics import median

from encounters.files.loader import read_encounter
from encounters.opening import open_table, start
from encounters.saves.savefile import read_save
from encounters.table.table import Table
from encounters.views.view import View, Viewpoint
from encounters.views.viewer import GM, Viewer

ENCOUNTER = 'system = "generic"\n' + "".join(
    f'[[combatant]]\nname = "{name}"\ncount = 4\n{who}\nweapons = [{{ name = "sword", attack = "1d20+4" }}]\n'
    for name, who in (("Knight", 'player = "ana"'), ("Troll", 'side = "trolls"'))
)
WORKLOADS = {
    "play": ("",),
    "overrides": ("damage troll-1 2", "effect knight-1 Hex +1", "test knight-2 1d20", "clear knight-1 Hex"),
}
TIMED = 500
clock = time.process_time if "--cpu" in sys.argv else time.perf_counter


def milliseconds(work: Callable[..., object], *arguments: object) -> float:
    began = clock()
    work(*arguments)
    return 1000 * (clock() - began)


def draw(view: View) -> None:
    """What a screen asks of a view: every card, and the end of the log."""
    for card in view.cards:
        _ = card.card
    for index in range(max(0, len(view.log) - 10), len(view.log)):
        view.log.chunk(index)


def resume(path: Path) -> None:
    with closing(open_table(path)) as table:
        draw(table.view())


def costs_of(table: Table, lines: Iterable[str]) -> list[float]:
    def enter(line: str) -> None:
        table.submit(line)
        draw(table.view())

    with closing(table):
        return [milliseconds(enter, line) for line in lines]


def measure(lines: tuple[str, ...], steps: int, path: Path) -> dict[str, float]:
    table, to_play = start(read_encounter(tomllib.loads(ENCOUNTER)), 1), cycle(lines)
    # Only the steps that are timed wait for the disk one by one. For the others, that would be most of the run.
    for line in islice(to_play, max(0, steps - TIMED)):
        table.submit(line)
    table.submit(f"save {path}")
    costs = costs_of(table, islice(to_play, min(steps, TIMED)))
    gc.collect()
    opening = min(milliseconds(resume, path) for _again in range(3))
    undo = max(costs_of(open_table(path), ["undo"] * 100))
    tracemalloc.start()
    history = read_save(path).history
    memory = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    rng, viewpoints = Random(1), (Viewpoint(GM), Viewpoint(Viewer("ana")))
    jump = max(
        milliseconds(lambda: draw(rng.choice(viewpoints).view(history, rng.randrange(len(history.path)))))
        for _again in range(200)
    )
    return {
        f"step, median of the last {TIMED} (ms)": median(costs),
        "undo, worst of 100 (ms)": undo,
        "replay jump, worst of 200 (ms)": jump,
        "opening (ms)": opening,
        "memory (MB)": memory / 1e6,
        "file (MB)": path.stat().st_size / 1e6,
    }


def main() -> None:
    short, long = [int(word) for word in sys.argv[1:] if word.isdecimal()] or (2_000, 20_000)
    with tempfile.TemporaryDirectory() as folder:
        for name, lines in WORKLOADS.items():
            few, many = (measure(lines, steps, Path(folder, f"{name}-{steps}")) for steps in (short, long))
            print(f"{name:36}{short:>9}{long:>9}    ratio")
            for key in few:
                print(f"  {key:34}{few[key]:9.1f}{many[key]:9.1f}{many[key] / few[key]:9.1f}", flush=True)


if __name__ == "__main__":
    main()
