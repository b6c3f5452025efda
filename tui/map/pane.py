"""The map on the board: it keeps the fighter in hand in sight, and takes clicks and drags."""

from collections.abc import Callable
from functools import partial

from textual import events
from textual.geometry import Size

from encounters.views.ground import MapView
from encounters.views.view import View
from systems.core.wording.language import _
from tui.map.frame import Crowds, cells_for, height_for, in_sight
from tui.map.layout import Cell
from tui.map.picture import Picture, picture
from tui.map.tokens import crowds_of, with_selected
from tui.widgets.drawing import Row, Span, spread, window
from tui.widgets.lineup import Lineup
from tui.widgets.pane import Pane

_ARROWS = {"◀": (-1, 0), "▲": (0, -1), "▼": (0, 1), "▶": (1, 0)}
#: Lines: enough for two rows of zones, and for a glimpse of the order and the log.
_LEAST_SHARE, _LEFT_BELOW = 10, 3


class MapPane(Pane):
    def __init__(self, lineup: Lineup) -> None:
        super().__init__()
        self.lineup = lineup
        #: Told the zone that was clicked, and the fighter who was dragged to a zone. A replay sets neither.
        self.clicked: Callable[[str], object] | None = None
        self.dropped: Callable[[str, str], object] | None = None
        #: The zone that the prompt's cursor leads to.
        self.aimed = ""
        self._view: View | None = None
        self._crowds: Crowds | None = None
        self._picture: Picture | None = None
        self._corner: Cell = (0, 0)
        self._followed: object = None
        #: The zone and the fighter under the button as it went down, and the zone that it is over now.
        self._pressed, self._over = ("", ""), ""

    def show(self, view: View) -> None:
        if self._view and view.map is not self._view.map:
            self.refresh(layout=True)
        self._view, self._crowds = view, None

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        """About half the board, or less for a small map. It does not change as people move."""
        view, most = self._view, max(min(_LEAST_SHARE, container.height - _LEFT_BELOW), container.height // 2)
        if view is None or view.map is None:
            return 0
        return height_for(view.map, len({card.group or card.id for card in view.cards}), container.width, most)

    def draw(self, width: int, height: int) -> list[Row]:
        view, lineup = self._view, self.lineup
        if view is None or (ground := view.map) is None:
            return []
        if self._crowds is None:
            self._crowds = crowds_of(view, ground, lineup.ink, lineup.active)
        crowds = dict(self._crowds)
        if (card := lineup.card()) and card.zone in crowds:
            crowds[card.zone] = with_selected(crowds[card.zone], lineup.selected)
        columns, rows = in_sight(ground, width, height)
        scrolls = len(ground.zones) > columns * rows
        height -= scrolls
        if scrolls:
            self._scroll(ground, width, height)
        else:
            self._corner = 0, 0
        self._picture = picture(ground, crowds, width, height, self._corner, self._over or self.aimed)
        return [*self._picture.rows, *([self._footer(ground, self._picture, width)] if scrolls else [])]

    def _scroll(self, ground: MapView, width: int, height: int) -> None:
        """Follow play, but leave the map where the user has pushed it until there is something new to follow."""
        cells, room = cells_for(ground, width, height), in_sight(ground, width, height)
        card = self.lineup.card(self.lineup.focus)
        zones = [zone for zone in (self.aimed, card and card.zone) if zone in cells]
        wanted = [cells[zone] for zone in zones if zone] if zones != self._followed else []
        self._followed, corner = zones, list(self._corner)
        for axis in (0, 1):
            total = 1 + max(cell[axis] for cell in cells.values())
            corner[axis] = max(0, min(corner[axis], total - room[axis]))
            for cell in wanted:
                corner[axis] = window(corner[axis], cell[axis], room[axis], total)
        self._corner = corner[0], corner[1]

    def _footer(self, ground: MapView, drawn: Picture, width: int) -> Row:
        count = _("{shown} of {count} zones", shown=len(drawn.boxes), count=len(ground.zones))
        arrows = [Span(f" {arrow} ", "key", partial(self.pan, *step)) for arrow, step in _ARROWS.items()]
        return spread([], [Span(f"{count} · {_('Shift and arrows')} ", "dim"), *arrows], width)

    def pan(self, across: int, down: int) -> None:
        self._corner = self._corner[0] + across, self._corner[1] + down
        self.redraw()

    def wheel(self, steps: int) -> None:
        self.pan(0, steps)

    def _under(self, event: events.MouseEvent) -> tuple[str, str]:
        return self._picture.at(event.x, event.y) if self._picture else ("", "")

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._pressed = self._under(event) if event.button == 1 else ("", "")

    def on_mouse_move(self, event: events.MouseMove) -> None:
        dragging = self.dropped and self._pressed[1] and event.button == 1
        self._hover(self._under(event)[0] if dragging else "")

    def on_leave(self) -> None:
        self._pressed = "", ""
        self._hover("")

    def _hover(self, zone: str) -> None:
        if zone != self._over:
            self._over = zone
            self.redraw()

    def on_mouse_up(self, event: events.MouseUp) -> None:
        (start, fighter), zone = self._pressed, self._under(event)[0]
        self.on_leave()
        if fighter and zone == start:
            self.lineup.select(fighter)
        elif fighter and zone and self.dropped:
            self.dropped(fighter, zone)
        elif zone and zone == start and self.clicked:
            self.clicked(zone)
