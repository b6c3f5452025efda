"""`next`: from one fight of the evening to the following one, with the survivors."""

import os
from dataclasses import replace

from encounters import wording
from encounters.commands.keeping import memory_of, party_at, taken_out
from encounters.disk import shown
from encounters.encounter import Encounter
from encounters.files.library import shipped_encounters
from encounters.files.loader import Examined, examine, existing
from encounters.files.source import read_source
from encounters.party.members import going_on, joined, require_same_game
from encounters.party.memory import PARTY, PartyMemory, Snapshots, snapshots
from encounters.party.new_sheets import take_up_edits, take_up_states
from encounters.party.party_file import PartyFile
from encounters.saves.header import Header
from encounters.saves.history import History
from encounters.saves.savefile import SaveFile, fresh_path
from encounters.table.answerers import Seeded
from encounters.table.table import Table, TableCommand
from encounters.views.viewer import Viewer
from systems.core.errors import Illegal, Malformed
from systems.core.play.fight import Fight
from systems.core.play.resting import tell_gains
from systems.core.play.words import Words
from systems.core.state.events import Event
from systems.core.state.fighter import DEAD, Fighter
from systems.core.wording.language import N_, _
from systems.core.wording.text import listed


def _carry(table: Table, file: Examined, memory: PartyMemory) -> tuple[Encounter, list[Event]]:
    """The next encounter with the party in it, and what its log opens with. `memory` is brought up to date."""
    fight, system, encounter = table.fight, table.fight.system, file.playable()
    require_same_game(encounter, system)
    members = party_at(table, memory.read)
    party, told = going_on(fight, members), fight.copy()
    told.events = []
    for before, after in zip(members, party, strict=True):
        if after.status != DEAD:
            seen = after.copy()
            seen.status = before.status
            tell_gains(told, before, seen, wording.CAME_HEALED, wording.CAME_WITH)
    memory.dead = {
        **{key: dead for key, dead in memory.dead.items() if key not in fight.fighters},
        **snapshots(system, fight.rules, (member for member in party if member.status == DEAD)),
    }
    rules = fight.rules
    if memory.file and os.path.lexists(memory.file):
        filed = PartyFile.read(memory.file)
        filed.require_game_of(encounter)
        known, rules = memory.as_known_to(filed.path), filed.encounter.rules
        _know_the_renamed(filed, known, party)
        changed = take_up_edits(party, filed.examined, known, whole=True)
        for member, taken, clashing in take_up_states(party, filed, known):
            changed[member.id] = [*changed.get(member.id, ()), *taken]
            if clashing:
                told.tell(wording.CAME_AS_LEFT, told.fighters[member.id], text=listed(map(system.term, clashing)))
        party += _newcomers(filed, known, fight)
        known |= snapshots(system, rules, (member for member in filed.members if member.id not in known))
    else:
        changed = {} if memory.file else take_up_edits(party, file, memory.read, whole=False)
    for key in filter(changed.get, changed):
        told.tell(wording.CAME_CHANGED, told.fighters[key], text=listed(map(system.term, changed[key])))
    living = [fighter for fighter in encounter.fighters if fighter.id not in memory.dead]
    encounter = joined(replace(encounter, fighters=living), party, rules, for_all_players=bool(memory.file))
    sides = {fighter.side for fighter in encounter.fighters if fighter.player}
    newcomers = (f for f in encounter.fighters if f.side in sides and f.id not in memory.read and not f.hazard)
    memory.read |= snapshots(system, encounter.rules, (f for f in newcomers if f.id not in fight.fighters))
    return encounter, told.events


def _newcomers(filed: PartyFile, known: Snapshots, fight: Fight) -> list[Fighter]:
    """Those written into the file since. Their side is the one that their companions are on at the table."""
    sides = {member.side: fight.fighters[member.id].side for member in filed.members if member.id in fight.fighters}
    new = [member.copy() for member in filed.members if member.id not in known and member.id not in fight.fighters]
    for member in new:
        member.side = sides.get(member.side, member.side)
    return new


def _know_the_renamed(filed: PartyFile, known: Snapshots, party: list[Fighter]) -> None:
    living = {member.id: member for member in party if member.status != DEAD}
    ids = filed.ids_at_table(known, living)
    for member in filed.members:
        member.id, member.acts_with = (ids.get(key, key) for key in (member.id, member.acts_with))
        if member.id in living and member.id in known and member.name != known[member.id].keys["name"]:
            living[member.id].rename(member.name)
            known[member.id].keys["name"] = member.name


def next_fight(table: Table, words: Words, viewer: Viewer) -> str:
    if not words:
        raise Malformed(_("Name the next encounter: a file, or a shipped one."))
    allowed = {**shipped_encounters(), **table.prepared}
    # A guest may only pick among what the host has laid out.
    name = allowed[words.choice(allowed)] if viewer.remote else table.prepared.get(text := words.rest(), text)
    words.end()
    memory = memory_of(table)
    left = taken_out(table, memory)
    encounter, told = _carry(table, examine(read_source(existing(name))), memory)
    memory.dead |= left
    if table.save and table.save.trouble and not table.save.given_up:
        table.save.given_up = True
        raise Illegal(_("This fight is not saved. Use “save PATH”, or give this line again to go on without it."))
    history = History(Header.new(encounter, Seeded(table.history.header.seed).next_seed()))
    file = SaveFile.create(fresh_path(encounter.title), history) if table.save else None
    table.settings = {**table.settings, PARTY: memory.record()}
    table.sit_down(history, file, opening=told)
    return _("Saved in {path}.", path=shown(file.path)) if file and not file.trouble and not viewer.remote else ""


COMMANDS = (TableCommand("next FILE", N_("Take the survivors into another encounter, as a new save."), next_fight),)
