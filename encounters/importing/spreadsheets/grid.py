"""The cells of a CSV file."""

import csv
import io
from typing import NamedTuple

from encounters.files.other_formats import Heading
from encounters.files.own_bestiary import MOST_CREATURES
from systems.core.errors import Malformed
from systems.core.wording.language import _

MOST_COLUMNS = 200


class Row(NamedTuple):
    line: int
    cells: list[str]


class Grid(NamedTuple):
    titles: list[str]
    rows: list[Row]
    #: Semicolons part the cells where the comma is the decimal mark.
    has_decimal_comma: bool


def read_grid(text: str, heading: Heading) -> Grid:
    body = text.split("\n", heading.line)[-1]
    reader = csv.reader(io.StringIO(body), delimiter=heading.separator, skipinitialspace=True)
    rows: list[Row] = []
    line = heading.line + 1
    try:
        for cells in reader:
            while cells and not cells[-1].strip():
                cells.pop()
            if len(cells) > MOST_COLUMNS or len(rows) > MOST_CREATURES:
                raise Malformed(_("A table may have 10,000 rows and {most} columns.", most=MOST_COLUMNS))
            if any(
                cell.count("\n") and cell.count(heading.separator) >= len(rows[0].cells) > 1 for cell in cells if rows
            ):
                raise csv.Error
            cells = [" ".join(cell.replace("\u200b", "").split()) for cell in cells]
            if rows and cells == rows[0].cells:
                # A table may repeat its heading, after a blank line and the title of a section.
                if len(rows[-1].cells) == 1 < len(cells) and rows[-1].line > rows[-2].line + 1:
                    rows.pop()
            elif any(cell.strip("-:`") for cell in cells):  # Markdown rules off the heading.
                rows.append(Row(line, cells))
            line = heading.line + reader.line_num + 1
    except csv.Error:
        raise Malformed(_("A quote on line {line} is never closed, or a cell there is too long.", line=line)) from None
    return Grid(rows[0].cells, rows[1:], heading.separator == ";")
