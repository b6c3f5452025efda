"""`next`: from one fight of the evening to the following one, with the survivors."""

from dataclasses import replace

from encounters.encounter import Encounter
from encounters.files.library import shipped_encounters
from encounters.files.loader import load_encounter
from encounters.saves.header import Header
from encounters.saves.history import History
from encounters.saves.savefile import SaveFile, fresh_path, shown
from encounters.table.answerers import Seeded
from encounters.table.table import Table, TableCommand
from encounters.views.viewer import Viewer
from systems.core.errors import Illegal, Malformed
from systems.core.play.fight import Fight
from systems.core.play.words import Words
from systems.core.state.fighter import DEAD, Fighter
from systems.core.wording.language import N_, _


def survivors(fight: Fight) -> list[Fighter]:
    """The living of the players' sides, or with no players, of the winning side."""
    living = [
        fighter
        for fighter in fight.fighters.values()
        if fighter.present and fighter.status != DEAD and not fighter.hazard
    ]
    sides = {fighter.side for fighter in fight.fighters.values() if fighter.player} or {fight.winner()}
    return [fighter for fighter in living if fighter.side in sides or (sides == {""} and fighter.status == "up")]


def carry_into(encounter: Encounter, fight: Fight) -> Encounter:
    """The encounter with this fight's survivors in it, in place of any namesakes. The party's dead stay out."""
    system, rested = fight.system, fight.copy()
    if encounter.system is not system:
        raise Illegal(
            _(
                "That encounter is for {other}, and this fight is {game}.",
                other=_(encounter.system.title),
                game=_(system.title),
            )
        )
    going = survivors(rested)
    party = {fighter.side for fighter in going}
    lost = {fighter.id for fighter in rested.fighters.values() if fighter.status == DEAD and fighter.side in party}
    roster = {fighter.id: fighter for fighter in encounter.fighters if fighter.id not in lost}
    welcoming = next((fighter.side for fighter in encounter.fighters if fighter.player), None)
    carried = {}
    for old in going:
        system.recover(rested, old)
        place = roster.get(old.id)
        side = place.side if place else welcoming if welcoming and len(party) == 1 else old.side
        new = system.fighter(
            old.id,
            old.name,
            old.sheet,
            side,
            old.player,
            old.group,
            alias=old.alias,
            notes=old.notes,
            tactics=old.tactics,
        )
        if place:
            new.hidden, new.arrives = place.hidden, place.arrives
        beside = place or next((fighter for fighter in encounter.fighters if fighter.side == side), None)
        new.zone_at = beside.zone_at if beside else encounter.ground.first if encounter.ground else ""
        new.effects = tuple(effect for effect in old.effects if not effect.ends)
        for key in system.lasting:
            setattr(new, key, getattr(old, key))
        carried[old.id] = new
    fighters = [*carried.values(), *(fighter for key, fighter in roster.items() if key not in carried)]
    return replace(encounter, fighters=fighters)


def next_fight(table: Table, words: Words, viewer: Viewer) -> str:
    if not words:
        raise Malformed(_("Name the next encounter: a file, or a shipped one."))
    allowed = {**shipped_encounters(), **table.prepared}
    # A guest may only pick among what the host has laid out.
    name = allowed[words.choice(allowed)] if viewer.remote else table.prepared.get(text := words.rest(), text)
    words.end()
    encounter = carry_into(load_encounter(name), table.fight)
    if table.save and table.save.trouble and not table.save.given_up:
        table.save.given_up = True
        raise Illegal(_("This fight is not saved. Use “save PATH”, or give this line again to go on without it."))
    history = History(Header.new(encounter, Seeded(table.history.header.seed).next_seed()))
    file = SaveFile.create(fresh_path(encounter.title), history) if table.save else None
    table.sit_down(history, file)
    return _("Saved in {path}.", path=shown(file.path)) if file and not file.trouble and not viewer.remote else ""


COMMANDS = (TableCommand("next FILE", N_("Take the survivors into another encounter, as a new save."), next_fight),)
