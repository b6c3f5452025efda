"""The fighters as the order and the cards show them: copies folded into one slot, and one of them selected."""

from collections.abc import Callable
from itertools import groupby

from encounters.views.cards import CardView
from encounters.views.view import View
from systems.core.state.fighter import UP
from tui.themes import SIDE_INKS


class Slot:
    """One fighter, or copies that act in a row."""

    def __init__(self, cards: list[CardView]) -> None:
        self.cards = cards

    @property
    def ids(self) -> list[str]:
        return [card.id for card in self.cards]

    @property
    def standing(self) -> list[CardView]:
        return [card for card in self.cards if card.status == UP]

    @property
    def folded(self) -> bool:
        return len(self.cards) > 1

    @property
    def name(self) -> str:
        return f"{self.cards[0].group} ×{len(self.cards)}" if self.folded else self.cards[0].name

    def shown(self, *wanted: str | None) -> CardView:
        """The copy that stands for the others: one of those wanted, or else the first still standing."""
        found = [card for key in wanted for card in self.cards if card.id == key]
        return (found or self.standing or self.cards)[0]


class Lineup:
    def __init__(self, changed: Callable[[], None]) -> None:
        self.changed = changed
        self.slots: list[Slot] = []
        self.selected: str | None = None
        self.active: str | None = None
        #: The target under the prompt's cursor. It is kept in sight, and `picked` says that the user has pointed.
        self.aimed: str | None = None
        self.picked = False
        #: Whom the panes keep in sight: the active fighter, until the user selects another.
        self.focus: str | None = None
        #: A player's own fighters, the one who is asked or standing first. Its card never scrolls away.
        self.own: list[CardView] = []
        self._unfolded: set[str] = set()
        self._cards: list[CardView] = []
        self._places: dict[str, int] = {}
        self._sides: dict[str, str] = {}

    def show(self, view: View) -> None:
        self._cards = view.cards
        own = (card for card in view.cards if card.player and card.player == view.viewer.player)
        asked = view.prompt.actor if view.prompt else None
        self.own = sorted(own, key=lambda card: (card.id != asked, card.status != UP))
        self.active = view.active or (view.prompt.actor if view.prompt else None)
        if any(card.side not in self._sides for card in self._cards):
            self._sides = {}
            for card in sorted(view.combatants, key=lambda card: not card.player):
                self._sides.setdefault(card.side, SIDE_INKS[len(self._sides) % len(SIDE_INKS)])
        self._fold()
        if self.selected not in self._places:
            self.selected = self.active
        if self.focus not in self._places:
            self.focus = self.active

    def _fold(self) -> None:
        def kin(card: CardView) -> object:
            folds = card.group and card.group not in self._unfolded
            return (card.group, card.side, card.hidden, card.zone) if folds else card.id

        self.slots = [Slot(list(cards)) for _kin, cards in groupby(self._cards, kin)]
        self._places = {card.id: index for index, slot in enumerate(self.slots) for card in slot.cards}

    def place(self, key: str | None) -> int:
        return self._places.get(key or "", 0)

    def card(self, key: str | None = None) -> CardView | None:
        """That fighter's card, or the selected one."""
        key = key or self.selected
        return self.slots[self.place(key)].shown(key) if self.slots else None

    def has_copies(self, key: str | None) -> bool:
        group = card.group if key and (card := self.card(key)) else ""
        return bool(group) and sum(other.group == group and other.status == UP for other in self._cards) > 1

    def ink(self, card: CardView) -> str:
        return "caution" if card.hazard else self._sides.get(card.side, "strong") if card.status == UP else "dim"

    def follow(self, selected: str | None, aimed: str | None = None) -> None:
        """Play has moved on: look at the active fighter again."""
        self.aimed, self.picked = aimed or None, False
        self.selected, self.focus = selected if selected in self._places else self.active, self.active

    def select(self, key: str) -> None:
        self.selected = self.focus = key
        self.picked = True
        self.changed()

    def step(self, by: int) -> None:
        if self.slots:
            self.select(self.slots[(self.place(self.selected) + by) % len(self.slots)].shown().id)

    def toggle_fold(self) -> None:
        if (card := self.card()) and card.group:
            self._unfolded ^= {card.group}
            self._fold()
            self.select(card.id)
