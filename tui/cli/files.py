"""`fracas check`, `new`, `edit` and `rest`."""

import glob
import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from systems.core.errors import Refused
from systems.core.wording.language import _
from systems.core.wording.text import printable
from tui.cli.common import Json, Seed, has_terminal, require_terminal

if TYPE_CHECKING:
    from tui.settings import Settings


commands = typer.Typer()


@commands.command(help=_("Find what is wrong with encounter files, or show each fighter's resolved sheet."))
def check(
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help=_("Files, or shipped encounters' names."))],
    json: Json = False,
) -> None:
    from tui.cli.checking import check_file

    names = [name for pattern in files for name in _matches(pattern)]
    if not all([check_file(name, json, first=not index) for index, name in enumerate(names)]):  # noqa: C419
        raise typer.Exit(2)


def _matches(pattern: str) -> list[str]:
    """The shells of Windows leave `*` and `?` to the program, and take brackets as they are."""
    found = [] if os.path.lexists(pattern) else sorted(glob.glob(pattern.replace("[", "[[]")))  # noqa: PTH207
    return found or [pattern]


@commands.command(
    help=_("Make an encounter in the builder. With --system and FILE, write a commented starter instead.")
)
def new(
    context: typer.Context,
    file: Annotated[Path | None, typer.Argument(metavar="[FILE]", help=_("The file to make."))] = None,
    system: Annotated[str | None, typer.Option(metavar="NAME", help=_("The game."))] = None,
) -> None:
    from systems.registry import load_system

    game = None if system is None else load_system(system)
    if file and os.path.lexists(file):
        message = _("{path} already exists. Choose another name, or open it with “fracas edit”.", path=file)
        raise Refused(printable(message))
    if file and game:
        from encounters.files.starter import starter
        from encounters.files.writing import title_for, write_atomically

        write_atomically(file, starter(game, title_for(file)).replace("\n", os.linesep))
        print(printable(_("Wrote {path}. Change it in any text editor, or with “fracas edit”.", path=file)))
    else:
        _build(file, game.name if game else None, context.obj)


@commands.command(help=_("Change an encounter in the builder. Your comments and layout are kept."))
def edit(
    context: typer.Context,
    file: Annotated[str, typer.Argument(metavar="FILE", help=_("A file, or a shipped encounter to copy."))],
) -> None:
    from encounters.files.editing import EditedEncounter
    from encounters.files.loader import existing
    from encounters.files.source import read_text

    read_text(existing(file))
    if not has_terminal():
        EditedEncounter.open(file)  # Its problems, if it has any, say more than that a terminal is needed.
    _build(Path(file), None, context.obj)


@commands.command(help=_("Let the party in a file rest between two evenings."))
def rest(
    file: Annotated[str, typer.Argument(metavar="FILE", help=_("A party file."))],
    hours: Annotated[int, typer.Argument(metavar="[HOURS]", min=1, max=9999, help=_("For how long."))] = 8,
    seed: Seed = None,
    json: Json = False,
) -> None:
    from json import dumps

    from encounters.party_rest import rest_party

    told = rest_party(file, hours, seed)
    print(dumps({"file": file, "hours": hours, "log": told}) if json else "\n".join(told))


def _build(path: Path | None, system: str | None, settings: "Settings") -> None:
    require_terminal()
    from tui.builder.screen import BuilderScreen
    from tui.launch import run_app

    screens: list[BuilderScreen] = []

    def first_screen() -> BuilderScreen:
        screens.append(BuilderScreen(path, system))
        return screens[0]

    run_app(first_screen, settings)
    if screens and (farewell := screens[0].farewell()):
        print(printable(farewell))
