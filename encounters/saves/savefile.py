"""A save on disk: reading it, and appending to it so that nothing acknowledged is lost."""

import os
import re
from contextlib import suppress
from datetime import datetime
from io import FileIO
from itertools import count
from pathlib import Path
from typing import NamedTuple

from encounters.disk import reason, require_free, shown, unreadable, write_whole
from encounters.folders import saves_folder
from encounters.saves.blocks import Contents, header_block, looks_like_save, read_blocks, step_block
from encounters.saves.header import Header
from encounters.saves.history import History
from encounters.saves.locking import lock, sync_folder
from encounters.saves.steps import BadSave
from systems.core.errors import Refused
from systems.core.wording.language import _
from systems.core.wording.text import slug

#: Room for the checksum's line.
_LAST_LINE = 32


class Opened(NamedTuple):
    history: History
    #: What the user should be told: that the end was cut off, say.
    notices: list[str]


def is_save(path: Path) -> bool:
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return looks_like_save(file.read(32))
    except (OSError, ValueError):
        return False


def fresh_path(title: str) -> Path:
    """An unused name in the user's data folder."""
    stem = re.sub(r"[^\w-]+", "", slug(title))[:40].strip("-") or "fight"
    names = (f"{stem}-{datetime.now():%Y-%m-%d-%H%M}{f'-{n}' if n > 1 else ''}.fracas.toml" for n in count(1))
    return next(path for name in names if not os.path.lexists(path := saves_folder() / name))


def _history(path: Path, raw: bytes, recover: bool) -> tuple[History, Contents]:
    try:
        if not looks_like_save(raw):
            raise BadSave(_("This is not a Fracas save. To start an encounter, use “fracas play”."))
        contents = read_blocks(raw)
        if contents.damaged and not recover:
            raise BadSave(
                _(
                    "The save is damaged after line {line}, in step {step}. "
                    "Add --recover to get back the steps before it; this file is left as it is.",
                    line=raw.count(b"\n", 0, contents.length),
                    step=len(contents.steps),
                )
            )
        history = History(Header.read(contents.header), from_file=True)
        for table in contents.steps:
            history.add(table)
        if history.steps:
            history.fight_at(history.head.number)
    except BadSave as bad:
        raise BadSave(f"{shown(path)}: {bad}") from None
    return history, contents


def read_save(path: Path, recover: bool = False) -> Opened:
    """Read a save without touching it, even while another process plays it."""
    try:
        if path.exists() and not path.is_file():
            raise BadSave(_("{path} is not a file.", path=shown(path)))
        history, contents = _history(path, path.read_bytes(), recover)
    except OSError as error:
        raise BadSave(unreadable(path, error)) from None
    if contents.damaged:
        return Opened(
            history,
            [_("The save is damaged from step {step} on. These are the steps before it.", step=len(history.steps))],
        )
    return Opened(
        history,
        [_("The save ends in the middle of a step. This is its last whole step.")] if contents.rest.strip() else [],
    )


