"""Throw mangled lines at the table, and mangled saves at the reader. Anything but a refusal is a finding.

    python -m benchmarks.fuzz_table lines|saves [SECONDS] [FIRST_SEED]

Each case is made from its seed alone, so a finding is repeated by starting at that seed. Seconds are CPU time.
"""

import faulthandler
import os
import sys
import tempfile
import time
import traceback
from collections.abc import Iterator
from contextlib import chdir, suppress
from functools import cache
from itertools import count
from pathlib import Path
from random import Random
from typing import Any

from encounters.commands.dispatch import commands_for
from encounters.files.loader import load_encounter
from encounters.opening import branch, last_view, open_replay, open_table, start
from encounters.report import report
from encounters.saves.savefile import read_save
from encounters.table.table import Table
from encounters.table.verify import verify
from encounters.views.as_json import view_as_json
from encounters.views.view import View, Viewpoint
from encounters.views.viewer import GM, SPECTATOR, Viewer
from systems.core.errors import Refused
from tests.encounters.fights import SYSTEMS, attempt, encounters_of, random_answer, random_override
from tests.encounters.saves.forging import forge
from tui.line_mode import card_line, prompt_lines

SCRAPS = [
    *('"', "'", '""', ",", "*", "\\", "«", "»", "{actor}", "{", "[", "[/]", "\x1b[2J", "\x00", "\ud800", "İ", "²", "٣"),
    *("0", "-0", "+", "-1", "999", "+999", "-999", "99999", "1e9", "1d0", "100d100", "all", "for", "until", "with"),
    *("as", "at", "hidden", "hazard", "side", "name", "count", "alias", "weapons", "[{}]", "{a=1}", "x" * 90, "@1"),
]
ODD_VALUES = [0, 1, -1, 7, 10**6, -(10**6), 10**11, True, False, 1.5, "", "\x1b[2J{0}", "up", [], {}, [1], ["x"], [[]]]
LONGEST_CASE = 120
encounter_named = cache(load_encounter)


def look(view: View) -> None:
    """All that a screen might show, which must also be safe to print."""
    shown = [*map(card_line, view.cards), *prompt_lines(view), *(line.text for line in view.log.lines())]
    state = view_as_json(view)
    shown += [view.title, *view.names, state["awaiting"] or "", *(card.player for card in view.cards)]
    assert not any("\x1b" in text for text in shown), shown


def new_table(rng: Random, save: Path | bool = False) -> Table:
    encounter = encounter_named(rng.choice(encounters_of(rng.choice(SYSTEMS))))
    return start(encounter, 1, rng.choice(["auto", "auto", "ask"]), save)


def sound_line(table: Table, rng: Random) -> str:
    return rng.choice([random_answer, random_override])(table, rng)


def mangled_line(table: Table, rng: Random) -> str:
    commands = [command for command in commands_for(table, GM).values() if command.name not in ("save", "next")]
    usage, sheet = rng.choice(commands).usage.split(), list(table.fight.system.sheet.__dataclass_fields__)
    names = table.view().names or ["x"]
    words = rng.choice(
        [
            sound_line(table, rng).split(),
            [rng.choice(names) if "NAME" in word or "TARGET" in word else word.strip("[]") for word in usage],
            [rng.choice(["set", "add"]), rng.choice(names), rng.choice(sheet), rng.choice(SCRAPS)],
        ]
    )
    for _change in range(rng.randint(0, 3)):
        at = rng.randint(min(1, len(words)), len(words))
        words[at : at + rng.randint(0, 1)] = rng.choice([[], [rng.choice(SCRAPS)], [rng.choice(names)]])
    return " ".join(words)


def fuzz_lines(rng: Random, path: Path, story: list[str]) -> None:
    table = new_table(rng, path)
    players = [Viewer(fighter.player) for fighter in table.fight.fighters.values() if fighter.player]
    try:
        for _line in range(60):
            story.append(rng.choice([mangled_line, mangled_line, sound_line])(table, rng))
            viewer = rng.choice([*[GM] * 12, SPECTATOR, *players])
            attempt(table, story[-1], viewer)
            if len(table.fight.fighters) > 60:
                break
            if rng.random() < 0.2:
                look(table.view(viewer))
    finally:
        table.close()
    assert (difference := verify(read_save(path).history)) is None, difference
    assert not open_table(path, save=False).notices


