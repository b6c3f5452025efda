"""Saving, playing and leaving, none of which loses anything unasked."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from encounters.files.writing import free_name
from systems.core.wording.language import _
from tui.builder.modes import Ask, Choose
from tui.widgets.picker import Item

if TYPE_CHECKING:
    from tui.builder.screen import BuilderScreen

Then = Callable[[], object]


class Leaving(Choose):
    """The question before unsaved work is left."""


def _nothing() -> None:
    pass


def save(screen: "BuilderScreen", then: Then = _nothing) -> None:
    if screen.draft.path:
        _save_to(screen, screen.draft.path, then)
    else:
        save_as(screen, then)


def save_as(screen: "BuilderScreen", then: Then = _nothing) -> None:
    usual = free_name(screen.draft.encounter.title)

    def accept(name: str) -> None:
        path = Path(os.path.expanduser(name)) if name else usual  # noqa: PTH111
        if os.path.isdir(path):  # noqa: PTH112
            path /= usual.name
        _save_to(screen, path if path.suffix.lower() == ".toml" else Path(f"{path}.toml"), then)

    advice = _("Enter saves it as {name}, in {folder}. Or type another name.", name=usual, folder=os.path.realpath("."))
    screen.enter(Ask(screen, _("File name"), advice, accept, str(usual)))


def _save_to(screen: "BuilderScreen", path: Path, then: Then) -> None:
    def write() -> None:
        screen.draft.save(path)
        screen.tell(_("Saved in {path}. Shift+W saves under another name.", path=path))
        then()

    if not screen.draft.would_replace(path):
        write()
        return
    if path == screen.draft.path:
        advice = _("{path} was changed by another program since you opened it.", path=path)
    else:
        advice = _("{path} already exists.", path=path)
    items = [Item(_("Save under another name"), lambda: save_as(screen, then), "n"), Item(_("Replace it"), write, "r")]
    screen.enter(Choose(screen, _("Replace the file?"), items, advice))


def fight(screen: "BuilderScreen") -> None:
    draft = screen.draft
    draft.examined.playable()

    def play() -> None:
        screen.fracas.play(draft.path or draft.examined.root.source.name)

    if draft.unsaved:
        save(screen, play)
    else:
        play()


def leave(screen: "BuilderScreen", go: Then | None = None) -> None:
    away = go or screen.fracas.leave
    if not screen.draft.unsaved:
        away()
        return

    def discard() -> None:
        screen.draft.discard()
        screen.discarded = True
        away()

    items = [
        Item(_("Save and leave"), lambda: save(screen, away), "w"),
        Item(_("Leave without saving"), discard, "d"),
        Item(_("Go on editing"), _nothing, "e"),
    ]
    screen.enter(Leaving(screen, _("Save your changes?"), items, _("This encounter has changes that are not saved.")))
