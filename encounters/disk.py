"""Write a file whole or not at all, and say why it could not be."""

import os
import secrets
import shutil
from contextlib import suppress
from pathlib import Path

from systems.core.errors import Refused
from systems.core.wording.language import _
from systems.core.wording.text import printable


def write_whole(path: Path, content: bytes, *, private: bool = False, durably: bool = True) -> None:
    """Raises `OSError`, and then nothing has changed. Only its owner can ever read a `private` file."""
    # A link stays a link: the file that it points to is what changes.
    target = Path(os.path.realpath(path))
    temporary = target.with_name(f".{secrets.token_hex(6)}.tmp")
    try:
        with open(
            temporary, "xb", opener=lambda name, flags: os.open(name, flags, 0o600 if private else 0o666)
        ) as file:
            file.write(content)
            if durably:
                file.flush()
                os.fsync(file.fileno())
        if not private:
            with suppress(OSError):
                shutil.copymode(target, temporary)
        temporary.replace(target)
    finally:
        with suppress(OSError):
            temporary.unlink()


def shown(path: Path) -> str:
    return printable(str(path))


def reason(error: OSError) -> str:
    return error.strerror or str(error)


def unwritable(path: Path, why: object) -> str:
    return _("{path} cannot be written: {reason}.", path=shown(path), reason=why)


def unreadable(path: Path, error: OSError) -> str:
    return _("{path} cannot be read: {reason}.", path=shown(path), reason=reason(error))


def require_free(path: Path) -> None:
    if os.path.lexists(path):
        raise Refused(_("{path} already exists, and is never overwritten. Choose another name.", path=shown(path)))
