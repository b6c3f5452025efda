"""Runs every `*.toml` case under tests/systems/GAME/. A player can check a case against the book.

A file's top-level keys other than `case` are an encounter; a `[[case]]` may replace `combatant` and `zone`,
add to `scene` and `rules`, and amend fighters with `sheets.ID`. All dice are typed in. Each line of its `script` is
one of:

    attack flayer                    a command, which must be accepted
    tenzin attack 2d6: 5 4           dice for the awaited roll, which must be that fighter's, purpose and dice
    ! parry                          a command that must be refused
    ? prompt = defend tenzin         a check; see `observe`

The script fails on a wrong die, a roll that it does not answer, or dice left over.
"""

import re
import tomllib
from fractions import Fraction
from pathlib import Path

import pytest

from encounters.files.loader import read_encounter
from encounters.opening import start
from systems.core.errors import Refused
from systems.core.wording.text import slug
from tests.playing import combatant, events, state

CASES = [
    pytest.param(document, case, id=f"{path.parent.name}: {case['name']}")
    for path in sorted(Path(__file__).parent.glob("*/*.toml"))
    for document in [tomllib.loads(path.read_text(encoding="utf-8"))]
    for case in document["case"]
]
ROLL = re.compile(r"(\S+) ([a-z_ ]+) (\d+d\d+(?:\+\d+d\d+)*): (.+)")


def encounter_for(document, case):
    merged = {key: value for key, value in document.items() if key != "case"}
    for key in ("scene", "rules"):
        merged[key] = {**document.get(key, {}), **case.get(key, {})}
    merged["zone"] = case.get("zone", document.get("zone", []))
    sheets = dict(case.get("sheets", {}))
    fighters = case.get("combatant", document.get("combatant"))
    merged["combatant"] = [{**fighter, **sheets.pop(slug(fighter["name"]), {})} for fighter in fighters]
    assert not sheets, f"no such combatants: {list(sheets)}"
    return read_encounter(merged)


def observe(table, subject):
    """
    round, phase, active, winner, order   as in --json
    prompt                                its kind and actor
    options, offers, default              their commands
    chance COMMAND, damage COMMAND        exact odds, as a fraction
    count CODE                            how many such events there have been
    total                                 of the last roll in the log
    ID.KEY                                a key of the combatant in --json, or else a field of the fighter
    """
    word, _, rest = subject.partition(" ")
    if word in ("chance", "damage"):
        return getattr(table.view().prompt.choice.preview(rest), word)
    if word == "count":
        return sum(event.code == rest for event in events(table))
    if word == "total":
        return [event.roll.total for event in events(table) if event.roll][-1]
    if "." in word:
        key, field = word.split(".")
        shown = combatant(table, key)
        if field == "effects":
            return [effect["label"] for effect in shown["effects"]]
        return shown[field] if field in shown else getattr(table.fight.fighters[key], field)
    if word == "prompt":
        prompt = table.view().prompt
        return prompt and f"{prompt.kind} {prompt.actor}"
    now = state(table, log=False)
    if word in ("options", "offers"):
        return [option["command"] for option in (now["prompt"] if word == "options" else now)[word]]
    if word == "default":
        return now["prompt"]["default"]
    return now[word]


def check(table, line):
    subject, expected = (part.strip() for part in line.split("=", 1))
    found = observe(table, subject)
    if isinstance(found, Fraction):
        assert found == Fraction(expected), line
    else:
        assert (
            ", ".join(map(str, found)) if isinstance(found, list | tuple) else str(found)
        ).lower() == expected.lower(), line


@pytest.mark.parametrize(("document", "case"), CASES)
def test_rule(document, case):
    table = start(encounter_for(document, case), seed=0, dice="ask")
    lines = [line for raw in case["script"].splitlines() if (line := raw.split("#")[0].strip())]
    assert any(line[0] in "?!" for line in lines), "a case must check something"
    for line in lines:
        if line.startswith("?"):
            check(table, line[1:])
        elif line.startswith("!"):
            before = state(table)
            with pytest.raises(Refused):
                table.submit(line[1:].strip())
            assert state(table) == before, line
        elif roll := ROLL.fullmatch(line):
            prompt = table.view().prompt
            assert prompt and (prompt.actor, prompt.purpose, prompt.dice) == roll.groups()[:3], line
            table.submit(roll[4])
        else:
            table.submit(line)
    last = state(table)["prompt"] or {}
    assert last.get("purpose") in (None, "initiative"), f"the script left a roll unanswered: {last}"
