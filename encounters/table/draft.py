"""A step in the making. It works on its own copy of everything, so dropping it refuses the line."""

from contextlib import suppress

from encounters import wording
from encounters.saves.events import write_event
from encounters.saves.history import History
from encounters.saves.steps import BEGINNING, ROLL, Entry, pack
from encounters.table.answerers import Roller
from encounters.table.kept import Kept
from encounters.table.orders import ORDERS, Orders
from encounters.table.recalling import circumstances
from encounters.table.run import LONGEST_LULL, Run
from encounters.table.suggestions import GO, by_tactics, suggestion
from systems.core.dice.faces import read_throw
from systems.core.dice.throws import Throw
from systems.core.errors import Refused
from systems.core.play.action import Action
from systems.core.play.fight import Fight
from systems.core.play.machine import Interlude
from systems.core.play.prompts import Choice, Move, Roll
from systems.core.play.words import Words
from systems.core.sheets.schema import Data
from systems.core.state.fighter import UP


class Draft:
    def __init__(self, history: History, roller: Roller, base: int, run: Run, before: Fight, start_step: int) -> None:
        self.history, self._roller = history, roller
        #: The step that this one builds on, and the fight as that step left it.
        self.base = base
        self._before = before
        #: The step that recorded where the action in flight starts; BEGINNING if none has.
        self.start_step = start_step
        self.run = run
        self.fight = run.fight
        self._orders_before = history.records_at(base).get(ORDERS, {})
        self.orders = Orders.read(self._orders_before)
        # Whatever a save says, tactics stop within the cap.
        self.orders.auto_until = min(self.orders.auto_until, self.fight.round + self.fight.rules.round_cap)
        #: What this step has given the rules.
        self.entries: list[Entry] = []
        self.circumstances = [circumstances(run)]
        #: After going back: what was given the first time, to be given again.
        self.kept: Kept | None = None
        self._first_prompt, self._first_start = run.prompt, run.start
        self._first_round = self.fight.round
        if base != BEGINNING:
            self.fight.events = []

    def following(self) -> "Draft":
        """The next step of the same line, once this one is in the history."""
        base = self.history.head.number
        draft = Draft(self.history, self._roller, base, self.run, self.fight.copy(), self.start_step)
        draft.kept = self.kept
        return draft

    def feed(self, entry: Entry, answer: Throw | Move | None = None) -> None:
        self.run.feed(entry, answer)
        self._note(entry)

    def throw(self, throw: Throw) -> None:
        self._supersede()
        self._note(self.run.throw(throw))

    def move(self, move: Move) -> None:
        self._supersede()
        self._note(self.run.move(move))

    def override(self, words: Words) -> None:
        self._note(self.run.override(words))

    def _note(self, entry: Entry) -> None:
        self.entries.append(entry)
        self.circumstances.append(circumstances(self.run))

    def _supersede(self) -> None:
        """What an amended line gives after its first word takes the place of what was given the first time."""
        if self.kept and self.kept.amending and self.entries and (given := self.kept.answer(self.run)):
            self.kept.remove(given)

    def roll(self, roll: Roll) -> Throw:
        """The table's own dice. An amended line keeps those that it had."""
        if self.kept and self.kept.amending and roll is self.run.prompt and (given := self.kept.answer(self.run)):
            with suppress(Refused):
                if given.entry and isinstance(throw := self.run.read(given.entry), Throw):
                    return throw
        self.orders.throws += 1
        return self._roller.chance.throw(roll, self.orders.throws)

    def play_on(self) -> None:
        """Answer all that needs no person."""
        with self.run.sparing_copies():
            while self.answer_unaided():
                pass
        # Effects that roll each round keep the rules from making a pause of their own.
        if self.fight.round > self._first_round + LONGEST_LULL and isinstance(self.run.prompt, Roll):
            self.fight.tell(wording.LULL, rounds=LONGEST_LULL)

    def answer_unaided(self) -> bool:
        """Answer the prompt, unless it needs a person."""
        prompt = self.run.prompt
        if self.fight.round > self._first_round + LONGEST_LULL:
            return False
        if isinstance(prompt, Roll) and (throw := self._ready_throw(prompt)):
            self.throw(throw)
        elif isinstance(prompt, Choice) and not isinstance(prompt, Interlude) and (move := self._ready_move(prompt)):
            self.move(move)
        else:
            return False
        return True

    def _ready_throw(self, roll: Roll) -> Throw | None:
        if roll.is_initiative:
            for line in self.orders.ahead.get(roll.actor.id, ()):
                if line.startswith("initiative "):
                    self._use_up(roll.actor.id, line)
                    with suppress(Refused):
                        return read_throw(roll.dice, line.removeprefix("initiative "))
        return None if roll.dice.sides and self._roller.asks(roll.actor) else self.roll(roll)

    def _ready_move(self, prompt: Choice) -> Move | None:
        orders, actor = self.orders, prompt.actor
        if actor.id in orders.auto and self.fight.round > orders.auto_until:
            orders.auto = []
            self.fight.tell(wording.ROUND_CAP, rounds=self.fight.rules.round_cap)
        if actor.id in orders.auto:
            return None if self._pauses_between_rounds() else self._by_tactics()
        if prompt.offer:
            return prompt.default()
        if orders.for_copies[:3] == self.copies_at(prompt) and (move := self._dealt(prompt)):
            return move
        for line in orders.ahead.get(actor.id, ()):
            if move := self._read(prompt, line):
                self._use_up(actor.id, line)
                return move
        if isinstance(prompt, Action) or actor.hazard:
            return None
        for line in orders.standing.get(actor.id, ()):
            if move := self._read(prompt, line):
                return move
        options = list(prompt.options())
        return options[0].move if len(options) == 1 else None

    def copies_at(self, prompt: Choice) -> list[str]:
        return [prompt.actor.group, f"{self.fight.round}.{self.fight.phase}", prompt.kind]

    def _pauses_between_rounds(self) -> bool:
        """When tactics play everyone, each round is a step, so that the GM can watch and interrupt."""
        fighters = self.fight.fighters.values()
        return self.fight.round > self._first_round and all(
            f.id in self.orders.auto for f in fighters if f.status == UP
        )

    def _dealt(self, prompt: Choice) -> Move | None:
        """The next of the copies' answers that still fits. If none does, the GM is asked."""
        head, lines = self.orders.for_copies[:3], self.orders.for_copies[3:]
        for place, line in enumerate(lines):
            if move := self._read(prompt, line) or (self.suggestion() if line == GO else None):
                self.orders.for_copies = [*head, *lines[place + 1 :], line]
                return move
        # On a map, the next copy may well be able to do what this one cannot.
        if not self.fight.ground:
            self.orders.for_copies = []
        return None

    def _by_tactics(self) -> Move:
        self.orders.decisions += 1
        return by_tactics(self.run, self._roller.chance.for_tactics(self.orders.decisions))

    def suggestion(self) -> Move:
        return suggestion(self.run, self.orders, self._roller.chance)

    def _read(self, prompt: Choice, line: str) -> Move | None:
        try:
            return prompt.read(self.run.words(line))
        except Refused:
            return None

    def _use_up(self, fighter_id: str, line: str) -> None:
        left = [other for other in self.orders.ahead.pop(fighter_id) if other != line]
        if left:
            self.orders.ahead[fighter_id] = left

    @property
    def same_question(self) -> bool:
        return self.run.prompt is self._first_prompt and self.start_step != BEGINNING

    def step_table(self, command: str, extra: Data) -> Data:
        """The step as the save holds it."""
        history, run = self.history, self.run
        codec, number = history.codec, len(history.steps)
        changed = codec.write(self.fight, since=self._before)
        if self.orders.record() != self._orders_before:
            changed[ORDERS] = self.orders.record()
        run.sum_up(number)
        start: object = self.start_step
        if run.start is not self._first_start or self.start_step == BEGINNING:
            start, self.start_step = codec.write(run.start, since=self.fight), number
        data = {
            **extra,
            "events": [write_event(event) for event in self.fight.events or ()],
            "changed": changed,
            "tape": [_trimmed(entry) for entry in self.entries],
            "start": start,
            "journal": [_trimmed(entry) for entry in run.journal],
        }
        if sheets := history.unrecorded_sheets():
            data["sheets"] = sheets
        dice = "; ".join(f"{entry.about} {entry.text}" for entry in self.entries if entry.kind == ROLL and entry.text)
        return {"command": command, **({"dice": dice} if dice else {}), "data": pack(data)}


def _trimmed(entry: Entry) -> list[str]:
    return list(entry if entry.verdict else entry[:4] if entry.about else entry[:2])
