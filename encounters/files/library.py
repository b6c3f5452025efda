"""The shipped encounters and bestiaries: one folder per game, found by name."""

import os
from pathlib import Path

from systems.core.wording.text import fold

LIBRARY = Path(__file__).parent.parent / "library"
BESTIARY = "bestiary.toml"
#: The title of the encounter that the screen plays with a guide.
GUIDED_TITLE = "Guided fight"
DIFFICULTIES = ("easy", "fair", "deadly")


def shipped_encounters() -> dict[str, Path]:
    return {path.stem: path for path in sorted(LIBRARY.glob("*/*.toml")) if path.name != BESTIARY}


def is_shipped(path: Path) -> bool:
    return Path(os.path.realpath(path)).is_relative_to(LIBRARY.resolve())


def bestiary_file(system_name: str, system_folder: Path) -> Path | None:
    """A game from another package may keep its bestiary beside its code."""
    is_built_in = system_folder.parent == LIBRARY.parents[1] / "systems"
    path = (LIBRARY / system_name if is_built_in else system_folder) / BESTIARY
    return path if path.is_file() else None


def locate(name: str | Path) -> Path:
    """The file of that name, or else the shipped encounter."""
    path = Path(name)
    try:
        return path if path.is_file() else shipped_encounters().get(fold(str(name)), path)
    except (OSError, ValueError):
        return path


def toml_files_in(folder: Path) -> list[Path]:
    try:
        return sorted(path for path in folder.iterdir() if path.suffix.lower() == ".toml")
    except (OSError, ValueError):
        return []
