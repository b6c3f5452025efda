"""“My party”: the party file that stands in for the heroes of every encounter of its game."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from encounters.files.summaries import Summary, summaries, summary_of
from systems.core.errors import Refused
from systems.core.wording.language import _
from systems.core.wording.text import listed
from tui.controls.item import Item
from tui.screens.menu import MenuScreen
from tui.screens.menu_items import game_name, local_files
from tui.settings import Settings
from tui.shell import Shell

if TYPE_CHECKING:
    from encounters.encounter import Encounter

Then = Callable[[], object]


def my_party(settings: Settings) -> Summary | None:
    return summary_of(Path(settings.party)) if settings.party else None


def is_mine(settings: Settings, path: Path) -> bool:
    return bool(settings.party) and os.path.realpath(path) == os.path.realpath(settings.party)


def party_for(settings: Settings, system: str) -> Summary | None:
    mine = my_party(settings)
    return mine if mine and mine.system in (system, "") else None


def party_to_play(settings: Settings, file: str | Path) -> Path | None:
    """None for a save, another game, or a party itself."""
    found = summary_of(Path(file)) if settings.party else None
    mine = party_for(settings, found.system) if found and not found.is_party else None
    return mine.path if mine else None


def with_my_party(settings: Settings, encounter: "Encounter") -> "Encounter":
    from encounters.party.party_file import PartyFile

    mine = party_for(settings, encounter.system.name)
    return PartyFile.read(mine.path).joining(encounter) if mine else encounter


def parties(settings: Settings, local: list[Summary]) -> list[Summary]:
    """Those of this folder, and mine wherever it is."""
    found, mine = [summary for summary in local if summary.is_party], my_party(settings)
    return [mine, *found] if mine and not any(is_mine(settings, summary.path) for summary in found) else found


def _adopt(app: Shell, path: Path | None, then: Then) -> None:
    app.change_setting("party", os.path.realpath(path) if path else "")
    then()


def choose_party(app: Shell, then: Then, game: str = "") -> None:
    found = [one for one in parties(app.settings, summaries(local_files())) if not game or one.system in ("", game)]
    if not found:
        app.say(_("There is no party file here yet. Keep one when a fight ends, or build one with only heroes."))
        return
    items: list[Item[Then]] = [
        Item(one.title, partial(_adopt, app, one.path, then), aside=party_aside(app.settings, one)) for one in found
    ]
    items.append(Item(_("None: each encounter's own heroes"), partial(_adopt, app, None, then)))
    app.push_screen(MenuScreen(_("Play every encounter with"), items, lambda chosen: chosen()))


def party_aside(settings: Settings, party: Summary) -> str:
    return " · ".join(
        [_("✓ my party")] * is_mine(settings, party.path) + [game_name(party.system), listed(party.names, 3)]
    )


def party_menu(app: Shell, party: Summary, then: Then) -> None:
    from systems.core.play.resting import SHORT_HOURS, USUAL_HOURS

    mine = is_mine(app.settings, party.path)
    adoption = _("Stop playing with this party") if mine else _("Make it my party, for every encounter of its game")
    items: list[Item[Then]] = [
        Item(adoption, partial(_adopt, app, None if mine else party.path, then), "p"),
        Item(_("Short rest (an hour)"), partial(_rest, app, party.path, SHORT_HOURS), "h"),
        Item(_("Long rest (a night)"), partial(_rest, app, party.path, USUAL_HOURS), "r"),
        Item(_("Rest for a week"), partial(_rest, app, party.path, 7 * 24), "w"),
        Item(_("Edit the sheets"), partial(app.edit, party.path), "e"),
    ]
    app.push_screen(MenuScreen(party.title, items, lambda chosen: chosen()))


def _rest(app: Shell, path: Path, hours: int) -> None:
    from encounters.party_rest import rest_party
    from tui.screens.reader import ReaderScreen

    try:
        told = rest_party(path, hours)
    except Refused as refusal:
        app.report(refusal, path)
    else:
        app.push_screen(ReaderScreen({_("Rest"): lambda: [(line, "plain") for line in told]}))
