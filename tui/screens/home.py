"""The home screen: resume a fight, pick an encounter, or make one."""

from functools import partial
from pathlib import Path

from textual.app import ComposeResult

from encounters.files.library import DIFFICULTIES, Summary, shipped_encounters, summaries
from encounters.files.loader import load_encounter
from encounters.saves.listing import SaveSummary, list_saves, summary_of_save
from systems.core.errors import Refused
from systems.core.wording.language import LANGUAGES, _, language
from systems.core.wording.text import printable
from tui.keymap import shown_key
from tui.phrases import dice_modes
from tui.screens.base import KeyedScreen
from tui.screens.listings import encounter_item, game_name, local_files
from tui.settings import remember
from tui.widgets.drawing import Row, Span, flow, spread, wrap
from tui.widgets.keybar import KeyBar
from tui.widgets.pane import Pane
from tui.widgets.picker import Item, Picker
from tui.widgets.prompt import chips

_RECENT = 4
_MORE = "more"


def _save_item(save: SaveSummary) -> Item:
    state = _("finished") if save.winner else _("under way")
    return Item(_(save.title), save, aside=f"{state} · {save.played:%Y-%m-%d %H:%M} · {game_name(save.system)}")


class _Banner(Pane):
    DEFAULT_CSS = "_Banner { height: 1; }"

    def draw(self, width: int, height: int) -> list[Row]:
        name = [Span(" "), Span(" FRACAS ", "lit"), Span("  " + _("Run, replay and simulate tabletop fights"), "dim")]
        return [spread(name, [], width)]


class _Footnotes(Pane):
    """What the chosen item is, and the settings."""

    DEFAULT_CSS = "_Footnotes { height: 3; }"
    about = ""
    settings: tuple[Row, ...] = ()

    def draw(self, width: int, height: int) -> list[Row]:
        lines = [*wrap(self.about, max(4, width - 4), 0), ""][:2]
        return [
            *([Span("  " + line)] for line in lines),
            *([Span(" "), *row] for row in flow(self.settings, width - 1)),
        ]


class HomeScreen(KeyedScreen):
    def __init__(self) -> None:
        super().__init__()
        self.footnotes, self.keybar = _Footnotes(), KeyBar()
        self.picker = Picker(_("Pick a fight"), self._open, self._describe)
        self._all_saves = False
        self._played = 0

    def compose(self) -> ComposeResult:
        yield from (_Banner(), self.picker, self.footnotes, self.keybar)

    def on_screen_resume(self) -> None:
        """After a fight, its save is the likeliest pick. After anything else, the cursor stays where it was."""
        played, self._played = self._played, len(self.fracas.tables)
        items, chosen = self._items(), self.picker.value if played == self._played else None
        self.picker.show(items, next((i for i, item in enumerate(items) if chosen and item.value == chosen), 0))

    def _items(self) -> list[Item]:
        local = local_files()
        saves = sorted(
            {*list_saves(), *filter(None, map(summary_of_save, local))}, key=lambda save: save.played, reverse=True
        )
        shown = saves if self._all_saves or len(saves) <= _RECENT + 1 else saves[:_RECENT]
        more = (
            [Item(_("{count} older {count:fight|fights}…", count=len(saves) - len(shown)), _MORE)]
            if shown != saves
            else []
        )
        shipped = sorted(
            summaries(shipped_encounters().values()),
            key=lambda found: (
                found.system,
                DIFFICULTIES.index(found.difficulty) if found.difficulty in DIFFICULTIES else 0,
            ),
        )
        sections = {
            _("Resume a fight"): [*map(_save_item, shown), *more],
            _("In this folder"): [encounter_item(found) for found in summaries(local)],
            _("Ready to play"): [encounter_item(found) for found in shipped],
        }
        return [item for title, items in sections.items() if items for item in (Item(title), *items)]

    def _describe(self) -> None:
        chosen, settings = self.picker.value, self.fracas.settings
        hints = [("enter", _("open"))]
        self.footnotes.about = ""
        if isinstance(chosen, SaveSummary):
            self.footnotes.about = printable(str(chosen.path))
            hints = [("enter", _("resume")), ("r", _("replay"))]
        elif isinstance(chosen, Summary):
            self.footnotes.about = _(chosen.about) if chosen.about else printable(str(chosen.path))
            hints = [("enter", _("play")), ("s", _("simulate")), ("e", _("edit"))]

        switches = [
            ("d", dice_modes()[settings.dice or "auto"]),
            ("t", _("light theme") if settings.theme == "dark" else _("dark theme")),
            ("l", "français" if language.get() == "en" else "English"),
        ]
        self.footnotes.settings = tuple(chips([(key, label, partial(self.press, key)) for key, label in switches]))
        self.footnotes.redraw()
        hints += [("n", _("new encounter")), ("q", _("quit"))]
        self.keybar.show([(shown_key(key), label, partial(self.press, key)) for key, label in hints])

    def _open(self, chosen: Summary | SaveSummary | str) -> None:
        if isinstance(chosen, str):
            self._all_saves = True
            self.picker.show(self._items(), _RECENT + 1)
        else:
            self.fracas.play(chosen.path)

    def press(self, key: str) -> None:
        chosen, settings = self.picker.value, self.fracas.settings
        encounter = chosen.path if isinstance(chosen, Summary) else None
        if key == "r" and isinstance(chosen, SaveSummary):
            self.fracas.replay(chosen.path)
        elif key == "s" and encounter:
            self._simulate(encounter)
        elif key == "n" or (key == "e" and encounter):
            from tui.builder.screen import BuilderScreen

            self.app.push_screen(BuilderScreen(encounter if key == "e" else None))
        elif key == "d":
            self._change("dice", {"auto": "players", "players": "ask", "ask": "auto"}[settings.dice or "auto"])
        elif key == "t":
            self._change("theme", "light" if settings.theme == "dark" else "dark")
        elif key == "l":
            self._change("language", LANGUAGES[(LANGUAGES.index(language.get()) + 1) % len(LANGUAGES)])
        elif key == "q":
            self.fracas.leave()
        else:
            self.picker.press(key)

    def _simulate(self, path: Path) -> None:
        from tui.simulation.screen import SimulationScreen

        try:
            self.app.push_screen(SimulationScreen(load_encounter(path)))
        except Refused as refusal:
            self.fracas.report(str(refusal))

    def _change(self, key: str, value: str) -> None:
        setattr(self.fracas.settings, key, value)
        try:
            remember(key, value)
        except (OSError, ValueError) as error:
            self.fracas.say(_("The setting holds for now, but could not be saved: {reason}", reason=error), error=True)
        if key == "language":
            self.app.exit(value)
        self.fracas.wear_theme()
        self._describe()
