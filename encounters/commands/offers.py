"""Points spent after the dice. Play does not wait for them: it goes back, if someone takes one up."""

from typing import Any, NamedTuple

from encounters.saves.steps import OFFER, BadSave
from encounters.table.ledger import Ledger
from encounters.table.rewind import Point, back_at, find, rewound
from encounters.table.run import Diverged
from encounters.views.viewer import Sight, Viewer
from systems.core.errors import Illegal
from systems.core.play.prompts import Choice
from systems.core.wording.language import _


class Offer(NamedTuple):
    point: Point
    choice: Choice[Any]


def open_offer(table: Ledger) -> Offer | None:
    try:
        with table.history.on_guard():
            point = find(table, lambda entry: entry.kind == OFFER and not table.is_auto(entry.actor))
            choice = back_at(table, point).run.prompt if point else None
            # One that was taken is closed: going back to it would give the point back and keep the knowledge.
            if point and isinstance(choice, Choice) and choice.default().command() == point.entry.text:
                return Offer(point, choice)
    except (Diverged, BadSave):
        pass
    return None


def take_offer(table: Ledger, offer: Offer, line: str, viewer: Viewer) -> None:
    command = offer.choice.read(Sight(viewer, offer.choice.fight).words(line)).command()
    if command == offer.point.entry.text:
        raise Illegal(_("Play has already gone on that way."))
    with rewound(table, offer.point, command, viewer.player) as draft:
        draft.feed(offer.point.entry._replace(text=command))
