"""The options that several commands share."""

import sys
from contextlib import closing
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer

from systems.core.errors import Refused
from systems.core.wording.language import _

if TYPE_CHECKING:
    from encounters.table.table import Table
    from tui.settings import Settings


class DiceMode(StrEnum):
    auto = "auto"
    ask = "ask"
    players = "players"


File = Annotated[
    str, typer.Argument(metavar="FILE", help=_("An encounter file, a shipped encounter's name, or a save."))
]
Seed = Annotated[int | None, typer.Option(metavar="N", help=_("The same seed gives the same dice."))]
Dice = Annotated[DiceMode | None, typer.Option(help=_("Who rolls: Fracas, everyone with real dice, or the players."))]
SavePath = Annotated[Path | None, typer.Option("--save", metavar="PATH", help=_("Save here, not in the data folder."))]
NoSave = Annotated[bool, typer.Option("--no-save", help=_("Keep no save."))]
Recover = Annotated[bool, typer.Option("--recover", help=_("Of a damaged save, take the steps before the damage."))]
Plain = Annotated[
    bool, typer.Option("--plain", help=_("Plain lines in place of the screen: suits a screen reader or a pipe."))
]
Json = Annotated[bool, typer.Option("--json", help=_("JSON, for scripts."))]
Party = Annotated[
    str | None, typer.Option("--party", metavar="FILE", help=_("Your own heroes, in place of those with a player."))
]
As = Annotated[str | None, typer.Option("--as", metavar="PLAYER", help=_("Show only what this player would see."))]


class Opening(NamedTuple):
    """The options with which `play` and `host` open a table."""

    file: str
    seed: int | None
    dice: DiceMode | None
    save: Path | None
    no_save: bool
    recover: bool
    party: str | None
    settings: "Settings"

    def trial(self) -> "Table":
        """A table to check the other options against, so that a refusal leaves no empty save behind."""
        return self._open(save=False)

    def table(self) -> "closing[Table]":
        if self.save and self.no_save:
            raise Refused(_("--save and --no-save contradict each other. Give one."))
        return closing(self._open(self.save or not self.no_save))

    def _open(self, save: Path | bool) -> "Table":
        from encounters.opening import open_table

        dice = self.dice.value if self.dice else None
        return open_table(self.file, self.seed, dice, save, self.recover, self.settings.dice, self.party)


def parting_words(table: "Table") -> list[str]:
    """For a GM who leaves without a screen to ask them: what would otherwise be lost in silence."""
    from encounters.commands.keeping import file_is_behind

    behind = _("The party's file does not have this fight, since “keep” was not typed.")
    return list(filter(None, [table.warning(), behind if file_is_behind(table) else ""]))


def has_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def require_terminal() -> None:
    if not has_terminal():
        raise Refused(_("This screen needs a terminal. For a pipe or a script, see --plain and --json in --help."))


def warn(lines: list[str]) -> None:
    for line in lines:
        print(line, file=sys.stderr)
