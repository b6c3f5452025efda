"""`fracas simulate`."""

from pathlib import Path
from typing import Annotated

import typer

from systems.core.errors import Refused
from systems.core.wording.language import _
from tui.cli.common import Json, Party, Recover, Seed, warn

commands = typer.Typer()

Files = Annotated[
    list[str],
    typer.Argument(metavar="FILE...", help=_("An encounter or a save. With more, one party plays them all in a row.")),
]
Rest = Annotated[int | None, typer.Option(metavar="HOURS", min=0, max=9999, help=_("Rest between the fights."))]
RestAfter = Annotated[
    list[int] | None, typer.Option(metavar="N", help=_("Rest only after this fight, for 8 hours unless told."))
]
Fights = Annotated[int, typer.Option("-n", "--fights", metavar="N", min=1, max=10**12, help=_("How many fights."))]
Jobs = Annotated[int | None, typer.Option(metavar="N", min=1, help=_("How many cores to use; by default, all."))]
Settings = Annotated[
    list[str] | None, typer.Option("--set", metavar="NAME.KEY=VALUE", help=_("Change a value: Cultist.count=5"))
]
Vary = Annotated[
    list[str] | None,
    typer.Option(metavar="NAME.KEY=VALUES", help=_("Compare values, as a range or with commas: Cultist.count=1..8")),
]
Tactics = Annotated[
    list[str] | None,
    typer.Option(
        metavar="WHO=TACTIC", help=_("How a fighter or a side plays: default, aggressive, cautious, random, sharp.")
    ),
]
Rounds = Annotated[int | None, typer.Option(metavar="N", min=1, help=_("Call it a draw after this many rounds."))]
Keep = Annotated[
    str | None,
    typer.Option(metavar="WHICH", help=_("Save one fight: typical, worst[:SIDE], best[:SIDE] or its number.")),
]
KeepPath = Annotated[
    Path | None, typer.Option("--save", metavar="PATH", help=_("Save that fight here, not in the data folder."))
]


@commands.command(help=_("Play an encounter, or a save from where it stands, to the end many times."))
def simulate(
    files: Files,
    fights: Fights = 2000,
    seed: Seed = None,
    jobs: Jobs = None,
    json: Json = False,
    settings: Settings = None,
    vary: Vary = None,
    tactics: Tactics = None,
    rounds: Rounds = None,
    keep: Keep = None,
    save: KeepPath = None,
    recover: Recover = False,
    party: Party = None,
    rest: Rest = None,
    rest_after: RestAfter = None,
) -> None:
    from encounters.simulation.running import short_seed
    from encounters.simulation.variants import open_source, with_party
    from systems.core.play.resting import USUAL_HOURS
    from tui.simulation.command import Request, run

    if vary and len(vary) > 1:
        raise Refused(_("--vary compares one key at a time. Give the others with --set."))
    sources = []
    for file in files:
        source, notices = open_source(file, recover)
        sources.append(with_party(source, party))
        warn(notices)
    request = Request(
        fights=fights,
        seed=short_seed() if seed is None else seed,
        jobs=jobs,
        settings=settings or [],
        vary=vary[0] if vary else None,
        tactics=tactics or [],
        rounds=rounds,
        keep=keep,
        save=save,
        as_json=json,
        rest=(USUAL_HOURS if rest_after else 0) if rest is None else rest,
        rest_after=tuple(rest_after or ()),
    )
    run(sources, request)
