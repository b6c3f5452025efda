"""`keep`: write the party to its file, for another evening."""

import os
from collections.abc import Collection
from pathlib import Path

from encounters import wording
from encounters.combatants import TomlTable
from encounters.disk import shown
from encounters.files.library import is_shipped
from encounters.files.now import NOW
from encounters.party.members import going_on, party_in
from encounters.party.memory import PARTY, PartyMemory, Snapshots, differing, snapshots
from encounters.party.party_file import PartyFile
from encounters.table.table import Table, TableCommand
from encounters.views.viewer import Viewer
from systems.core.errors import Illegal, Malformed, Refused
from systems.core.play.words import Words
from systems.core.state.fighter import REMOVED, Fighter
from systems.core.wording.language import N_, _
from systems.core.wording.text import printable, slug


def party_at(table: Table, known: Collection[str] = ()) -> list[Fighter]:
    """Copies of the party. One who was turned is back on its side, and brings no foes home.

    `known` are the ids of members from earlier fights or from the party's file.
    """
    first, fight = table.history.encounter.fighters, table.fight.copy()
    home = {fighter.id: fighter.side for fighter in first if fighter.player or fighter.id in known}
    hostile = {fighter.side for fighter in first if home or known} - {*home.values()}
    strangers = {f.side for f in fight.fighters.values() if not (f.player or f.id in home)} - {*home.values()}
    for fighter in fight.fighters.values():
        if fighter.id in home and fighter.side in strangers | hostile:
            fighter.side = home[fighter.id]
        elif fighter.player and fighter.side in hostile:
            fighter.side = next(iter(home.values()), fighter.side)
    return [member for member in party_in(fight) if member.player or member.side not in hostile]


def memory_of(table: Table) -> PartyMemory:
    """A copy. Until the table has a party file or a second fight, it is all in the save's header."""
    if PARTY in table.settings:
        return PartyMemory.from_record(table.settings[PARTY])
    encounter, ids = table.history.encounter, {member.id for member in party_at(table)}
    first = snapshots(encounter.system, encounter.rules, (f for f in encounter.fighters if f.id in ids))
    return PartyMemory(table.history.header.began, first)


def usual_file(table: Table) -> str:
    """Where `keep` alone writes: the `--party` file, or else where it last wrote. Empty if there is none."""
    memory = memory_of(table) if PARTY in table.settings else None
    return memory.file or next(reversed(memory.kept), "") if memory else ""


def taken_out(table: Table, memory: PartyMemory) -> Snapshots:
    """Those of a party file whom the GM has removed from this fight, as they were just before."""
    history = table.history
    left: Snapshots = {}
    known = {*(memory.read if memory.file else ()), *(key for party in memory.kept.values() for key in party)}
    gone = {key for key, fighter in table.fight.fighters.items() if fighter.status == REMOVED and key in known}
    for step in (history.steps[number] for number in (history.path if gone else ())):
        for key in gone & {e.actor.id for e in step.events() if e.actor and e.code == wording.REMOVED.code}:
            before = history.fight_at(step.base)
            if key in before.fighters:
                left |= snapshots(before.system, before.rules, going_on(before, [before.fighters[key]]))
    return left


def absent_hero(table: Table, name: str) -> TomlTable | None:
    """The keys of one whom the evening has lost and the GM brings back, with the `now` of one who is alive."""
    if PARTY not in table.settings:
        return None
    memory, key, fighters = memory_of(table), slug(name), table.fight.fighters
    if not (hero := memory.dead.get(key)) or key in fighters:
        return None
    keys = hero.keys
    if memory.file and os.path.lexists(memory.file):
        file = PartyFile.read(memory.file)
        base = memory.as_known_to(file.path).get(key, hero)
        filed = snapshots(file.encounter.system, file.encounter.rules, file.members).get(key, base).keys
        keys = keys | {name: filed[name] for name in differing(filed, base.keys) if name in filed}
    side = next((fighter.side for fighter in fighters.values() if fighter.player), hero.side)
    return keys | {"side": side, NOW: {} if hero.now.get("dead") else hero.now}


def _party_now(table: Table, memory: PartyMemory) -> Snapshots:
    fight = table.fight
    dead = {key: member for key, member in memory.dead.items() if key not in fight.fighters}
    party = going_on(fight, party_at(table, memory.read))
    if not (fight.winner() or any(member.player for member in party)):
        # Nothing here tells the party from its foes, as when it died in the fight before.
        party = [member for member in party if member.id in memory.read]
    # The file holds no foe to act with, and knows each member by the name that it has now.
    ids = {member.id: slug(member.name) for member in party}
    for member in party:
        member.acts_with = ids.get(member.acts_with, "")
    return dead | taken_out(table, memory) | snapshots(fight.system, fight.rules, party)


def file_is_behind(table: Table) -> bool:
    """The fight is over, and the party's file does not yet say what it cost."""
    if not (table.fight.winner() and (name := usual_file(table))):
        return False
    memory = memory_of(table)
    known = memory.as_known_to(Path(name))
    now = _party_now(table, memory)
    return any(
        key in known and (member.keys, member.now) != (known[key].keys, known[key].now) for key, member in now.items()
    )


def keep(table: Table, words: Words, viewer: Viewer) -> str:
    if words and viewer.remote:
        raise Illegal(_("Only the host's own keyboard can choose where to keep the party."))
    name = os.path.expanduser(words.rest()) or usual_file(table)  # noqa: PTH111
    if not name and viewer.remote:
        raise Illegal(_("This table has no party file. Resume its save on the host's computer, and keep it there."))
    if not name:
        raise Malformed(_("Name the party's file, as in: keep party.toml"))
    path, fight, memory = Path(name), table.fight, memory_of(table)
    if not (path.suffix or os.path.lexists(path)):
        path = path.with_suffix(".toml")
    party = _party_now(table, memory)
    if not party or not (fight.winner() or any(member.keys["player"] for member in party.values())):
        raise Illegal(_("There is no party to keep. Name its players first, with “give NAME PLAYER”."))
    notes = _write(table, path, party, memory)
    real = os.path.realpath(path)
    memory.kept.pop(real, None)
    memory.kept[real] = party
    table.configure({**table.settings, PARTY: memory.record()}, "keep")
    place = printable(path.name) if viewer.remote or path.parent == Path.cwd() else shown(path)
    return " ".join([_("The party is kept in {path}.", path=place), *notes])


def _write(table: Table, path: Path, party: Snapshots, memory: PartyMemory) -> list[str]:
    from encounters.party.updating import Update, write_new  # It brings tomlkit, which no start should wait for.

    if is_shipped(path):
        raise Illegal(_("The shipped encounters are never written. Name a file of your own."))
    if not os.path.lexists(path):
        write_new(path, table.history.encounter, party)
        return []
    try:
        file = PartyFile.read(path.absolute())
        file.require_game_of(table.history.encounter)
    except Refused as refusal:
        raise Illegal(f"{refusal}\n" + _("It is left as it is. Correct it, or name another file.")) from None
    real = os.path.realpath(path)
    seen = real == memory.file or real in memory.kept
    update = Update(file, party, memory.as_known_to(path), edited=seen or path.stat().st_mtime >= memory.began)
    update.write(removable=seen)
    return update.notes


COMMANDS = (TableCommand("keep [FILE]", N_("Write the party to its file, wounds and all, for another evening."), keep),)
