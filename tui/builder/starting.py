"""The way into the builder: a file, a game, or work that was left unsaved."""

import os
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from encounters.files.editing import EditedEncounter, unsaved_drafts
from encounters.files.library import locate, summaries
from systems.core.wording.language import _
from systems.registry import system_names
from tui.builder.adding import Adding
from tui.builder.modes import Choose
from tui.screens.listings import game_name
from tui.widgets.picker import Item

if TYPE_CHECKING:
    from tui.builder.screen import BuilderScreen


def start(screen: "BuilderScreen", path: Path | None, system: str | None) -> None:
    if path and os.path.lexists(locate(path)):
        _edit(screen, EditedEncounter.open(path))
    elif system:
        _begin(screen, system, path)
    else:
        screen.enter(Choose(screen, _("Which game?"), _ways_in(screen, path), _("Generic suits any other game.")))


def _ways_in(screen: "BuilderScreen", path: Path | None) -> list[Item]:
    items = [Item(game_name(name), partial(_begin, screen, name, path)) for name in system_names()]
    if left := summaries(unsaved_drafts()):
        items.append(Item(_("Or go on with unsaved work")))
    for found in left:
        title = _("New encounter") if found.title == found.path.stem else found.title
        items.append(Item(title, partial(_recover, screen, found.path, path), aside=game_name(found.system)))
    return items


def _begin(screen: "BuilderScreen", system: str, path: Path | None) -> None:
    overview = screen.take_up(EditedEncounter.new(system, path))
    screen.enter(Adding(screen))
    overview.ask_title()


def _recover(screen: "BuilderScreen", spare: Path, path: Path | None) -> None:
    screen.take_up(EditedEncounter.recover(spare))
    screen.draft.path = path


def _edit(screen: "BuilderScreen", draft: EditedEncounter) -> None:
    screen.take_up(draft)
    if draft.path is None:
        screen.tell(_("This is a shipped encounter. Your changes will be saved as a copy."))
    elif (text := draft.left_unsaved()) is not None:
        items = [
            Item(_("Take them up again"), partial(draft.restore, text), "r"),
            Item(_("Drop them"), draft.discard, "d"),
        ]
        advice = _("The last time that this file was edited, some changes were not saved.")
        screen.enter(Choose(screen, _("Unsaved changes"), items, advice))
