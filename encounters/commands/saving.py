"""`save`: where the fight is kept."""

import os
from pathlib import Path

from encounters.disk import shown, unwritable
from encounters.saves.savefile import SaveFile, fresh_path
from encounters.table.table import Table, TableCommand
from encounters.views.viewer import Viewer
from systems.core.errors import Illegal
from systems.core.play.words import Words
from systems.core.wording.language import N_, _


def save(table: Table, words: Words, viewer: Viewer) -> str:
    if viewer.remote:
        raise Illegal(_("Only the host's own keyboard can choose where to save."))
    if not words and table.save:
        table.changed()
        return table.warning() or _("Saved in {path}.", path=shown(table.save.path))
    path = Path(os.path.expanduser(words.rest())) if words else fresh_path(table.history.encounter.title)  # noqa: PTH111
    if os.path.isdir(path):  # noqa: PTH112
        path /= fresh_path(table.history.encounter.title).name
    file = SaveFile.create(path, table.history)
    if file.trouble:
        raise Illegal(unwritable(path, file.trouble))
    table.close()
    table.save = file
    table.changed()
    return _("Saved in {path}.", path=shown(path))


COMMANDS = (TableCommand("save [PATH]", N_("Say where the fight is saved, or save it elsewhere from now on."), save),)
