"""A view's fighters, zone by zone."""

from collections.abc import Callable, Sequence
from itertools import cycle

from encounters.encounter import Encounter
from encounters.views.cards import CardView
from encounters.views.ground import MapView
from encounters.views.naming import name_in_words
from encounters.views.view import View
from systems.core.state.fighter import DEAD, DOWN, SURRENDERED, UP
from tui.map.crowd import Token
from tui.widgets.drawing import Span
from tui.widgets.gauges import mark


def crowds_of(
    view: View, ground: MapView, ink: Callable[[CardView], str] = lambda card: "plain", active: str | None = None
) -> dict[str, tuple[Token, ...]]:
    """The players' sides come first, so that a melee always reads the same way round."""
    names = {zone.id: zone.name for zone in ground.zones}
    crowds: dict[str, list[Token]] = {zone: [] for zone in names}
    ours = {card.side for card in view.cards if card.player}
    for card in sorted(view.combatants, key=lambda card: card.side not in ours):
        if card.zone in crowds and card.status in (UP, DOWN, DEAD, SURRENDERED):
            toward = names.get(card.toward, "") if card.status == UP else ""
            state = card.status, card.hidden, card.engaged, toward, card.id == active
            crowds[card.zone].append(Token(card.id, card.name, card.group, card.side, ink(card), mark(card), *state))
    return {zone: tuple(crowd) for zone, crowd in crowds.items()}


def starting_crowds(encounter: Encounter, inks: Sequence[str] = ("plain",)) -> dict[str, tuple[Token, ...]]:
    """Where an encounter's fighters begin. Each side takes the next of `inks`."""
    crowds: dict[str, list[Token]] = {zone: [] for zone in (encounter.ground.zones if encounter.ground else ())}
    fighters = sorted(encounter.fighters, key=lambda fighter: not fighter.player)
    side_inks = dict(zip(dict.fromkeys(fighter.side for fighter in fighters), cycle(inks)))
    for f in fighters:
        if f.zone_at in crowds and not f.hazard:
            name, group = (name_in_words(text, encounter.system) for text in (f.name, f.group))
            ink = side_inks[f.side]
            crowds[f.zone_at].append(Token(f.id, name, group, f.side, ink, Span("●", ink), hidden=f.hidden))
    return {zone: tuple(crowd) for zone, crowd in crowds.items()}


def with_selected(crowd: tuple[Token, ...], selected: str | None) -> tuple[Token, ...]:
    return tuple(token._replace(selected=True) if token.id == selected else token for token in crowd)
