"""Write an encounter file whole or not at all."""

import os
import re
from pathlib import Path

from encounters.disk import unwritable, write_whole
from systems.core.errors import Refused
from systems.core.wording.language import _
from systems.core.wording.text import printable, slug

_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|com\d|lpt\d")


def write_atomically(path: Path, text: str, *, durably: bool = True) -> None:
    """`durably` waits until the disk has it."""
    try:
        if path.exists() and not (path.is_file() and os.access(path, os.W_OK)):
            raise Refused(_("{path} is read-only, or not a file. Choose another name.", path=printable(str(path))))
        write_whole(path, text.encode("utf-8"), durably=durably)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise Refused(unwritable(path, reason)) from None


def free_name(title: str) -> Path:
    """A name in the working folder that any system accepts and no file has."""
    stem = re.sub(r"[\W_]+", "-", slug(title))[:50].strip("-")
    if not stem or _WINDOWS_DEVICE.fullmatch(stem):
        stem = f"encounter-{stem}".strip("-")
    path, number = Path(f"{stem}.toml"), 1
    while os.path.lexists(path):
        number += 1
        path = Path(f"{stem}-{number}.toml")
    return path


def title_for(path: Path) -> str:
    words = printable(path.stem).replace("-", " ").replace("_", " ")[:80]
    return words[:1].upper() + words[1:]
