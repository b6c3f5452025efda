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

from systems.core.wording.catalog import CONTEXT_END, read_catalog
from systems.core.wording.text import fold

LANGUAGES = ("en", "fr")
SHARED_TERMS = "term"
COMMAND_WORDS = "command"
#: For the few usages that read badly word for word.
WHOLE_USAGES = "usage"
_AGREEING = re.compile(r"\{(\w+):([^{|}]*)\|([^{|}]*)}")

language: ContextVar[str] = ContextVar("language", default="en")
_folders: list[Path] = []


def add_catalogs(folder: Path) -> None:
    """Take translations from the catalogs of a `locale` folder."""
    if folder not in _folders:
        _folders.append(folder)
        _catalog.cache_clear()
        _originals.cache_clear()


@cache
def _catalog(code: str) -> dict[str, str]:
    return {key: text for folder in _folders for key, text in read_catalog(folder, code).items()}


def _(message: str, /, **values: object) -> str:
    """Translate a sentence and fill in its `{fields}`."""
    code = language.get()
    if code != "en":
        message = _catalog(code).get(message, message)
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
        if spellings := catalog.get(context + CONTEXT_END + english):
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
    if whole := _catalog(language.get()).get(WHOLE_USAGES + CONTEXT_END + usage):
        return whole
    return re.sub("[A-Za-z]{2,}", lambda found: (term if found.start() else command_word)(found[0], context), usage)


@cache
def _originals(context: str) -> dict[str, tuple[str, ...]]:
    found: dict[str, tuple[str, ...]] = {}
    prefix = context + CONTEXT_END
    for code in LANGUAGES[1:]:
        for key, text in _catalog(code).items():
            if key.startswith(prefix):
                # A translation may list further accepted spellings after bars: "hache|haches".
                for spelling in map(fold, text.split("|")):
                    found[spelling] = (*found.get(spelling, ()), key.removeprefix(prefix))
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
