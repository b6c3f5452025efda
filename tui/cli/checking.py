"""What `fracas check` prints."""

import json
import shutil
import sys
from collections.abc import Iterable, Iterator

from encounters.files.loader import Examined, examine, existing
from encounters.files.source import BadFile, read_source
from encounters.party.party_file import is_party
from encounters.views.describing import (
    DERIVED_MARK,
    as_data,
    changed_rules,
    circumstances,
    cost_lines,
    facts,
    label_of,
    standing,
)
from encounters.views.doubts import doubts
from encounters.views.ground import map_view
from encounters.views.naming import side_in_words
from systems.core.play.system import System
from systems.core.state.fighter import Fighter
from systems.core.wording.language import _, colon
from systems.core.wording.text import printable
from tui.map.tokens import starting_crowds
from tui.map.words import map_lines


def check_file(name: str, as_json: bool, first: bool) -> bool:
    try:
        examined = examine(read_source(existing(name)))
        encounter = examined.sound()
        # A file of templates or house rules is there to be included, and needs no fighters.
        if not (encounter.templates or changed_rules(encounter) or is_party(examined)):
            examined.playable()
    except BadFile as bad:
        print(bad, file=sys.stderr)
        if as_json:
            print(json.dumps({"file": name, "ok": False, "problems": [fault._asdict() for fault in bad.faults]}))
        return False
    if as_json:
        print(json.dumps({"file": name, "ok": True, "problems": [], **as_data(encounter)}))
    else:
        print(*([] if first else [""]), *map(printable, _lines(name, examined)), sep="\n")
    return True


def _lines(name: str, examined: Examined) -> Iterator[str]:
    encounter = examined.sound()
    system = encounter.system
    yield f"{name}: {_(encounter.title)} · {_(system.title)}"
    yield from _packed(f"{system.term('scene')}{colon()} ", map(str, facts(system, encounter.scene)))
    yield from _packed(f"{system.term('rules')}{colon()} ", changed_rules(encounter))
    if not encounter.fighters and encounter.templates:
        yield from _packed(f"{system.term('template')}{colon()} ", encounter.templates)
    if encounter.ground:
        yield ""
        yield from map_lines(map_view(encounter.ground, system.name), starting_crowds(encounter))
    for entry in examined.entries:
        yield ""
        yield from _fighter_lines(system, entry.fighters)
        remarks = (*standing(system, encounter.rules, entry.fighters), *cost_lines(system, entry.fighters[0]))
        yield from (f"  {remark}" for remark in remarks)
    yield ""
    if any(fighter.sheet.derived for fighter in encounter.fighters):
        yield _("{mark} worked out from the rest of the sheet", mark=DERIVED_MARK)
    yield from doubts(encounter)
    if is_party(examined):
        yield _("It serves as a party: bring it to an encounter with --party.")
    if encounter.fighters:
        yield _("No problem found. Combatants: {count}.", count=len(encounter.fighters))
    else:
        yield _("No problem found. It has no combatants, so it serves to be included.")


def _fighter_lines(system: System[Fighter], copies: list[Fighter]) -> Iterator[str]:
    fighter = copies[0]
    ids = fighter.id if len(copies) == 1 else f"{fighter.id} … {copies[-1].id}"
    yield " · ".join(
        [f"{label_of(system, copies)} ({ids})", side_in_words(fighter.side), *circumstances(system, fighter)]
    )
    sheet = list(facts(system, fighter.sheet))
    yield from _packed("  ", (str(fact) for fact in sheet if not fact.long))
    yield from (f"  {fact}" for fact in sheet if fact.long)
    if fighter.notes:
        yield f"  {system.term('notes')}{colon()} {_(fighter.notes)}"


def _packed(opening: str, items: Iterable[str]) -> Iterator[str]:
    """Items with commas between them, on as many lines as it takes, and none split."""
    width, line = shutil.get_terminal_size().columns - 2, ""
    for item in items:
        if line and len(f"{line}, {item}") > width:
            yield line + ","
            line = f"  {item}"
        else:
            line = f"{line}, {item}" if line else opening + item
    if line:
        yield line
