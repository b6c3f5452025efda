"""Where Fracas keeps things for the user."""

import os
from pathlib import Path

import platformdirs


def _folder(name: str, usual: str) -> Path:
    """`FRACAS_HOME` gathers everything in one place, as on a memory stick."""
    home = os.environ.get("FRACAS_HOME")
    return Path(home, name) if home else Path(usual)


def data_folder() -> Path:
    return _folder("data", platformdirs.user_data_dir("fracas", appauthor=False))


def config_folder() -> Path:
    return _folder("config", platformdirs.user_config_dir("fracas", appauthor=False))


def saves_folder() -> Path:
    return data_folder() / "saves"