class SaveFile:
    """The one writer of a save. If a write fails, `trouble` says why, and each later `sync` tries all of it again."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.trouble = ""
        #: The GM has been told that going on to another fight leaves this one unsaved.
        self.given_up = False
        #: An older version had taken the file's place, and the last step has put back what it lacked.
        self.restored = False
        self._file: FileIO | None = None
        self._length = 0
        self._steps = 0
        self._checksum = ""
        #: The last checksum line lost its line end to a cut.
        self._unended = False

    @classmethod
    def create(cls, path: Path, history: History) -> "SaveFile":
        """Start a new file. An existing one is never overwritten."""
        require_free(path)
        save = cls(path)
        save.sync(history)
        return save

    @classmethod
    def resume(cls, path: Path) -> tuple["SaveFile", Opened]:
        save = cls(path)
        try:
            file = FileIO(path, "r+")
        except OSError as error:
            save.trouble = reason(error)
            return save, read_save(path)
        try:
            if not lock(file.fileno()):
                raise Refused(
                    _(
                        "{path} is being played in another window. Close that one, or use “fracas replay”.",
                        path=shown(path),
                    )
                )
            file.seek(0)
            raw = file.readall()
            history, contents = _history(path, raw, recover=False)
            notices = [_keep_aside(path, contents.rest)] if contents.rest else []
            file.truncate(contents.length)
        except BaseException as error:
            file.close()
            if not isinstance(error, OSError):
                raise
            # The cut bytes could not be put aside, so the file stays as it is.
            save.trouble = reason(error)
            return save, read_save(path)
        save._go_on_from(file, raw, contents)
        return save, Opened(history, notices)

    def _go_on_from(self, file: FileIO, raw: bytes, contents: Contents) -> None:
        self._file = file
        self._length, self._steps, self._checksum = contents.length, len(contents.steps), contents.checksum
        self._unended = not raw.endswith(b"\n", 0, contents.length)

    def sync(self, history: History) -> None:
        """Write whatever the file does not have yet."""
        self.restored &= self._steps == len(history.steps)
        try:
            self._append(self._as_it_was_left() or self._taken_back(history), history)
        except FileExistsError:
            self.trouble = self.trouble or _("another file has taken its name")
        except OSError as error:
            self.trouble = reason(error)
            if self._file and not self._length:
                self._discard()
        else:
            self.trouble, self.given_up = "", False

    def _as_it_was_left(self) -> FileIO | None:
        """The open file, unless another program has moved, replaced or rewritten it."""
        with suppress(FileNotFoundError):
            if self._file and os.path.samestat(found := self.path.stat(), os.fstat(self._file.fileno())):
                self._file.seek(max(0, self._length - _LAST_LINE))
                if found.st_size == self._length and self._checksum.encode() in self._file.read(_LAST_LINE):
                    return self._file
        return None

    def _taken_back(self, history: History) -> FileIO:
        """Go on in whatever has the name now, if it is only an earlier part of this fight. Nothing else is touched."""
        self.close()
        if not (self._length and self.path.is_file()):
            return self._start()
        file = FileIO(self.path, "r+")
        try:
            raw = file.readall()
            contents = _earlier_part(raw, history)
            if contents is None or not lock(file.fileno()):
                raise FileExistsError
            file.truncate(contents.length)
        except BaseException:
            file.close()
            raise
        self.restored = len(contents.steps) < self._steps
        self._go_on_from(file, raw, contents)
        return file

    def _start(self) -> FileIO:
        with suppress(FileExistsError):  # A file in the folder's place gets a truer reason from the next line.
            self.path.parent.mkdir(parents=True, exist_ok=True)
        self._file = FileIO(self.path, "x+")
        lock(self._file.fileno())
        sync_folder(self.path.parent)
        self._length, self._steps, self._checksum, self._unended = 0, 0, "", False
        return self._file

    def _append(self, file: FileIO, history: History) -> None:
        opening, checksum = (
            (b"\n" * self._unended, self._checksum) if self._length else header_block(history.header.document())
        )
        blocks = [opening]
        for step in history.steps[self._steps :]:
            block, checksum = step_block(checksum, step.table)
            blocks.append(block)
        data = b"".join(blocks)
        file.seek(self._length)
        written = 0
        while written < len(data):
            written += file.write(data[written:])
        os.fsync(file.fileno())
        self._length += written
        self._steps, self._checksum, self._unended = len(history.steps), checksum, False

    def _discard(self) -> None:
        """Take away a file that was made but could not be filled."""
        self.close()
        with suppress(OSError):
            self.path.unlink()

    def close(self) -> None:
        if self._file:
            self._file.close()
        self._file = None


def _earlier_part(raw: bytes, history: History) -> Contents | None:
    if not raw:
        return Contents({}, [], "", 0, b"", False)
    with suppress(BadSave):
        contents = read_blocks(raw)
        own = history.header.seed, history.header.started, [step.table for step in history.steps[: len(contents.steps)]]
        if (
            not contents.damaged
            and (contents.header.get("seed"), contents.header.get("started"), contents.steps) == own
        ):
            return contents
    return None


def _keep_aside(path: Path, cut: bytes) -> str:
    names = (path.with_name(f"{path.name}.cut{n if n > 1 else ''}") for n in count(1))
    aside = next(name for name in names if not os.path.lexists(name))
    write_whole(aside, cut)
    return _(
        "The save was cut in the middle of a step, and resumes at the last whole one. The cut bytes are in {path}.",
        path=shown(aside),
    )
