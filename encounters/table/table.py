"""The table: a line is applied whole or not at all, saved, and only then shown."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from encounters import wording
from encounters.commands.command import TableCommand
from encounters.commands.dispatch import dispatch
from encounters.commands.rewinding import Offer, open_offer
from encounters.saves.history import History
from encounters.saves.savefile import SaveFile, shown
from encounters.saves.steps import BEGINNING, Asked, pack
from encounters.table.answerers import Chance, Seeded
from encounters.table.draft import Draft
from encounters.table.run import Diverged, Run, rebuild
from encounters.views.log import Aside
from encounters.views.view import Live, View, Viewpoint
from encounters.views.viewer import GM, Viewer
from systems.core.fight import Fight
from systems.core.fighter import Fighter
from systems.core.language import _
from systems.core.machine import Interlude
from systems.core.prompts import Choice


class Table:
    """One live fight, or one after another through `next`. See `encounters.table.opening` for how to get one."""

    def __init__(
        self, history: History, save: SaveFile | None = None, dice: str | None = None, chance: Chance | None = None
    ):
        #: Called after every change, in the sender's context. A listener must not block.
        self.listeners: list[Callable[[], None]] = []
        #: Commands that a host adds, such as those for seats.
        self.extra_commands: dict[str, TableCommand] = {}
        #: The files that a remote GM may name in `next`, besides the shipped encounters.
        self.prepared: dict[str, Path] = {}
        #: What the GM should be told on sitting down.
        self.notices: list[str] = []
        self.settings: dict[str, Any] = {"dice": "auto", **history.settings, **({"dice": dice} if dice else {})}
        self._viewpoints: dict[Viewer, Viewpoint] = {}
        self._last_prompt_id = 0
        self.save: SaveFile | None = None
        self.sit_down(history, save, chance)

    def sit_down(self, history: History, save: SaveFile | None, chance: Chance | None = None) -> None:
        """Make a fight the table's present one."""
        self.close()
        self.history, self.save = history, save
        self.chance = chance or Seeded(history.header.seed)
        #: Talk that is shown in the log, but is no part of the fight.
        self.asides: list[Aside] = []
        self._offer: tuple[int, Offer | None] | None = None
        self._last_prompt_id = max([self._last_prompt_id, *(step.asked.id for step in history.steps)])
        if history.steps:
            self._pick_up()
        else:
            self.commit(self.draft(BEGINNING), "start")

    def close(self) -> None:
        if self.save:
            self.save.close()

    def submit(self, line: str, viewer: Viewer = GM) -> str:
        """Play one line, or raise `Refused`. Returns a reply for the sender alone, most often empty."""
        return dispatch(self, line, viewer) or ""

    def view(self, viewer: Viewer = GM) -> View:
        viewpoint = self._viewpoints.setdefault(viewer, Viewpoint(viewer))
        live = Live(self.fight, self.run.prompt, self.offer, self.asides, self.warning(), self.running)
        return viewpoint.view(self.history, len(self.history.path) - 1, live)

    @property
    def fight(self) -> Fight[Any]:
        """The present state. It is never changed: each line makes a new one."""
        return self.run.fight

    @property
    def running(self) -> bool:
        """Tactics are playing everyone, and have paused for breath. Call `play_on`, or submit `manual`."""
        prompt = self.run.prompt
        return isinstance(prompt, Choice) and not isinstance(prompt, Interlude) and self.is_auto(prompt.actor.id)

    def is_auto(self, fighter_id: str) -> bool:
        return fighter_id in self._auto

    def play_on(self) -> None:
        """Let tactics play another round, as part of the line that set them going."""
        head = self.history.head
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

    def asks_for_dice(self, fighter: Fighter) -> bool:
        chosen = self.settings.get(f"dice:{fighter.player}") if fighter.player and self.settings.get("choice") else None
        mode = self.settings["dice"]
        return bool(chosen == "own" if chosen else mode == "ask" or (mode == "players" and fighter.player))

    # For commands

    def draft(self, base: int | None = None) -> Draft:
        """A new step, on top of the present or of an earlier step."""
        if base is None:
            run = Run(self.run.start, self.run.journal, self._state_at)
            return Draft(self, self.history.head.number, run, self.fight, self._start_step)
        run, start_step = rebuild(self.history, base)
        return Draft(self, base, run, self.history.fight_at(base), start_step)

    def _state_at(self, number: int) -> Fight[Any]:
        return self.fight if number == self.history.head.number else self.history.fight_at(number)

    def commit(self, draft: Draft, command: str, by: str = "", parent: int | None = None) -> None:
        history = self.history
        draft.play_on()
        head = history.head.number if history.steps else BEGINNING
        parent = head if parent is None else parent
        links = {"base": draft.base, "parent": parent} if (draft.base, parent) != (len(history.steps) - 1,) * 2 else {}
        still_asked = draft.base == head and draft.same_question
        asked = draft.run.asked(history.steps[-1].asked.id if still_asked else self._next_prompt_id())
        history.add({**({"by": by} if by else {}), **draft.step_table(command, {**self._about(asked), **links})})
        self._adopt(draft)

    def _adopt(self, draft: Draft) -> None:
        self.run, self._auto, self._start_step = draft.run, draft.desk.auto, draft.start_step
        self.changed()

    def return_to(self, number: int, command: str) -> None:
        """Undo or redo: one more step, which names the step that it returns to."""
        self.history.action_start(number)  # A bad save is refused before anything is written.
        asked = self.history.steps[number].asked._replace(id=self._next_prompt_id())
        self.history.add({"command": command, "returns_to": number, "data": pack(self._about(asked))})
        self._pick_up()

    def changed(self) -> None:
        if self.save:
            self.save.sync(self.history)
        for listener in self.listeners[:]:
            listener()

    def _next_prompt_id(self) -> int:
        self._last_prompt_id += 1
        return self._last_prompt_id

    def _about(self, asked: Asked) -> dict[str, Any]:
        return {
            "asked": asked.record(),
            **({"settings": self.settings} if self.settings != self.history.settings else {}),
        }

    def _pick_up(self) -> None:
        """Rebuild the action in flight at the history's head, or start it again if today's rules cannot."""
        history, head = self.history, self.history.head
        recorded = history.fight_at(head.number)
        with suppress(Diverged):
            draft = self.draft(head.number)
            if draft.run.asked(head.asked.id) == head.asked and history.codec.same(draft.fight, recorded):
                self._adopt(draft)
                return
        start = history.action_start(head.number)[1]
        draft = Draft(self, head.number, Run(start, (), history.fight_at), recorded, BEGINNING)
        draft.fight.tell(wording.RESTARTED)
        self.notices.append(_(wording.RESTARTED.text))
        self.commit(draft, head.command, parent=head.parent)
