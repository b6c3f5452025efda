"""How a fight's cost grows with its crowd: `auto all`, and a line in line mode, at 60 and 600 fighters.

Ten times the fighters should cost at most 15 times as much. Times are CPU times.
"""

import gc
import sys
from time import process_time

from encounters.files.loader import read_encounter
from encounters.files.templates import bestiary
from encounters.opening import start
from encounters.table.table import Table
from systems.registry import load_system
from tui.line_mode import LineSession

GAMES = ("generic", "framewerk", "highlander", "mahamoth", "subabysse")
SMALL, LARGE = 60, 600
ROUNDS, LINES = 3, 20


def crowd(game: str, fighters: int) -> Table:
    template = next(iter(bestiary(load_system(game))))
    sides = [{"template": template, "name": side, "side": side, "count": fighters // 2} for side in ("Red", "Blue")]
    return start(read_encounter({"system": game, "combatant": sides}), seed=1)


def auto_all(game: str, fighters: int) -> float:
    """The first rounds, since a larger fight also tends to last longer."""
    table = crowd(game, fighters)
    began = process_time()
    table.submit("auto all")
    while table.running and table.fight.round <= ROUNDS:
        table.play_on()
    return process_time() - began


def line_mode(game: str, fighters: int) -> float:
    table = crowd(game, fighters)
    while table.view().prompt.kind != "action":
        table.submit("all " + table.view().prompt.default)
    session = LineSession(table)
    session.news()
    began = process_time()
    for _ in range(LINES):
        session.news(*session.submit(""))
    return (process_time() - began) / LINES


def main() -> None:
    gc.set_threshold(50_000)  # As `fracas` itself does.
    print(f"| Game | What | {SMALL} fighters | {LARGE} fighters | Ratio |\n|---|---|--:|--:|--:|")
    for game in sys.argv[1:] or GAMES:
        for what, measure in ((f"`auto all`, {ROUNDS} rounds", auto_all), ("One line", line_mode)):
            measure(game, SMALL)
            pairs = [(measure(game, SMALL), measure(game, LARGE)) for _ in range(3)]
            small, large = map(min, zip(*pairs, strict=True))
            print(f"| {game} | {what} | {small * 1000:.1f} ms | {large * 1000:.0f} ms | {large / small:.1f} |")


if __name__ == "__main__":
    main()
