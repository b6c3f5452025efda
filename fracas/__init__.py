"""Fracas from Python: play, replay and simulate fights, and roll dice. To add a game, see `fracas.system`.

These two modules are the whole public surface. Everything else that is installed with them is free to change.
"""

from systems.core.errors import Ambiguous, Illegal, Malformed, Refused

# Not imported from `typing`: until this module has loaded, the command cannot catch Ctrl+C.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from fracas._scripting import Fight, import_files, odds, play, replay, rest, roll, simulate, story

__all__ = [
    "Ambiguous",
    "Fight",
    "Illegal",
    "Malformed",
    "Refused",
    "import_files",
    "odds",
    "play",
    "replay",
    "rest",
    "roll",
    "simulate",
    "story",
]

if not TYPE_CHECKING:
    # The engine is loaded on first use, since `python -m fracas --help` and every added game import this package.

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from fracas import _scripting

        return getattr(_scripting, name)

    def __dir__() -> list[str]:
        return __all__
