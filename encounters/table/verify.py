"""Check a save against today's rules: each step is played again from its base, on the dice that it recorded."""

import json
from collections.abc import Iterable
from itertools import zip_longest
from typing import NamedTuple

from encounters import wording
from encounters.saves.events import write_event
from encounters.saves.history import History
from encounters.saves.records import FIGHTER, Codec
from encounters.saves.steps import BEGINNING, BadSave, Entry, Step, expecting_anything
from encounters.table.run import Diverged, Run, rebuild, restart
from systems.core.state.events import Event
from systems.core.wording.language import _
from systems.core.wording.text import printable

_LONGEST_VALUE = 120


class Difference(NamedTuple):
    step: int
    command: str
    #: A sentence.
    how: str

    def __str__(self) -> str:
        return _("Step {step} (“{command}”) differs. {how}", step=self.step, command=self.command[:80], how=self.how)


def verify(history: History) -> Difference | None:
    """The first step that today's rules do not reproduce, undone steps included."""
    for step in history.steps:
        if step.returns_to is not None:
            continue
        try:
            with expecting_anything():
                how = _replayed(history, step)
        except BadSave as bad:
            how = str(bad)
        if how:
            return Difference(step.number, step.command, printable(how))
    return None


def _replayed(history: History, step: Step) -> str:
    recorded = step.events()
    try:
        if any(event.code == wording.RESTARTED.code for event in recorded):
            run = restart(history, step.base)
        else:
            run = rebuild(history, step.base)[0]
    except Diverged:
        return _("The rules cannot pick up the action that was under way.")
    if step.base != BEGINNING:
        run.fight.events = []
    for entry in step.entries():
        try:
            run.feed(entry)
        except Diverged:
            return _not_taken(run, entry)
    # A codec of its own, so that sheets are compared by what they say and not by the digests that the save gave them.
    codec = Codec.of(history.encounter)
    states = [codec.write(fight) for fight in (history.fight_at(step.number), run.fight)]
    return (
        _first_difference("", *({key.removeprefix(FIGHTER): record for key, record in s.items()} for s in states))
        or _events_differ(recorded, run.fight.events or ())
        or _first_difference("prompt", step.asked._asdict(), run.asked(step.asked.id)._asdict())
    )


def _not_taken(run: Run, entry: Entry) -> str:
    asked = run.asked(0)
    return _(
        "The save gives “{given}”, which the rules do not take where they ask for “{asked}”.",
        given=" ".join(filter(None, (entry.actor, entry.about, entry.text)))[:_LONGEST_VALUE],
        asked=" ".join(filter(None, (asked.actor and asked.actor.id, asked.purpose or asked.kind, asked.dice))),
    )


def _events_differ(recorded: Iterable[Event], played: Iterable[Event]) -> str:
    ruled = (write_event(event) for event in recorded if not wording.is_note(event))
    for number, (then, now) in enumerate(zip_longest(ruled, map(write_event, played), fillvalue={"code": None}), 1):
        alike = then["code"] == now["code"]
        if alike and (told := now.pop("details", None)):
            # A later release may say more of the same event.
            now |= {"details": {key: told.get(key) for key in known}} if (known := then.get("details")) else {}
        name = f"event {number}" + (f" ({now['code']})" if alike else "")
        if how := _first_difference(name, *((then, now) if alike else (then["code"], now["code"]))):
            return how
    return ""


def _first_difference(path: str, then: object, now: object) -> str:
    if then == now:
        return ""
    if isinstance(then, dict) and isinstance(now, dict):
        key = next(key for key in (*then, *now) if key not in then or key not in now or then[key] != now[key])
        return _first_difference(f"{path}.{key}".removeprefix("."), then.get(key), now.get(key))
    if isinstance(then, list) and isinstance(now, list) and len(json.dumps(then)) > _LONGEST_VALUE:
        # Cut short, two long lists would look alike.
        for place, pair in enumerate(zip_longest(then, now), 1):
            if how := _first_difference(f"{path}.{place}", *pair):
                return how
    saved, ruled = ("—" if v is None else json.dumps(v, ensure_ascii=False)[:_LONGEST_VALUE] for v in (then, now))
    return _("For {what}, the save has {saved} and the rules give {ruled}.", what=path, saved=saved, ruled=ruled)
