"""The Typer application, put together from each module's commands."""

from importlib import import_module

import typer

from systems.core.wording.language import _
from tui.cli.play import home
from tui.cli.translating import Command, Group

_MODULES = ("play", "host", "saves", "simulate", "files", "importing", "reference")


def application(arguments: list[str]) -> typer.Typer:
    app = typer.Typer(
        cls=Group,
        help=_("Run, replay and simulate tabletop fights. With no command, open the home screen."),
        epilog=_("--lang en|fr goes with any command."),
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback(invoke_without_command=True)(home)
    # A GM who opens the home screen or starts a fight need not wait for the other commands to be built.
    for name in _MODULES[:1] if arguments[:1] in ([], ["play"]) else _MODULES:
        app.registered_commands += import_module(f"tui.cli.{name}").commands.registered_commands
    for command in app.registered_commands:
        command.cls = Command
    return app
