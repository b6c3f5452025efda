"""Play on from an earlier point, giving again what was given since as far as it still applies.

Overruling a roll, spending a point on a result and amending a past line all come here. A ruling makes one step, and
is refused if an override since no longer fits. A point that is on offer can always be spent, so such an override is
left out. An amendment makes a step for each line, and leaves them out too.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from encounters import wording
from encounters.saves.steps import ROLL, Step
from encounters.table.draft import Draft
from encounters.table.kept import Kept
from encounters.table.orders import ORDERS, Orders
from encounters.table.recalling import Recalled, notes_of
from encounters.table.run import Diverged, subject
from systems.core.errors import Refused
from systems.core.play.machine import Interlude
from systems.core.play.prompts import Choice


class Retake:
    def __init__(self, draft: Draft, kept: Kept, *, offered: bool = False) -> None:
        self.draft, self.kept = draft, kept
        self._drops_overrides = offered or kept.amending

    def play(self) -> Iterator[Step | str]:
        """Yields the past step, or the command, that a new step is about to begin with. Set `draft` to that step."""
        kept = self.kept
        while True:
            run = self.draft.run
            prompt = run.prompt
            if kept.amending:
                self.leave_out(kept.outlived(run.fight))
            if given := kept.due(run):
                yield from self._give(given)
            elif self.draft.answer_unaided():
                continue
            elif not kept.amending or isinstance(prompt, Interlude):
                if not (given := kept.next_line()):
                    break
                yield from self._give(given)
            elif not (isinstance(prompt, Choice) and prompt.opens_turn):
                if kept.lies_ahead(run.fight) or kept.next_line():
                    return  # The rest waits for a person to answer.
                break
            elif kept.lies_ahead(run.fight):
                yield from self._pass(prompt)
            elif given := kept.next_line():
                yield from self._give(given)
            else:
                break
        self.leave_out(list(kept.left.values()))

    def _give(self, given: Recalled) -> Iterator[Step]:
        kept, entry, answer = self.kept, given.entry, None
        try:
            if entry and given.is_answer:
                entry = entry._replace(actor=subject(self.draft.run.prompt)[0])
                answer = self.draft.run.read(entry)
            elif entry and self._drops_overrides:
                self.draft.run.copy().feed(entry)  # An override may fail half done.
        except (Refused, Diverged):
            self.leave_out([given, *(kept.belonging_to(given) if kept.amending or not given.is_answer else ())])
            return
        kept.remove(given)
        if kept.amending:
            self.leave_out(kept.displaced_by(given) if given.opens_turn or not self.draft.run.overriding else [])
            if given.opens_step:
                yield given.step
                self._say_again(given.step)
        if entry:
            self.draft.feed(entry, answer)

    def _say_again(self, step: Step) -> None:
        """What a line did besides giving the rules its entries: its orders, and its notes in the log."""
        draft, changed = self.draft, (step.changed or {}).get(ORDERS)
        if changed is not None:
            draft.orders.repeat(Orders.at(draft.history, step.base), Orders.read(changed))
        draft.fight.events = notes_of(step)

    def _pass(self, prompt: Choice) -> Iterator[str]:
        """A turn that has no line. It is a step of its own, so that the GM can amend it."""
        move = prompt.default()
        with suppress(Refused):
            move = prompt.read(self.draft.run.words("pass"))
        yield move.command()
        self.draft.fight.tell(wording.TURN_UNPLAYED, prompt.actor)
        self.draft.move(move)

    def leave_out(self, unfit: Iterable[Recalled]) -> None:
        """The GM is told of what people gave, but not of the table's own dice."""
        for given in unfit:
            self.kept.remove(given)
            entry = given.entry
            untold = given.step is self.kept.amended.step if self.kept.amending else given.is_answer
            if untold or not entry:
                continue
            if given.opens_step or given.opens_turn or not given.is_answer:
                own = f"{entry.about} {entry.text}" if entry.kind == ROLL else entry.text
                text = given.step.command if given.opens_step and not given.is_answer else own
                self.draft.fight.tell(wording.LEFT_OUT, step=given.step.number, text=text)
