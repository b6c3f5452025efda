"""Open a fight that the GM began alone to players, by starting again as `fracas host`."""

import socket
from contextlib import suppress

from encounters.table.table import Table
from systems.core.wording.language import _
from tui import USUAL_PORT
from tui.controls.item import Item
from tui.screens.menu import MenuScreen
from tui.shell import Shell


def _port_at(address: str) -> int:
    """0, for any free one, if another table has the usual port."""
    with suppress(OSError), socket.create_server((address, USUAL_PORT)):
        return USUAL_PORT
    return 0


def offer_to_host(app: Shell, table: Table) -> None:
    if not table.save or table.save.trouble:
        app.say(_("Players can join only a fight that is saved. Use “save PATH” first."), error=True)
        return
    path = str(table.save.path.absolute())

    def host(address: str) -> None:
        if address:
            app.next_command = ["host", path, "--listen", address, "--port", str(_port_at(address))]
            app.exit()

    # The first is what a stray Enter picks, so it opens nothing.
    items = [
        Item(_("Not now"), ""),
        Item(_("From other computers, each with a passphrase"), "0.0.0.0"),
        Item(_("From this computer only, or through a tunnel"), "127.0.0.1"),
    ]
    app.push_screen(MenuScreen(_("Let players join this fight with ssh"), items, host))
