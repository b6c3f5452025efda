"""Who is in a zone, as rows of a box: as fully as the room allows."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from systems.core.state.fighter import UP
from tui.widgets.drawing import Row, Span, clip, width_of

#: From health marks and whole names, through ever shorter names, down to one dot for each.
FULL, NAMES, SHORT, SHORTEST, DOTS = DETAILS = range(5)
_LETTERS = {SHORT: 8, SHORTEST: 4}
_SWORDS = " ⚔ "


class Token(NamedTuple):
    """A fighter, as the map shows it."""

    id: str
    name: str
    #: The name that its copies share.
    group: str
    side: str
    ink: str
    #: How it is doing, in one cell.
    mark: Span
    status: str = UP
    hidden: bool = False
    engaged: tuple[str, ...] = ()
    #: The name of the zone that it is part way to.
    toward: str = ""
    active: bool = False
    selected: bool = False

    @property
    def standing(self) -> bool:
        return self.status == UP


class Piece(NamedTuple):
    """Part of a row, and whom a click on it means."""

    spans: Row
    fighter: str = ""


Line = list[Piece]


def melees(tokens: Sequence[Token]) -> list[list[list[Token]]]:
    """Each knot of engaged fighters, by side."""
    waiting = {token.id: token for token in tokens if token.engaged}
    places = {token.id: index for index, token in enumerate(tokens)}
    knots = []
    while waiting:
        knot = [waiting.pop(next(iter(waiting)))]
        for token in knot:
            knot += [waiting.pop(key) for key in token.engaged if key in waiting]
        sides: dict[str, list[Token]] = {}
        for token in sorted(knot, key=lambda token: places[token.id]):
            sides.setdefault(token.side, []).append(token)
        knots.append(list(sides.values()))
    return knots


def folded(tokens: Iterable[Token]) -> list[list[Token]]:
    """Copies in the same plight go together."""
    kin: dict[object, list[Token]] = {}
    for token in tokens:
        alike = token.group, token.side, token.status, token.hidden, token.toward
        kin.setdefault(alike if token.group else token.id, []).append(token)
    return list(kin.values())


def name_of(copies: Sequence[Token], letters: int = 0) -> str:
    """With `letters`, only so much of its last word, which tells "Old Pell" from "Old Oriel".

    What follows "of" or "de" is not the name's own word: a "Gardien de cloison" is no "cloison".
    """
    first = copies[0]
    name = first.group or first.name
    number = first.name.removeprefix(name) if len(copies) == 1 else f" ×{len(copies)}"
    if first.engaged and 1 < len(copies) <= 3 and not letters:
        number = " " + ",".join(token.name.rpartition(" ")[2] for token in copies)
    if letters:
        words = [word for word in re.split(" (?:of |de |des |du |d’|à |aux? )", name)[0].split() if len(word) > 2] or [
            name
        ]
        name = name if len(name) <= letters else words[-1][:letters]
        number = number if letters > _LETTERS[SHORTEST] else number.strip()
    return f"({name}{number})" if first.hidden else name + number


@lru_cache(maxsize=2048)
def _piece(copies: tuple[Token, ...], detail: int) -> Piece:
    shown = next((token for token in copies if token.active), None) or next(
        (token for token in copies if token.selected), copies[0]
    )
    ink = "lit" if shown.active else shown.ink
    pointer = [Span("▶" if shown.active else "›", "key")] if shown.active or shown.selected else []
    if detail == DOTS and not pointer:
        return Piece([Span("●" * len(copies) if len(copies) < 5 else f"●{len(copies)}", ink)], shown.id)
    marks = [token.mark for token in copies[: 6 if shown.standing else 1]] if detail == FULL else []
    toward = [Span(f" →{shown.toward}" if detail <= NAMES else "→", "caution")] if shown.toward else []
    name = Span(name_of(copies, _LETTERS.get(min(detail, SHORTEST), 0)), ink)
    return Piece([*marks, *(pointer or ([Span(" ")] if marks else [])), name, *toward], shown.id)


def _joined(pieces: Iterable[Piece], gap: str) -> Line:
    line: Line = []
    for piece in pieces:
        line += [Piece([Span(gap, "dim")]), piece] if line else [piece]
    return line


def _width(line: Iterable[Piece]) -> int:
    return sum(width_of(piece.spans) for piece in line)


def _groups(tokens: Sequence[Token], detail: int) -> Iterator[Line]:
    """What belongs together: each melee, then each of the others. The fallen are the first to be left out."""
    # Without a mark before each, two names side by side would read as one.
    between = {FULL: " ", DOTS: ""}.get(detail, ", ")
    for sides in melees(tokens):
        line: Line = []
        for side in sides:
            line += [Piece([Span(_SWORDS, "key")])] if line else []
            line += _joined((_piece(tuple(copies), detail) for copies in folded(side)), between)
        yield line
    free = [token for token in tokens if not token.engaged and (token.standing or token.selected or detail == FULL)]
    for copies in folded(sorted(free, key=lambda token: not token.standing)):
        yield [_piece(tuple(copies), detail)]


@lru_cache(maxsize=512)
def _measured(tokens: tuple[Token, ...], detail: int) -> list[tuple[Line, int]]:
    return [(group, _width(group)) for group in _groups(tokens, detail)]


@lru_cache(maxsize=512)
def lines_of(tokens: tuple[Token, ...], detail: int, width: int, one_a_line: bool = False) -> list[Line]:
    """A melee that is too long for one line has lines of its own, so that nobody else seems to be in it."""
    lines: list[Line] = []
    gap, room = " " if detail == DOTS else "  ", 0
    for group, wide in _measured(tokens, detail):
        if len(gap) + wide <= room:
            lines[-1] = [*lines[-1], Piece([Span(gap)]), *group]
            room -= len(gap) + wide
        elif len(group) == 1 or wide <= width:
            lines.append(group)
            room = 0 if one_a_line else width - wide
        else:
            lines += _wrapped(group, width)
            room = 0
    return lines


def _wrapped(melee: Line, width: int) -> list[Line]:
    lines = [[melee[0]]]
    for gap, piece in zip(melee[1::2], melee[2::2], strict=True):
        if _width([*lines[-1], gap, piece]) <= width:
            lines[-1] += [gap, piece]
        else:
            lines.append([gap if gap.spans[0].text == _SWORDS else Piece([Span("   ")]), piece])
    return lines


def widest(tokens: tuple[Token, ...], detail: int) -> int:
    return max((wide for _group, wide in _measured(tokens, detail)), default=0)


@lru_cache(maxsize=512)
def fitted(tokens: tuple[Token, ...], width: int, height: int) -> tuple[int, list[Line]]:
    """The most detail that fits, and its lines."""
    for detail in DETAILS:
        if detail == FULL and widest(tokens, FULL) > width >= widest(tokens, NAMES):
            continue  # A melee on one line is worth more than the marks.
        for one_a_line in (True, False) if detail <= NAMES else (False,):
            lines = lines_of(tokens, detail, width, one_a_line)
            if len(lines) <= height and all(_width(line) <= width for line in lines):
                return detail, lines
    return DOTS, _head_count(tokens, width, height)


def _head_count(tokens: Sequence[Token], width: int, height: int) -> list[Line]:
    sides: dict[str, list[Token]] = {}
    for token in tokens:
        if token.standing:
            sides.setdefault(token.side, []).append(token)
    gap = _SWORDS if any(token.engaged for token in tokens) else "  "
    counts = _joined((Piece([Span(f"●{len(side)}", side[0].ink)], side[0].id) for side in sides.values()), gap)
    pointed = [[_piece((token,), SHORT)] for token in tokens if token.active or token.selected]
    return [counts, *([Piece(clip(piece.spans, width), piece.fighter)] for [piece] in pointed)][:height]
