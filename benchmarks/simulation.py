"""The simulator's speed, as ratios within one run, and how much its tactics are worth.

    python benchmarks/simulation.py [speed] [crowd] [jobs] [memory] [odds] [tactics]
    python benchmarks/simulation.py against COMMIT [FIGHTS]

Everything but `jobs` is timed in this process's CPU time. `jobs` needs two idle cores.
"""

import os
import subprocess
import sys
import tarfile
import tracemalloc
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from io import BytesIO
from pathlib import Path
from random import random
from statistics import geometric_mean, median
from tempfile import TemporaryDirectory
from time import perf_counter, process_time

from encounters.encounter import Encounter
from encounters.files.loader import load_encounter
from encounters.files.what_if import with_setting
from encounters.simulation import simulate
from encounters.simulation.position import Position
from encounters.simulation.running import USUAL_FIGHTS, Pool

ROOT = Path(__file__).parents[1]
FAIR_FIGHTS = ("reactor-shrine", "cold-store", "kelp-ambush", "rooftop-duel", "river-ford")
MIRRORS = {path.stem: path for path in sorted(Path(__file__).with_name("mirrors").glob("*.toml"))}
SLICES, SLICE_SECONDS, PAIRS = 5, 0.5, 3
#: The fights played so far, and their attacks a second.
Progress = tuple[int, float]


def mirror(game: str, count: int = 4) -> Encounter:
    encounter = load_encounter(MIRRORS[game])
    return with_setting(with_setting(encounter, "Red.count", str(count)), "Blue.count", str(count))


def bare_loop(fights: int) -> int:
    """Four against four with no engine: 2d6+2 against 9, 1d6+1 damage, 12 health. Returns the attacks made."""
    attacks = 0
    for _fight in range(fights):
        red, blue = [12] * 4, [12] * 4
        while red and blue:
            for side, foes in ((red, blue), (blue, red)):
                for _fighter in side:
                    if not foes:
                        break
                    attacks += 1
                    if int(random() * 6) + int(random() * 6) + 2 + 2 >= 9:
                        foes[0] -= int(random() * 6) + 1 + 1
                        if foes[0] <= 0:
                            del foes[0]
    return attacks


def engine(encounter: Encounter) -> Callable[[int], int]:
    return lambda fights: simulate(encounter, fights, seed=1, jobs=1).attacks


def rates(*players: Callable[[int], int]) -> list[float]:
    """Each one's best attacks a second. They take turns, so that a busy spell falls on all alike."""
    sizes, best = [8] * len(players), [0.0] * len(players)
    timed = [0] * len(players)
    while min(timed) < SLICES:
        for number, play in enumerate(players):
            began = process_time()
            attacks = play(sizes[number])
            seconds = process_time() - began
            if seconds < SLICE_SECONDS / 2:
                sizes[number] = int(sizes[number] * min(20, SLICE_SECONDS / max(seconds, 1e-3)))
            else:
                timed[number] += 1
                best[number] = max(best[number], attacks / seconds)
    return best


def chunks(encounter: Encounter, fights: int) -> Iterator[Progress]:
    """A whole run on one core, from cold, a few hundredths of a second at a time."""
    seconds, began = 0.0, process_time()
    for result in Pool(1).run(Position.of(encounter), fights, 1):
        seconds += process_time() - began
        yield result.fights, result.attacks / seconds
        began = process_time()


def side_by_side(first: Callable[[], Iterator[Progress]], second: Callable[[], Iterator[Progress]]) -> float:
    """The first's attacks a second over the second's: the median of several pairs of runs.

    Whichever has played fewer fights goes on, so that a busy spell falls on both alike.
    """

    def ratio() -> float:
        runs, reached = (first(), second()), [(0, 0.0), (0, 0.0)]
        while progress := next(runs[behind := reached[1][0] < reached[0][0]], None):
            reached[behind] = progress
        return reached[0][1] / reached[1][1]

    return median(ratio() for _pair in range(PAIRS))


def speed() -> None:
    print("Attack rolls a second, four against four, on one core")
    for game in MIRRORS:
        bare, own = rates(bare_loop, engine(mirror(game)))
        print(f"  {game:<11} {own:>9,.0f}   bare loop {bare:>10,.0f}   1/{bare / own:.0f}")


def crowd() -> None:
    print("The cost of an attack at 40 against 40, over that at 4 against 4")
    for game in MIRRORS:
        band, host = rates(engine(mirror(game)), engine(mirror(game, 40)))
        print(f"  {game:<11} {band / host:.2f}")


