"""Saving, playing and leaving, none of which loses anything unasked."""

import os
from dataclasses import dataclass
from pathlib import Path

from encounters.files.editing import EditedEncounter
from encounters.files.writing import free_name
from systems.core.wording.language import _
from tui.builder.panel import Panels
from tui.builder.questions import Ask, Choose, Leaving, Then
from tui.controls.item import Item
from tui.shell import Shell


def _nothing() -> None:
    pass


@dataclass
class Filing:
    draft: EditedEncounter
    panels: Panels
    app: Shell
    #: The user chose to leave without saving.
    discarded: bool = False

    def save(self, then: Then = _nothing) -> None:
        if self.draft.path:
            self._save_to(self.draft.path, then)
        else:
            self.save_as(then)

    def save_as(self, then: Then = _nothing) -> None:
        usual = free_name(self.draft.encounter.title)

        def accept(name: str) -> None:
            path = Path(os.path.expanduser(name)) if name else usual  # noqa: PTH111
            if os.path.isdir(path):  # noqa: PTH112
                path /= usual.name
            self._save_to(path if path.suffix.lower() == ".toml" else Path(f"{path}.toml"), then)

        folder = os.path.realpath(".")
        advice = _("Enter saves it as {name}, in {folder}. Or type another name.", name=usual, folder=folder)
        self.panels.enter(Ask(_("File name"), advice, accept, str(usual)))

    def _save_to(self, path: Path, then: Then) -> None:
        def write() -> None:
            self.draft.save(path)
            key = self.app.keymap["builder_save_as"]
            self.panels.tell(_("Saved in {path}. {key} saves under another name.", path=path, key=key))
            then()

        if not self.draft.would_replace(path):
            write()
            return
        if path == self.draft.path:
            advice = _("{path} was changed by another program since you opened it.", path=path)
        else:
            advice = _("{path} already exists.", path=path)
        items: list[Item[Then]] = [
            Item(_("Save under another name"), lambda: self.save_as(then), "n"),
            Item(_("Replace it"), write, "r"),
        ]
        self.panels.enter(Choose(_("Replace the file?"), items, advice))

    def fight(self) -> None:
        draft = self.draft
        draft.examined.playable()

        def play() -> None:
            self.app.play(draft.path or draft.examined.root.source.name)

        if draft.unsaved:
            self.save(play)
        else:
            play()

    def leave(self, away: Then) -> None:
        def discard() -> None:
            self.draft.discard()
            self.discarded = True
            away()

        if self.draft.unsaved:
            advice = _("This encounter has changes that are not saved.")
            self.panels.enter(Leaving(lambda: self.save(away), discard, advice))
        else:
            away()

    def farewell(self) -> str:
        """For the terminal, once the screen has closed."""
        path = self.draft.path
        has_file = path is not None and path.is_file()
        if self.discarded:
            return ""
        if self.draft.unsaved:
            command = f"fracas edit {path}" if has_file else "fracas new"
            return _("Your unsaved changes are kept. To take them up again: {command}", command=command)
        return _("To play it: fracas play {path}", path=path) if has_file else ""
