"""What a map costs, as ratios within one run.

    python benchmarks/zones.py [simulation] [size] [paint]

`simulation` and `size` are timed in CPU time. `paint` plays in a real terminal, and needs an idle machine.
"""

import os
import sys
import tempfile
import tomllib
from pathlib import Path
from time import process_time

from screen import FRACAS, key_to_paint
from simulation import MIRRORS, chunks, engine, rates, side_by_side

from encounters.encounter import Encounter
from encounters.files.library import shipped_encounters
from encounters.files.loader import read_encounter
from encounters.files.summaries import summary_of
from encounters.opening import start
from encounters.simulation.running import USUAL_FIGHTS
from tui.map.picture import picture
from tui.map.tokens import crowds_of

Document = dict[str, object]


def grid(columns: int, rows: int) -> list[Document]:
    def linked(zone: int) -> list[str]:
        beside = [zone + 1] * (zone % columns < columns - 1) + [zone + columns] * (zone // columns < rows - 1)
        return [f"Zone {other}" for other in beside]

    return [{"name": f"Zone {zone}", "next_to": linked(zone)} for zone in range(columns * rows)]


def mirror(game: str, zones: list[Document], apart: int = 2) -> Encounter:
    """Four against four, who start so many zones apart."""
    document = tomllib.loads(MIRRORS[game].read_text(encoding="utf-8"))
    if zones:
        document["combatant"][1]["zone"] = f"Zone {apart}"
    return read_encounter({**document, "zone": zones})


def without_map(path: Path) -> Encounter:
    document = tomllib.loads(path.read_text(encoding="utf-8"))
    fighters = [{key: value for key, value in table.items() if key != "zone"} for table in document["combatant"]]
    return read_encounter({**document, "zone": [], "combatant": fighters})


def share(mapped: Encounter, plain: Encounter) -> float:
    """Over a run of the usual length, with the time that tactics take to make their plans."""
    return side_by_side(lambda: chunks(mapped, USUAL_FIGHTS), lambda: chunks(plain, USUAL_FIGHTS))


def simulation() -> None:
    print("attacks a second on a map, as a share of those of the same fight without one")
    pairs = {f"{game} mirror": (mirror(game, grid(3, 2)), mirror(game, [])) for game in MIRRORS}
    for name, path in shipped_encounters().items():
        if (summary := summary_of(path)) and summary.has_map:
            pairs[name] = read_encounter(tomllib.loads(path.read_text(encoding="utf-8"))), without_map(path)
    for name, encounters in pairs.items():
        print(f"  {name}: {share(*encounters):.0%}", flush=True)


def size() -> None:
    """From reading the file to the end of a fight, with the map drawn at each prompt; then simulation."""

    def played(zones: list[Document]) -> float:
        began, table = process_time(), start(mirror("generic", zones), seed=1)
        while (view := table.view()).map and not view.winner:
            picture(view.map, crowds_of(view, view.map), 80, 10)
            table.submit("go")
        return process_time() - began

    played(grid(3, 2))
    few, many = played(grid(5, 2)), played(grid(10, 10))
    quick, slow = rates(engine(mirror("generic", grid(5, 2))), engine(mirror("generic", grid(10, 10))))
    print(f"100 zones against 10: a fight at the table costs {many / few:.1f} times as much")
    print(f"100 zones against 10: a simulated attack costs {quick / slow:.1f} times as much")


def paint() -> None:
    sheet = 'vitality = 999\nmelee = 2\nweapons = ["axe"]\narmour = 3\nrank = "creature"'
    with tempfile.TemporaryDirectory() as home:
        os.environ["FRACAS_HOME"] = home
        for zones in ([], grid(3, 2), grid(10, 10)):
            text = 'system = "mahamoth"\n'
            text += "".join(f'[[zone]]\nname = "{zone["name"]}"\nnext_to = {zone["next_to"]}\n' for zone in zones)
            for n in range(20):
                text += f'[[combatant]]\nname = "Fighter {n}"\nside = "side {n % 2}"\n{sheet}\n'
                text += f'zone = "Zone {n % 6}"\n' if zones else ""
            file = Path(home) / f"{len(zones)}.toml"
            file.write_text(text, encoding="utf-8")
            latency = key_to_paint([*FRACAS, "play", str(file), "--seed", "1"])[0]
            print(f"key to paint, 20 fighters, {len(zones)} zones: {latency * 1000:.1f} ms")


if __name__ == "__main__":
    for measure in (simulation, size, paint):
        if measure.__name__ in sys.argv[1:] or len(sys.argv) == 1:
            measure()
