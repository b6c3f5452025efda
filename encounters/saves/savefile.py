"""A save on disk: reading it, and appending to it so that nothing acknowledged is lost."""

import os
import re
from contextlib import suppress
from datetime import datetime
from io import FileIO
from itertools import count
from pathlib import Path
from typing import NamedTuple

from encounters.folders import saves_folder
from encounters.saves.blocks import Contents, header_block, looks_like_save, read_blocks, step_block
from encounters.saves.header import Header
from encounters.saves.history import History
from encounters.saves.locking import lock, sync_folder
from encounters.saves.steps import BadSave
from systems.core.errors import Refused
from systems.core.wording.language import _
from systems.core.wording.text import printable, slug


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


def shown(path: Path) -> str:
    return printable(str(path))


def reason(error: OSError) -> str:
    return error.strerror or str(error)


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
        raise BadSave(_("{path} cannot be read: {reason}.", path=shown(path), reason=reason(error))) from None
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
        self._file: FileIO | None = None
        self._length = 0
        self._steps = 0
        self._checksum = ""
        #: The last checksum line lost its line end to a cut.
        self._unended = False

    @classmethod
    def create(cls, path: Path, history: History) -> "SaveFile":
        """Start a new file. An existing one is never overwritten."""
        if os.path.lexists(path):
            raise Refused(_("{path} already exists, and is never overwritten. Choose another name.", path=shown(path)))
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
        save._file = file
        save._length, save._steps, save._checksum = contents.length, len(history.steps), contents.checksum
        save._unended = not raw.endswith(b"\n", 0, contents.length)
        return save, Opened(history, notices)

    def sync(self, history: History) -> None:
        """Write whatever the file does not have yet."""
        try:
            file = self._file or self._start()
            if os.fstat(file.fileno()).st_nlink == 0:
                file = self._start()  # It was deleted or replaced under us: write it all again, if the name is free.
            self._append(file, history)
        except FileExistsError:
            self.trouble = self.trouble or _("another file has taken its name")
        except OSError as error:
            self.trouble = reason(error)
        else:
            self.trouble, self.given_up = "", False

    def _start(self) -> FileIO:
        self.close()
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

    def discard(self) -> None:
        """Take away a file that `create` made but could not fill."""
        made = self._file is not None
        self.close()
        if made:
            with suppress(OSError):
                self.path.unlink()

    def close(self) -> None:
        if self._file:
            self._file.close()
        self._file = None


def _keep_aside(path: Path, cut: bytes) -> str:
    names = (path.with_name(f"{path.name}.cut{n if n > 1 else ''}") for n in count(1))
    aside = next(name for name in names if not os.path.lexists(name))
    with aside.open("xb") as file:
        file.write(cut)
        file.flush()
        os.fsync(file.fileno())
    return _(
        "The save was cut in the middle of a step, and resumes at the last whole one. The cut bytes are in {path}.",
        path=shown(aside),
    )