def places(value: Any) -> Iterator[tuple[Any, Any]]:
    for key in list(value) if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


@cache
def sound_save(number: int, path: Path) -> bytes:
    rng = Random(number)
    table = new_table(rng, path)
    for _line in range(16):
        attempt(table, "undo" if rng.random() < 0.1 else sound_line(table, rng))
    table.close()
    return path.read_bytes()


def fuzz_saves(rng: Random, path: Path, story: list[str]) -> None:
    def mangle(header: dict[str, Any], steps: list[dict[str, Any]]) -> None:
        fields = load_fields(header["system"])
        for _change in range(rng.randint(1, 2)):
            step = rng.choice([steps[-1], rng.choice(steps)])
            fighters = [record for key, record in step["data"].get("changed", {}).items() if ":" in key]
            if rng.random() < 0.4:
                holder, key = rng.choice(fighters or header["fighter"]), rng.choice(list(fields))
            else:
                holder, key = rng.choice(list(places(rng.choice([header, step, step]))))
            old = (
                holder.get(key, getattr(fields.get(key), "default", None)) if isinstance(holder, dict) else holder[key]
            )
            alike = [value for value in ODD_VALUES if type(value) is (list if type(old) is tuple else type(old))]
            holder[key] = rng.choice(alike if alike and rng.random() < 0.8 else ODD_VALUES)
            story.append(f"{key}: {old!r:.60} -> {holder[key]!r}")

    raw = sound_save(rng.randrange(30), path)
    path.write_bytes(raw)
    if rng.random() < 0.1:
        at = rng.randrange(len(raw))
        path.write_bytes(raw[:at] + rng.randbytes(rng.randint(0, 3)) + raw[at + rng.randint(0, 900) :])
    else:
        try:
            forge(path, mangle)
        except (AttributeError, LookupError, TypeError):
            return  # The second change fell on what the first had taken away.
    with suppress(Refused):
        history = open_replay(path, recover=True).history
        for viewer in (GM, SPECTATOR):
            look(Viewpoint(viewer).view(history, rng.randrange(len(history.path))))
            look(last_view(history, viewer))
            report(history, viewer)
        verify(history)
        table = branch(history, len(history.steps) - 1, 1, save=path.with_suffix(".branch"))
        table.close()
        table.save = None
        for line in ("", "", "undo", "hit", "", "auto all"):
            with suppress(Refused):
                table.submit(line)
            look(table.view())


def load_fields(system: str) -> dict[str, Any]:
    fields: dict[str, Any] = encounter_named(encounters_of(system)[0]).system.fighter.__dataclass_fields__
    return fields


def main() -> None:
    fuzz = {"lines": fuzz_lines, "saves": fuzz_saves}[sys.argv[1]]
    seconds, first = (int(word) for word in [*sys.argv[2:], *("60", "0")[len(sys.argv) - 2 :]])
    findings: set[str] = set()
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        os.environ["FRACAS_HOME"] = folder
        for seed in count(first):
            if time.process_time() > seconds:
                break
            story: list[str] = []
            faulthandler.dump_traceback_later(LONGEST_CASE, exit=True)
            try:
                fuzz(Random(seed), Path(folder, "fight.toml"), story)
            except Exception as error:
                where = "".join(traceback.format_tb(error.__traceback__)[-2:])
                if where not in findings:
                    findings.add(where)
                    print(f"seed {seed}: {error!r:.400}\n  after {story[-2:]!a}\n{where}", flush=True)
            for made in Path(folder).glob("fight.*"):
                made.unlink()
    print(f"{seed - first} cases, {len(findings)} findings")
    sys.exit(bool(findings))


if __name__ == "__main__":
    main()
