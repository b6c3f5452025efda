"""`say` and `whisper`. Talk shows in the log, but is never saved."""

from collections.abc import Iterable

from encounters.combatants import GM_SEAT
from encounters.remote.seats import Seats
from encounters.table.table import Table, TableCommand
from encounters.views.log import Aside
from encounters.views.viewer import Viewer
from systems.core.errors import Illegal, Malformed
from systems.core.play.words import Words
from systems.core.wording.language import N_, _

LONGEST_MESSAGE = 300
MOST_ASIDES = 500


def tell(table: Table, audience: Iterable[str] | None, sentence: str, /, **values: str) -> None:
    """Add a line to the logs of these seats, or of all. Call `table.changed` afterwards."""
    hearers = None if audience is None else frozenset(audience)
    table.asides.append(Aside(len(table.history.path) - 1, sentence, values, hearers))
    del table.asides[:-MOST_ASIDES]


def message(words: Words) -> str:
    text = words.rest().strip()
    if not text:
        raise Malformed(_("The message is missing at the end of the line."))
    if len(text) > LONGEST_MESSAGE:
        raise Malformed(_("A message holds at most {most} characters.", most=LONGEST_MESSAGE))
    return text


def say(table: Table, words: Words, viewer: Viewer) -> None:
    sentence = N_("The GM says: {text}") if viewer.is_gm else N_("{player} says: {text}")
    tell(table, None, sentence, player=viewer.player, text=message(words))
    table.changed()


def talk_commands(seats: Seats) -> tuple[TableCommand, ...]:
    def whisper(table: Table, words: Words, viewer: Viewer) -> None:
        speaker, hearer = viewer.seat, words.choice(seats.names)
        if hearer == speaker:
            raise Illegal(_("That is your own seat."))
        if viewer.is_gm:
            sentence = N_("The GM whispers to {hearer}: {text}")
        elif hearer == GM_SEAT:
            sentence = N_("{player} whispers to the GM: {text}")
        else:
            sentence = N_("{player} whispers to {hearer}: {text}")
        tell(table, (speaker, hearer), sentence, player=speaker, hearer=hearer, text=message(words))
        table.changed()

    return (
        TableCommand("say TEXT", N_("Say something to the whole table."), say, for_players=True),
        TableCommand("whisper WHO TEXT", N_("Say something to one player, or to “gm”."), whisper, for_players=True),
    )
