"""The way into the builder: a file, a mistake in it, a game, or work that was left unsaved."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from encounters.files.editing import EditedEncounter, unsaved_drafts
from encounters.files.library import locate
from encounters.files.source import BadFile
from encounters.files.summaries import summaries
from systems.core.wording.language import _
from systems.registry import system_names
from tui.builder.panel import Panels
from tui.builder.questions import Choose, Then
from tui.controls.item import Item
from tui.screens.menu_items import game_name


@dataclass
class Starting:
    panels: Panels
    #: A file to edit or to make, or a shipped encounter to copy.
    path: Path | None
    #: Given the draft, and whether it is blank.
    take_up: Callable[[EditedEncounter, bool], None]

    def start(self, system: str | None = None) -> None:
        if self.path and os.path.lexists(locate(self.path)):
            self._open(self.path)
        elif system:
            self._begin(system)
        else:
            self.panels.enter(Choose(_("Which game?"), self._ways_in(), _("Generic suits any other game.")))

    def _ways_in(self) -> list[Item[Then]]:
        items: list[Item[Then]] = [Item(game_name(name), partial(self._begin, name)) for name in system_names()]
        if left := summaries(unsaved_drafts()):
            items.append(Item(_("Or go on with unsaved work")))
        for found in left:
            title = _("New encounter") if found.title == found.path.stem else found.title
            items.append(Item(title, partial(self._recover, found.path), aside=game_name(found.system)))
        return items

    def _begin(self, system: str) -> None:
        self.take_up(EditedEncounter.new(system, self.path), True)

    def _recover(self, spare: Path) -> None:
        draft = EditedEncounter.recover(spare)
        draft.path = self.path
        self.take_up(draft, False)

    def _open(self, path: Path) -> None:
        try:
            draft = EditedEncounter.open(path)
        except BadFile as bad:
            from tui.builder.mending import Mending

            self.panels.enter(Mending(locate(path), bad.faults, self.start))
            return
        self.take_up(draft, False)
        if draft.path is None:
            self.panels.tell(_("This is a shipped encounter. Your changes will be saved as a copy."))
        elif (text := draft.left_unsaved()) is not None:
            items: list[Item[Then]] = [
                Item(_("Take them up again"), partial(draft.restore, text), "r"),
                Item(_("Drop them"), draft.discard, "d"),
            ]
            advice = _("The last time that this file was edited, some changes were not saved.")
            self.panels.enter(Choose(_("Unsaved changes"), items, advice))
