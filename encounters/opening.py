"""The ways to a live table: start an encounter, resume a save, or branch from one of its steps."""

import os
from contextlib import suppress
from pathlib import Path

from encounters.commands.dispatch import dispatch
from encounters.encounter import Encounter
from encounters.files.library import locate
from encounters.files.loader import load_encounter
from encounters.saves.header import Header
from encounters.saves.history import History
from encounters.saves.savefile import Opened, SaveFile, fresh_path, is_save, read_save
from encounters.saves.steps import BadSave
from encounters.table.table import Table
from encounters.views.map_doubts import sides_apart
from encounters.views.view import View, Viewpoint
from encounters.views.viewer import Viewer
from systems.core.errors import Refused
from systems.core.wording.language import _

#: A path; True for a new file in the user's data folder; False for no save at all.
SaveTo = Path | bool


def _seated(history: History, save: SaveTo, dice: str | None) -> Table:
    path = fresh_path(history.encounter.title) if save is True else save
    return Table(history, dispatch, SaveFile.create(path, history) if path else None, dice)


def _with_party(encounter: Encounter, seed: int | None, party: str | Path) -> History:
    from encounters.party.memory import PARTY, PartyMemory, snapshots
    from encounters.party.party_file import PartyFile

    file = PartyFile.read(party)
    history = History(Header.new(file.joining(encounter), seed))
    read = snapshots(file.encounter.system, file.encounter.rules, file.members)
    history.settings = {PARTY: PartyMemory(history.header.began, read, os.path.realpath(file.path)).record()}
    return history


def start(
    encounter: Encounter,
    seed: int | None = None,
    dice: str | None = None,
    save: SaveTo = False,
    party: str | Path | None = None,
) -> Table:
    """The heroes of a `party` file take the place of those who have a player."""
    history = History(Header.new(encounter, seed)) if party is None else _with_party(encounter, seed, party)
    table = _seated(history, save, dice)
    table.notices += sides_apart(history.encounter)
    return table


def branch(
    history: History, number: int, seed: int | None = None, dice: str | None = None, save: SaveTo = True
) -> Table:
    """A new fight from a step of another, which is left untouched."""
    if history.steps and not 0 <= number < len(history.steps):
        raise Refused(_("This save has steps 0 to {last}.", last=len(history.steps) - 1))
    return _seated(history.up_to(number, seed), save, dice)


def open_replay(path: Path, recover: bool = False) -> Opened:
    """A save to look at. One that was cut before its first step is given that step again, in memory only."""
    opened = read_save(path, recover)
    if not opened.history.steps:
        Table(opened.history, dispatch)
    return opened


def last_view(history: History, viewer: Viewer) -> View:
    """Where a save stands, with the prompt's options if today's rules can pick the action up as it was left."""
    with suppress(BadSave):
        table = branch(history, len(history.steps) - 1, history.header.seed, save=False)
        if not table.notices:
            return table.view(viewer)
    return Viewpoint(viewer).view(history, len(history.path) - 1)


def open_table(
    name: str | Path,
    seed: int | None = None,
    dice: str | None = None,
    save: SaveTo = True,
    recover: bool = False,
    usual_dice: str | None = None,
    party: str | Path | None = None,
) -> Table:
    """Run an encounter, or resume a save. A save that is given another place to save goes on there.

    `usual_dice` is for a new fight only: a resumed one keeps its own way of rolling, unless `dice` says otherwise.
    """
    path = locate(name)
    if not is_save(path):
        return start(load_encounter(name), seed, dice or usual_dice, save, party)
    if party is not None:
        raise Refused(_("A save has its own fighters. --party goes with an encounter."))
    in_place = not recover and (save is True or (isinstance(save, Path) and save.exists() and save.samefile(path)))
    if not in_place:
        history, notices = read_save(path, recover)
        table = branch(history, len(history.steps) - 1, history.header.seed if seed is None else seed, dice, save)
    else:
        file, (history, notices) = SaveFile.resume(path)
        try:
            if seed is not None and seed % 2**63 != history.header.seed:
                raise Refused(_("A save keeps its own seed. To go on with other dice, add --save and a new name."))
            table = Table(history, dispatch, file, dice)
        except BaseException:
            file.close()
            raise
    table.notices[:0] = notices
    return table
