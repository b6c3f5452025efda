"""`fracas replay` and `fracas report`."""

from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from systems.core.errors import Refused
from systems.core.wording.language import _
from tui.cli.common import As, Json, Plain, Recover, Seed, has_terminal, warn

if TYPE_CHECKING:
    from encounters.saves.history import History
    from encounters.views.viewer import Viewer


commands = typer.Typer()
Save = Annotated[Path, typer.Argument(metavar="SAVE", help=_("A saved fight."))]
Verify = Annotated[bool, typer.Option("--verify", help=_("Rerun the rules on the recorded dice, and compare."))]
Branch = Annotated[
    int | None, typer.Option("--branch", metavar="STEP", help=_("Make a new save from a step that --plain lists."))
]
Story = Annotated[bool, typer.Option("--story", help=_("One page for the players: odds, turning points and luck."))]
Html = Annotated[bool, typer.Option("--html", help=_("The story as one HTML file. Add: > story.html"))]
BranchPath = Annotated[Path | None, typer.Option("--save", metavar="PATH", help=_("Where --branch saves."))]


@commands.command(help=_("Step through a save, check it, or branch from it."))
def replay(
    context: typer.Context,
    file: Save,
    plain: Plain = False,
    json: Json = False,
    player: As = None,
    verify: Verify = False,
    recover: Recover = False,
    branch: Branch = None,
    save: BranchPath = None,
    seed: Seed = None,
) -> None:
    from encounters.opening import open_replay
    from encounters.views.viewer import viewer_in

    if branch is None and (save or seed is not None):
        raise Refused(_("--save and --seed go with --branch STEP."))
    history, notices = open_replay(file, recover)
    viewer = viewer_in(history.fight_at(history.head.number), player)
    if not (plain or json or verify or branch is not None) and has_terminal():
        from tui.launch import run_app
        from tui.screens.replay import ReplayScreen

        run_app(lambda: ReplayScreen(history, viewer, notices), context.obj)
        return
    warn(notices)
    if verify:
        _verify(history, viewer, quiet=json or branch is not None)
    if branch is not None:
        _branch(history, branch, seed, save)
    elif json:
        _print_json(history, viewer)
    elif plain or not verify:
        _print_plain(history, viewer)


@commands.command(help=_("Write an account of a fight: every line of it, or its story in one page."))
def report(file: Save, player: As = None, recover: Recover = False, story: Story = False, html: Html = False) -> None:
    from encounters.opening import open_replay
    from encounters.report import report as account
    from encounters.views.viewer import viewer_in

    history, notices = open_replay(file, recover)
    viewer = viewer_in(history.fight_at(history.head.number), player)
    warn(notices)
    if story or html:
        from rich.console import Console

        from tui.story.pages import story_page

        with Console(stderr=True).status(_("Working out the chances…")):
            page = story_page(history, viewer, html)
        print(page, end="")
    else:
        print(account(history, viewer), end="")


def _verify(history: "History", viewer: "Viewer", quiet: bool) -> None:
    from encounters.table.verify import verify

    if difference := verify(history):
        raise Refused(str(difference) if viewer.is_gm else _("A step differs. Leave out --as to see which."))
    if not quiet:
        print(_("Verified: the rules give every step as it was saved."))


def _branch(history: "History", step: int, seed: int | None, save: Path | None) -> None:
    from encounters.disk import shown, unwritable
    from encounters.opening import branch

    with closing(branch(history, step, seed, save=save or True)) as table:
        assert table.save
        if table.save.trouble:
            raise Refused(unwritable(table.save.path, table.save.trouble))
        warn(table.notices)
        print(shown(table.save.path))


def _print_json(history: "History", viewer: "Viewer") -> None:
    import json

    from encounters.opening import last_view
    from encounters.views.as_json import view_as_json

    view = last_view(history, viewer)
    print(json.dumps(view_as_json(view, [line.text for line in view.log.lines()])))


def _print_plain(history: "History", viewer: "Viewer") -> None:
    from encounters.views.view import Viewpoint
    from tui.line_mode import card_line
    from tui.phrases import awaited, outcome

    view = Viewpoint(viewer).view(history, len(history.path) - 1)
    for depth, number in enumerate(history.path):
        # The lines typed, and even their number, would give secrets away.
        if viewer.is_gm:
            print(_("Step {step}: {command}", step=number, command=view.in_words(history.steps[number].command)))
        for line in view.log.chunk(depth):
            print("  " * viewer.is_gm + line.text)
    print("", *map(card_line, view.cards), outcome(view) if view.winner else awaited(view), sep="\n")
