"""Line mode at a shared table, where things also happen between one's own lines."""

from collections.abc import Callable
from contextlib import AbstractContextManager

from encounters.commands.advising import advice_in_lines, asks_for_advice, suggested_at
from encounters.remote.host import Host
from encounters.simulation.jobs import advice_from
from encounters.simulation.position import Position
from encounters.table.lookahead.advice import ADVICE_WORK
from encounters.views.viewer import Viewer
from systems.core.errors import Illegal, Refused
from systems.core.wording.language import _
from tui.line_mode import LineSession
from tui.simulation.other_process import OtherProcess


class Conversation:
    def __init__(self, host: Host, viewer: Viewer, write: Callable[[list[str]], None], as_json: bool = False) -> None:
        self._host, self._viewer, self._write, self._as_json = host, viewer, write, as_json
        self._session = LineSession(host.table, viewer, viewer, as_json)
        self._status = ""
        self._behind = True
        #: The id of the prompt that awaits this player. The bell rings when another's move brings a new one.
        self._answerable: int | None = None

    def following(self, wake: Callable[[], None]) -> AbstractContextManager[None]:
        """Call `wake` at each change. The wording is left to `catch_up`, which runs in the reader's own language."""

        def listener() -> None:
            self._behind = True
            wake()

        return self._host.table.listening(listener)

    async def submit(self, line: str) -> tuple[str, str | None]:
        if not (self._viewer.is_gm and asks_for_advice(self._host.table, line)):
            return self._session.submit(line)
        try:
            return await self._advice(), None
        except Refused as refusal:
            return "", str(refusal)

    async def _advice(self) -> str:
        """Worked out in another process, so that the other seats play on meanwhile."""
        table = self._host.table
        suggested, asked_at = suggested_at(table), table.history.head
        with OtherProcess() as process:
            advice = await process.run(advice_from, Position.of(table), ADVICE_WORK, suggested)
        if table.history.head is not asked_at:
            raise Illegal(_("The fight has moved on meanwhile. Ask again."))
        return advice_in_lines(advice, table, self._viewer)

    def answer(self, reply: str, error: str | None) -> None:
        if error and not self._as_json:
            self.catch_up()  # A refusal is worded alone, and what led to it must not be skipped.
        self._tell(self._session.news(reply, error))

    def catch_up(self) -> None:
        if self._behind:
            self._tell(self._session.news(repeat_prompt=False), alert=bool(self._status))

    def _tell(self, lines: list[str], alert: bool = False) -> None:
        self._behind = False
        known, self._status = self._status, self._host.status(self._viewer)
        if self._status != known and not self._as_json:
            lines = [self._status, *lines]
        if self._viewer.player:
            view = self._host.table.view(self._viewer)
            mine = view.own_prompt.id if view.own_prompt else None
            if lines and alert and mine not in (None, self._answerable):
                lines[-1] += "\a"
            self._answerable = mine
        if lines:
            self._write(lines)
