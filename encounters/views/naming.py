"""Shipped names, sides and command lines in the reader's language. Ids and saves keep the English ones."""

import re
from collections.abc import Mapping
from functools import cache

from encounters.files.templates import bestiary
from systems.core.play.fight import DRAW
from systems.core.play.system import System
from systems.core.play.words import quote
from systems.core.sheets.damage_types import IN_FRENCH
from systems.core.wording.language import _, command_word, language, term
from systems.core.wording.text import printable

#: What follows these is the sender's own text.
_FREE_TEXT = ("act", "clear", "effect", "free", "give", "note", "set")
_WORD = re.compile(r'"((?:[^"\\]|\\.)*)"|[^\s,]+')
#: The clauses of an effect. A keyword counts only with what completes it, so that a label such as “takes cover” stays.
_CLAUSE = re.compile(
    r'"(?:[^"\\]|\\.)*"|\b(?:(?P<tick>takes|regains)(?= [0-9d(])|(?P<key>[a-z]+)(?= [+-][0-9d])'
    r"|for (?P<rounds>[0-9]+)(?: (?:round|tour)s?)?|until (?:the )?(?P<ends>start|end) (?:of )?(?P<anchor>\S+)"
    r"|until passes (?P<test>.+?)(?= for | takes | regains |$)|(?P<phrase>cannot act|until hurt|at end)"
    r"|(?<=[0-9] )[a-z]+)\b"
)


@cache
def _shipped_names(system: System) -> frozenset[str]:
    templates = bestiary(system)
    return frozenset((*templates, *(table["alias"] for table in templates.values() if "alias" in table)))


def name_in_words(name: str, system: System) -> str:
    """A name from the bestiary is translated, with its number. A GM's own stays as it is."""
    if language.get() != "en":
        stem = re.sub(" [0-9]+$", "", name)
        if stem in _shipped_names(system):
            return system.term(stem) + name[len(stem) :]
    return printable(name)


@cache
def shipped_labels(system: System) -> frozenset[str]:
    """The effects, weapons, abilities and counters that come with a game."""
    book = system.rulebook
    labels = {"circumstance", *system.ready_effects(system.rule_values(**book.defaults))}
    labels.update(label for entry in book.entries.values() if entry.effects for label in entry.value)
    for table in bestiary(system).values():
        labels.update(name.replace("_", " ") for name in table.get("counters", ()))
        means = [each for key in ("weapons", "abilities") for each in table.get(key, ()) if isinstance(each, dict)]
        labels.update(each["name"] for each in means)
        effects = (*table.get("effects", ()), *(each["inflicts"] for each in means if "inflicts" in each))
        labels.update(words.split()[0] for words in effects)
    return frozenset(labels)


def label_in_words(label: str, system: System) -> str:
    """As for a name: a GM's own label stays as it is."""
    shipped = language.get() != "en" and label.replace("_", " ") in shipped_labels(system)
    return system.term(label) if shipped else type_in_words(label)


def type_in_words(kind: str) -> str:
    return printable(IN_FRENCH.get(kind, kind) if language.get() == "fr" else kind)


def names_in_words(text: str, system: System) -> str:
    """For a sentence that a game has worded itself, with fighters' names as the encounter spells them."""
    if language.get() == "en" or not (names := _shipped_names(system)):
        return text
    longest_first = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return re.sub(rf"\b(?:{longest_first})\b", lambda found: system.term(found[0]), text)


def side_in_words(side: str) -> str:
    return printable(side if language.get() == "en" or "_" in side else term(side))


def check_in_words(test: str, context: str) -> str:
    """What follows the name in a `test` command."""
    return printable(
        test if language.get() == "en" else re.sub(r"[^\s\"]+", lambda found: term(found[0], context), test)
    )


def clauses_in_words(effect: str, ids: Mapping[str, str], context: str) -> str:
    """What an effect does, as its reader would type it."""

    def in_words(found: re.Match[str]) -> str:
        if found["rounds"]:
            return _("for {count} {count:round|rounds}", count=found["rounds"])
        if found["ends"]:
            name = ids.get(found["anchor"], found["anchor"])
            return (
                _("until start of {name}", name=name)
                if found["ends"] == "start"
                else _("until end of {name}", name=name)
            )
        if found["test"]:
            return _("until passes {test}", test=check_in_words(found["test"], context))
        if found["phrase"]:
            return {"cannot act": _("cannot act"), "until hurt": _("until hurt"), "at end": _("as it ends")}[found[0]]
        return term(found[0], context) if found["tick"] or found["key"] else type_in_words(found[0])

    return effect if language.get() == "en" else _CLAUSE.sub(in_words, effect)


def outcome_in_words(winner: str | None, last_round: int) -> str:
    if not winner:
        return _("Unfinished, in round {round}", round=last_round)
    if winner == DRAW:
        return _("A draw, in round {round}", round=last_round)
    return _("Victory for {side}, in round {round}", side=side_in_words(winner), round=last_round)


def command_in_words(command: str, ids: Mapping[str, str], context: str) -> str:
    """A canonical line as its reader would type it. `ids` leads from ids to the reader's words for them."""
    if language.get() == "en":
        return command
    verb = command.removeprefix("all ").partition(" ")[0]

    def in_words(found: re.Match[str]) -> str:
        word = found[0] if found[1] is None else found[1]
        if command[: found.start()] in ("", "all ") and word[:1].isalpha():
            return command_word(word, context)
        if word in ids:
            return quote(ids[word])
        if verb in ("ahead", "always") and word.isalpha():
            return command_word(word, context)
        return found[0] if verb in _FREE_TEXT or not re.fullmatch(r"[^\d\\]+", word) else quote(term(word, context))

    line = _WORD.sub(in_words, command)
    return clauses_in_words(line, ids, context) if verb == "effect" else line
