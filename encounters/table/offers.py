"""Points spent after the dice. Play does not wait for them: it goes back, if someone takes one up."""

from collections.abc import Container
from typing import NamedTuple

from encounters.saves.history import History
from encounters.saves.steps import OFFER, BadSave
from encounters.table.recalling import Point, find, run_at
from encounters.table.run import Diverged
from systems.core.play.prompts import Choice


class Offer(NamedTuple):
    point: Point
    choice: Choice


def open_offer(history: History, played_by_tactics: Container[str]) -> Offer | None:
    try:
        with history.on_guard():
            point = find(history, lambda entry: entry.kind == OFFER and entry.actor not in played_by_tactics)
            choice = run_at(history, point).prompt if point else None
            # One that was taken is closed: going back to it would give the point back and keep the knowledge.
            if point and isinstance(choice, Choice) and choice.default().command() == point.entry.text:
                return Offer(point, choice)
    except (Diverged, BadSave):
        pass
    return None
