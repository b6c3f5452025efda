"""What scripts call. All that goes in and comes out is plain data, so that the engine stays free to change."""

import os
from collections.abc import Iterable, Mapping
from fractions import Fraction
from pathlib import Path
from random import Random
from typing import Any, Self

from encounters import simulation
from encounters.encounter import Encounter
from encounters.files.loader import read_encounter
from encounters.importing.conversion import Conversion
from encounters.importing.report import import_as_json
from encounters.importing.sources import source_in_file
from encounters.importing.storing import store_in_bestiary, store_in_file
from encounters.opening import last_view, open_replay, open_table, start
from encounters.party_rest import rest_party
from encounters.simulation.evening import position_of, with_one_party
from encounters.simulation.running import USUAL_FIGHTS
from encounters.simulation.variants import open_source, with_party
from encounters.table.answerers import DICE_MODES
from encounters.table.table import Table
from encounters.views.as_json import reply_as_json, view_as_json
from encounters.views.log import Log
from encounters.views.view import View
from encounters.views.viewer import viewer_in
from systems.core.dice.faces import read_throw, throw_as_json
from systems.core.dice.notation import parse_dice
from systems.core.errors import Illegal
from systems.core.play.resting import USUAL_HOURS
from systems.core.wording.language import _
from systems.core.wording.text import listed
from systems.registry import game_notation
from tui.line_mode import reply_to
from tui.story.pages import story_page

File = str | os.PathLike[str]
#: An encounter file, a shipped encounter's name, a save, or an encounter file's contents as a dict.
Source = File | Mapping[str, object]
Json = dict[str, Any]


class Fight:
    """A live fight, as `play` gives it. Close it, or use it in a `with` block, to let go of its save."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._closed = False
        self._log: Log = self._settled().log

    @property
    def notices(self) -> list[str]:
        """What the command line would print on opening, such as that a save was cut short."""
        return self._table.notices[:]

    def send(self, line: str) -> Json:
        """Play one of the GM's lines, and return what `--json` prints for it. If `Refused`, nothing has changed."""
        if self._closed:
            raise Illegal(_("This fight is closed. Open its save to go on."))
        reply = reply_to(self._table, line)
        view = self._settled()
        news, self._log = view.log.since(self._log), view.log
        return view_as_json(view, [line.text for line in news]) | reply_as_json(reply)

    def state(self, player: str | None = None) -> Json:
        """The present state with the whole log, as the GM, a player or "spectator" may know it."""
        return _whole(self._table.view(viewer_in(self._table.fight, player)))

    def close(self) -> None:
        self._closed = True
        self._table.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *raised: object) -> None:
        self.close()

    def _settled(self) -> View:
        while self._table.running:
            self._table.play_on()
        return self._table.view()


def play(
    source: Source,
    *,
    seed: int | None = None,
    dice: str | None = None,
    save: File | None = None,
    party: File | None = None,
) -> Fight:
    """Start an encounter, or go on from a save. Nothing is written without `save`, which may be the save itself."""
    if dice is not None and dice not in DICE_MODES:
        raise Illegal(_("“{word}” takes one of: {values}.", word="dice", values=listed(DICE_MODES)))
    path = False if save is None else Path(save)
    heroes = None if party is None else Path(party)
    if isinstance(source, Mapping):
        return Fight(start(read_encounter(dict(source)), seed, dice, path, heroes))
    return Fight(open_table(os.fspath(source), seed, dice, path, party=heroes))


def replay(save: File, *, player: str | None = None) -> Json:
    """Where a save stands, with its whole log. The file is only read, and may be in play."""
    history = open_replay(Path(save)).history
    return _whole(last_view(history, viewer_in(history.fight_at(history.head.number), player)))


def story(save: File, *, player: str | None = None, html: bool = False) -> str:
    """What `fracas report --story` prints, or with `html`, `--html`."""
    history = open_replay(Path(save)).history
    return story_page(history, viewer_in(history.fight_at(history.head.number), player), html)


def simulate(
    source: Source | Fight,
    *later: Source,
    fights: int = USUAL_FIGHTS,
    seed: int | None = None,
    jobs: int | None = None,
    party: File | None = None,
    rest: int = 0,
) -> Json:
    """What `fracas simulate --json` prints. A live fight is taken from where it stands, and left as it is."""
    heroes = None if party is None else Path(party)

    def opened(one: Source | Fight) -> Encounter | Table:
        if isinstance(one, Fight):
            return with_party(one._table, heroes)
        return with_party(
            read_encounter(dict(one)) if isinstance(one, Mapping) else open_source(os.fspath(one))[0], heroes
        )

    evening = with_one_party([opened(one) for one in (source, *later)])
    return simulation.simulate(position_of(evening, rest=rest), fights, seed, jobs).as_json()


def rest(party: File, hours: int = USUAL_HOURS, *, seed: int | None = None) -> list[str]:
    """What `fracas rest` does to a party file, and the lines that it prints."""
    return rest_party(Path(party), hours, seed)


def import_files(*files: File, system: str | None = None, output: File | None = None, force: bool = False) -> Json:
    """What `fracas import` does, and prints with `--json`."""
    conversion = Conversion([source_in_file(Path(file)) for file in files], system)
    stored = store_in_file(conversion, Path(output), force) if output else store_in_bestiary(conversion, force)
    return import_as_json(conversion, stored)


def roll(expression: str, *, faces: Iterable[int] | None = None, seed: int | None = None) -> Json:
    """What `fracas roll --json` prints. With `faces`, real dice are read instead."""
    dice, luck = parse_dice(expression, game_notation), Random(seed)
    throw = dice.roll(luck.choice) if faces is None else read_throw(dice, " ".join(map(str, faces)))
    return throw_as_json(throw)


def odds(expression: str) -> dict[int, Fraction]:
    """The exact chance of each total, the lowest first. An exploding die is followed to one chance in a billion."""
    totals = parse_dice(expression, game_notation).distribution
    return {total: Fraction(ways, totals.total) for total, ways in totals.weights.items()}


def _whole(view: View) -> Json:
    return view_as_json(view, [line.text for line in view.log.lines()])
