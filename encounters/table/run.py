"""An action in flight: a start state, and the journal of what it has been given since.

Generators cannot be copied or saved, so each line gets a new `Run` that replays the journal on a copy. Refusing a
line, undoing it and reopening a save are then all the same thing: building a run.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from encounters.overrides.catalogue import overrides_of
from encounters.saves.history import History
from encounters.saves.steps import BEGINNING, CHOICE, OFFER, OVERRIDE, ROLL, STATE, TURN, Asked, Entry
from systems.core.dice.faces import read_throw, write_throw
from systems.core.dice.throws import Throw
from systems.core.errors import Illegal, Refused
from systems.core.play.action import Action
from systems.core.play.effect_dice import drawing
from systems.core.play.fight import Fight
from systems.core.play.machine import Over, advance, conclude, lull
from systems.core.play.prompts import Choice, Interrupted, Move, Prompt, Roll, Rule
from systems.core.play.words import Words
from systems.core.state.events import Party
from systems.core.state.fighter import REMOVED, Fighter
from systems.core.wording.language import _

#: So many rounds may go by with no question to a person, before play stops to let the GM in.
LONGEST_LULL = 100
#: How many overrides may wait for an answer at once.
_MOST_PENDING = 20
#: To copy so many fighters costs about as much as to play one entry again.
_FIGHTERS_AN_ENTRY = 8


class Diverged(Exception):
    """The rules do not ask what was answered when the step was recorded."""


class _Frame:
    """A rule that is waiting for an answer."""

    def __init__(self, rule: Rule[None], prompt: Prompt, is_override: bool) -> None:
        self.rule = rule
        self.prompt = prompt
        self.is_override = is_override
        #: The length of the journal when this was first asked.
        self.asked_at: int | None = None
        self._statuses = self._involved()

    def _involved(self) -> list[str]:
        return [fighter.status for fighter in (self.prompt.actor, self.prompt.other) if fighter]

    def stands(self) -> bool:
        return self._involved() == self._statuses and self.prompt.stands()


class Run:
    def __init__(self, start: Fight, journal: Iterable[Entry], state_at: Callable[[int], Fight]) -> None:
        self.start = start
        self.journal: list[Entry] = []
        self._state_at = state_at
        #: Set by `sparing_copies`, during which the journal may begin with this many entries of finished actions.
        self._sparing, self._finished = False, 0
        self._first_round = start.round
        self.fight = start.copy()
        self.fight.events = []
        #: The action at the bottom; above it, overrides that have raised prompts of their own.
        self._stack: list[_Frame] = []
        #: Who is carrying out which move, from the answer to an action prompt until that action's end.
        self.doing: tuple[Fighter, Move] | None = None
        self._settle()
        for entry in journal:
            self._replay(entry)

    def _replay(self, entry: Entry) -> None:
        if entry.kind == STATE:
            self.journal.append(entry)
            self.fight.become(self._state_at(int(entry.text)))
            self._settle()
        else:
            self.feed(entry)

    def copy(self) -> "Run":
        return Run(self.start, self.journal, self._state_at)

    @contextmanager
    def sparing_copies(self) -> Iterator[None]:
        """Around many actions in a row. To copy a crowd at the start of each would take the square of its size."""
        self._sparing = True
        yield
        self._sparing = False
        if finished := self._finished:
            earlier = Run(self.start, (), self._state_at)
            for index, entry in enumerate(self.journal[:finished], 1):
                earlier._sparing = index < finished
                earlier._replay(entry)
            self.start, self.journal, self._finished = earlier.start, self.journal[finished:], 0
            for frame in self._stack:
                frame.asked_at = frame.asked_at and frame.asked_at - finished

    @property
    def prompt(self) -> Prompt:
        return self._stack[-1].prompt

    @property
    def overriding(self) -> bool:
        """The prompt was raised by an override."""
        return self._stack[-1].is_override

    def sum_up(self, step: int) -> None:
        """Put the state of a step in place of the overrides finished at this prompt, so that they never pile up."""
        asked_at = self._stack[-1].asked_at
        if asked_at is not None and any(entry.kind != STATE for entry in self.journal[asked_at:]):
            self.journal[asked_at:] = [Entry(STATE, str(step))]

    def asked(self, prompt_id: int) -> Asked:
        prompt, fight = self.prompt, self.fight
        if isinstance(prompt, Over):
            return Asked(prompt_id, prompt.kind, None, None, winner=fight.winner())
        actor, active = (
            Party.of(fighter) if fighter else None for fighter in (prompt.actor, fight.fighters.get(fight.active))
        )
        dice = (prompt.dice.to_throw, prompt.purpose) if isinstance(prompt, Roll) else ()
        return Asked(prompt_id, prompt.kind, actor, active, *dice)

    def words(self, line: str) -> Words:
        """For a canonical line: true ids, English keywords."""
        names = {key: fighter for key, fighter in self.fight.fighters.items() if fighter.status != REMOVED}
        return Words(line, names, self.fight.system.name, exact=True)

    def feed(self, entry: Entry, answer: Throw | Move | None = None) -> Entry:
        """Give again what was given before. `answer` is what `read` made of it, if it has been read."""
        try:
            if entry.kind == OVERRIDE:
                return self.override(self.words(entry.text))
            if (entry.actor, entry.about) != subject(self.prompt):
                raise Diverged(entry)
            answer = answer or self.read(entry)
            return self.throw(answer) if isinstance(answer, Throw) else self.move(answer)
        except Refused as refusal:
            raise Diverged(entry) from refusal

    def read(self, entry: Entry) -> Throw | Move:
        """The entry as an answer to the prompt. Raises `Refused` if it is none."""
        prompt = self.prompt
        if isinstance(prompt, Choice):
            return prompt.read(self.words(entry.text))
        assert isinstance(prompt, Roll)
        throw = read_throw(prompt.dice, entry.text)
        throw.verdict = entry.ruling
        return throw

    def throw(self, throw: Throw) -> Entry:
        return self._answer(Entry(ROLL, write_throw(throw), *subject(self.prompt)).ruled(throw.verdict), throw)

    def move(self, move: Move) -> Entry:
        prompt = self.prompt
        assert isinstance(prompt, Choice)
        if isinstance(prompt, Action):
            self.doing = prompt.actor, move
        kind = TURN if prompt.opens_turn else OFFER if prompt.offer else CHOICE
        return self._answer(Entry(kind, move.command(), *subject(prompt)), move)

    def override(self, words: Words) -> Entry:
        commands = overrides_of(self.fight.system)
        rule = commands[words.choice(commands)].run(self.fight, words, self.prompt)
        if rule:
            self._resume(drawing(self.fight, rule), None, is_override=True)
        if len(self._stack) > _MOST_PENDING:
            raise Illegal(_("Too many rolls are waiting. Answer them first."))
        self.fight.reconsider()
        entry = Entry(OVERRIDE, words.canonical)
        self.journal.append(entry)
        self._settle()
        return entry

    def _answer(self, entry: Entry, answer: object) -> Entry:
        self.journal.append(entry)
        self._send(answer)
        self._settle()
        return entry

    def _send(self, answer: object) -> None:
        frame = self._stack.pop()
        self._resume(frame.rule, answer, frame.is_override)

    def _resume(self, rule: Rule[None], answer: object, is_override: bool = False) -> None:
        try:
            prompt = rule.throw(answer) if isinstance(answer, Interrupted) else rule.send(answer)
        except (StopIteration, Interrupted):
            return
        self._stack.append(_Frame(rule, prompt, is_override))

    def _settle(self) -> None:
        """Go on until something is asked that still makes sense."""
        while True:
            if not self._stack:
                self.doing = None
                if len(self.journal) > self._finished:
                    self._begin_action()
                stuck = self.fight.round > self._first_round + LONGEST_LULL
                self._resume(lull(self.fight) if stuck else advance(self.fight), None)
            elif not self._stack[-1].stands():
                self._send(Interrupted())
            elif self.fight.winner() and _can_wait(self.prompt):
                # The turn is kept underneath, for when the GM changes the outcome or plays on.
                self._resume(conclude(self.fight), None)
            else:
                break
        if self._stack[-1].asked_at is None:
            self._stack[-1].asked_at = len(self.journal)

    def _begin_action(self) -> None:
        self._first_round = self.fight.round
        if self._sparing and len(self.journal) * _FIGHTERS_AN_ENTRY < len(self.fight.fighters):
            self._finished = len(self.journal)
        else:
            self.start, self.journal, self._finished = self.fight.copy(), [], 0


def rebuild(history: History, number: int) -> tuple[Run, int]:
    """The action in flight as a step left it, and the step that recorded its start."""
    start_step, start = history.action_start(number)
    journal = history.steps[number].entries("journal") if number != BEGINNING else []
    if any(entry.kind == STATE and not _is_step(entry.text, number) for entry in journal):
        raise Diverged(number)
    return Run(start, journal, history.fight_at), start_step


def restart(history: History, number: int) -> Run:
    """The action in flight at a step, from its first question. What the GM did before answering that is kept."""
    start, rulings = history.action_start(number)[1], history.steps[number].entries("journal")[:1]
    kept = [entry for entry in rulings if entry.kind == STATE and _is_step(entry.text, number)]
    return Run(start, kept, history.fight_at)


def _is_step(text: str, latest: int) -> bool:
    return text.isdecimal() and int(text) <= latest


def subject(prompt: Prompt) -> tuple[str, str]:
    return prompt.actor.id if prompt.actor else "", prompt.saved_as


def _can_wait(prompt: Prompt) -> bool:
    """A blow that is under way is played out even if the fight is decided."""
    return prompt.opens_turn if isinstance(prompt, Choice) else isinstance(prompt, Roll) and prompt.is_initiative
