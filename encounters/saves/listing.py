"""The saves in the user's data folder, known from their two ends so that a long one costs no more than a short one."""

import json
import re
import tomllib
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from encounters.folders import saves_folder
from encounters.saves.blocks import looks_like_save
from systems.core.wording.text import printable

_TAIL = 200_000
_HEADING = re.compile(rb"^(?:title|system) = .*$", re.MULTILINE)
_DATA = re.compile(rb"^data = '(.*)'\r?$", re.MULTILINE)


class SaveSummary(NamedTuple):
    path: Path
    title: str
    system: str
    played: datetime
    #: Empty while the fight goes on.
    winner: str


def list_saves() -> list[SaveSummary]:
    """The latest first."""
    found = []
    with suppress(OSError):
        found = [summary for path in saves_folder().glob("*.toml") if (summary := summary_of_save(path))]
    return sorted(found, key=lambda summary: summary.played, reverse=True)


def summary_of_save(path: Path) -> SaveSummary | None:
    """None if it is not a save. A damaged one is listed all the same: opening it says what is wrong."""
    try:
        if not path.is_file():
            return None
        status = path.stat()
        with path.open("rb") as file:
            start = file.read(2000)
            if not looks_like_save(start):
                return None
            file.seek(max(0, status.st_size - _TAIL))
            steps = _DATA.findall(file.read())
    except OSError:
        return None
    heading, winner = {}, ""
    with suppress(ValueError, LookupError, TypeError, RecursionError):
        heading = tomllib.loads(b"\n".join(_HEADING.findall(start)[:2]).decode() + "\n")
        winner = json.loads(steps[-1])["asked"][6]
    title, system, winner = (
        printable(str(text)) for text in (heading.get("title") or path.name, heading.get("system", ""), winner)
    )
    return SaveSummary(path, title, system, datetime.fromtimestamp(status.st_mtime), winner)
