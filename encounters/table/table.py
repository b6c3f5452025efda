"""The table: a refused line changes nothing, and an accepted one is saved before it is shown."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from copy import copy
from dataclasses import dataclass
from pathlib import Path

from encounters import wording
from encounters.disk import shown
from encounters.saves.history import History
from encounters.saves.savefile import SaveFile
from encounters.saves.steps import BEGINNING, OFFER, Asked, Step, pack
from encounters.table.answerers import Chance, Roller, Seeded
from encounters.table.chains import of_an_action
from encounters.table.draft import Draft
from encounters.table.kept import Kept
from encounters.table.offers import Offer, open_offer
from encounters.table.orders import Orders
from encounters.table.recalling import RULINGS, Point, notes_of, run_at
from encounters.table.retake import Retake
from encounters.table.run import Diverged, Run, rebuild, restart
from encounters.table.suggestions import suggestion
from encounters.views.log import Aside
from encounters.views.naming import names_in_words
from encounters.views.view import Live, View, Viewpoint
from encounters.views.viewer import GM, Viewer
from systems.core.errors import Illegal, Refused
from systems.core.play.fight import Fight
from systems.core.play.machine import Interlude
from systems.core.play.prompts import Choice, Move, Prompt
from systems.core.play.words import Words
from systems.core.sheets.schema import Data
from systems.core.state.events import Event
from systems.core.state.fighter import UP, Fighter
from systems.core.wording.language import _

#: Works out what a line means, plays it, and returns any reply for its sender.
Dispatch = Callable[["Table", str, Viewer], str | None]


@dataclass(frozen=True)
class TableCommand:
    """A command that works on the table rather than inside the fight: undo, orders, saving."""

    #: As for `Override`.
    usage: str
    about: str
    #: Given the words after its own. It may return a reply for the sender alone.
    run: Callable[["Table", Words, Viewer], str | None]
    for_players: bool = False
    #: All that it does is to play a step, so a past line may be amended to it.
    plays: bool = False

    @property
    def name(self) -> str:
        return self.usage.split()[0]


class Table:
    """One live fight, or one after another through `next`. See `encounters.opening` for how to get one."""

    def __init__(
        self,
        history: History,
        dispatch: Dispatch,
        save: SaveFile | None = None,
        dice: str | None = None,
        chance: Chance | None = None,
    ):
        self._dispatch = dispatch
        #: Called after every change, in the sender's context. A listener must not block.
        self.listeners: list[Callable[[], None]] = []
        #: What the GM should be told on sitting down.
        self.notices: list[str] = []
        self.settings: Data = {"dice": "auto", **history.settings, **({"dice": dice} if dice else {})}
        self.save: SaveFile | None = None
        #: Commands that a host adds, such as those for seats.
        self.extra_commands: dict[str, TableCommand] = {}
        #: The files that a remote GM may name in `next`, besides the shipped encounters.
        self.prepared: dict[str, Path] = {}
        self._viewpoints: dict[Viewer, Viewpoint] = {}
        self._last_prompt_id = 0
        #: On a copy from `before`: the step that `undo` returns to, and the line that it takes back.
        self._amendment: tuple[int, str] | None = None
        self.sit_down(history, save, chance)

    def sit_down(
        self, history: History, save: SaveFile | None, chance: Chance | None = None, opening: Sequence[Event] = ()
    ) -> None:
        """Make a fight the table's present one. A new one's log starts with the notes of `opening`."""
        self.close()
        self.history, self.save = history, save
        self.chance = chance or Seeded(history.header.seed)
        #: Talk that is shown in the log, but is no part of the fight.
        self.asides: list[Aside] = []
        self._offer: tuple[int, Offer | None] | None = None
        self._last_prompt_id = max([self._last_prompt_id, *(step.asked.id for step in history.steps)])
        with history.on_guard():
            if history.steps:
                self._go_on(self._picked_up(history.head.number))
            else:
                draft = self.draft(BEGINNING)
                draft.fight.events = [*opening, *(draft.fight.events or ())]
                self.commit(draft, "start")

    def close(self) -> None:
        if self.save:
            self.save.close()

    def submit(self, line: str, viewer: Viewer = GM) -> str:
        """Play one line, or raise `Refused`. Returns a reply for the sender alone, most often empty."""
        with self.history.on_guard():
            try:
                return self._dispatch(self, line, viewer) or ""
            except Refused as refusal:
                refusal.args = (names_in_words(str(refusal), self.fight.system),)
                raise

    def view(self, viewer: Viewer = GM) -> View:
        viewpoint = self._viewpoints.setdefault(viewer, Viewpoint(viewer))
        offer = self.offer()
        live = Live(
            self.fight,
            self.run.prompt,
            offer.choice if offer else None,
            self.asides,
            self.warning(),
            self.running,
            self.suggestion,
            None if self.run.overriding else self.run.doing if of_an_action(self.run) else None,
        )
        return viewpoint.view(self.history, len(self.history.path) - 1, live)

    @property
    def fight(self) -> Fight:
        """The present state. It is never changed: each line makes a new one."""
        return self.run.fight

    @property
    def roller(self) -> Roller:
        return Roller(self.chance, self.settings)

    def is_auto(self, fighter_id: str) -> bool:
        return fighter_id in self.orders.auto

    def asks_for_dice(self, fighter: Fighter | None) -> bool:
        return self.roller.asks(fighter)

    @property
    def running(self) -> bool:
        """Tactics are playing everyone, and have paused between two rounds. Call `play_on`, or submit `manual`."""
        prompt = self.run.prompt
        return isinstance(prompt, Choice) and not isinstance(prompt, Interlude) and self.is_auto(prompt.actor.id)

    def play_on(self) -> None:
        """Let tactics play another round, as part of the line that set them going."""
        head = self.history.head
        with self.history.on_guard():
            self.commit(self.draft(), head.command, parent=head.parent if head.parent != BEGINNING else head.number)

    def offer(self) -> Offer | None:
        """Points that can still be spent on the result just shown."""
        if self.in_the_past:
            return None
        if self._offer is None or self._offer[0] != self.history.head.number:
            self._offer = (self.history.head.number, open_offer(self.history, self.orders.auto))
        return self._offer[1]

    def suggestion(self, choice: Choice) -> Move | None:
        """For the prompt or the open offer; None for a choice that play has left behind."""
        offer = self.offer()
        if choice is not self.run.prompt and not (offer and choice is offer.choice):
            return None
        # Nothing is gained by bettering a blow that has felled its target, unless it may carry on to the copies.
        if (
            choice.offer
            and (other := choice.other and self.fight.fighters.get(choice.other.id))
            and other.status != UP
            and not other.group
        ):
            return choice.default()
        if choice not in self._suggestions:
            run = run_at(self.history, offer.point) if offer and choice is offer.choice else self.run
            self._suggestions[choice] = suggestion(run, self.orders, self.chance)
        return self._suggestions[choice]

    def warning(self) -> str:
        if not (self.save and self.save.trouble):
            restored = _("Another program put an older save in this one's place. It is whole again: nothing is lost.")
            return restored if self.save and self.save.restored else ""
        return _(
            "NOT SAVED ({reason}): {path}. Type “save PATH” to save elsewhere.",
            reason=self.save.trouble,
            path=shown(self.save.path),
        )

    @contextmanager
    def listening(self, listener: Callable[[], None]) -> Iterator[None]:
        self.listeners.append(listener)
        try:
            yield
        finally:
            self.listeners.remove(listener)

    def changed(self) -> None:
        if self.save:
            self.save.sync(self.history)
        for listener in self.listeners[:]:
            listener()

    def draft(self, base: int | None = None) -> Draft:
        """A new step, on top of the present or of an earlier step."""
        history = self.history
        if base is not None:
            run, start_step = rebuild(history, base)
            return Draft(history, self.roller, base, run, history.fight_at(base), start_step)
        run = Run(self.run.start, self.run.journal, self._state_at)
        draft = Draft(history, self.roller, history.head.number, run, self.fight, self._start_step)
        draft.orders, draft.kept = self.orders.copy(), self._waiting and self._waiting.copy()
        return draft

    def commit(self, draft: Draft, command: str, by: str = "", parent: int | None = None) -> None:
        """Play a draft on as far as it needs no person, and make it the present."""
        head = self.history.head.number if self.history.steps else BEGINNING
        parent = self._amendment[0] if self._amendment else head if parent is None else parent
        data: dict[str, object] = {"parent": parent} | ({"amendment": self._amendment[1]} if self._amendment else {})
        if draft.kept:
            retake = Retake(draft, draft.kept)
            for line in retake.play():
                draft.orders.waiting = []
                self._record(draft, command, by, data)
                draft = retake.draft = draft.following()
                data = {"parent": parent, "amendment": data.get("amendment", command)}
                if isinstance(line, Step):
                    command, by, data["was"] = line.command, line.table.get("by", ""), line.number
                else:
                    command, by = line, ""
            draft.orders.waiting = retake.kept.record()
        else:
            draft.play_on()
        self._record(draft, command, by, data)
        self._adopt(draft)

    def return_to(self, number: int, command: str) -> None:
        """Undo or redo: one more step, which names the step that it returns to."""
        draft = self._picked_up(number)
        asked = self.history.steps[number].asked._replace(id=self._next_prompt_id())
        self.history.add({"command": command, "returns_to": number, "data": pack(self._about(asked))})
        self._go_on(draft)

    def configure(self, settings: Data, command: str) -> None:
        """Change how dice are rolled. The step that records it stays where play is, so undo and redo pass over it."""
        self.settings = settings
        about = self._about(self.history.steps[-1].asked)
        self.history.add({"command": command, "returns_to": self.history.head.number, "data": pack(about)})
        self.changed()

    @contextmanager
    def overruling(self, point: Point, command: str, by: str = "") -> Iterator[Draft]:
        """A draft that stands at a recent entry's prompt. It is played on and committed when the block ends."""
        history = self.history
        try:
            draft = self.draft(point.step.base)
            for entry in point.before:
                draft.feed(entry)
            draft.orders = self.orders.copy()
            draft.kept = Kept.after_ruling(history, self.roller, point)
            yield draft
            list(Retake(draft, draft.kept, offered=point.entry.kind == OFFER).play())
        except Diverged:
            raise Illegal(_("What was done since does not fit with that. Undo back to the roll first.")) from None
        notes = (note for number in history.path[point.step.depth :] for note in notes_of(history.steps[number]))
        draft.fight.events = [*(draft.fight.events or ()), *(note for note in notes if note.code not in RULINGS)]
        draft.kept = self._waiting and self._waiting.copy()
        self.commit(draft, command, by)

    @property
    def in_the_past(self) -> bool:
        return self._amendment is not None

    def before(self, step: Step, amendment: str) -> "Table":
        """A copy that stands before a past line. The next line that it is given takes that one's place."""
        twin = copy(self)
        twin.history, twin.save, twin.listeners, twin._viewpoints = self.history.copy_at(step.base), None, [], {}
        twin._amendment = self.history.head.number, amendment
        draft = twin.draft(step.base)
        # New dice must not be those that later lines have had.
        draft.orders.throws, draft.orders.decisions = self.orders.throws, self.orders.decisions
        draft.orders.waiting = []
        twin._adopt(draft)
        twin._waiting = Kept.after_line(self.history, self.roller, step)
        return twin

    def follow(self, twin: "Table") -> None:
        """Take on the steps that were played on a copy from `before`."""
        for step in twin.history.steps[len(self.history.steps) :]:
            self.history.add(step.table)
        self.history.circumstances = twin.history.circumstances
        self._last_prompt_id = twin._last_prompt_id
        self._adopt(self.draft(self.history.head.number))

    def _record(self, draft: Draft, command: str, by: str, data: dict[str, object]) -> None:
        steps = self.history.steps
        still_asked = bool(steps) and draft.base == self.history.head.number and draft.same_question
        asked = draft.run.asked(steps[-1].asked.id if still_asked and not self.in_the_past else self._next_prompt_id())
        links = {"base": draft.base, **data}
        if links == dict.fromkeys(("base", "parent"), len(steps) - 1):
            links = {}
        self.history.add({**({"by": by} if by else {}), **draft.step_table(command, {**self._about(asked), **links})})
        self.history.circumstances[len(steps) - 1] = draft.circumstances

    def _state_at(self, number: int) -> Fight:
        return self.fight if number == self._step else self.history.fight_at(number)

    def _adopt(self, draft: Draft) -> None:
        self.run: Run = draft.run
        self.orders: Orders = draft.orders
        self._step: int = self.history.head.number
        self._suggestions: dict[Prompt, Move] = {}
        self._start_step: int = draft.start_step
        #: The lines that an amendment has yet to play again.
        self._waiting: Kept | None = None
        if draft.orders.waiting:
            with suppress(Diverged):
                self._waiting = Kept.read(self.history, self.roller, draft.orders.waiting)
        self.changed()

    def _next_prompt_id(self) -> int:
        self._last_prompt_id += 1
        return self._last_prompt_id

    def _about(self, asked: Asked) -> dict[str, object]:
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
        draft = Draft(history, self.roller, number, restart(history, number), recorded, BEGINNING)
        draft.fight.tell(wording.RESTARTED)
        draft.play_on()
        return draft

    def _go_on(self, draft: Draft) -> None:
        if draft.start_step != BEGINNING:
            self._adopt(draft)
            return
        self.notices.append(_(wording.RESTARTED.text))
        self.commit(draft, self.history.head.command, parent=self.history.head.parent)
