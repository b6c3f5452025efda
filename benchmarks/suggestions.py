"""How often the players win if every suggestion is taken, beside the simulator's figure.

Run from the top of the checkout: python -m benchmarks.suggestions [FIGHTS [ENCOUNTER ...]]
`go` is what Enter plays; tests/tui/test_quick_keys.py holds the screen to that.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import sqrt

import fracas
from encounters.files.library import shipped_encounters
from encounters.files.loader import load_encounter
from encounters.opening import start
from systems.core.play.machine import Over

MOST_GAP = 0.10


def winner(name: str, seed: int) -> str | None:
    table = start(load_encounter(name), seed, "auto")
    while not isinstance(table.run.prompt, Over) or table.view().suggested_offer:
        if table.fight.round > table.fight.rules.round_cap:
            break
        table.submit("go")
    return table.fight.winner()


def main() -> int:
    fights, worst = int(sys.argv[1]) if sys.argv[1:] else 400, 0.0
    with ProcessPoolExecutor() as pool:
        for name in sys.argv[2:] or shipped_encounters():
            fighters = load_encounter(name).fighters
            side = next((fighter for fighter in fighters if fighter.player), fighters[0]).side
            simulated = fracas.simulate(name, fights=10 * fights, seed=1)
            expected = simulated["wins"].get(side, 0) / simulated["fights"]
            won = list(pool.map(partial(winner, name), range(fights), chunksize=10)).count(side) / fights
            worst = max(worst, abs(won - expected))
            error = 196 * sqrt(won * (1 - won) / fights)
            print(f"{name:16} suggestions {won:4.0%} ±{error:.0f}, simulator {expected:4.0%}", flush=True)
    print(f"widest gap: {100 * worst:.0f} points")
    return worst > MOST_GAP


if __name__ == "__main__":
    sys.exit(main())
