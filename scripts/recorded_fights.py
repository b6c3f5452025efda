"""Record random fights, and check that the same seed and lines still play them alike.

    scripts/recorded_fights.py record FOLDER [--seeds 8] [--lines 120] [ENCOUNTER ...]
    scripts/recorded_fights.py check FOLDER [GAME]

A recording holds its encounter's name, and for each line what no later version may change: the events and their dice,
the prompt, the fighters' figures, and the chance of each attack. Wording, tactics and expected damage are left out.
A later version may add options, and keys to a fighter.
"""

import argparse
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).parents[1]))

from encounters.files.library import shipped_encounters
from encounters.files.loader import load_encounter
from encounters.opening import start
from systems.core.errors import Refused
from systems.core.play.words import quote
from tests.monkey import Monkey
from tests.playing import events, state

OVERRIDES = (
    *["damage NAME N", "heal NAME N", "hit", "miss", "reroll", "undo"] * 2,
    "damage NAME,TARGET N",
    "kill NAME",
    "flee NAME",
    *["revive NAME"] * 3,
    "remove NAME",
    "add NAME",
    "hide NAME",
    "reveal NAME",
    "init NAME N",
    "swap NAME TARGET",
    "set NAME SCORE N",
    "give NAME gm|p1",
    "modifier +N",
    "clear NAME Hex",
    "reroll attack|defence|damage",
    "redo",
    "effect NAME Hex +N for 1|2|3 rounds",
    "effect NAME Hex attack|defence|damage|armour|initiative|test +N",
    "effect NAME Ward attack +N defence +N until start|end of TARGET",
    "effect NAME Rage damage +N armour +N for 2 rounds",
)
WORDING = ("name", "notes", "alias")


def trace(table, before):
    """What the last line led to. `before` is the events as they stood, since a line may go back on some."""
    now, told = table.view(), [_event(event) for event in events(table)]
    shown = state(table, log=False)
    kept = next((i for i, (old, new) in enumerate(zip(before, told, strict=False)) if old != new), None)
    kept = min(len(before), len(told)) if kept is None else kept
    prompt = shown["prompt"] or {}
    before[:] = told
    return {
        "events": told[kept:],
        "turn": [shown["round"], shown["phase"], shown["active"], shown["winner"], " ".join(shown["order"])],
        "prompt": [prompt.get(key) for key in ("kind", "actor", "dice", "purpose")],
        "offers": [offer.command for offer in now.offers],
        "chances": {
            option["command"]: round(option["chance"], 9)
            for option in prompt.get("options", ())
            if option["command"].startswith("attack ") and "chance" in option
        },
        "fighters": {
            f"{fighter['id']}.{key}": value
            for fighter in shown["combatants"]
            for key, value in fighter.items()
            if key not in ("id", *WORDING)
        },
    }


def _event(event):
    words = [event.code, *(party.id if party else "-" for party in (event.actor, event.target))]
    return " ".join(words) + (f" {list(event.roll.faces)} = {event.roll.total}" if event.roll else "")


class Recorder(Monkey):
    overrides = OVERRIDES

    def __init__(self, table, rng, shunned):
        super().__init__(table, rng)
        self.shunned, self.told, self.fighters = shunned, [], {}
        self.rows = [self.row(None)]

    def row(self, line):
        found = trace(self.table, self.told)
        fighters, known = found["fighters"], self.fighters
        found["fighters"] = {key: value for key, value in fighters.items() if known.get(key, ()) != value}
        found["gone"] = [key for key in known if key not in fighters]
        self.fighters = fighters
        return {"line": line, **{key: value for key, value in found.items() if value}}

    def send(self, line):
        super().send(line)
        self.rows.append(self.row(line))

    def answer(self, view):
        rng, choice = self.rng, view.prompt.choice
        if choice is None:
            super().answer(view)
            return
        options = view.prompt.options
        attacks = [option for option in options if option.is_attack]
        option = rng.choice(attacks if attacks and rng.random() < 0.6 else options)
        words = [option.command]
        if option.verb in ("attack", "parry") and rng.random() < 0.25:
            words.append(f"{rng.choice((-3, -1, 2, 4)):+}")
        for twist in choice.twists(option.weapon):
            if twist.word not in self.shunned and rng.random() < 0.2:
                words.append(f"{twist.word} {quote(rng.choice(twist.values[:3])) if twist.values else ''}".strip())
        if not self.attempt(" ".join(words)):
            self.send(option.command)


def record(encounter, seed, lines, shunned=()):
    dice = ("auto", "ask")[seed % 2]
    recorder = Recorder(start(load_encounter(encounter), seed, dice), Random(f"{encounter} {seed}"), shunned)
    for _try in range(lines * 5):
        if len(recorder.rows) <= lines and recorder.table.view().names:
            recorder.step()
    return [{"encounter": encounter, "seed": seed, "dice": dice}, *recorder.rows]


def differences(path: Path) -> Iterator[str]:
    """How today's play departs from a recording, at the first line where it does."""
    header, *rows = map(json.loads, path.read_text(encoding="utf-8").splitlines())
    table = start(load_encounter(header["encounter"]), header["seed"], header["dice"])
    told, fighters = [], {}
    for number, row in enumerate(rows):
        problems = []
        try:
            if row["line"] is not None:
                table.submit(row["line"])
        except Refused as refusal:
            problems.append(f"refused: {refusal}")
        else:
            found = trace(table, told)
            fighters = {key: value for key, value in fighters.items() if key not in row.get("gone", ())}
            fighters |= row.get("fighters", {})
            pairs = [(key, row.get(key, []), found[key]) for key in ("events", "turn", "prompt")]
            pairs += [(f"offer {offer}", True, offer in found["offers"]) for offer in row.get("offers", ())]
            pairs += [(key, value, found["chances"].get(key)) for key, value in row.get("chances", {}).items()]
            pairs += [(key, value, found["fighters"].get(key)) for key, value in fighters.items()]
            problems += [f"{key}\n    recorded: {was}\n    today:    {now}" for key, was, now in pairs if was != now]
        if problems:
            lead_up = [earlier["line"] for earlier in rows[max(1, number - 5) : number]]
            yield f"{path}:{number + 2}: {row['line']!r}, after {lead_up}"
            yield from problems
            return


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("task", choices=("record", "check"))
    parser.add_argument("folder", type=Path)
    parser.add_argument("names", nargs="*", help="the encounters to record, or the games to check")
    parser.add_argument("--seeds", type=int, default=8)
    parser.add_argument("--lines", type=int, default=120)
    parser.add_argument("--without", nargs="*", default=(), metavar="TWIST")
    asked = parser.parse_args()
    if asked.task == "record":
        asked.folder.mkdir(parents=True, exist_ok=True)
        for encounter in asked.names or shipped_encounters():
            game = load_encounter(encounter).system.name
            for seed in range(asked.seeds):
                rows = record(encounter, seed, asked.lines, asked.without)
                text = "".join(json.dumps(row, ensure_ascii=False, separators=(",", ":")) + "\n" for row in rows)
                (asked.folder / f"{game}.{encounter}.{seed}.jsonl").write_text(text, encoding="utf-8")
        return 0
    paths = sorted(path for game in asked.names or ["*"] for path in asked.folder.glob(f"{game}.*.jsonl"))
    for path in paths:
        if found := list(differences(path)):
            print(*found, sep="\n  ")
            return 1
    print(f"{len(paths)} fights play as recorded.")
    return not paths


if __name__ == "__main__":
    sys.exit(main())
