"""The host's secrets on disk: files that only their owner can read, replaced whole or not at all."""

from contextlib import suppress
from pathlib import Path

from encounters.disk import write_whole
from encounters.folders import data_folder


def secret_path(name: str) -> Path:
    return data_folder() / "remote" / name


def read_secret(name: str) -> bytes | None:
    """None if there is no such file. Raises `OSError`."""
    path = secret_path(name)
    try:
        content = path.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return None
    with suppress(OSError):
        path.chmod(0o600)  # A copy or a restored backup may have lost its mode.
    return content


def write_secret(name: str, content: bytes) -> None:
    """Raises `OSError`."""
    path = secret_path(name)
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    write_whole(path, content, private=True)