def jobs() -> None:
    encounter = mirror("generic")

    def seconds(fights: int, jobs: int) -> float:
        began = perf_counter()
        simulate(encounter, fights, seed=1, jobs=jobs)
        return perf_counter() - began

    fights = int(5000 * 12 / seconds(5000, 1))
    one, two = seconds(fights, 1), seconds(fights, 2)
    print(f"{fights:,} fights: {one:.1f} s on one job, {two:.1f} s on two, {one / two:.2f} times as fast")


def memory() -> None:
    print("Peak memory allocated, by number of fights")
    encounter = mirror("generic")
    simulate(encounter, 100, seed=1, jobs=1)
    for fights in (300, 3000, 30_000):
        tracemalloc.start()
        simulate(encounter, fights, seed=1, jobs=1)
        print(f"  {fights:>6,} {tracemalloc.get_traced_memory()[1] / 1024:>6.0f} KiB")
        tracemalloc.stop()


_COLD_CONTEST = """
import sys, time
from encounters.files.loader import load_encounter
from encounters.files.what_if import with_setting
from encounters.opening import start
from systems.core.play.action import Action

encounter = load_encounter(sys.argv[1])
for name in ("Red", "Blue"):
    for skill in ("armed_fighting", "dodge"):
        encounter = with_setting(encounter, f"{name}.skills.{skill}", "10")
table = start(encounter, seed=1)
while not isinstance(table.run.prompt, Action):
    table.submit("")
prompt = table.run.prompt
move = prompt.default()
began = time.process_time()
prompt.odds(move)
print(f"{1000 * (time.process_time() - began):.1f}")
"""


def odds() -> None:
    """In a fresh process, since the odds are cached."""
    command = [sys.executable, "-c", _COLD_CONTEST, str(MIRRORS["framewerk"])]
    print(f"A ten-dice contest's exact odds, cold: {subprocess.check_output(command, text=True).strip()} ms")


def tactics() -> None:
    foes = ("default", "random", "aggressive", "cautious")
    print("Red's wins with the default tactics, by Blue's tactics (2,000 fights, seed 1)")
    print(" " * 13 + "".join(f"{name:>12}" for name in foes))
    for game in MIRRORS:
        results = (simulate(with_setting(mirror(game), "Blue.tactics", name), seed=1) for name in foes)
        print(f"  {game:<11}" + "".join(f"{result.chance('red'):>12.0%}" for result in results))


_PLAYER = """
import sys, time
from encounters.files.loader import load_encounter
from encounters.simulation.position import Position
from encounters.simulation.running import Pool

# A name begins a run, and an empty line goes on with it.
for line in sys.stdin:
    encounter = line.strip() and load_encounter(line.strip())
    began = time.process_time()
    if encounter:
        run, seconds = Pool(1).run(Position.of(encounter), int(sys.argv[1]), 1), 0
    result = next(run)
    seconds += time.process_time() - began
    print(result.fights, result.attacks / seconds, flush=True)
"""


def against(commit: str, fights: str = str(USUAL_FIGHTS)) -> None:
    """Each checkout plays in a process of its own."""
    with TemporaryDirectory() as folder, ExitStack() as stack:
        with tarfile.open(fileobj=BytesIO(subprocess.check_output(["git", "archive", commit], cwd=ROOT))) as archive:
            archive.extractall(folder)
        players = [
            stack.enter_context(
                subprocess.Popen(
                    [sys.executable, "-c", _PLAYER, fights],
                    cwd=checkout,
                    env={**os.environ, "PYTHONPATH": str(checkout)},
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    text=True,
                )
            )
            for checkout in (ROOT, folder)
        ]

        def played(player: subprocess.Popen[str], name: str) -> Iterator[Progress]:
            assert player.stdin and player.stdout
            done = ""
            while done != fights:
                print("" if done else name, file=player.stdin, flush=True)
                done, rate = player.stdout.readline().split()
                yield int(done), float(rate)

        def ratio(name: str) -> float:
            times = side_by_side(*(partial(played, player, name) for player in players))
            print(f"  {Path(name).stem:<15} {times:.2f} times", flush=True)
            return times

        print(f"Attack rolls a second on one core, over those of {commit}")
        print(f"  Geometric mean of these five: {geometric_mean(map(ratio, FAIR_FIGHTS)):.2f} times")
        for path in MIRRORS.values():
            if (folder / path.relative_to(ROOT)).exists():
                ratio(str(path))


if __name__ == "__main__":
    if len(sys.argv) in (3, 4) and sys.argv[1] == "against":
        against(*sys.argv[2:])
        sys.exit()
    parts = {part.__name__: part for part in (speed, crowd, jobs, memory, odds, tactics)}
    if set(sys.argv[1:]) - set(parts):
        sys.exit(__doc__)
    for name in sys.argv[1:] or parts:
        parts[name]()
