"""The map as rows of text, and what is under each cell of it."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len

from encounters.views.ground import LinkView, MapView, ZoneView, cover_in_words
from systems.core.ground.zones import HEAVY, NO_COVER
from systems.core.wording.language import _, language
from tui.map.crowd import Token, fitted
from tui.map.frame import Box, Crowds, Frame, cells_for, frame
from tui.map.layout import Cell
from tui.map.links import Lines, kind_in_words
from tui.widgets.drawing import Row, Span, clip, fit, padded, width_of


class Picture(NamedTuple):
    rows: list[Row]
    boxes: Mapping[str, Box]
    crowds: Crowds

    def at(self, x: int, y: int) -> tuple[str, str]:
        """The zone and the fighter there. Either may be empty."""
        for zone, box in self.boxes.items():
            if 0 <= x - box.x < box.width and 0 <= y - box.y < box.height:
                lines = fitted(self.crowds[zone], box.width - 4, box.height - 2)[1]
                left = x - box.x - 2
                for piece in lines[y - box.y - 1] if 0 < y - box.y <= len(lines) and left >= 0 else ():
                    if (left := left - width_of(piece.spans)) < 0:
                        return zone, piece.fighter
                return zone, ""
        return "", ""


def picture(view: MapView, crowds: Crowds, width: int, height: int, corner: Cell = (0, 0), aimed: str = "") -> Picture:
    """`aimed` is the zone that a move or a drag would lead to."""
    placed = frame(view, crowds, width, height, corner)
    lines = _lines(view, tuple(placed.boxes.items()), width, height, language.get())
    parts: list[list[tuple[int, int, Row]]] = [[] for _y in range(height)]
    for zone in view.zones:
        if box := placed.boxes.get(zone.id):
            exits = tuple((view.name_of(there), link) for there, link in lines.unlined[zone.id][:4])
            joints = tuple(lines.joints[zone.id].items())
            rows = _box(zone, crowds[zone.id], box.width, box.height, exits, joints, zone.id == aimed, language.get())
            for y, row in zip(range(box.y, height), rows, strict=False):
                parts[y].append((box.x, box.width, row))
    for (x, y), stroke in lines.strokes.items():
        if y < height:
            parts[y].append((x, width_of(stroke), stroke))
    return Picture([_side_by_side(row) for row in parts], placed.boxes, crowds)


@lru_cache(maxsize=32)
def _lines(view: MapView, boxes: tuple[tuple[str, Box], ...], width: int, height: int, _language: str) -> Lines:
    return Lines(Frame(cells_for(view, width, height), dict(boxes)), view.links)


def _side_by_side(parts: list[tuple[int, int, Row]]) -> Row:
    """Each part has its column and its width."""
    row: Row = []
    reached = 0
    for x, width, part in sorted(parts, key=lambda placed: placed[0]):
        if x >= reached:
            row += [Span(" " * (x - reached)), *part]
            reached = x + width
    return row


@lru_cache(maxsize=256)
def _box(
    zone: ZoneView,
    crowd: tuple[Token, ...],
    width: int,
    height: int,
    exits: tuple[tuple[str, LinkView], ...],
    joints: tuple[tuple[tuple[int, int], str], ...],
    aimed: bool,
    _language: str,
) -> list[Row]:
    ink = "key" if any(token.active for token in crowd) else "strong" if aimed else "dim" if crowd else "rule"
    corners, across, down = ("┏┓┗┛", "━", "┃") if aimed else ("╭╮╰╯", "─", "│")
    joint = {} if aimed else dict(joints)
    inner = max(0, width - 2)

    def edge(y: int, ends: str, left: Row, right: Row) -> Row:
        start, stop = 1 + width_of(left), width - 1 - width_of(right)
        rule = "".join(joint.get((x, y), across) for x in range(start, stop))
        first, last = joint.get((0, y), ends[0]), joint.get((width - 1, y), ends[1])
        return [Span(first, ink), *left, Span(rule, ink), *right, Span(last, ink)]

    title = padded(clip([Span(zone.name, "strong")], inner - (2 if zone.cover == NO_COVER else 4)))
    traits = padded(clip([Span(", ".join(zone.traits), "talk")], inner - 2)) if zone.traits else []
    lines = fitted(crowd, width - 4, height - 2)[1]
    rows = [edge(0, corners[:2], title, _cover(zone.cover, inner - width_of(title)))]
    for y in range(1, height - 1):
        text = [span for piece in lines[y - 1] for span in piece.spans] if y <= len(lines) else []
        sides = joint.get((0, y), down), joint.get((width - 1, y), down)
        rows.append([Span(sides[0] + " ", ink), *fit(text, max(0, width - 4)), Span(" " + sides[1], ink)])
    return [*rows, edge(height - 1, corners[2:], traits, _exits(exits, inner - width_of(traits)))]


def _cover(cover: str, room: int) -> Row:
    if cover == NO_COVER:
        return []
    wall = "▓" if cover == HEAVY else "▒"
    texts = (f" {wall} {cover_in_words(cover)} ", f" {wall} {_('cover')} ", f"{wall} ")
    return [Span(text, "good") for text in texts if cell_len(text) <= room][:1]


def _exits(exits: Sequence[tuple[str, LinkView]], room: int) -> Row:
    """The links that have no line."""
    if not exits:
        return []
    told = ", ".join(" ".join(filter(None, [name, kind_in_words(link.kind), link.length])) for name, link in exits)
    if cell_len(told) > room - 4:
        # Half a name can be guessed, but not half a distance.
        told = ", ".join(f"{link.length} {name}" for name, link in exits)
    return padded(clip([Span("↔ " + told, "dim")], room - 2))
