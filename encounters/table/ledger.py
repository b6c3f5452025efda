"""The table's bookkeeping: drafts become steps, steps reach the save, and play can be picked up at any of them."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from encounters import wording
from encounters.saves.history import History
from encounters.saves.savefile import SaveFile
from encounters.saves.steps import BEGINNING, Asked, pack
from encounters.table.answerers import Chance, Seeded
from encounters.table.draft import Draft
from encounters.table.run import Diverged, Run, rebuild, restart
from systems.core.state.fight import Fight
from systems.core.state.fighter import Fighter
from systems.core.wording.language import _


class Ledger:
    """What commands work with. `Table` adds what people and screens use."""

    def __init__(self, settings: dict[str, Any]) -> None:
        #: Called after every change, in the sender's context. A listener must not block.
        self.listeners: list[Callable[[], None]] = []
        #: What the GM should be told on sitting down.
        self.notices: list[str] = []
        self.settings = settings
        self.save: SaveFile | None = None
        self._last_prompt_id = 0

    def sit_down(self, history: History, save: SaveFile | None, chance: Chance | None = None) -> None:
        """Make a fight the table's present one."""
        self.close()
        self.history, self.save = history, save
        self.chance = chance or Seeded(history.header.seed)
        self._last_prompt_id = max([self._last_prompt_id, *(step.asked.id for step in history.steps)])
        with history.on_guard():
            if history.steps:
                self._go_on(self._picked_up(history.head.number))
            else:
                self.commit(self.draft(BEGINNING), "start")

    def close(self) -> None:
        if self.save:
            self.save.close()

    @property
    def fight(self) -> Fight[Any]:
        """The present state. It is never changed: each line makes a new one."""
        return self.run.fight

    def is_auto(self, fighter_id: str) -> bool:
        return fighter_id in self._auto

    def asks_for_dice(self, fighter: Fighter | None) -> bool:
        player, mode = fighter.player if fighter else "", self.settings["dice"]
        chosen = self.settings.get(f"dice:{player}") if player and self.settings.get("choice") else None
        return bool(chosen == "own" if chosen else mode == "ask" or (mode == "players" and player))

    def draft(self, base: int | None = None) -> Draft:
        """A new step, on top of the present or of an earlier step."""
        if base is None:
            run = Run(self.run.start, self.run.journal, self._state_at)
            return Draft(self, self.history.head.number, run, self.fight, self._start_step)
        run, start_step = rebuild(self.history, base)
        return Draft(self, base, run, self.history.fight_at(base), start_step)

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

    def return_to(self, number: int, command: str) -> None:
        """Undo or redo: one more step, which names the step that it returns to."""
        draft = self._picked_up(number)
        asked = self.history.steps[number].asked._replace(id=self._next_prompt_id())
        self.history.add({"command": command, "returns_to": number, "data": pack(self._about(asked))})
        self._go_on(draft)

    def configure(self, settings: dict[str, Any], command: str) -> None:
        """Change how dice are rolled. The step that records it stays where play is, so undo and redo pass over it."""
        self.settings = settings
        about = self._about(self.history.steps[-1].asked)
        self.history.add({"command": command, "returns_to": self.history.head.number, "data": pack(about)})
        self.changed()

    def changed(self) -> None:
        if self.save:
            self.save.sync(self.history)
        for listener in self.listeners[:]:
            listener()

    def _state_at(self, number: int) -> Fight[Any]:
        return self.fight if number == self.history.head.number else self.history.fight_at(number)

    def _adopt(self, draft: Draft) -> None:
        self.run: Run = draft.run
        self._auto: list[str] = draft.desk.auto
        self._start_step: int = draft.start_step
        self.changed()

    def _next_prompt_id(self) -> int:
        self._last_prompt_id += 1
        return self._last_prompt_id

    def _about(self, asked: Asked) -> dict[str, Any]:
        settings = {"settings": self.settings} if self.settings != self.history.settings else {}
        return {"asked": asked.record(), **settings}

    def _picked_up(self, number: int) -> Draft:
        """The action in flight at a step, or if today's rules cannot rebuild it, a draft that starts it again."""
        history, asked = self.history, self.history.steps[number].asked
        recorded = history.fight_at(number)
        with suppress(Diverged):
            draft = self.draft(number)
            if draft.run.asked(asked.id) == asked and history.codec.same(draft.fight, recorded):
                return draft
        draft = Draft(self, number, restart(history, number), recorded, BEGINNING)
        draft.fight.tell(wording.RESTARTED)
        draft.play_on()
        return draft

    def _go_on(self, draft: Draft) -> None:
        if draft.start_step != BEGINNING:
            self._adopt(draft)
            return
        self.notices.append(_(wording.RESTARTED.text))
        self.commit(draft, self.history.head.command, parent=self.history.head.parent)
