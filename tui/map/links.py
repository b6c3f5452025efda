"""The lines between the boxes, each with its distance."""

from collections.abc import Iterable, Mapping, Sequence

from encounters.views.ground import LinkView
from systems.core.ground.zones import DOOR_TO, NEXT_TO, OVERLOOKS
from systems.core.wording.language import _
from tui.map.frame import Frame
from tui.widgets.drawing import Row, Span, clip, width_of

_ACROSS, _DOWN = {NEXT_TO: "─", DOOR_TO: "═", OVERLOOKS: "┄"}, {NEXT_TO: "│", DOOR_TO: "║", OVERLOOKS: "┊"}
#: Where a line meets the right, left, bottom and top of a box. One that cannot be walked does not touch it.
_JOINTS = {NEXT_TO: tuple("├┤┬┴"), DOOR_TO: tuple("╞╡╥╨"), OVERLOOKS: tuple("││──")}
_CORNERS = {NEXT_TO: "┴┬", DOOR_TO: "╧╤"}
#: Down to the right, then down to the left.
_BENDS = {NEXT_TO: "╮╰╭╯", DOOR_TO: "╗╚╔╝", OVERLOOKS: "╮╰╭╯"}


def kind_in_words(kind: str) -> str:
    return {DOOR_TO: _("door"), OVERLOOKS: _("view")}.get(kind, "")


def _label(link: LinkView) -> str:
    return f"{kind_in_words(link.kind)} {link.length}".strip()


class Lines:
    def __init__(self, frame: Frame, links: Iterable[LinkView]) -> None:
        #: What to draw between the boxes, by column and row.
        self.strokes: dict[tuple[int, int], Row] = {}
        #: For each zone: the characters of its frame that lines replace, by their place in the box.
        self.joints: dict[str, dict[tuple[int, int], str]] = {zone: {} for zone in frame.boxes}
        #: For each zone: its links that have no line, and whom they lead to.
        self.unlined: dict[str, list[tuple[str, LinkView]]] = {zone: [] for zone in frame.boxes}
        self._boxes = frame.boxes
        self._diagonals: set[tuple[int, int]] = set()
        pairs: dict[tuple[str, ...], list[LinkView]] = {}
        for link in links:
            if link.first in frame.boxes or link.second in frame.boxes:
                ends = sorted(link[:2], key=lambda zone: frame.cells[zone][::-1])
                pairs.setdefault(tuple(ends), []).append(link)
        for (first, second), between in pairs.items():
            drawn = self._draw(first, second, between, frame.cells) if {first, second} <= frame.boxes.keys() else 0
            for link in between[drawn:]:
                for here, there in ((first, second), (second, first)):
                    if here in frame.boxes:
                        self.unlined[here].append((there, link))

    def _draw(self, first: str, second: str, links: Sequence[LinkView], cells: Mapping[str, tuple[int, int]]) -> int:
        """How many of the links got a line. `first` is above `second`, or to its left."""
        (x, y), (other_x, other_y) = cells[first], cells[second]
        if (other_x - x, other_y - y) == (1, 0):
            return self._across(first, second, links)
        if (other_x - x, other_y - y) == (0, 1):
            return self._down(first, second, links)
        crossing = min(x, other_x), y
        if abs(other_x - x) == other_y - y == 1 and crossing not in self._diagonals:
            self._diagonals.add(crossing)
            self._slant(first, second, links[0])
            return 1
        return 0

    def _across(self, first: str, second: str, links: Sequence[LinkView]) -> int:
        left, right = self._boxes[first], self._boxes[second]
        start = left.x + left.width
        room = right.x - start
        rows = [left.height // 2] if len(links) == 1 or left.height < 6 else [2, 4]
        for row, link in zip(rows, links, strict=False):
            line, rest = _ACROSS[link.kind], room - len(link.length)
            self.strokes[start, left.y + row] = [
                Span(line * (rest // 2), "dim"),
                Span(link.length),
                Span(line * (rest - rest // 2), "dim"),
            ]
            if word := kind_in_words(link.kind)[:room]:
                self.strokes.setdefault((start, left.y + row - 1), [Span(word.center(room), "dim")])
            self.joints[first][left.width - 1, row], self.joints[second][0, row] = _JOINTS[link.kind][:2]
        return len(rows)

    def _down(self, first: str, second: str, links: Sequence[LinkView]) -> int:
        upper, lower = self._boxes[first], self._boxes[second]
        top = upper.y + upper.height
        # Right of the middle, where the lower zone's name seldom reaches.
        column = max(1, min(upper.width * 3 // 5, upper.width - sum(3 + len(_label(link)) for link in links)))
        for link in links:
            for y in range(top, lower.y):
                label = [Span(" " + _label(link))] if y == (top + lower.y) // 2 else []
                stroke = [Span(_DOWN[link.kind], "dim"), *label]
                self.strokes[upper.x + column, y] = clip(stroke, upper.width + 1 - column)
            self.joints[first][column, upper.height - 1], self.joints[second][column, 0] = _JOINTS[link.kind][2:]
            column += 3 + len(_label(link))
        return len(links)

    def _slant(self, first: str, second: str, link: LinkView) -> None:
        """From corner to corner, through the crossing of two gutters."""
        upper, lower = self._boxes[first], self._boxes[second]
        rightward = upper.x < lower.x
        if link.kind != OVERLOOKS:
            self.joints[first][upper.width - 1 if rightward else 0, upper.height - 1] = _CORNERS[link.kind][0]
            self.joints[second][0 if rightward else lower.width - 1, 0] = _CORNERS[link.kind][1]
        left, right = (upper, lower) if rightward else (lower, upper)
        start = left.x + left.width
        room, line, bends = right.x - start, _ACROSS[link.kind], _BENDS[link.kind]
        before, after = line * (room // 2), line * (room - room // 2 - 1)
        top = upper.y + upper.height - 1
        ends = [(start, before + bends[0]), (start + len(before), bends[1] + after)]
        if not rightward:
            ends = [(start + len(before), bends[2] + after), (start, before + bends[3])]
        for y, (x, text) in zip((top, lower.y), ends, strict=True):
            self.strokes.pop((start, y), None)
            self.strokes[x, y] = [Span(text, "dim")]
        for y in range(top + 1, lower.y):
            self.strokes[start + len(before), y] = [Span(_DOWN[link.kind], "dim")]
        label = [Span(_label(link) if len(_label(link)) <= room else link.length)]
        middle = (top + 1 + lower.y) // 2
        del self.strokes[start + len(before), middle]
        self.strokes[start + (room - width_of(label) + 1) // 2, middle] = label
