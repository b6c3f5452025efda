"""Typer words its help and usage errors in a programmer's English, so they are reworded on their way out."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from typer.core import TyperCommand, TyperGroup

from systems.core.errors import Refused
from systems.core.wording.language import N_, _, usage_in_words

if TYPE_CHECKING:
    from typer._click import Context

#: As Typer writes them. One that a later Typer words otherwise stays in English.
_PHRASES = (
    N_("Usage: {usage}"),
    N_("Arguments:"),
    N_("Options:"),
    N_("Commands:"),
    N_("Show this message and exit."),
    N_("[required]"),
    N_("[default:"),
    N_("Try '{command}' for help."),
    N_("Error: {message}"),
    N_("Missing argument '{name}'."),
    N_("No such command '{name}'."),
    N_("Did you mean {names}?"),
    N_("No such option: {option}"),
    N_("(Possible options: {options})"),
    N_("Option '{option}' requires an argument."),
    N_("Option '{option}' does not take a value."),
    N_("Got unexpected extra argument(s) ({arguments})"),
    N_("Missing command."),
    N_("Invalid value for {option}: {reason}"),
)
#: Why a value is invalid, as Typer says it and as we do. Each is all that is left of its line.
_REASONS = {
    "{value} is not a valid int.": N_("{value} is not a whole number."),
    "{value} is not a valid int range.": N_("{value} is not a whole number."),
    "{value} is not in the range {least}<=x<={most}.": N_("Give a number from {least} to {most}, not {value}."),
    "{value} is not in the range x>={least}.": N_("Give {least} or more, not {value}."),
    "{value} is not one of {choices}.": N_("{value} is not one of {choices}."),
    "Path {value} is not readable.": N_("Path {value} is not readable."),
}


def _pattern(phrase: str) -> str:
    return re.sub(r"\\\{(\w+)\\\}", r"(?P<\1>.+?)", re.escape(phrase)) + "$" * phrase.endswith("}")


def _reason(text: str) -> str:
    for phrase, ours in _REASONS.items():
        if found := re.fullmatch(_pattern(phrase), text):
            return _(ours, **found.groupdict())
    return text


def reworded(text: str) -> str:
    for phrase in _PHRASES:
        for found in reversed(list(re.finditer(_pattern(phrase), text, re.MULTILINE))):
            parts = {name: _reason(part) if name == "reason" else part for name, part in found.groupdict().items()}
            text = text[: found.start()] + _(phrase, **parts) + text[found.end() :]
    return text.replace("[OPTIONS] COMMAND [ARGS]...", _("[OPTIONS] COMMAND [ARGS]..."))


@contextmanager
def _usage_errors_reworded() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        # Typer keeps the class of its usage errors private.
        if not hasattr(error, "show"):
            raise
        shown = io.StringIO()
        error.show(shown)
        raise Refused(reworded(shown.getvalue()).rstrip()) from None


class Command(TyperCommand):
    def make_context(
        self, info_name: str | None, args: list[str], parent: "Context | None" = None, **extra: object
    ) -> "Context":
        for parameter in self.params:
            parameter.metavar = parameter.metavar and usage_in_words(parameter.metavar)
        return super().make_context(info_name, args, parent, **extra)

    def get_help(self, ctx: "Context") -> str:
        return reworded(super().get_help(ctx))


class Group(TyperGroup):
    def make_context(
        self, info_name: str | None, args: list[str], parent: "Context | None" = None, **extra: object
    ) -> "Context":
        with _usage_errors_reworded():
            return super().make_context(info_name, args, parent, **extra)

    def invoke(self, ctx: "Context") -> object:
        with _usage_errors_reworded():
            return super().invoke(ctx)

    def get_help(self, ctx: "Context") -> str:
        return reworded(super().get_help(ctx))
