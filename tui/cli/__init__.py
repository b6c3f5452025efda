"""The command line. Each module here has its `commands`, and imports anything heavy only when one of them runs."""

import gc
import sys
from contextlib import suppress

from systems.core.errors import Refused
from systems.core.wording.language import LANGUAGES, _, language
from tui.cli.streams import standard_streams
from tui.next_command import RunNext


def _take_language(arguments: list[str]) -> str | None:
    """Read `--lang` wherever it stands, before the commands' help is worded."""
    for index, argument in enumerate(arguments):
        if argument == "--":
            break
        if argument == "--lang" or argument.startswith("--lang="):
            del arguments[index]
            code = argument.partition("=")[2] or (arguments.pop(index) if index < len(arguments) else "")
            if code.lower() not in LANGUAGES:
                raise Refused(_("--lang takes one of: {languages}.", languages=", ".join(LANGUAGES)))
            return code.lower()
    return None


def main(arguments: list[str] | None = None) -> None:
    # Starting up and drawing make many objects and little garbage; the usual threshold costs a sixth of the time.
    gc.set_threshold(50_000)
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    try:
        with standard_streams(for_script="--json" in arguments or "--version" in arguments):
            try:
                _run(arguments)
            except RunNext as following:
                _run(following.arguments)
    except Refused as refusal:
        _stop(str(refusal), 2)
    except KeyboardInterrupt:
        _stop(_("Stopped by Ctrl+C."), 130)


def _stop(reason: str, status: int) -> None:
    with suppress(OSError):
        print(reason, file=sys.stderr)
    sys.exit(status)


def _run(arguments: list[str]) -> None:
    from tui.settings import language_of_locale, load_settings

    settings = load_settings()
    language.set(_take_language(arguments) or settings.language or language_of_locale() or "en")
    for problem in settings.problems:
        print(problem, file=sys.stderr)
    is_plain = not arguments or (len(arguments) == 2 and arguments[0] == "play" and not arguments[1].startswith("-"))
    if is_plain and sys.stdin.isatty() and sys.stdout.isatty():
        # The two usual ways in have no option to parse, and need not wait for Typer.
        gc.disable()  # Until the screen is about to be drawn.
        from tui.launch import run_home_or_fight

        run_home_or_fight(arguments[1] if arguments else None, settings)
    else:
        from tui.cli.application import application

        application(arguments)(arguments, prog_name="fracas", obj=settings)
