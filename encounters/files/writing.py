"""Write an encounter file whole or not at all."""

import os
import re
import secrets
import shutil
from contextlib import suppress
from pathlib import Path

from systems.core.errors import Refused
from systems.core.wording.language import _
from systems.core.wording.text import printable, slug

_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|com\d|lpt\d")


def write_atomically(path: Path, text: str, *, durably: bool = True) -> None:
    """`durably` waits until the disk has it."""
    try:
        # A link stays a link: the file that it points to is what changes.
        target = Path(os.path.realpath(path))
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise Refused(_("{path} is read-only, or not a file. Choose another name.", path=printable(str(path))))
        temporary = target.with_name(f".{secrets.token_hex(6)}.tmp")
        try:
            with temporary.open("xb") as file:
                file.write(text.encode("utf-8"))
                if durably:
                    file.flush()
                    os.fsync(file.fileno())
            with suppress(OSError):
                shutil.copymode(target, temporary)
            temporary.replace(target)
        finally:
            temporary.unlink(missing_ok=True)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise Refused(_("{path} cannot be written: {reason}.", path=printable(str(path)), reason=reason)) from None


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
