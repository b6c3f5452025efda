"""Wording in the reader's language, through gettext.

The language belongs to the running context, so each SSH guest has their own. Sentences go through `_`. A game's
vocabulary (sheet keys, modifiers, weapons) goes through `term`, with the system's name as gettext's context, because
two books translate one English word differently. Command words have the context `command`.
"""

import re
from collections.abc import Mapping
from contextvars import ContextVar
from functools import cache
from pathlib import Path

from systems.core.wording.text import fold

LANGUAGES = ("en", "fr")
SHARED_TERMS = "term"
COMMAND_WORDS = "command"
#: For the few usages that read badly word for word.
WHOLE_USAGES = "usage"
_STRINGS = r'((?:".*\n)+)'
_ENTRY = rf"^((?:#.*\n)*)(?:msgctxt {_STRINGS})?msgid {_STRINGS}msgstr {_STRINGS}"
_AGREEING = re.compile(r"\{(\w+):([^{|}]*)\|([^{|}]*)}")
_ESCAPES = {"n": "\n", "t": "\t"}

language: ContextVar[str] = ContextVar("language", default="en")
_folders: list[Path] = []


def add_catalogs(folder: Path) -> None:
    """Take translations from the `LANGUAGE.po` files of a folder."""
    if folder not in _folders:
        _folders.append(folder)
        _catalog.cache_clear()
        _originals.cache_clear()


def _unquoted(strings: str) -> str:
    text = "".join(line.strip()[1:-1] for line in strings.split("\n"))
    return re.sub(r"\\(.)", lambda found: _ESCAPES.get(found[1], found[1]), text) if "\\" in text else text


@cache
def _read(path: Path) -> dict[tuple[str, str], str]:
    """The finished entries of a catalog. A general parser would delay the first screen."""
    if not path.is_file():
        return {}
    entries = re.findall(_ENTRY, path.read_text(encoding="utf-8-sig") + "\n", re.MULTILINE)
    return {
        (_unquoted(context), _unquoted(english)): text
        for comments, context, english, strings in entries
        if _unquoted(english) and (text := _unquoted(strings)) and not re.search("#,.*fuzzy", comments)
    }


@cache
def _catalog(code: str) -> dict[tuple[str, str], str]:
    return {key: text for folder in _folders for key, text in _read(folder / f"{code}.po").items()}


def _(message: str, /, **values: object) -> str:
    """Translate a sentence and fill in its `{fields}`."""
    code = language.get()
    if code != "en":
        message = _catalog(code).get(("", message), message)
    return fill(message, values) if values else message


def fill(message: str, values: Mapping[str, object]) -> str:
    """`{count:fight|fights}` is the word that agrees with `count`. French has the singular for none, too."""
    if "|" in message:
        singular = ("1",) if language.get() == "en" else ("0", "1")
        message = _AGREEING.sub(lambda found: found[2 if str(values[found[1]]) in singular else 3], message)
    return message.format(**values)


def colon() -> str:
    """As it follows a label."""
    return ":" if language.get() == "en" else "\u00a0:"


def with_decimal_mark(number: str) -> str:
    return number if language.get() == "en" else number.replace(".", ",")


def N_(message: str) -> str:
    """Mark a sentence that is translated later, when its reader is known."""
    return message


def _translated(word: str, *contexts: str) -> str:
    english, code = word.replace("_", " "), language.get()
    if code == "en":
        return english
    catalog = _catalog(code)
    for context in contexts:
        if spellings := catalog.get((context, english)):
            return spellings.partition("|")[0]
    return _untranslated(english)


def _untranslated(english: str) -> str:
    """Unknown words, such as a GM's own weapon, stay as they are."""
    return english


def term(word: str, context: str = SHARED_TERMS) -> str:
    """A game's word for something."""
    return _translated(word, context, SHARED_TERMS, COMMAND_WORDS)


def command_word(word: str, context: str = SHARED_TERMS) -> str:
    """A word as it is typed: the verb, where `term` gives the noun."""
    return _translated(word, COMMAND_WORDS, context, SHARED_TERMS)


def usage_in_words(usage: str, context: str = SHARED_TERMS) -> str:
    """A command's usage, such as `heal NAME N`, word for word. Its first word is the verb."""
    if language.get() == "en":
        return usage
    if whole := _catalog(language.get()).get((WHOLE_USAGES, usage)):
        return whole
    return re.sub("[A-Za-z]{2,}", lambda found: (term if found.start() else command_word)(found[0], context), usage)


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
    if not folded:
        return ()
    return tuple(
        english for place in (context, COMMAND_WORDS, SHARED_TERMS) for english in _originals(place).get(folded, ())
    )


add_catalogs(Path(__file__).parents[1] / "locale")
