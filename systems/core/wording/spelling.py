"""Recognise a known word however it is written: any case, accents, separators, American or French."""

from collections.abc import Collection

from systems.core.wording.language import SHARED_TERMS, _, language, originals, term
from systems.core.wording.text import fold, listed, nearest

_AMERICAN = {"armor": "armour", "defense": "defence", "specialty": "speciality", "specialties": "specialities"}


def recognise(word: str, known: Collection[str], context: str = SHARED_TERMS, *, translated: bool = True) -> str | None:
    """The member of `known` that `word` spells, if any."""
    if word in known:
        return word
    by_fold = {fold(candidate): candidate for candidate in known}
    folded = fold(word)
    british = "-".join(_AMERICAN.get(part, part) for part in folded.split("-"))
    for spelling in (folded, british):
        if spelling in by_fold:
            return by_fold[spelling]
    if translated and by_fold:
        for english in originals(word, context):
            if fold(english) in by_fold:
                return by_fold[fold(english)]
    return None


def in_french(word: str, context: str) -> str:
    """A file may be in French whatever its reader's language."""
    token = language.set("fr")
    try:
        return term(word, context)
    finally:
        language.reset(token)


def hint(word: str, known: Collection[str], context: str = SHARED_TERMS) -> str:
    """A sentence that points from an unknown word to the right one."""
    close = nearest(word, [*known, *(in_french(candidate, context) for candidate in known)])
    if close:
        return _("Did you mean “{word}”?", word=recognise(close, known, translated=False) or close)
    choices = known if language.get() == "en" else [term(choice, context) for choice in known]
    return _("Choose from: {words}.", words=listed(choices, 20)) if known else ""
