"""The files that make up an encounter: its own, and those that it includes."""

import os
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from encounters.files.library import BESTIARY, DIFFICULTIES, shipped_encounters, toml_files_in
from encounters.files.source import TOP_KEYS, BadFile, Fault, Source, read_source
from systems.core.errors import Refused
from systems.core.sheets import kinds
from systems.core.sheets.schema import KeyPath, Kind, Reading
from systems.core.wording.language import SHARED_TERMS, _
from systems.core.wording.spelling import recognise
from systems.core.wording.text import fold, nearest

FORMAT = 1
DEEPEST_INCLUDE = 10
MOST_FILES = 100
MOST_TEXT = 6_000_000

HEADING: dict[str, Kind] = {
    "format": kinds.Number(1, 10**9),
    "title": kinds.Text(120),
    "system": kinds.Text(),
    "about": kinds.Text(300),
    "difficulty": kinds.Word(DIFFICULTIES),
}


class Part:
    """One file, with its top-level keys recognised and its problems so far."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.reading = Reading(SHARED_TERMS)
        self.top = {key: (value, at) for key, value, at in self.reading.entries(source.document, TOP_KEYS, ())}
        self.heading = {key: self.reading.value(HEADING[key], *self.top[key]) for key in HEADING if key in self.top}
        if (self.heading.get("format") or FORMAT) > FORMAT:
            # Whatever else looks wrong may be right in that format.
            message = _(
                "This file is in format {format}, and this Fracas reads up to {known}. Update Fracas.",
                format=self.heading["format"],
                known=FORMAT,
            )
            raise BadFile([source.fault(self.path_of("format"), message)])

    def path_of(self, key: str) -> KeyPath:
        return self.top[key][1] if key in self.top else ()

    def table(self, key: str) -> tuple[Any, KeyPath]:
        """A section that there is one of, even if written `[[key]]`."""
        value, path = self.top.get(key, ({}, (key,)))
        return (value[0], (*path, 0)) if isinstance(value, list) and len(value) == 1 else (value, path)

    def items(self, key: str) -> list[tuple[Any, KeyPath]]:
        value, path = self.top.get(key, ([], ()))
        if isinstance(value, list):
            return [(item, (*path, index)) for index, item in enumerate(value)]
        return [(value, path)]

    def faults(self) -> list[Fault]:
        found = [*self.source.faults, *(self.source.fault(*problem) for problem in self.reading.problems)]
        return sorted(dict.fromkeys(found), key=lambda fault: fault.line)


class Parts:
    """Each file once, after those that it includes."""

    def __init__(self, source: Source) -> None:
        self.root = Part(source)
        self.all: list[Part] = []
        #: Whether something could not be read, so that what seems missing may only be out of sight.
        self.incomplete = False
        self._unreadable: list[Fault] = []
        self._seen: set[str] = set()
        self._length = len(source.text)
        self._gather(self.root, [os.path.realpath(source.path) if source.path else ""])

    def __iter__(self) -> Iterator[Part]:
        return iter(self.all)

    def faults(self) -> list[Fault]:
        return [*self._unreadable, *(fault for part in self for fault in part.faults())]

    def _gather(self, part: Part, chain: list[str]) -> None:
        self.incomplete |= bool(part.source.faults or part.reading.problems)
        names = part.items("include")
        for name, at in names[: MOST_FILES + 1]:
            try:
                self._count(len(names))
                self._include(kinds.Text(1000).read(name, at, part.reading), part, chain)
            except Refused as refusal:
                self.incomplete = True
                if isinstance(refusal, BadFile) and refusal.faults[0].line:
                    self._unreadable += refusal.faults
                else:
                    part.reading.complain(at, str(refusal))
                if self._exhausted(len(names)):
                    break
        self.all.append(part)

    def _exhausted(self, names: int) -> bool:
        return max(names, len(self._seen)) > MOST_FILES or self._length > MOST_TEXT

    def _count(self, names: int = 0) -> None:
        if self._exhausted(names):
            raise Refused(_("An encounter may include up to {most} files, of 6 MB in all.", most=MOST_FILES))

    def _include(self, name: str, part: Part, chain: list[str]) -> None:
        path = _find(name, part.source.path)
        if path is None:
            return
        real = os.path.realpath(path)
        if real in chain:
            circle = " → ".join(Path(link).name for link in [*chain[chain.index(real) :], real])
            raise Refused(_("These files include each other in a circle: {files}. Remove one link.", files=circle))
        if real in self._seen:
            return
        if len(chain) > DEEPEST_INCLUDE:
            raise Refused(_("Includes go at most {most} files deep.", most=DEEPEST_INCLUDE))
        self._seen.add(real)
        self._count()
        source = read_source(path)
        self._length += len(source.text)
        self._count()
        self._gather(Part(source), [*chain, real])


def _find(name: str, including: Path | None) -> Path | None:
    """None for the game's bestiary, which is always there."""
    folder = including.parent if including else Path()
    written = os.path.expanduser(name.replace("\\", "/"))  # noqa: PTH111
    for spelling in (written, f"{written}.toml", unicodedata.normalize("NFD", written)):
        if os.path.exists(folder / spelling) and not os.path.isdir(folder / spelling):  # noqa: PTH110, PTH112
            return folder / spelling
    wanted = folder / written
    neighbours = toml_files_in(wanted.parent)
    # A file that was written where case does not matter must work where it does.
    alike = [path for path in neighbours if fold(wanted.name) in (fold(path.name), fold(path.stem))]
    if len(alike) == 1:
        return alike[0]
    if recognise(name.removesuffix(".toml"), (BESTIARY.removesuffix(".toml"),)):
        return None
    if shipped := shipped_encounters().get(fold(name)):
        return shipped
    if name and os.path.isdir(wanted):  # noqa: PTH112
        return wanted
    message = _("There is no file “{name}” beside this one, and no shipped encounter of that name.", name=name[:200])
    close = nearest(f"{wanted.stem}.toml", (path.name for path in neighbours), 0.8) or nearest(
        name, shipped_encounters()
    )
    raise Refused(f"{message} {_('Did you mean “{word}”?', word=close)}" if close else message)
