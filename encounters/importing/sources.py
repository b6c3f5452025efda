"""What there is to import in a file or a paste, whose format is told by its content."""

from pathlib import Path
from typing import BinaryIO, NamedTuple

from encounters.files.decoding import LARGEST_FILE, decode, read_bytes, with_plain_line_ends, within_limit
from encounters.files.other_formats import format_of, is_json, table_heading
from encounters.files.own_bestiary import MOST_CREATURES
from encounters.files.source import BadFile, Fault
from encounters.importing.readers.pasted import blocks_in, read_block
from encounters.importing.readers.records import read_record, records_in
from encounters.importing.spreadsheets.grid import Grid, read_grid
from encounters.importing.stat_block import Skipped, StatBlock
from systems.core.errors import Malformed, Refused
from systems.core.wording.language import _

MOST_LINES = 500_000


class ImportSource(NamedTuple):
    name: str
    #: In words.
    format: str
    #: A table is only read once its game is known.
    content: Grid | list[StatBlock | Skipped]


def source_in_file(path: Path) -> ImportSource:
    try:
        data = read_bytes(path)
    except Refused as refusal:
        raise BadFile([Fault(str(path), 0, str(refusal))]) from None
    return source_in(data, str(path))


def source_in_stream(stream: BinaryIO, name: str) -> ImportSource:
    return source_in(stream.read(LARGEST_FILE + 1), name)


def source_in(data: bytes, name: str) -> ImportSource:
    try:
        within_limit(data)
        try:
            text = with_plain_line_ends(decode(data))
        except Refused as refusal:
            is_text = b"\0" not in data and not data.startswith((b"%PDF", b"{\\rtf"))
            raise refusal if is_text else _unknown() from None
        # Copied from a chat or a wiki, it may be inside a Markdown fence.
        text = text.strip().strip("`").partition("\n")[2] if text.lstrip().startswith("```") else text
        return ImportSource(name, format_of(text) or "CSV", _content(text))
    except Refused as refusal:
        raise BadFile([Fault(name, 0, str(refusal))]) from None


def _content(text: str) -> Grid | list[StatBlock | Skipped]:
    if is_json(text):
        records = records_in(text)
        _check_count(len(records))
        return [read_record(record, number) for number, record in enumerate(records, 1)]
    if text.count("\n") > MOST_LINES:
        raise Refused(_("This text has over 500,000 lines, the most that Fracas imports."))
    if heading := table_heading(text):
        grid = read_grid(text, heading)
        if not grid.rows:
            raise Malformed(_("This table has no row under its heading."))
        return grid
    blocks = blocks_in(text) if format_of(text) else []
    _check_count(len(blocks))
    return [read_block(lines) for lines in blocks]


def _check_count(count: int) -> None:
    if not count:
        raise _unknown()
    if count > MOST_CREATURES:
        raise Refused(_("A bestiary holds at most 10,000 creatures."))


def _unknown() -> Malformed:
    return Malformed(
        _(
            "This is in no format that Fracas imports. It knows: JSON from 5e-database, Open5e and Improved "
            "Initiative; stat blocks of 2014 and 2024, as plain text; and CSV tables with a “name” column."
        )
    )
