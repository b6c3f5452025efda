"""A game's rulebook in words, for `fracas rules` and the help in a fight."""

from collections.abc import Collection, Iterator

from encounters.files.toml_text import key_text, value_text
from systems.core.play.system import System
from systems.core.sheets.rulebook import RuleEntry, Rules
from systems.core.wording.language import N_, _, language
from systems.core.wording.spelling import recognise
from systems.core.wording.text import fold, printable

_ORIGINS = {
    "book": (N_("From the book"), N_("book")),
    "related": (N_("From related sources: a fan reference, a dice program or the parent game"), N_("related")),
    "house": (N_("House rules: our guesses, where no text that we have says it"), N_("house")),
}
#: A table longer than this takes a line for each row.
_ONE_LINE = 72


def rule_lines(system: System, rules: Rules | None = None) -> list[tuple[str, str]]:
    """Unwrapped lines with their tones: heading, plain or dim. `rules` are the values in force in a fight."""
    lines = [
        (_("The rules of {game}", game=_(system.title)), "heading"),
        (_("Fracas is an unofficial play aid. Each game belongs to its authors."), "dim"),
        (_("To change a value, open the rules in the builder, or write its key under [rules] in a file."), "dim"),
        (_("A rule shown without a value has no key, and cannot be changed."), "dim"),
    ]
    for origin, (heading, _word) in _ORIGINS.items():
        entries = {key: entry for key, entry in system.rulebook.entries.items() if entry.origin == origin}
        if entries:
            lines += [("", "plain"), (_(heading), "heading")]
        for key, entry in entries.items():
            lines += [("", "plain"), *_rule(key, entry, getattr(rules, key, entry.value), system)]
    return [(printable(text), tone) for text, tone in lines]


def origin_in_words(origin: str) -> str:
    return _(_ORIGINS[origin][1])


def _rule(key: str, entry: RuleEntry, value: object, system: System) -> Iterator[tuple[str, str]]:
    origin = f"  ({origin_in_words(entry.origin)})"
    about = (f"  {_(entry.about)}", "dim")
    if value is None:
        # Its key is only a heading, in English.
        yield (key.replace("_", " ") if language.get() == "en" else _("Fixed rule")) + origin, "plain"
        yield about
        return
    key = key_text(_key_as_typed(key, system.rulebook.defaults, system))
    value, usual = _as_typed(value, entry, system), _as_typed(entry.value, entry, system)
    if isinstance(value, dict) and isinstance(usual, dict) and len(key + value_text(value)) > _ONE_LINE:
        yield key + origin, "plain"
        yield about
        width = max(len(key_text(name)) for name in value)
        for name, row in value.items():
            yield f"    {key_text(name):{width}} = {value_text(row)}{_change(row, usual.get(name))}", "plain"
    else:
        yield f"{key} = {value_text(value)}{origin}{_change(value, usual)}", "plain"
        yield about
    if entry.choices:
        words = (_word_as_typed(choice, entry.choices, system) for choice in entry.choices)
        yield "  " + _("Choose from: {words}.", words=", ".join(words)), "dim"


def _word_as_typed(word: str, known: Collection[str], system: System) -> str:
    """In the reader's language, if a file that says so is read back as the same word."""
    said = word if language.get() == "en" else system.term(word)
    return said if recognise(said, known, system.name) == word else word


def _key_as_typed(key: str, known: Collection[str], system: System) -> str:
    """Without accents or spaces, for which a key would need quotes. A name keeps them."""
    said = _word_as_typed(key, known, system)
    return fold(said).replace("-", "_") if said != key and key.isidentifier() and key.islower() else said


def _as_typed(value: object, entry: RuleEntry, system: System) -> object:
    if isinstance(value, dict):
        return {_key_as_typed(key, value, system): _as_typed(cell, entry, system) for key, cell in value.items()}
    if isinstance(value, list):
        return [_as_typed(item, entry, system) for item in value]
    return _word_as_typed(value, entry.choices, system) if isinstance(value, str) and value in entry.choices else value


def _change(value: object, usual: object) -> str:
    if value == usual:
        return ""
    return "  ◄ " + (_("added here") if usual is None else _("changed here from {usual}", usual=value_text(usual)))
