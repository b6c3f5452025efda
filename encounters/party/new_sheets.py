"""Take up the edits that a hero has had in a file, while the hero was in a fight."""

from collections.abc import Collection, Iterator

from encounters.combatants import make_sheet, read_given
from encounters.files.loader import Examined
from encounters.files.now import NOW, now_of, put_now, read_now, write_now
from encounters.party.members import made_fresh
from encounters.party.memory import Snapshot, Snapshots, differing
from encounters.party.party_file import PartyFile
from systems.core.sheets.schema import Reading, kinds_of
from systems.core.state.fighter import DEAD, Fighter


def take_up_edits(party: list[Fighter], file: Examined, known: Snapshots, whole: bool) -> dict[str, list[str]]:
    """Change `party` and `known` where the file differs from `known`, and give the keys that changed, by id.

    What the fights have changed holds, unless the file has changed it too.
    """
    encounter = file.sound()
    system, rules, changed = encounter.system, encounter.rules, {}
    places = {member.id: place for place, member in enumerate(party) if member.status != DEAD}
    for filed, stated in _sheets(file, whole):
        if filed.id not in places or filed.id not in known:
            continue
        old = party[places[filed.id]]
        theirs, mine, base = Snapshot.of(system, rules, filed).keys, Snapshot.of(system, rules, old).keys, known[old.id]
        edits = {key: theirs.get(key) for key in differing(theirs, base.keys) if key in stated}
        base.keys = {key: value for key, value in (base.keys | edits).items() if value is not None}
        if keys := [key for key, value in edits.items() if value != mine.get(key)]:
            reading = Reading(system.name, rules)
            given = read_given(system, {k: v for k, v in (mine | edits).items() if v is not None}, (), reading)
            reading.check()
            sheet = make_sheet(system, rules, given, bool(old.player))
            new = made_fresh(system, old, sheet)
            now = now_of(system, rules, old)
            put_now(system, rules, new, now)
            party[places[old.id]], changed[old.id] = new, keys
    return changed


def take_up_states(
    party: list[Fighter], file: PartyFile, known: Snapshots
) -> Iterator[tuple[Fighter, list[str], list[str]]]:
    """The same for `now`, as after a rest in the file. It gives the keys taken, and those where the fight's hold."""
    system, rules = file.encounter.system, file.encounter.rules
    filed = {member.id: member for member in file.members}
    for place, old in enumerate(party):
        if old.status == DEAD or old.id not in filed or old.id not in known:
            continue
        theirs, mine, base = write_now(system, rules, filed[old.id]), write_now(system, rules, old), known[old.id]
        edits = [key for key in differing(theirs, base.now) if theirs.get(key) != mine.get(key)]
        taken = [key for key in edits if mine.get(key) == base.now.get(key)]
        base.now = theirs
        if taken:
            now = {key: value for key, value in (mine | {key: theirs.get(key) for key in taken}).items() if value}
            party[place], reading = made_fresh(system, old, old.sheet), Reading(system.name, rules)
            read_now(system, now, [party[place]], (NOW,), reading)
            reading.check()
        yield old, taken, [key for key in edits if key not in taken]


def _sheets(file: Examined, whole: bool) -> Iterator[tuple[Fighter, Collection[str]]]:
    """Each fighter, and the keys on which the file has a say.

    An encounter may name a hero only to give a side or a zone, so there a key that is left out is not an edit.
    """
    every = kinds_of(file.sound().system.sheet)
    for entry in file.entries:
        complete = whole or entry.part is not file.root or "template" in entry.given
        for fighter in entry.fighters:
            yield fighter, every if complete else every.keys() & entry.given.keys()
