"""The shipped encounters and bestiaries: one folder per game, found by name."""

from pathlib import Path

from systems.core.text import fold

LIBRARY = Path(__file__).parent.parent / "library"
BESTIARY = "bestiary.toml"


def shipped_encounters() -> dict[str, Path]:
    return {path.stem: path for path in sorted(LIBRARY.glob("*/*.toml")) if path.name != BESTIARY}


def bestiary_file(system_name: str, system_folder: Path) -> Path | None:
    """A game from another package may keep its bestiary beside its code."""
    return next((path for path in (LIBRARY / system_name / BESTIARY, system_folder / BESTIARY) if path.is_file()), None)


def locate(name: str | Path) -> Path:
    """The file of that name, or else the shipped encounter."""
    path = Path(name)
    try:
        return path if path.is_file() else shipped_encounters().get(fold(str(name)), path)
    except (OSError, ValueError):
        return path
