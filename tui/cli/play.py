"""`fracas` and `fracas play`."""

import sys
from contextlib import suppress
from typing import Annotated

import typer

from systems.core.wording.language import _
from tui.cli import common

commands = typer.Typer()


def home(
    context: typer.Context, version: Annotated[bool, typer.Option("--version", help=_("Show the version."))] = False
) -> None:
    if version:
        from importlib.metadata import version as installed

        print(f"fracas {installed('fracas')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        common.require_terminal()
        from tui.launch import run_home_or_fight

        run_home_or_fight(None, context.obj)


@commands.command(help=_("Run an encounter, or resume a save."))
def play(
    context: typer.Context,
    file: common.File,
    seed: common.Seed = None,
    dice: common.Dice = None,
    save: common.SavePath = None,
    no_save: common.NoSave = False,
    plain: common.Plain = False,
    json: common.Json = False,
    player: common.As = None,
    recover: common.Recover = False,
    party: common.Party = None,
) -> None:
    from encounters.views.viewer import viewer_in

    opening = common.Opening(file, seed, dice, save, no_save, recover, party, context.obj)
    if player is not None:
        viewer_in(opening.trial().fight, player)
    with opening.table() as table:
        viewer = viewer_in(table.fight, player)
        if plain or json or not common.has_terminal():
            from tui.line_mode import LineSession

            common.warn(table.notices)
            with suppress(KeyboardInterrupt):
                LineSession(table, viewer, as_json=json).run(
                    sys.stdin, lambda lines: print(*lines, sep="\n", flush=True)
                )
            common.warn(common.parting_words(table))
        else:
            from tui.launch import run_fight

            run_fight(table, viewer, context.obj)
