"""Every step of a fight, undone ones included, and the state that each left. No rule is ever run here."""

import json
from contextlib import AbstractContextManager, nullcontext
from copy import copy
from functools import lru_cache

from encounters.saves.circumstances import Circumstances
from encounters.saves.header import Header
from encounters.saves.records import Records
from encounters.saves.steps import BEGINNING, REDO, UNDO, Asked, Step, expecting_anything, refusing_bad_data
from encounters.saves.values import typed
from systems.core.play.fight import Fight
from systems.core.sheets.schema import Data
from systems.core.wording.text import printable

#: Whole states are kept this many steps apart, so that any jump applies few steps.
_KEYFRAME_EVERY = 64
_REMEMBERED = 500
_STEP_KEYS = {"by": str, "command": str, "dice": str, "returns_to": int, "data": str}


class History:
    def __init__(self, header: Header, from_file: bool = False) -> None:
        self.header = header
        #: It was read from a save, which may come from anyone.
        self.from_file = from_file
        self.encounter = header.encounter
        self.codec = header.codec
        self.steps: list[Step] = []
        #: The steps that lead to the present, from step 0.
        self.path: list[int] = []
        self.undone: list[int] = []
        #: How dice are rolled. It is a setting of the table, so `undo` leaves it alone.
        self.settings: Data = {}
        #: For the last steps played here: before each entry, and after the last. Going back need not find them again.
        self.circumstances: dict[int, list[Circumstances]] = {}
        self._keyframes: dict[int, Records] = {BEGINNING: self.codec.write(self.encounter.fight())}
        self._recorded_sheets = set(self.codec.sheets)
        self.fight_at = lru_cache(maxsize=4)(self._fight_at)

    @property
    def head(self) -> Step:
        """The step whose state is the present one."""
        return self.steps[self.path[-1]]

    def add(self, table: Data) -> Step:
        """Take in a step, given as its table in the save."""
        with refusing_bad_data():
            table = {key: value for key, value in table.items() if type(value) is _STEP_KEYS.get(key)}
            data = json.loads(table["data"])
            step = Step(len(self.steps), printable(table["command"]), table, Asked.read(data["asked"]))
            self.settings = dict(data.get("settings", self.settings))
            if "returns_to" in table:
                step.returns_to = self._earlier(table["returns_to"], lowest=0)
                if step.command == UNDO:
                    self.undone.append(self.path[-1])
                elif step.command == REDO:
                    self.undone.pop()
            else:
                step.base = self._earlier(data.get("base", step.number - 1))
                step.parent = self._earlier(data.get("parent", step.base))
                step.depth = self.steps[step.base].depth + 1 if step.base != BEGINNING else 0
                step.changed = dict(data["changed"])
                step.was = self._earlier(data["was"], lowest=0) if "was" in data else None
                for digest, sheet in data.get("sheets", {}).items():
                    self.codec.sheets.setdefault(digest, sheet)
                    self._recorded_sheets.add(digest)
                self.undone = []
        self.steps.append(step)
        self.circumstances.pop(step.number - _REMEMBERED, None)
        self._move_to(step.number if step.returns_to is None else step.returns_to)
        return step

    def on_guard(self) -> AbstractContextManager[None]:
        """Around rules that run on this fight. A save can hold a state that no fight reaches and no rule expects."""
        return expecting_anything() if self.from_file else nullcontext()

    def unrecorded_sheets(self) -> Data:
        if len(self.codec.sheets) == len(self._recorded_sheets):
            return {}
        return {key: sheet for key, sheet in self.codec.sheets.items() if key not in self._recorded_sheets}

    def up_to(self, number: int, seed: int | None = None) -> "History":
        """A fight of its own that has reached a step of this one, with dice of its own from there."""
        branch = History(self.header.again(seed), self.from_file)
        for step in self.steps[: number + 1]:
            branch.add(step.table)
        return branch

    def copy_at(self, number: int) -> "History":
        """A copy that stands at an earlier step, on which steps can be tried."""
        twin = copy(self)
        twin.steps, twin.path, twin.undone = self.steps[:], self.path[:], []
        twin._keyframes, twin._recorded_sheets = dict(self._keyframes), set(self._recorded_sheets)
        twin.fight_at = lru_cache(maxsize=4)(twin._fight_at)
        twin.circumstances = dict(self.circumstances)
        twin._move_to(number)
        return twin

    def _earlier(self, written: object, lowest: int = BEGINNING) -> int:
        number: int = typed(written, 0)
        if not lowest <= number < len(self.steps) or (number >= 0 and self.steps[number].returns_to is not None):
            raise ValueError(f"no step {number}")
        return number

    def _move_to(self, number: int) -> None:
        fresh = []
        while number != BEGINNING:
            depth = self.steps[number].depth
            if depth < len(self.path) and self.path[depth] == number:
                break
            fresh.append(number)
            number = self.steps[number].base
        self.path[0 if number == BEGINNING else self.steps[number].depth + 1 :] = reversed(fresh)

    def records_at(self, number: int) -> Records:
        since: list[Step] = []
        while number not in self._keyframes:
            since.append(self.steps[number])
            number = self.steps[number].base
        records = dict(self._keyframes[number])
        for step in reversed(since):
            records.update(step.changed or {})
            if step.depth % _KEYFRAME_EVERY == 0:
                self._keyframes[step.number] = dict(records)
        return records

    def _fight_at(self, number: int) -> Fight:
        """The fight as a step left it. It is shared: copy it before changing it."""
        with refusing_bad_data():
            return self.codec.read(self.records_at(number))

    def action_start(self, number: int) -> tuple[int, Fight]:
        """The state from which the action in flight at a step began, and the step that recorded it."""
        if number == BEGINNING:
            return number, self.fight_at(number)
        with refusing_bad_data():
            start = self.steps[number].data()["start"]
            if isinstance(start, int):
                number = self._earlier(start, lowest=0)
                start = self.steps[number].data()["start"]
            return number, self.codec.read({**self.records_at(number), **start})
