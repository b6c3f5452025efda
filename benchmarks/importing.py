"""Importing, and what a large bestiary then costs. Unix only.

Run from the top of the checkout: python -m benchmarks.importing [5e-SRD-Monsters.json]
Without a file, the tests' invented creature stands for each of 334.

With `attacks FILE...`, it only tells how many of any files' attacks come in with their source's bonus and dice.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from benchmarks.screen import first_paint
from encounters.files.editing import EditedEncounter
from encounters.importing.conversion import Conversion, Creature
from encounters.importing.monsters.headings import read_heading
from encounters.importing.sources import source_in_file
from encounters.importing.stat_block import Feature
from encounters.opening import open_table
from tests.encounters.importing.heron import DATABASE
from tests.terminal import FRACAS
from tui.builder.adding import Adding

CROWD = 3000
DICE = r"\d+d\d+(?:[+-]\d+(?![d\d]))?"
IS_ATTACK = r"(?i)\d to hit(?! with spell)|(?:weapon|spell) attack:|attack roll:"
FIGHT = 'system = "5e"\n[[combatant]]\nname = "Ana"\nplayer = "ana"\nhp = 9\n[[combatant]]\nname = "Bo"\nhp = 9\n'


def renamed(records: list[dict[str, object]], count: int) -> list[dict[str, object]]:
    return [one | {"name": f"{one['name']} no{number}"} for number, one in enumerate(islice(cycle(records), count))]


def fate_of(action: Feature, creature: Creature) -> str:
    """Judged without the importer's patterns, by the first signed number and the dice in the order written."""
    name, text = re.escape(read_heading(action.heading).name), re.sub(r" ?([+-]) ?", r"\1", action.text)
    weapons = [one for one in creature.table.get("weapons", ()) if re.fullmatch(rf"{name}( \d)?", one["name"])]
    bonus, dice = re.search(r"[+-]\d+|\d+(?= to hit)", text), re.findall(DICE, text)
    first = re.search(rf"{DICE}|\d+(?= [a-zA-Z]+ damage)", text)
    for weapon in weapons:
        damage, played = weapon.get("damage", ""), re.findall(DICE, str(weapon))
        agrees = bonus and int(weapon["attack"]) == int(bonus[0]) and not Counter(played) - Counter(dice)
        begins_right = not damage or (first and damage.split()[0] == first[0])
        # Dice that are not played must be brought up, unless they are for another way to use the weapon.
        is_told = weapon["name"] in creature.texts("attack") or re.search("hands|at range", text)
        if agrees and begins_right and (is_told or set(dice) <= set(played)):
            return "right"
    return "misread" if weapons else "left as text"


def count_attacks(path: Path) -> None:
    source, fates = source_in_file(path), Counter()
    for block in source.content:
        conversion = Conversion([source._replace(content=[block])])
        for skipped in conversion.skipped:
            print(f"  skipped: {skipped.name}: {skipped.reason}")
        for action in block.features if conversion.creatures else ():
            if action.section in ("action", "bonus") and re.search(IS_ATTACK, action.text):
                fates[fate := fate_of(action, conversion.creatures[0])] += 1
                if fate != "right":
                    print(f"  {fate}: {block.name}, {action.heading}: {action.text[:200]}")
    print(f"{path.name}: {fates.total()} attacks", *(f"{count} {fate}" for fate, count in fates.items()), sep=", ")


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
    if sys.argv[1:2] == ["attacks"]:
        for file in sys.argv[2:]:
            count_attacks(Path(file))
    else:
        main()
