"""`fracas import`."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from systems.core.play.words import quote
from systems.core.wording.language import _
from systems.core.wording.text import printable
from tui.cli.common import Json, warn

commands = typer.Typer()


@commands.command("import", help=_("Bring in monsters from other tools, pasted stat blocks, or a table of fighters."))
def import_files(
    files: Annotated[
        list[str], typer.Argument(metavar="FILE...", help=_("JSON, CSV or text files. A lone - reads what you paste."))
    ],
    system: Annotated[str | None, typer.Option(metavar="NAME", help=_("The game that a table is for."))] = None,
    output: Annotated[
        Path | None,
        typer.Option("-o", "--output", metavar="FILE", help=_("Write a file to include or play, not your bestiary.")),
    ] = None,
    force: Annotated[bool, typer.Option("--force", help=_("Replace a file or a creature that is there."))] = False,
    as_json: Json = False,
) -> None:
    from encounters.importing import report
    from encounters.importing.conversion import Conversion
    from encounters.importing.sources import source_in_file, source_in_stream
    from encounters.importing.storing import store_in_bestiary, store_in_file

    if "-" in files and sys.stdin.isatty():
        warn([_("Paste the text, then press Enter and Ctrl+D (on Windows, Ctrl+Z and Enter).")])
    sources = [
        source_in_stream(sys.stdin.buffer, name) if name == "-" else source_in_file(Path(name)) for name in files
    ]
    conversion = Conversion(sources, system)
    stored = store_in_file(conversion, output, force) if output else store_in_bestiary(conversion, force)
    creatures = [*stored.written, *stored.unchanged]
    if as_json:
        print(json.dumps(report.import_as_json(conversion, stored)))
    else:
        lines = [*(f"{source.name}: {source.format}" for source in sources), *map(report.creature_line, stored.written)]
        if any("*" in line for line in lines[len(sources) :]):
            lines.append(_("* in its main part; Fracas reminds you of the rest"))
        print(*map(printable, lines), sep="\n", flush=True)
    warn([printable(_("Skipped {name}: {reason}", name=name, reason=reason)) for name, reason in stored.skipped])
    warn([printable(remark) for remark in conversion.remarks])
    if not as_json:
        print(*report.totals(stored))
        if creatures:
            print(printable(_next_step(stored.place, creatures[0].name, bool(output))))
    if not creatures and not stored.differing:
        raise typer.Exit(2)


def _next_step(place: Path, name: str, is_file: bool) -> str:
    if is_file:
        return _(
            "They are in {path}. To use them in an encounter: {line}", path=place, line=f'include = ["{place.name}"]'
        )
    return _("They are in your bestiary, {path}. In a fight, try: add {name}", path=place, name=quote(name.lower()))
