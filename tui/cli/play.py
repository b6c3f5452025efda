"""`fracas` and `fracas play`."""

import sys
from contextlib import closing, suppress
from typing import Annotated

import typer

from systems.core.wording.language import _
from tui.cli.common import (
    As,
    Dice,
    File,
    Json,
    NoSave,
    Party,
    Plain,
    Recover,
    SavePath,
    Seed,
    has_terminal,
    require_terminal,
    table_for,
    warn,
)

commands = typer.Typer()


def home(
    context: typer.Context, version: Annotated[bool, typer.Option("--version", help=_("Show the version."))] = False
) -> None:
    if version:
        from importlib.metadata import version as installed

        print(f"fracas {installed('fracas')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        require_terminal()
        from tui.launch import run_home_or_fight

        run_home_or_fight(None, context.obj)


@commands.command(help=_("Run an encounter, or resume a save."))
def play(
    context: typer.Context,
    file: File,
    seed: Seed = None,
    dice: Dice = None,
    save: SavePath = None,
    no_save: NoSave = False,
    plain: Plain = False,
    json: Json = False,
    player: As = None,
    recover: Recover = False,
    party: Party = None,
) -> None:
    from encounters.views.viewer import viewer_in

    if player is not None:
        # Checked on a copy first, so that a wrong name leaves no empty save behind.
        viewer_in(table_for(file, seed, dice, None, True, recover, context.obj, party).fight, player)
    with closing(table_for(file, seed, dice, save, no_save, recover, context.obj, party)) as table:
        viewer = viewer_in(table.fight, player)
        if plain or json or not has_terminal():
            from tui.line_mode import LineSession

            warn(table.notices)
            with suppress(KeyboardInterrupt):
                LineSession(table, viewer, as_json=json).run(
                    sys.stdin, lambda lines: print(*lines, sep="\n", flush=True)
                )
            warn([table.warning()] if table.warning() else [])
        else:
            from tui.guide.screen import screen_for
            from tui.launch import run_app

            run_app(lambda: screen_for(table, viewer), context.obj)
