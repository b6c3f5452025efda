"""The user's own bestiary: a folder for each game, and in it a file for each creature.

A file has its creature's name, so that thousands are listed without opening any.
"""

import os
import re
import unicodedata
from functools import lru_cache
from pathlib import Path
from urllib.parse import unquote

from encounters.folders import data_folder
from systems.core.wording.text import printable

MOST_CREATURES = 10_000
_SUFFIX = ".toml"
#: What some system does not allow in a file's name, or would hide, or keeps for a device.
_UNSAFE = re.compile(r'[<>:"/\\|?*%]|^\.|^(?=(?:con|prn|aux|nul|com\d|lpt\d) *(?:\.|$)).', re.IGNORECASE)


def bestiary_folder(game: str) -> Path:
    return data_folder() / "bestiary" / game


def file_name(creature: str) -> str:
    return _UNSAFE.sub(lambda found: f"%{ord(found[0]):02X}", creature) + _SUFFIX


def own_creatures(game: str) -> dict[str, str]:
    """The name of each one's file."""
    try:
        return _named(tuple(os.listdir(bestiary_folder(game))))  # noqa: PTH208
    except OSError:
        return {}


@lru_cache(maxsize=1)
def _named(files: tuple[str, ...]) -> dict[str, str]:
    return {
        printable(unicodedata.normalize("NFC", unquote(file[: -len(_SUFFIX)]))): file
        for file in sorted(files, key=str.lower)
        if file.lower().endswith(_SUFFIX) and not file.startswith(".")
    }
