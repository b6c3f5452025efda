"""The builder's screen: the fighters, a key for everything else, and the panel that a key has opened."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.widgets import OptionList, Static

from encounters.encounter import Encounter
from encounters.files.editing import EditedEncounter
from encounters.files.loader import Examined
from encounters.party.party_file import is_party
from encounters.views.describing import DERIVED_MARK, changed_rules, label_of
from encounters.views.doubts import doubts, sides_of
from systems.core.errors import Refused
from systems.core.wording.language import N_, _
from tui.builder import changes
from tui.builder.adding import Adding
from tui.builder.effects import EffectsPanel
from tui.builder.filing import Filing
from tui.builder.form import FighterForm, SceneForm
from tui.builder.importing import Importing
from tui.builder.includes import Includes, included
from tui.builder.overview import roster_items, sheet_of, state_of, title_of
from tui.builder.panel import Panels
from tui.builder.questions import Ask, Leaving
from tui.builder.rules import RulesPanel
from tui.builder.selection import Selection
from tui.builder.starting import Starting
from tui.builder.templates import TemplatesPanel
from tui.builder.zones import MapPreview, ZonePanel, ZonesPanel
from tui.controls.footer import Footer, WholeFooter
from tui.controls.picker import Picker
from tui.controls.screen import FracasScreen
from tui.controls.text import inked, literal
from tui.keymap import bound
from tui.screens.my_party import choose_party, party_for, with_my_party
from tui.screens.reader import ReaderScreen
from tui.simulation.meter import WinMeter

_PARTS, _FIGHTER = Binding.Group("parts"), Binding.Group("fighter")
_ROOM_FOR_A_MAP = 36


def _update(widget: Static, content: Content, layout: bool = False) -> None:
    """Most keys change none of them, and each update is a repaint."""
    if not (isinstance(widget.content, Content) and content.is_same(widget.content)):
        widget.update(content, layout=layout)


class BuilderScreen(FracasScreen):
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        bound("builder_add", "add", N_("add"), about=N_("Add fighters from the bestiary, or make your own")),
        bound("builder_save", "save", N_("save"), about=N_("Save")),
        bound("builder_save_as", "save_as", about=N_("Save under another name")),
        bound("builder_fight", "fight", N_("fight"), about=N_("Save, and start the fight")),
        bound("undo", "undo", N_("undo"), about=N_("Undo")),
        bound("help", "help", N_("help")),
        bound("quit", "leave", N_("leave"), about=N_("Leave; unsaved work is asked about")),
        bound("builder_count", "fighter('count')", N_("count"), about=N_("How many copies"), group=_FIGHTER),
        bound("builder_side", "fighter('side')", N_("side"), about=N_("Change its side"), group=_FIGHTER),
        bound("builder_player", "fighter('player')", N_("player"), about=N_("Give it a player"), group=_FIGHTER),
        bound("builder_zone", "fighter('zone')", N_("zone"), about=N_("Where it starts"), group=_FIGHTER),
        bound("builder_remove", "fighter('remove')", N_("remove"), about=N_("Remove"), group=_FIGHTER),
        bound("builder_title", "title", N_("title"), about=N_("Name the encounter"), group=_PARTS),
        bound("builder_map", "map", N_("map"), about=N_("Zones, and the ways between them"), group=_PARTS),
        bound("builder_scene", "scene", N_("scene"), about=N_("Surprise, and what else the game asks"), group=_PARTS),
        bound("builder_rules", "rules", N_("rules"), about=N_("Correct a rule's numbers"), group=_PARTS),
        bound("builder_effects", "effects", N_("effects"), about=N_("Name effects, such as Burning"), group=_PARTS),
        bound("builder_templates", "templates", N_("templates"), about=N_("Sheets to use again"), group=_PARTS),
        bound("builder_includes", "includes", N_("includes"), about=N_("Bring in other files"), group=_PARTS),
        bound("builder_import", "import", N_("import"), about=N_("Bring in monsters or a table"), group=_PARTS),
        bound("builder_party", "party", N_("my party"), about=N_("Weigh and play it with a party of yours")),
        bound("add", "add"),
        Binding("right,plus", "fighter('more')"),
        Binding("left,minus", "fighter('fewer')"),
        Binding("delete", "fighter('remove')"),
        *(Binding(digit, f"fighter('count', '{digit}')") for digit in "0123456789"),
        Binding("ctrl+s", "save"),
        Binding("ctrl+z", "undo"),
        Binding("escape", "leave"),
    ]

    def __init__(self, path: Path | None = None, system: str | None = None) -> None:
        """`path` is a file to edit or to make, or a shipped encounter to copy."""
        super().__init__()
        self.panels, self.meter = Panels(), WinMeter()
        self.map = MapPreview()
        self.roster = Picker[int](_("Fighters"), id="roster")
        self._starting, self._system = Starting(self.panels, path, self._take_up), system
        self._filing: Filing | None = None
        self._was_away = False
        #: What there is to say of a party here.
        self._party = ""
        #: The encounter as it would be played, with my party in it.
        self._weighed: Encounter | None = None
        self._drawn: Examined | None = None
        self._sheet, self._note = (
            VerticalScroll(Static(), id="sheet", classes="frame", can_focus=False),
            Static(id="note"),
        )
        self._title, self._state = Static(id="title", classes="line"), Static(id="state", classes="line")
        self._parts, self._fighter_keys, self._keys = WholeFooter(), Footer(), Footer()
        self._parts.add_class("at-rest")
        self._fighter_keys.add_class("at-rest")

    def compose(self) -> ComposeResult:
        yield Horizontal(self._title, self._state, id="heading")
        yield self._parts
        yield self.map
        yield Horizontal(self.roster, self._sheet, self.panels, id="work")
        yield from (self.meter, self._note, self._fighter_keys, self._keys)

    def on_mount(self) -> None:
        try:
            self._starting.start(self._system)
        except Refused as refusal:
            self.app.call_later(self.fracas.fail, str(refusal))
        else:
            self._show()

    def on_screen_suspend(self) -> None:
        self._was_away = True

    def on_screen_resume(self) -> None:
        """An included file may have been edited meanwhile."""
        if self._was_away and self._filing and included(self.draft):
            with self.acting():
                self.draft.look_again()

    def _take_up(self, draft: EditedEncounter, blank: bool) -> None:
        self._filing = Filing(draft, self.panels, self.fracas)
        if blank:
            self.action_add()
            self.action_title()

    @property
    def filing(self) -> Filing:
        assert self._filing, "a game is chosen first"
        return self._filing

    @property
    def draft(self) -> EditedEncounter:
        return self.filing.draft

    def farewell(self) -> str:
        return self._filing.farewell() if self._filing else ""

    # Actions

    @contextmanager
    def acting(self) -> Iterator[None]:
        self.panels.tell("")
        try:
            yield
        except Refused as refusal:
            self.panels.tell(f"✗ {refusal}", "bad")
        if self._filing or self.panels.top:
            self._show()
        elif self.is_active:
            self.fracas.leave()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return bool(self._filing and not self.panels.top and (action != "fighter" or self.draft.entries))

    def action_add(self) -> None:
        self.panels.enter(Adding(self.draft, self._show_roster))

    def action_fighter(self, change: str, *typed: str) -> None:
        getattr(Selection(self.draft, self.roster.value or 0, self.panels, self.fracas.keymap), change)(*typed)

    def action_title(self) -> None:
        advice = _("Type what this encounter is called, or press Enter to leave it for later.")
        typed = self.draft.examined.root.heading.get("title", "")
        self.panels.enter(Ask(_("Title"), advice, lambda title: changes.set_title(self.draft, title), typed=typed))

    def action_scene(self) -> None:
        self.panels.enter(SceneForm(self.draft))

    def action_map(self) -> None:
        self.panels.enter(ZonesPanel(self.draft))

    def action_rules(self) -> None:
        self.panels.enter(RulesPanel(self.draft))

    def action_effects(self) -> None:
        self.panels.enter(EffectsPanel(self.draft))

    def action_templates(self) -> None:
        self.panels.enter(TemplatesPanel(self.draft))

    def action_includes(self) -> None:
        self.panels.enter(Includes(self.draft, self.fracas.edit))

    def action_import(self) -> None:
        self.panels.enter(Importing(self.draft, self._show_roster))

    def action_party(self) -> None:
        choose_party(self.fracas, self._weigh, self.draft.encounter.system.name)

    def on_paste(self, event: events.Paste) -> None:
        with self.acting():
            if self._filing and (not self.panels.top or isinstance(self.panels.top, Adding)):
                self.action_import()
            if isinstance(self.panels.top, Importing):
                self.panels.top.paste(event.text)

    def action_undo(self) -> None:
        self.draft.undo()

    def action_save(self) -> None:
        self.filing.save()

    def action_save_as(self) -> None:
        self.filing.save_as()

    def action_fight(self) -> None:
        self.filing.fight()

    def action_leave(self) -> None:
        self.filing.leave(self.fracas.leave)

    def action_help(self) -> None:
        page = self.key_page(("enter", _("Open the fighter's sheet")), ("← →", _("One copy fewer, or one more")))
        self.app.push_screen(ReaderScreen({_("Keys"): lambda: page}))

    def object_to_exit(self) -> bool:
        """Ctrl+C asks about unsaved work. A second one leaves, and the spare copy keeps it."""
        top = self.panels.top
        if top and top.unsaved:
            top.leave(self.app.exit)
        elif self._filing and self.draft.unsaved and not isinstance(top, Leaving):
            self.filing.leave(self.app.exit)
        else:
            return False
        return True

    def on_option_list_option_selected(self) -> None:
        with self.acting():
            self.panels.open.clear()
            self.panels.enter(FighterForm(self.draft, self.roster.value or 0))

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        if event.option_list is self.roster:
            self._show_sheet()
        elif self.panels.top:
            self._show_advice()

    # Drawing

    def _show(self) -> None:
        draft, top = self.draft if self._filing else None, self.panels.top
        _update(self._title, title_of(draft))
        _update(self._state, state_of(draft), layout=True)
        self.set_class(bool(top), "-busy")
        self.set_class(not draft or bool(top and top.wide), "-whole")
        self.roster.can_focus = not top
        if not top:
            self.set_focus(self.roster)
        self.panels.redraw()
        if draft and draft.examined is not self._drawn:
            self._drawn = draft.examined
            self._show_roster(self.roster.value or 0)
            self._weigh()
        self._show_advice()

    def _weigh(self) -> None:
        encounter, settings = self.draft.encounter, self.fracas.settings
        mine, self._party = party_for(settings, encounter.system.name), ""
        if is_party(self.draft.examined):
            self._party = _("Only heroes are here. Add foes, or save it as a party to bring to other encounters.")
        elif mine and encounter.fighters:
            try:
                encounter = with_my_party(settings, encounter)
                self._party = _("Weighed and played with my party, {title}.", title=mine.title)
            except Refused as refusal:
                self._party = f"✗ {refusal}"
        self._weighed = encounter
        self.meter.display = len(sides_of(encounter)) > 1
        self.meter.show(encounter if self.meter.display else None)
        self._show_advice()

    def _show_roster(self, selected: int) -> None:
        items, selected = roster_items(self.draft), min(selected, len(self.draft.entries) - 1)
        self.roster.show(items, next((at for at, item in enumerate(items) if item.value == selected), 0))
        self._show_sheet()

    def _show_sheet(self) -> None:
        index, sheet = self.roster.value, self._sheet
        copies = [] if index is None else self.draft.entries[index].fighters
        sheet.border_title = inked(label_of(self.draft.encounter.system, copies)) if copies else None
        sheet.border_subtitle = (
            inked(f"{DERIVED_MARK} {_('worked out')}") if copies and copies[0].sheet.derived else None
        )
        sheet.query_one(Static).update("" if index is None else sheet_of(self.draft, index))

    def _show_advice(self) -> None:
        top, (told, ink) = self.panels.top, self.panels.told
        if told and ink == "good" and not top:
            # Whatever else is said, the chances must not pass for those of the heroes in the list.
            told = f"{told} {self._party}".strip()
        advice = literal(told or (top.advice() if top else self._advice()))
        _update(self._note, advice.stylize(f".ink--{ink if told else 'dim'}"))
        self._show_map()
        self._keys.offer(top.hints() if top else self.hints())
        if top:
            return
        encounter = self.draft.encounter
        counts = {
            _("rules"): len(changed_rules(encounter)),
            _("effects"): len(encounter.rules.named_effects),
            _("templates"): len(encounter.templates),
            _("includes"): len(included(self.draft)),
        }
        self._parts.offer(
            [(key, f"{label} ({n})" if (n := counts.get(label)) else label) for key, label in self.hints(_PARTS)]
        )
        arrows = [("enter", _("sheet")), ("left", _("fewer")), ("right", _("more"))]
        self._fighter_keys.offer([*arrows, *self.hints(_FIGHTER)] if self.draft.entries else [])

    def _show_map(self) -> None:
        """While it is being edited, and at rest too where there is room."""
        editing = [panel for panel in self.panels.open if isinstance(panel, ZonesPanel | ZonePanel)]
        roomy = self._filing and self.draft.encounter.ground and self.app.size.height >= _ROOM_FOR_A_MAP
        self.set_class(bool(editing or roomy), "-mapping")
        if editing or roomy:
            self.map.show(self._weighed or self.draft.encounter, editing[-1].aimed if editing else "")

    def _advice(self) -> str:
        if self.draft.encounter.fighters:
            return self._party or " ".join(doubts(self.draft.encounter))
        return _("Press {key} to add the first fighters.", key=self.fracas.keymap["builder_add"])
