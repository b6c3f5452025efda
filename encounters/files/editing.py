"""An encounter being edited. It is always sound: a change that would break it is refused."""

import hashlib
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from copy import deepcopy
from pathlib import Path

from encounters.encounter import Encounter
from encounters.files.decoding import line_end_of, with_plain_line_ends
from encounters.files.library import is_shipped, toml_files_in
from encounters.files.loader import Examined, examine, existing
from encounters.files.rewriting import rewritten
from encounters.files.roster import RosterEntry
from encounters.files.source import Source, read_text, top_key
from encounters.files.toml_text import pair_text
from encounters.files.writing import write_atomically
from encounters.folders import data_folder
from systems.core.errors import Refused
from systems.core.sheets.schema import Data
from systems.core.wording.language import _
from systems.registry import load_system


def unsaved_drafts() -> list[Path]:
    """The spare copies of encounters that were never given a file."""
    return [path for path in toml_files_in(data_folder() / "drafts") if path.name.startswith("new-")]


class EditedEncounter:
    def __init__(self, text: str, path: Path | None = None, *, own: bool = True) -> None:
        """Unless it is the user's `own`, `path` only says where the text came from."""
        self.path = path if own else None
        self._line_end = line_end_of(text)
        self.examined = examine(Source.of_text(text, path))
        self.examined.sound()
        self._saved = self.text
        self._on_disk = self._disk_text()
        self._earlier: list[Examined] = []
        self._spare = self._spare_for(self.path)

    @classmethod
    def new(cls, system: str, path: Path | None = None) -> "EditedEncounter":
        return cls(pair_text("system", load_system(system).name) + os.linesep, path)

    @classmethod
    def open(cls, name: str | Path) -> "EditedEncounter":
        """A shipped encounter is edited as a copy."""
        path = existing(name)
        return cls(read_text(path), path, own=not is_shipped(path))

    @classmethod
    def recover(cls, spare: Path) -> "EditedEncounter":
        draft = cls(read_text(spare))
        draft._saved, draft._spare = "", spare
        return draft

    @property
    def text(self) -> str:
        return self.examined.root.source.text

    @property
    def encounter(self) -> Encounter:
        return self.examined.sound()

    @property
    def entries(self) -> list[RosterEntry]:
        return self.examined.entries

    @property
    def unsaved(self) -> bool:
        return self.text != self._saved

    def spelt(self, key: str) -> str:
        """A top-level key, as this file has it."""
        return next((written for written in self.examined.root.source.document if top_key(written) == key), key)

    @contextmanager
    def changing(self) -> Iterator[Data]:
        """Lend a copy of the file's contents, and make the text follow what is done to it."""
        source = self.examined.root.source
        document = deepcopy(source.document)
        yield document
        self._become(rewritten(source, document))

    def _become(self, source: Source) -> None:
        if source.text == self.text:
            return
        examined = examine(source)
        if examined.faults:
            raise Refused(" ".join(dict.fromkeys(fault.message for fault in examined.faults)))
        self._earlier.append(self.examined)
        self.examined = examined
        self._keep_spare()

    def look_again(self) -> None:
        """At the files that it includes. If one has become unsound, the draft keeps what it had of it."""
        examined = examine(self.examined.root.source)
        examined.sound()
        self.examined = examined

    def undo(self) -> None:
        if not self._earlier:
            raise Refused(_("There is nothing to undo."))
        self.examined = self._earlier.pop()
        self._keep_spare()

    # Saving

    def would_replace(self, path: Path) -> bool:
        """Whether saving there would lose something that this draft has not seen."""
        return os.path.lexists(path) and (path != self.path or self._disk_text() != self._on_disk)

    def save(self, path: Path) -> None:
        examined = examine(Source.of_text(self.text, path))
        examined.sound()  # From another folder, its includes may be out of reach.
        write_atomically(path, self.text.replace("\n", self._line_end))
        self.discard()
        self.path, self.examined, self._saved = path, examined, self.text
        self._on_disk, self._spare = self._disk_text(), self._spare_for(path)

    def _disk_text(self) -> str | None:
        with suppress(Refused):
            return read_text(self.path) if self.path else None
        return None

    # A spare copy follows every change, so that a closed terminal loses nothing.

    def _spare_for(self, path: Path | None) -> Path:
        if path is None or not os.path.lexists(path):
            return data_folder() / "drafts" / f"new-{secrets.token_hex(4)}.toml"
        return data_folder() / "drafts" / f"{hashlib.sha256(os.fsencode(path.resolve())).hexdigest()[:16]}.toml"

    def _keep_spare(self) -> None:
        if not self.unsaved:
            self.discard()
            return
        # A full or read-only data folder must not stop the editing; leaving still asks about unsaved work.
        with suppress(Refused, OSError):
            self._spare.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(self._spare, self.text)

    def left_unsaved(self) -> str | None:
        """What an earlier editing of this file left behind."""
        with suppress(Refused):
            text = with_plain_line_ends(read_text(self._spare))
            return text if text != self.text else None
        return None

    def restore(self, text: str) -> None:
        self._become(Source.of_text(text, self.examined.root.source.path))

    def discard(self) -> None:
        with suppress(OSError):
            self._spare.unlink()
