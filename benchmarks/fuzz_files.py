"""Damage the shipped encounters at random, and see that each is loaded or refused, never a crash.

    python benchmarks/fuzz_files.py [SECONDS] [SEED]

Whatever `tomllib` accepts must read the same here. Whatever loads must start, save, resume and be editable.
"""

import random
import re
import sys
import tempfile
import time
import tomllib
import traceback
from collections import Counter
from copy import deepcopy
from pathlib import Path

from encounters.files.library import LIBRARY
from encounters.files.loader import load_encounter
from encounters.files.rewriting import rewritten
from encounters.files.source import read_source
from encounters.files.summaries import summary_of
from encounters.files.syntax import parse
from encounters.opening import start
from encounters.saves.savefile import read_save
from encounters.views.describing import as_data, facts
from systems.core.errors import Refused

SAMPLES = Path(__file__).parent.parent / "tests" / "encounters" / "files" / "samples"
MARKS = [*"[]{}=,.#\"'\\\n\r\t “”«é\x1b\u0301\u00a0", '"""', "[[", "]]", "\\u0000", "[scene]\n", "[rules]\n"]
VALUES = [
    *("0", "-1", "1000", "1e999", "nan", "1.5", "true", "1979-05-27", "[]", "{}", "[[]]", "[{}]", "[1, 'a']"),
    *('""', '" "', '"²"', '"0d0"', '"1d1"', '"-1d6"', '"fists"', "{ name = 1 }", "{ a = { b = 1 } }", "0x" + "f" * 70),
]
KEYS = ["template", "include", "count", "pin", "hazard", "alias", "side", "name", "rules", "scene", "combatant"]


def damaged(text: str, dice: random.Random) -> bytes:
    for _slip in range(dice.choice((1, 1, 2, 4))):
        at, lines = dice.randrange(len(text) + 1), text.split("\n")
        values = list(re.finditer(r'(?<== )(?:"[^"\n]*"|\w+|\[.*\]|\{[^}\n]*\})', text))
        way = dice.randrange(7)
        if way == 0:
            text = text[:at] + dice.choice(MARKS) + text[at:]
        elif way == 1:
            text = text[:at] + text[at + dice.choice((1, 1, 20)) :]
        elif way < 4:
            extra = dice.choice(lines) if way == 2 else f"{dice.choice(KEYS)} = {dice.choice(VALUES)}"
            lines.insert(dice.randrange(len(lines)), extra)
            text = "\n".join(lines)
        elif values:
            value = dice.choice(values)
            text = text[: value.start()] + dice.choice([*VALUES, dice.choice(values)[0]]) + text[value.end() :]
    data = text.encode(dice.choice(["utf-8"] * 8 + ["utf-16", "cp1252"]), "replace")
    return data[: dice.randrange(len(data) + 1)] if dice.random() < 0.03 else data


def compare_with_tomllib(data: bytes) -> None:
    try:
        text = data.decode().replace("\r\n", "\n")
        expected = tomllib.loads(text)
    except ValueError:
        return
    parsed = parse(text)
    assert not parsed.errors and repr(parsed.document) == repr(expected)


def edit_somewhere(path: Path, dice: random.Random) -> None:
    source = read_source(path)
    wanted = holder = deepcopy(source.document)
    while True:
        key = dice.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        if not (isinstance(holder[key], dict | list) and holder[key] and dice.random() < 0.8):
            break
        holder = holder[key]
    value, way = dice.choice([1, 'é"', ["a"], {"b": 2}]), dice.randrange(3)
    if holder is wanted and key == "zone" and isinstance(value, dict):
        value = [value]  # A lone [zone] is read as a list of one.
    if way == 0:
        del holder[key]
    elif way == 1 and isinstance(holder, list):
        holder.append(value)
    else:
        holder[key if isinstance(holder, list) or way == 1 else "new key"] = value
    try:
        assert rewritten(source, wanted).document == wanted
    except Refused as refusal:
        raise AssertionError(f"{key!r} {way} {value!r}") from refusal


def outcome(path: Path, dice: random.Random) -> str:
    compare_with_tomllib(path.read_bytes())
    summary_of(path)
    try:
        encounter = load_encounter(path)
    except Refused as refusal:
        assert str(refusal).replace("\n", "").strip() and "\x1b" not in str(refusal)
        return "refused"
    as_data(encounter)
    list(facts(encounter.system, encounter.fighters[0].sheet))
    edit_somewhere(path, dice)
    save = path.with_name("save.toml")
    save.unlink(missing_ok=True)
    start(encounter, seed=1, save=save).close()
    read_save(save)
    return "loaded"


def main(seconds: float = 60, seed: float = 1) -> int:
    texts = [path.read_text(encoding="utf-8") for path in sorted([*LIBRARY.glob("*/*.toml"), *SAMPLES.glob("*.toml")])]
    texts = [text if "[[combatant]]" in text else text + '\n[[combatant]]\nname = "A"\n' for text in texts]
    counts: Counter[str] = Counter()
    failures: set[str] = set()
    dice, end = random.Random(seed), time.monotonic() + seconds
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "fight.toml")
        while time.monotonic() < end:
            path.write_bytes(damaged(dice.choice(texts), dice))
            try:
                counts[outcome(path, dice)] += 1
            except Exception as error:
                counts["crashed"] += 1
                if (place := str(traceback.extract_tb(error.__traceback__)[-1])) not in failures:
                    failures.add(place)
                    with tempfile.NamedTemporaryFile(prefix="fuzz-", suffix=".toml", delete=False) as kept:
                        kept.write(path.read_bytes())
                    print(f"{kept.name}: {error!r:.300} at {place}")
    print(dict(counts))
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main(*map(float, sys.argv[1:])))
