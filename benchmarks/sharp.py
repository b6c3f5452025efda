"""What the tactic `sharp` gains over `default`, and how long it takes to answer.

    python benchmarks/sharp.py [FIGHTS] [ENCOUNTER...]

The party plays each fair encounter with `sharp`. Counting its wins would take thousands of fights, at seconds each, to
see 2 points. So whenever it overrules the default tactics, both answers are played out again with luck that the search
never saw. The mean, over fights, of the sum of those differences is the difference in wins, with far less noise.
"""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from math import sqrt
from random import Random
from statistics import fmean, quantiles, stdev
from time import process_time
from typing import NamedTuple

from encounters.files.library import shipped_encounters
from encounters.files.loader import load_encounter
from encounters.files.summaries import summary_of
from encounters.simulation import simulate
from encounters.simulation.position import Position, seated
from encounters.table.lookahead.futures import Futures
from encounters.table.lookahead.search import SHARP_WORK, Search, answered
from encounters.table.quick_dice import QuickDice
from encounters.table.run import Run
from systems.core.play.machine import Interlude
from systems.core.play.prompts import Choice, Move, Roll

FAIR = [
    name for name, path in shipped_encounters().items() if (about := summary_of(path)) and about.difficulty == "fair"
]
FIGHTS = 6
CHECKS, CHECK_WORK = 100, 40_000


class Played(NamedTuple):
    won: bool
    gain: float
    seconds: list[float]
    overruled: list[str]


def advantage(run: Run, better: Move, usual: Move, party: str, rng: Random) -> float:
    futures, lead = Futures(rng.getrandbits(63)), 0
    for done in range(CHECKS):
        if futures.work > CHECK_WORK:
            return lead / done
        futures.draw()
        first, second = (futures.from_run(answered(run, move)).winner() for move in (better, usual))
        lead += (first == party) - (second == party)
    return lead / CHECKS


def change(usual: Move, better: Move) -> str:
    if (usual.verb, usual.detail) != (better.verb, better.detail):
        return f"{better.verb} {better.detail}".strip()
    if usual.target is not better.target:
        return "target"
    if usual.weapon is not better.weapon:
        return "weapon"
    return " ".join(f"{word} {value}".strip() for word, value in better.twists.items()) or "no twist"


def play(name: str, index: int) -> Played:
    table = seated(load_encounter(name))
    party, run, luck = Position.of(table).party, table.run.copy(), QuickDice()
    luck.begin(1, index)
    gain, seconds, overruled = 0.0, [], []
    while not isinstance(prompt := run.prompt, Interlude) and run.fight.round <= run.fight.rules.round_cap:
        if isinstance(prompt, Roll):
            run.throw(luck.throw(prompt))
            continue
        assert isinstance(prompt, Choice)
        began = process_time()
        search = Search(run, luck.rng)
        if prompt.actor.side == party and len(search.trials) > 1:
            search.spend(SHARP_WORK)
            seconds.append(process_time() - began)
        if search.best is not search.usual:
            gain += advantage(run, search.best.move, search.usual.move, party, luck.rng)
            overruled.append(change(search.usual.move, search.best.move))
        run.move(search.best.move)
    return Played(run.fight.winner() == party, gain, seconds, overruled)


def main(fights: int, names: list[str]) -> None:
    gains, errors, seconds = [], [], []
    print(f"{'':16}{'default':>8}{'gain':>14}{'won':>8}{'p95':>8}  overruled for")
    with ProcessPoolExecutor() as pool:
        for name in names:
            played = list(pool.map(play, [name] * fights, range(fights)))
            usual = simulate(load_encounter(name), 500, seed=1, jobs=1)
            gains.append(100 * fmean(fight.gain for fight in played))
            errors.append(100 * stdev(fight.gain for fight in played) / sqrt(fights))
            own = [time for fight in played for time in fight.seconds]
            seconds += own
            changes = Counter(what for fight in played for what in fight.overruled).most_common(5)
            print(
                f"{name:16}{usual.chance(usual.position.party):8.0%}{gains[-1]:+8.1f} ±{errors[-1]:4.1f}"
                f"{sum(fight.won for fight in played):5}/{fights:<3}{quantiles(own, n=20)[-1]:5.2f} s  "
                + ", ".join(f"{what} ×{count}" for what, count in changes),
                flush=True,
            )
    error = sqrt(sum(error**2 for error in errors)) / len(errors)
    print(f"Mean gain {fmean(gains):+.1f} ±{error:.1f} points (goal: +5); least {min(gains):+.1f} (goal: −2)")
    print(f"An answer, 95th percentile: {quantiles(seconds, n=20)[-1]:.2f} s of CPU (goal: 1 s)")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else FIGHTS, sys.argv[2:] or FAIR)
