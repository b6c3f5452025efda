"""Wording in the reader's language, through gettext.

The language belongs to the running context, so each SSH guest has their own. Sentences go through `_`. A game's
vocabulary (sheet keys, modifiers, weapons) goes through `term`, with the system's name as gettext's context, because
two books translate one English word differently. Command words have the context `command`.
"""

from contextvars import ContextVar
from functools import cache
from pathlib import Path

from systems.core.text import fold

LANGUAGES = ("en", "fr")
SHARED_TERMS = "term"
COMMAND_WORDS = "command"

language: ContextVar[str] = ContextVar("language", default="en")
_folders: list[Path] = []


def add_catalogs(folder: Path) -> None:
    """Take translations from the `LANGUAGE.po` files of a folder."""
    if folder not in _folders:
        _folders.append(folder)
        _catalog.cache_clear()
        _originals.cache_clear()


@cache
def _read(path: Path) -> dict[tuple[str, str], str]:
    import polib

    if not path.is_file():
        return {}
    return {(entry.msgctxt or "", entry.msgid): entry.msgstr for entry in polib.pofile(str(path)) if entry.translated()}


@cache
def _catalog(code: str) -> dict[tuple[str, str], str]:
    return {key: text for folder in _folders for key, text in _read(folder / f"{code}.po").items()}


def _(message: str, /, **values: object) -> str:
    """Translate a sentence and fill in its `{fields}`."""
    code = language.get()
    if code != "en":
        message = _catalog(code).get(("", message), message)
    return message.format(**values) if values else message


def N_(message: str) -> str:
    """Mark a sentence that is translated later, when its reader is known."""
    return message


def term(word: str, context: str = SHARED_TERMS) -> str:
    """A game's word for something. Unknown words, such as a GM's own weapon, stay as they are."""
    english, code = word.replace("_", " "), language.get()
    if code == "en":
        return english
    catalog = _catalog(code)
    return (catalog.get((context, english)) or catalog.get((SHARED_TERMS, english), english)).partition("|")[0]


@cache
def _originals(context: str) -> dict[str, tuple[str, ...]]:
    found: dict[str, tuple[str, ...]] = {}
    for code in LANGUAGES[1:]:
        for (entry_context, english), text in _catalog(code).items():
            if entry_context == context:
                # A translation may list further accepted spellings after bars: "hache|haches".
                for spelling in map(fold, text.split("|")):
                    found[spelling] = (*found.get(spelling, ()), english)
    return found


def originals(word: str, context: str) -> tuple[str, ...]:
    """The English words that a word of another language may stand for."""
    folded = fold(word)
    return tuple(
        english for place in (context, COMMAND_WORDS, SHARED_TERMS) for english in _originals(place).get(folded, ())
    )


add_catalogs(Path(__file__).parent / "locale")
