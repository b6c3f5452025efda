"""`fracas host`."""

import gc
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from systems.core.errors import Refused
from systems.core.wording.language import _
from systems.core.wording.text import listed, printable, slug
from tui import USUAL_PORT
from tui.cli import common

if TYPE_CHECKING:
    from encounters.table.table import Table


commands = typer.Typer()
Listen = Annotated[
    str, typer.Option(metavar="ADDRESS", help=_("The address to listen on. 0.0.0.0 lets other computers in."))
]
Port = Annotated[int, typer.Option(metavar="N", min=0, max=65535, help=_("The port to listen on. 0 picks a free one."))]
Announce = Annotated[
    str | None, typer.Option(metavar="HOST[:PORT]", help=_("The address to show in the ssh lines, as for a tunnel."))
]
Headless = Annotated[bool, typer.Option("--headless", help=_("No screen here: the GM joins by ssh too."))]
Keys = Annotated[
    list[str] | None,
    typer.Option("--key", metavar="PLAYER=FILE", help=_("Admit this public key instead of a passphrase. Repeatable.")),
]
Then = Annotated[
    list[str] | None,
    typer.Option("--then", metavar="FILE", help=_("An encounter that “next” may name, even by ssh. Repeatable.")),
]


@commands.command(help=_("Run a fight that players join with ssh."))
def host(
    context: typer.Context,
    file: common.File,
    listen: Listen = "127.0.0.1",
    port: Port = USUAL_PORT,
    announce: Announce = None,
    headless: Headless = False,
    key: Keys = None,
    then: Then = None,
    seed: common.Seed = None,
    dice: common.Dice = None,
    save: common.SavePath = None,
    no_save: common.NoSave = False,
    plain: common.Plain = False,
    json: common.Json = False,
    recover: common.Recover = False,
    party: common.Party = None,
) -> None:
    import asyncio

    from encounters.remote.host import Address, Host
    from encounters.remote.seats import Seats
    from tui.ssh import hosting
    from tui.ssh.addresses import announced, listen_on
    from tui.ssh.key_files import guests_keys, host_key
    from tui.ssh.server import serving

    if headless and (plain or json):
        raise Refused(_("--headless reads no lines, so it cannot go with --plain or --json."))
    settings, keys, notices = context.obj, guests_keys(key or []), list[str]()
    on_screen = not (headless or plain or json) and common.has_terminal()
    opening = common.Opening(file, seed, dice, save, no_save, recover, party, settings)
    prepared = _check_evening(opening.trial(), then or [], keys) if keys or then else {}
    with listen_on(listen, port) as listener:
        place, identity = announced(listener, announce), host_key(notices)
        with opening.table() as table:
            table.prepared.update(prepared)
            table.notices += notices
            seats = Seats()
            seats.open(keys)
            for name, public_keys in keys.items():
                seats[name].keys = public_keys
            the_host = Host(table, seats, Address(*place, identity.get_fingerprint()))

            async def evening() -> None:
                async with serving(the_host, listener, identity, settings):
                    if on_screen:
                        await hosting.until_stopped(hosting.on_screen(the_host, settings))
                    else:
                        common.warn(table.notices)
                        side = hosting.headless(the_host) if headless else hosting.in_lines(the_host, json)
                        await hosting.until_stopped(side)

            gc.freeze()  # The collector need never walk the modules again, while every screen waits.
            with suppress(KeyboardInterrupt):
                asyncio.run(evening())
            common.warn(common.parting_words(table))


def _check_evening(table: "Table", later: list[str], key_holders: Iterable[str]) -> dict[str, Path]:
    """Find now what would otherwise go wrong in mid-evening. Returns the later encounters, by their names in `next`."""
    from encounters.combatants import GM_SEAT, SPECTATOR_SEAT
    from encounters.files.library import locate
    from encounters.files.loader import load_encounter
    from encounters.party.members import require_same_game

    prepared: dict[str, Path] = {}
    fighters = list(table.fight.fighters.values())
    for name in later:
        encounter, path = load_encounter(name), locate(name).resolve()
        try:
            require_same_game(encounter, table.fight.system)
        except Refused as refusal:
            raise Refused(f"{printable(name)}: {refusal}") from None
        fighters += encounter.fighters
        if prepared.setdefault(short := slug(locate(name).stem), path) != path:
            raise Refused(_("Two --then files are called “{name}”. Rename one.", name=printable(short)))
    seats = [*sorted({fighter.player for fighter in fighters if fighter.player}), GM_SEAT, SPECTATOR_SEAT]
    for name in key_holders:
        if name not in seats:
            raise Refused(
                _(
                    "Nobody in this fight is played by “{name}”. Choose from: {seats}.",
                    name=printable(name),
                    seats=printable(listed(seats, 40)),
                )
            )
    return prepared
