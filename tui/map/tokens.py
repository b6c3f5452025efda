"""A view's fighters, zone by zone."""

from collections.abc import Callable

from encounters.views.cards import CardView
from encounters.views.ground import MapView
from encounters.views.view import View
from systems.core.state.fighter import DEAD, DOWN, SURRENDERED, UP
from tui.map.crowd import Token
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
            toward = names.get(card.toward, "")
            state = card.status == UP, card.hidden, card.engaged, toward, card.id == active
            crowds[card.zone].append(Token(card.id, card.name, card.group, card.side, ink(card), mark(card), *state))
    return {zone: tuple(crowd) for zone, crowd in crowds.items()}


def with_selected(crowd: tuple[Token, ...], selected: str | None) -> tuple[Token, ...]:
    return tuple(token._replace(selected=True) if token.id == selected else token for token in crowd)
