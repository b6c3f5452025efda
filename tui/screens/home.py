"""The home screen: resume a fight, pick an encounter, or make one."""

from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.widgets import Static

from encounters.files.library import DIFFICULTIES, GUIDED_TITLE, shipped_encounters
from encounters.files.summaries import Summary, summaries
from encounters.saves.listing import SaveSummary, list_saves, summary_of_save
from systems.core.wording.language import LANGUAGES, N_, _, language
from tui.controls.footer import Footer
from tui.controls.item import Item
from tui.controls.picker import Picker
from tui.controls.screen import FracasScreen
from tui.controls.text import inked
from tui.keymap import bound
from tui.screens import my_party
from tui.screens.menu_items import encounter_item, game_name, local_files
from tui.settings import dice_modes

_RECENT = 4
_MORE = "more"
_Entry = Summary | SaveSummary | str


def _save_item(save: SaveSummary) -> Item[_Entry]:
    state = _("finished") if save.winner else _("under way")
    return Item(_(save.title), save, aside=f"{state} · {save.played:%Y-%m-%d %H:%M} · {game_name(save.system)}")


class HomeScreen(FracasScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        bound("home_replay", "replay", N_("replay"), about=N_("Watch a saved fight again, step by step")),
        bound("simulate", "simulate", N_("simulate"), about=N_("See who is likely to win this encounter")),
        bound("home_edit", "edit", N_("edit"), about=N_("Change this encounter in the builder")),
        bound("home_new", "new", N_("new encounter"), about=N_("Make an encounter of your own")),
        bound("home_party", "party", about=N_("Choose the party that plays every encounter of its game")),
        bound("home_dice", "dice", about=N_("Choose who rolls the dice in new fights")),
        bound("home_theme", "theme", about=N_("Switch between the dark and the light theme")),
        bound("home_language", "language", about=N_("Switch between English and French")),
        bound("help", "help", N_("help")),
        bound("quit", "leave", N_("quit"), about=N_("Leave Fracas")),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.picker = Picker[_Entry](_("Pick a fight"))
        self._about, self._switches, self._footer = Static(id="about"), Footer(), Footer()
        self._all_saves = False
        self._played = 0
        self._mine: Summary | None = None
        self._listed: set[Path] = set()

    def compose(self) -> ComposeResult:
        motto = inked("  " + _("Run, replay and simulate tabletop fights"), "dim")
        yield Static(inked(" FRACAS ", "lit") + motto, classes="line")
        yield self.picker
        yield self._about
        yield self._switches
        yield self._footer

    def on_screen_resume(self) -> None:
        """After a fight, its save is the likeliest pick, and so is a file just built. Otherwise the cursor stays."""
        self._mine = my_party.my_party(self.fracas.settings)
        played, self._played = self._played, len(self.fracas.tables)
        items, chosen = self._items(), self.picker.value if played == self._played else None
        files = {item.value.path: item.value for item in items if isinstance(item.value, Summary)}
        if chosen:
            edited = files.get(chosen.path) if isinstance(chosen, Summary) else chosen
            chosen = next((found for path, found in files.items() if path not in self._listed), edited)
        self._listed = set(files)
        self.picker.show(items, next((i for i, item in enumerate(items) if chosen and item.value == chosen), 0))
        self._describe()

    def _items(self) -> list[Item[_Entry]]:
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
                found.title != GUIDED_TITLE,
                not found.has_map,
                found.system,
                DIFFICULTIES.index(found.difficulty) if found.difficulty in DIFFICULTIES else 0,
            ),
        )
        own, settings = summaries(local), self.fracas.settings
        guided = [] if saves else [shipped.pop(0)]
        sections: dict[str, list[Item[_Entry]]] = {
            _("Resume a fight"): [*map(_save_item, shown), *more],
            _("Parties"): [
                Item(one.title, one, aside=my_party.party_aside(settings, one))
                for one in my_party.parties(settings, own)
            ],
            _("In this folder"): [encounter_item(found, found) for found in own if not found.is_party],
            _("New to Fracas?"): [Item(_(one.title), one, aside=_("start here")) for one in guided],
            _("Ready to play"): [encounter_item(found, found) for found in shipped],
        }
        return [item for title, items in sections.items() if items for item in (Item(title), *items)]

    def on_option_list_option_highlighted(self) -> None:
        self._describe()

    def _describe(self) -> None:
        chosen, settings, keys = self.picker.value, self.fracas.settings, self.fracas.keymap.keys
        about, enter = "", _("open")
        if isinstance(chosen, SaveSummary):
            about, enter = str(chosen.path), _("resume")
        elif isinstance(chosen, Summary):
            about = _(chosen.about) if chosen.about else str(chosen.path)
            playing = _("play with my party") if self._mine and self._mine.system == chosen.system else _("play")
            enter = _("use or rest") if chosen.is_party else playing
        self._about.update(inked(about), layout=False)
        self._switches.offer(
            [
                (keys["home_party"], _("party: {title}", title=self._mine.title[:14]) if self._mine else _("my party")),
                (keys["home_dice"], dice_modes()[settings.dice or "auto"]),
                (keys["home_theme"], _("light theme") if settings.theme == "dark" else _("dark theme")),
                (keys["home_language"], "français" if language.get() == "en" else "English"),
            ]
        )
        self._footer.offer([("enter", enter), *self.hints()])

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        needs = {"replay": SaveSummary, "simulate": Summary, "edit": Summary}
        if action == "simulate" and isinstance(self.picker.value, Summary) and self.picker.value.is_party:
            return False
        return isinstance(self.picker.value, needs.get(action, object))

    @property
    def _path(self) -> Path:
        assert isinstance(self.picker.value, Summary | SaveSummary)
        return self.picker.value.path

    def on_option_list_option_selected(self) -> None:
        if self.picker.value == _MORE:
            self._all_saves = True
            self.picker.show(self._items(), _RECENT + 1)
        elif isinstance(self.picker.value, Summary) and self.picker.value.is_party:
            my_party.party_menu(self.fracas, self.picker.value, self.on_screen_resume)
        else:
            self.fracas.play(self._path)

    def action_replay(self) -> None:
        self.fracas.replay(self._path)

    def action_simulate(self) -> None:
        from encounters.files.loader import load_encounter
        from tui.screens.chances import SimulationScreen

        settings, encounter = self.fracas.settings, load_encounter(self._path)
        mine = my_party.party_for(settings, encounter.system.name)
        self.app.push_screen(SimulationScreen(my_party.with_my_party(settings, encounter), mine.title if mine else ""))

    def action_party(self) -> None:
        my_party.choose_party(self.fracas, self.on_screen_resume)

    def action_edit(self) -> None:
        self.fracas.edit(self._path)

    def action_new(self) -> None:
        self.fracas.edit(None)

    def action_help(self) -> None:
        from tui.screens.reader import ReaderScreen

        page = self.key_page(("↑ ↓", _("Pick a fight")), ("enter", _("Play it, or take it up where it was left")))
        self.app.push_screen(ReaderScreen({_("Keys"): lambda: page}))

    def action_dice(self) -> None:
        self._change("dice", {"auto": "players", "players": "ask", "ask": "auto"}[self.fracas.settings.dice or "auto"])

    def action_theme(self) -> None:
        self._change("theme", "light" if self.fracas.settings.theme == "dark" else "dark")

    def action_language(self) -> None:
        self._change("language", LANGUAGES[(LANGUAGES.index(language.get()) + 1) % len(LANGUAGES)])

    def _change(self, key: str, value: str) -> None:
        self.fracas.change_setting(key, value)
        if key == "language":
            self.app.exit(value)
        self.fracas.wear_theme()
        self._describe()
