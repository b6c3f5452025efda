"""Run the application on the user's own terminal, and say afterwards how to get back to the fight."""

import asyncio
import gc
import os
import shlex
import sys
import traceback
from collections.abc import Callable
from contextlib import closing, suppress
from typing import TYPE_CHECKING

from textual.screen import Screen

from encounters.folders import data_folder
from systems.core.errors import Refused
from systems.core.wording.language import _, language
from systems.core.wording.text import printable
from tui.app import FracasApp
from tui.next_command import RunNext
from tui.settings import Settings

if TYPE_CHECKING:
    from encounters.table.table import Table
    from encounters.views.viewer import Viewer


def run_home_or_fight(file: str | None, settings: Settings) -> None:
    if file is None:
        from tui.screens.home import HomeScreen

        run_app(HomeScreen, settings)
    else:
        from encounters.opening import open_table
        from encounters.views.viewer import GM

        with closing(open_table(file, usual_dice=settings.dice)) as table:
            run_fight(table, GM, settings)


def run_fight(table: "Table", viewer: "Viewer", settings: Settings) -> None:
    from tui.guide.screen import screen_for

    run_app(lambda: screen_for(table, viewer), settings)


def run_app(first_screen: Callable[[], Screen[None]], settings: Settings) -> None:
    with suppress(KeyboardInterrupt):
        asyncio.run(run_app_async(first_screen, settings))


async def run_app_async(
    first_screen: Callable[[], Screen[None]], settings: Settings, resume_with: str = "play"
) -> None:
    gc.freeze()  # The collector need never walk the modules again, while a key waits.
    gc.enable()
    while True:
        app = FracasApp(first_screen, settings)
        code = await app.run_async()
        if not code:
            break
        # Each widget's task holds its own copy of the language, so only a fresh start changes them all.
        language.set(code)
    if app.failure:
        raise Refused(app.failure)
    if app.crash:
        print(_crash_report(app.crash), file=sys.stderr)
    for table in app.tables[-1:]:
        if table.save and not table.save.trouble:
            path = printable(str(table.save.path))
            command = f"  fracas {resume_with} " + (f'"{path}"' if os.name == "nt" else shlex.quote(path))
            print(_("The fight is saved. To resume it:"), command, sep="\n")
    if app.crash:
        raise SystemExit(1)
    if app.next_command:
        raise RunNext([*app.next_command, "--lang", language.get()])


def _crash_report(error: BaseException) -> str:
    report = _("Fracas stopped on an unexpected error: {error}", error=printable(repr(error)))
    with suppress(OSError):
        path = data_folder() / "last-error.txt"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("".join(traceback.format_exception(error)), encoding="utf-8", errors="replace")
        report += "\n" + _("The details, for a bug report, are in {path}", path=printable(str(path)))
    return report
