"""Command lines as their reader would type them. Saves keep the English ones."""

import re
from collections.abc import Mapping

from encounters.views.naming import type_in_words
from systems.core.play.words import quote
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
