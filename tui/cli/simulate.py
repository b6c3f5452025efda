"""`fracas simulate`."""

from typing import Annotated

import typer

from systems.core.language import _
from tui.cli.common import File, Json, Seed, app


@app.command(help=_("Play an encounter, or a save from where it stands, to the end many times."))
def simulate(
    file: File,
    fights: Annotated[int, typer.Option("-n", "--fights", metavar="N", min=1, help=_("How many fights."))] = 2000,
    seed: Seed = None,
    jobs: Annotated[int | None, typer.Option(metavar="N", min=1, help=_("How many cores; all by default."))] = None,
    json: Json = False,
) -> None:
    from json import dumps

    from encounters import simulation
    from encounters.files.loader import load_encounter

    print(dumps(simulation.simulate(load_encounter(file), fights, seed, jobs).as_json()))
