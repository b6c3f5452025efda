"""What players ask for out of turn, and the GM's yes or no."""

from contextvars import copy_context
from itertools import count
from typing import NamedTuple

from encounters.combatants import GM_SEAT
from encounters.overrides.catalogue import overrides_of
from encounters.remote.talk import message, tell
from encounters.table.draft import Draft
from encounters.table.table import Table, TableCommand
from encounters.views.viewer import Sight, Viewer
from systems.core.errors import Illegal, Refused
from systems.core.play.words import Words
from systems.core.wording.language import N_, _, language

MOST_WAITING = 3


class Request(NamedTuple):
    number: int
    asker: Viewer
    text: str
    language: str


class Requests:
    """A request is not read until it is granted, and then only the GM hears of a fault: asking reveals nothing."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._history = table.history
        self._waiting: list[Request] = []
        self._numbers = count(1)
        self.commands = (
            TableCommand(
                "ask TEXT", N_("Ask the GM for something, in words or as a command."), self._ask, for_players=True
            ),
            TableCommand(
                "grant [N] [only]", N_("Say yes to a request. A command is played, unless you add “only”."), self._grant
            ),
            TableCommand("refuse [N]", N_("Say no to a request."), self._refuse),
        )

    @property
    def waiting(self) -> list[Request]:
        """Oldest first. They lapse with their fight."""
        if self._history is not self._table.history:
            self._history, self._waiting = self._table.history, []
        return self._waiting

    def _ask(self, table: Table, words: Words, viewer: Viewer) -> None:
        if viewer.is_gm:
            raise Illegal(_("The GM need not ask. To talk to the players, use “say” or “whisper”."))
        text = message(words)
        if sum(request.asker.player == viewer.player for request in self.waiting) >= MOST_WAITING:
            raise Illegal(_("The GM has yet to answer your last {count} requests.", count=MOST_WAITING))
        request = Request(next(self._numbers), viewer, text, language.get())
        self.waiting.append(request)
        tell(table, [viewer.player], N_("You ask the GM: {text}"), text=text)
        sentence = N_("Request {number}, from {player}: {text}")
        tell(table, [GM_SEAT], sentence, number=str(request.number), player=viewer.player, text=text)
        table.changed()

    def _grant(self, table: Table, words: Words, viewer: Viewer) -> None:
        request, only = self._chosen(words), words.accept("only")
        words.end()
        try:
            draft = None if only else copy_context().run(_played, table, request)
        except Refused as refusal:
            raise Illegal(
                _(
                    "That cannot be played: {reason} “grant {number} only” says yes without playing it.",
                    reason=refusal,
                    number=request.number,
                )
            ) from None
        self._close(request, N_("The GM grants {player}'s request: {text}"))
        if draft:
            table.commit(draft, draft.entries[0].text, request.asker.player)
        else:
            table.changed()

    def _refuse(self, table: Table, words: Words, viewer: Viewer) -> None:
        request = self._chosen(words)
        words.end()
        self._close(request, N_("The GM refuses {player}'s request: {text}"))
        table.changed()

    def _chosen(self, words: Words) -> Request:
        waiting = {request.number: request for request in self.waiting}
        if not waiting:
            raise Illegal(_("No request is waiting."))
        number = words.number(0, 999_999) if words.sees_number() else min(waiting)
        if number not in waiting:
            numbers = ", ".join(map(str, waiting))
            raise Illegal(_("Request {number} is not waiting. These are: {numbers}.", number=number, numbers=numbers))
        return waiting[number]

    def _close(self, request: Request, sentence: str) -> None:
        self.waiting.remove(request)
        player = request.asker.player
        tell(self._table, (GM_SEAT, player), sentence, player=player, text=request.text)


def _played(table: Table, request: Request) -> Draft | None:
    """The step that a request makes, if it is an override. The table's own commands, which touch files, never are."""
    if request.language != "en":
        language.set(request.language)  # English commands are read in every language, but not the reverse.
    draft = table.draft()
    words = Sight(request.asker, draft.fight).words(request.text)
    if not words.sees(*(name for name, command in overrides_of(draft.fight.system).items() if command.about)):
        return None
    draft.override(words)
    return draft
