"""After going back: what was given the first time and has yet to be given again."""

from collections.abc import Iterable, Iterator
from itertools import takewhile

from encounters.saves.circumstances import Moment
from encounters.saves.history import History
from encounters.saves.steps import ROLL, Step
from encounters.table.answerers import Roller
from encounters.table.orders import Orders
from encounters.table.recalling import Point, Recalled, notes_of, recall
from encounters.table.run import Run, subject
from systems.core.errors import Illegal
from systems.core.play.fight import Fight
from systems.core.play.machine import Interlude
from systems.core.play.prompts import Choice, Roll
from systems.core.state.fighter import UP, WAITING
from systems.core.wording.language import _

#: A ruling's step holds all the overrides since its roll. Without a limit, many rulings would make a vast save.
_MOST_CARRIED = 100


class Kept:
    """For an amendment, all is kept, each answer for its own turn. A ruling reaches less far, and keeps less."""

    def __init__(self, recalled: list[Recalled], left: Iterable[Recalled], *, amending: bool) -> None:
        self.amending = amending
        self._recalled = recalled
        self.left = {given.place: given for given in left}
        self._lines = [given for given in self.left.values() if not given.is_answer]

    @classmethod
    def after_ruling(cls, history: History, roller: Roller, point: Point) -> "Kept":
        """Overrides with their own dice, the next round's initiative, and whatever the table rolled.

        So nobody can fish for better damage. If the roll in question is made again, it is not handed a later one.
        """
        recalled = [given for given in recall(history, roller, point.step, history.head) if given.entry]
        notes = sum(len(notes_of(history.steps[number])) for number in history.path[point.step.depth :])
        if notes + sum(not given.is_answer for given in recalled) > _MOST_CARRIED:
            raise Illegal(_("Too much has been done since that roll. Use “amend”, or an override."))
        rolls = (entry for entry in (point.entry, *reversed(point.before)) if entry.kind == ROLL)
        in_question = next(((entry.actor, entry.about) for entry in rolls), None)
        left = (
            given
            for given in recalled[len(point.before) + 1 :]
            if not given.is_answer
            or given.within is not None
            or (given.asked != in_question and (given.by_table or not given.moment.active))
        )
        return cls(recalled, left, amending=False)

    @classmethod
    def after_line(cls, history: History, roller: Roller, step: Step) -> "Kept":
        """All but a step's own line, and the turns that were played on its orders."""
        recalled, auto = recall(history, roller, step, history.head), Orders.at(history, step.base).auto
        left = (
            given
            for given in recalled
            if given.step is not step or not (given.opens_step or (given.opens_turn and given.asked[0] not in auto))
        )
        return cls(recalled, left, amending=True)

    def copy(self) -> "Kept":
        return Kept(self._recalled, self.left.values(), amending=self.amending)

    def record(self) -> list[int]:
        return [self._recalled[0].step.number, self._recalled[-1].step.number, *self.left] if self.left else []

    @classmethod
    def read(cls, history: History, roller: Roller, record: list[int]) -> "Kept":
        first, last, *places = record
        recalled = recall(history, roller, history.steps[first], history.steps[last])
        return cls(recalled, (recalled[place] for place in places), amending=True)

    @property
    def amended(self) -> Recalled:
        return self._recalled[0]

    def remove(self, given: Recalled) -> None:
        del self.left[given.place]

    def answer(self, run: Run) -> Recalled | None:
        """What was answered the first time that this was asked."""
        prompt, asked, now = run.prompt, subject(run.prompt), Moment.of(run.fight)
        if run.overriding:
            fitting = [g for g in self.left.values() if g.within is not None and g.within not in self.left]
        elif self.amending and not isinstance(prompt, Interlude):
            fitting = [g for g in self._answers(until=now) if g.moment == now]
        else:
            fitting = list(self._answers())
        found = next((given for given in fitting if given.asked == asked), None)
        if not self.amending:
            return found
        if found is None and now == self.amended.moment and (run.overriding or asked[0] != now.active != ""):
            # The amended line aims at someone else, who takes over the first target's dice.
            others = (g for g in fitting if g.asked[1] == asked[1] and (run.overriding or g.asked[0] != now.active))
            found = next(others, None)
        return found if found and found.dice == (prompt.dice.sides if isinstance(prompt, Roll) else ()) else None

    def next_line(self) -> Recalled | None:
        """The first override, order or free roll that is left."""
        return next((given for given in self._lines if given.place in self.left), None)

    def due(self, run: Run) -> Recalled | None:
        """What comes next, if play has reached it."""
        answer, line = self.answer(run), self.next_line()
        if not (self.amending and line):
            return answer
        prompt, late = run.prompt, line.moment.is_over(run.fight)
        if answer:
            now = late or line.moment == Moment.of(run.fight) or line.place == min(self.left)
            first = now and line.place < answer.place
        elif line.moment == Moment.of(run.fight):
            # A phase of declarations is all one moment, so there a line waits for the prompt at which it was given.
            turn_begins = isinstance(prompt, Choice) and prompt.opens_turn and not prompt.is_declaration
            first = line.asked == subject(prompt) or turn_begins
        else:
            first = late and not run.overriding
        return line if first else answer

    def outlived(self, fight: Fight) -> list[Recalled]:
        """The answers whose phase has gone by."""
        now = Moment.of(fight)
        return [given for given in self._answers(until=now) if given.moment[:2] < now[:2]]

    def _answers(self, until: Moment | None = None) -> Iterator[Recalled]:
        """To the action under way, and not to an override's own prompts."""
        for given in self.left.values():
            if until and given.moment.round > until.round:
                break
            if given.within is None and given.is_answer:
                yield given

    def belonging_to(self, line: Recalled) -> list[Recalled]:
        """The answers to an override's own prompts, or to those of a turn's move."""
        if not line.opens_turn:
            return [given for given in self.left.values() if given.within == line.place]
        own = []
        for given in self._recalled[line.place + 1 :]:
            if given.opens_turn or given.moment != line.moment:
                break
            if given.place in self.left and given.is_answer and given.within is None:
                own.append(given)
        return own

    def displaced_by(self, line: Recalled) -> list[Recalled]:
        """The answers left over from what came before a move or an override, which must not be taken for its own."""
        earlier = [g for g in takewhile(lambda g: g.place < line.place, self.left.values()) if g.is_answer]
        if line.opens_turn:
            return [given for given in earlier if given.moment == line.moment]
        return [given for given in earlier if given.within is not None and not line.is_answer]

    def lies_ahead(self, fight: Fight) -> bool:
        """Someone who can still act has an answer to give."""
        for given in self._answers():
            if (given.opens_step or given.opens_turn) and not given.moment.is_over(fight):
                owner = fight.fighters.get(given.moment.active or given.asked[0])
                if owner is None or owner.status in (UP, WAITING):
                    return True
        return False
