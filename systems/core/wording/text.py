"""Users' text: made into ids, compared loosely, and kept from driving the terminal."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

_ACCENTS = re.compile("[\u0300-\u036f]")
# Controls, line separators, bidirectional overrides and lone surrogates.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_LOOKALIKES = str.maketrans({"œ": "oe", "æ": "ae", "ß": "ss", "’": "'", "_": "-"})
#: Room for a full bestiary, whose every name is compared at each `add`.
_NAMES_IN_MIND = 16_384


@lru_cache(maxsize=_NAMES_IN_MIND)
def slug(name: str) -> str:
    """The id for a name: `Old Déchen` gives `old-dechen`."""
    bare = _ACCENTS.sub("", unicodedata.normalize("NFD", name.lower()))
    return "-".join(unicodedata.normalize("NFC", bare).split())


@lru_cache(maxsize=_NAMES_IN_MIND)
def fold(text: str) -> str:
    """A form in which two spellings of one word are equal."""
    return slug(text).translate(_LOOKALIKES)


def printable(text: str) -> str:
    """One line of text that a terminal shows rather than obeys."""
    return text if text.isprintable() else _UNPRINTABLE.sub(lambda found: " " if found[0].isspace() else "�", text)


def signed(number: int) -> str:
    return f"+{number}" if number >= 0 else f"−{-number}"


def nearest(word: str, candidates: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The candidate that a misspelt word most likely meant."""
    from difflib import get_close_matches

    by_fold = {fold(candidate): candidate for candidate in candidates}
    close = get_close_matches(fold(word[:80]), by_fold, n=1, cutoff=cutoff)
    return by_fold[close[0]] if close else None


def listed(words: Iterable[str], most: int = 12) -> str:
    everything = list(words)
    return ", ".join(everything[:most]) + (", …" if len(everything) > most else "")
