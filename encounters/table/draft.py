"""A step in the making. It works on its own copy of everything, so dropping it refuses the line."""

from contextlib import suppress
from typing import TYPE_CHECKING, Any

from encounters import wording
from encounters.saves.events import write_event
from encounters.saves.steps import BEGINNING, ROLL, Entry, pack
from encounters.table.answerers import Desk
from encounters.table.lookahead.search import looks_ahead, sharp_move
from encounters.table.run import LONGEST_LULL, Diverged, Run, subject
from systems.core.dice.faces import read_throw
from systems.core.dice.throws import Throw
from systems.core.errors import Refused
from systems.core.play.action import Action
from systems.core.play.machine import Interlude
from systems.core.play.prompts import Choice, Move, Roll
from systems.core.play.words import Words
from systems.core.state.fight import Fight
from systems.core.state.fighter import UP

if TYPE_CHECKING:
    from encounters.table.ledger import Ledger


class Draft:
    def __init__(self, table: "Ledger", base: int, run: Run, before: Fight[Any], start_step: int) -> None:
        self.table = table
        #: The step that this one builds on, and the fight as that step left it.
        self.base = base
        self._before = before
        #: The step that recorded where the action in flight starts; BEGINNING if none has.
        self.start_step = start_step
        self.run = run
        self.fight = run.fight
        self._desk_before = table.history.records_at(base).get("desk", {})
        self.take_desk_of(base)
        self.tape: list[Entry] = []
        #: After going back: answers that were given the first time, to be given again if the same is asked.
        self.kept: list[Entry] = []
        self.kept_for_overrides: list[Entry] = []
        self._first_prompt, self._first_start = run.prompt, run.start
        self._first_round = self.fight.round
        if base != BEGINNING:
            self.fight.events = []

    def take_desk_of(self, number: int) -> None:
        self.desk = Desk.read(self.table.history.records_at(number).get("desk", {}))
        # Whatever a save says, tactics stop within the cap.
        self.desk.auto_until = min(self.desk.auto_until, self.fight.round + self.fight.rules.round_cap)

    def feed(self, entry: Entry) -> None:
        self.run.feed(entry)
        self.tape.append(entry)

    def throw(self, throw: Throw) -> None:
        self.tape.append(self.run.throw(throw))

    def move(self, move: Move) -> None:
        self.tape.append(self.run.move(move))

    def override(self, words: Words) -> None:
        self.tape.append(self.run.override(words))

    def roll(self, roll: Roll) -> Throw:
        """The table's own dice."""
        self.desk.throws += 1
        return self.table.chance.throw(roll, self.desk.throws)

    def play_on(self) -> None:
        """Answer all that needs no person."""
        while self.fight.round <= self._first_round + LONGEST_LULL:
            if self._answer_as_before():
                continue
            prompt = self.run.prompt
            if isinstance(prompt, Roll) and (throw := self._ready_throw(prompt)):
                self.throw(throw)
            elif (
                isinstance(prompt, Choice) and not isinstance(prompt, Interlude) and (move := self._ready_move(prompt))
            ):
                self.move(move)
            else:
                return

    def _answer_as_before(self) -> bool:
        kept, asked = self.kept_for_overrides if self.run.overriding else self.kept, subject(self.run.prompt)
        for index, entry in enumerate(kept):
            if (entry.actor, entry.about) == asked:
                del kept[index]
                with suppress(Diverged):
                    self.feed(entry)
                    return True
                break
        return False

    def _ready_throw(self, roll: Roll) -> Throw | None:
        if roll.purpose == "initiative":
            for line in self.desk.ahead.get(roll.actor.id, ()):
                if line.startswith("initiative "):
                    self._use_up(roll.actor.id, line)
                    with suppress(Refused):
                        return read_throw(roll.dice, line.removeprefix("initiative "))
        return None if roll.dice.sides and self.table.asks_for_dice(roll.actor) else self.roll(roll)

    def _ready_move(self, prompt: Choice[Any]) -> Move | None:
        desk, actor = self.desk, prompt.actor
        if actor.id in desk.auto and self.fight.round > desk.auto_until:
            desk.auto = []
            self.fight.tell(wording.ROUND_CAP, rounds=self.fight.rules.round_cap)
        if actor.id in desk.auto:
            return None if self._should_breathe() else self._by_tactics(prompt)
        if prompt.offer:
            return prompt.default()
        if desk.volley[:3] == self.volley_for(prompt):
            if move := self._read(prompt, desk.volley[3]):
                return move
            desk.volley = []  # Their target has fallen, most likely. The GM picks the next.
        for line in desk.ahead.get(actor.id, ()):
            if move := self._read(prompt, line):
                self._use_up(actor.id, line)
                return move
        if isinstance(prompt, Action) or actor.hazard:
            return None
        for line in desk.standing.get(actor.id, ()):
            if move := self._read(prompt, line):
                return move
        options = list(prompt.options())
        return options[0].move if len(options) == 1 else None

    def volley_for(self, prompt: Choice[Any]) -> list[str]:
        return [prompt.actor.group, f"{self.fight.round}.{self.fight.phase}", prompt.kind]

    def _should_breathe(self) -> bool:
        """When tactics play everyone, each round is a step, so that the GM can watch and interrupt."""
        fighters = self.fight.fighters.values()
        return self.fight.round > self._first_round and all(f.id in self.desk.auto for f in fighters if f.status == UP)

    def _by_tactics(self, prompt: Choice[Any]) -> Move:
        self.desk.whims += 1
        tactics = self.fight.system.all_tactics
        if prompt.actor.hazard:
            return prompt.default()
        whim = self.table.chance.whim(self.desk.whims)
        if looks_ahead(self.fight, prompt.actor.tactics):
            return sharp_move(self.run, self.table.history.fight_at, whim)
        return tactics.get(prompt.actor.tactics, tactics["default"])(prompt, whim)

    def _read(self, prompt: Choice[Any], line: str) -> Move | None:
        try:
            return prompt.read(self.run.words(line))
        except Refused:
            return None

    def _use_up(self, fighter_id: str, line: str) -> None:
        left = [other for other in self.desk.ahead.pop(fighter_id) if other != line]
        if left:
            self.desk.ahead[fighter_id] = left

    @property
    def same_question(self) -> bool:
        return self.run.prompt is self._first_prompt and self.start_step != BEGINNING

    def step_table(self, command: str, extra: dict[str, Any]) -> dict[str, Any]:
        """The step as the save holds it."""
        history, run = self.table.history, self.run
        codec, number = history.codec, len(history.steps)
        changed = codec.write(self.fight, since=self._before)
        if self.desk.record() != self._desk_before:
            changed["desk"] = self.desk.record()
        run.sum_up(number)
        start: Any = self.start_step
        if run.start is not self._first_start or self.start_step == BEGINNING:
            start, self.start_step = codec.write(run.start, since=self.fight), number
        data = {
            **extra,
            "events": [write_event(event) for event in self.fight.events or ()],
            "changed": changed,
            "tape": [_trimmed(entry) for entry in self.tape],
            "start": start,
            "journal": [_trimmed(entry) for entry in run.journal],
        }
        if sheets := history.unrecorded_sheets():
            data["sheets"] = sheets
        dice = "; ".join(f"{entry.about} {entry.text}" for entry in self.tape if entry.kind == ROLL and entry.text)
        return {"command": command, **({"dice": dice} if dice else {}), "data": pack(data)}


def _trimmed(entry: Entry) -> list[str]:
    return list(entry if entry.verdict else entry[:4] if entry.about else entry[:2])
