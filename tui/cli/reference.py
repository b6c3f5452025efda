"""`fracas roll`, `odds` and `rules`."""

import json as json_format
import shutil
import sys
import textwrap
from itertools import accumulate
from random import Random
from typing import TYPE_CHECKING, Annotated

import typer

from systems.core.errors import Refused
from systems.core.wording.language import _
from systems.core.wording.text import printable
from tui.cli.common import Json, Seed, warn

if TYPE_CHECKING:
    from systems.core.dice.throws import Dice
    from systems.core.play.system import System


commands = typer.Typer()
Expression = Annotated[list[str], typer.Argument(metavar="EXPR", help=_("Dice, such as 2d6+3, d% or 4d6kh3."))]
# In `1d6 -1` and `2d6 -2d4kh1`, what follows the minus is no option, not even -h.
_TAKES_MINUS = {"ignore_unknown_options": True, "help_option_names": ["--help"]}


def _read_dice(context: typer.Context, words: list[str]) -> "Dice":
    from systems.core.dice.notation import parse_dice
    from systems.registry import game_notation

    if "-h" in words:
        print(context.get_help())
        raise typer.Exit
    for word in words:
        if word.startswith("--"):
            context.fail(_("No such option: {option}", option=printable(word[:40])))
    return parse_dice(" ".join(words), game_notation)


def _print_json(document: object) -> None:
    print(json_format.dumps(document))


@commands.command(help=_("Roll dice, or read real ones."), context_settings=_TAKES_MINUS)
def roll(
    context: typer.Context,
    expression: Expression,
    faces: Annotated[
        str | None, typer.Option("--dice", metavar="FACES", help=_("What real dice show, such as 4,4,7."))
    ] = None,
    seed: Seed = None,
    json: Json = False,
) -> None:
    from systems.core.dice.faces import read_throw, throw_as_json
    from tui.dice_text import roll_line

    dice, luck = _read_dice(context, expression), Random(seed)
    throw = dice.roll(luck.choice) if faces is None else read_throw(dice, faces)
    if json:
        _print_json(throw_as_json(throw))
    else:
        print(roll_line(throw))


@commands.command(help=_("Draw the exact chances of each total."), context_settings=_TAKES_MINUS)
def odds(context: typer.Context, expression: Expression, json: Json = False) -> None:
    from tui.dice_text import odds_lines

    dice = _read_dice(context, expression)
    if not json:
        print(*odds_lines(dice, shutil.get_terminal_size().columns), sep="\n")
        return
    totals = dice.distribution
    lower = accumulate(totals.weights.values(), initial=0)
    chances = [
        {"total": value, "chance": ways / totals.total, "at_least": (totals.total - below) / totals.total}
        for (value, ways), below in zip(totals.weights.items(), lower, strict=False)
    ]
    cut = [{"sides": sides, "extra_dice": extra} for sides, extra in dice.cut_offs.items()]
    cut_off = {"cut_off": cut} if cut else {}
    ends = {"min": min(totals.weights), "max": max(totals.weights)}
    _print_json({"dice": str(dice), "mean": float(totals.mean()), **ends, "chances": chances} | cut_off)


@commands.command(help=_("Show a game's rules, where each comes from and the key that changes it."))
def rules(
    name: Annotated[str | None, typer.Argument(metavar="[SYSTEM]", help=_("Leave it out to list the games."))] = None,
    json: Json = False,
) -> None:
    from systems.registry import load_system

    if name is None:
        _list_games(json)
        return
    system = load_system(name)
    if json:
        entries = [
            {"key": key, "origin": entry.origin, "about": _(entry.about), "value": entry.value}
            | ({"choices": entry.choices} if entry.choices else {})
            for key, entry in system.rulebook.entries.items()
        ]
        _print_json({"system": system.name, "title": system.title, "rules": entries})
    else:
        _print_rules(system)


def _print_rules(system: "System") -> None:
    from rich.console import Console

    from tui.rules_text import rule_lines

    console = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
    for text, tone in rule_lines(system):
        indent = " " * (len(text) - len(text.lstrip()) + (4 if tone == "plain" else 0))
        if sys.stdout.isatty():
            text = textwrap.fill(text, max(30, console.width), subsequent_indent=indent, break_on_hyphens=False)
            console.print(text, style={"heading": "bold underline", "dim": "dim"}.get(tone))
        else:
            print(text)


def _list_games(json: bool) -> None:
    from systems.registry import load_system, system_names

    games = []
    for name in system_names():
        try:
            games.append({"system": name, "title": load_system(name).title})
        except Refused as refusal:
            warn([str(refusal)])
    if json:
        _print_json({"systems": games})
        return
    width = max((len(game["system"]) for game in games), default=0)
    for game in games:
        print(f"{game['system']:{width}}  {_(game['title'])}")
    print(_("To read one: fracas rules SYSTEM"))
