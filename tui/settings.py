"""The user's settings: one TOML file in their config folder."""

import locale
import os
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from encounters.files.decoding import decode, with_plain_line_ends
from encounters.folders import config_folder
from systems.core.errors import Malformed, Refused
from systems.core.sheets import fields
from systems.core.sheets.schema import KeyPath, Kind, Reading, read_record
from systems.core.wording.language import LANGUAGES, _


class _Keys(Kind):
    def read(self, value: object, path: KeyPath, reading: Reading) -> dict[str, str]:
        if not isinstance(value, Mapping) or not all(isinstance(key, str) and key.strip() for key in value.values()):
            raise Malformed(_("Expected a table of keys and values, such as {example}.", example='undo = "z"'))
        return dict(value)


@dataclass
class Settings:
    language: str | None = fields.word(None, LANGUAGES)
    theme: str = fields.word("dark", ("dark", "light"))
    dice: str | None = fields.word(None, ("auto", "ask", "players"))
    #: The cursor starts on what a fighter's tactics would do, rather than on the plain default.
    suggest: bool = fields.flag(True)
    #: Each key is one die, and a full pool moves on by itself.
    one_key_dice: bool = fields.flag()
    #: The party file that stands in for the heroes of its game's encounters, on the screens.
    party: str = fields.text(longest=4096)
    #: From a binding's id to its key.
    keys: dict[str, str] = field(default_factory=dict, metadata={"kind": _Keys()})
    #: What was wrong with the file. Its other settings still hold.
    problems: list[str] = field(default_factory=list)


def dice_modes() -> dict[str, str]:
    return {
        "auto": _("Fracas rolls all the dice"),
        "players": _("Players roll real dice"),
        "ask": _("Everyone rolls real dice"),
    }


def settings_file() -> Path:
    return config_folder() / "settings.toml"


def _text_of(path: Path) -> str:
    return with_plain_line_ends(decode(path.read_bytes()))


def load_settings() -> Settings:
    path = settings_file()
    try:
        document = tomllib.loads(_text_of(path))
    except FileNotFoundError:
        return Settings()
    except (OSError, ValueError, RecursionError, Refused) as error:
        return Settings(problems=[f"{path}: {error}"])
    reading = Reading("settings")
    settings = read_record(Settings, document, (), reading)
    settings.problems = [f"{path}: {'.'.join(map(str, at))}: {message}" for at, message in reading.problems]
    return settings


def remember(key: str, value: str | bool) -> None:
    """Change one setting, and keep the rest of the file as the user wrote it.

    Raises `OSError`, `ValueError` or `Refused`.
    """
    import tomlkit

    from encounters.disk import write_whole

    path = settings_file()
    document = tomlkit.parse(_text_of(path)) if path.exists() else tomlkit.document()
    document[key] = value
    path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, tomlkit.dumps(document).replace("\n", os.linesep).encode())


def language_of_locale(environment: Mapping[str, str] = os.environ) -> str | None:
    """By gettext's own order of variables. Windows has none of them, and is asked directly."""
    name = next((environment[key] for key in ("LC_ALL", "LC_MESSAGES", "LANG") if environment.get(key)), "")
    if not name and environment is os.environ and os.name == "nt":
        name = locale.getlocale()[0] or ""
    # LANGUAGE is a list, the best first. Where it is set, the locale's own language is not asked.
    wishes = (environment.get("LANGUAGE") or name).split(":")
    return next((code for wish in wishes if (code := wish[:2].lower()) in LANGUAGES), None)
