"""The table: a refused line changes nothing, and an accepted one is saved before it is shown."""

from pathlib import Path

from encounters.commands.command import TableCommand
from encounters.commands.dispatch import dispatch
from encounters.commands.offers import Offer, open_offer
from encounters.saves.history import History
from encounters.saves.savefile import SaveFile, shown
from encounters.saves.steps import BEGINNING
from encounters.table.answerers import Chance
from encounters.table.ledger import Ledger
from encounters.views.log import Aside
from encounters.views.naming import names_in_words
from encounters.views.view import Live, View, Viewpoint
from encounters.views.viewer import GM, Viewer
from systems.core.errors import Refused
from systems.core.play.machine import Interlude
from systems.core.play.prompts import Choice
from systems.core.wording.language import _


class Table(Ledger):
    """One live fight, or one after another through `next`. See `encounters.table.opening` for how to get one."""

    def __init__(
        self, history: History, save: SaveFile | None = None, dice: str | None = None, chance: Chance | None = None
    ):
        super().__init__({"dice": "auto", **history.settings, **({"dice": dice} if dice else {})})
        #: Commands that a host adds, such as those for seats.
        self.extra_commands: dict[str, TableCommand] = {}
        #: The files that a remote GM may name in `next`, besides the shipped encounters.
        self.prepared: dict[str, Path] = {}
        self._viewpoints: dict[Viewer, Viewpoint] = {}
        self.sit_down(history, save, chance)

    def sit_down(self, history: History, save: SaveFile | None, chance: Chance | None = None) -> None:
        #: Talk that is shown in the log, but is no part of the fight.
        self.asides: list[Aside] = []
        self._offer: tuple[int, Offer | None] | None = None
        super().sit_down(history, save, chance)

    def submit(self, line: str, viewer: Viewer = GM) -> str:
        """Play one line, or raise `Refused`. Returns a reply for the sender alone, most often empty."""
        with self.history.on_guard():
            try:
                return dispatch(self, line, viewer) or ""
            except Refused as refusal:
                refusal.args = (names_in_words(str(refusal), self.fight.system),)
                raise

    def view(self, viewer: Viewer = GM) -> View:
        viewpoint = self._viewpoints.setdefault(viewer, Viewpoint(viewer))
        live = Live(self.fight, self.run.prompt, self.offer, self.asides, self.warning(), self.running)
        return viewpoint.view(self.history, len(self.history.path) - 1, live)

    @property
    def running(self) -> bool:
        """Tactics are playing everyone, and have paused for breath. Call `play_on`, or submit `manual`."""
        prompt = self.run.prompt
        return isinstance(prompt, Choice) and not isinstance(prompt, Interlude) and self.is_auto(prompt.actor.id)

    def play_on(self) -> None:
        """Let tactics play another round, as part of the line that set them going."""
        head = self.history.head
        with self.history.on_guard():
            self.commit(self.draft(), head.command, parent=head.parent if head.parent != BEGINNING else head.number)

    def offer(self) -> Offer | None:
        """Points that can still be spent on the result just shown."""
        if self._offer is None or self._offer[0] != self.history.head.number:
            self._offer = (self.history.head.number, open_offer(self))
        return self._offer[1]

    def warning(self) -> str:
        if not (self.save and self.save.trouble):
            return ""
        return _(
            "NOT SAVED ({reason}): {path}. Type “save PATH” to save elsewhere.",
            reason=self.save.trouble,
            path=shown(self.save.path),
        )
