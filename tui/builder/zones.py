"""The builder's map: its zones, their links, and who starts where."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import ClassVar, NamedTuple

from textual.binding import Binding, BindingType

from encounters.encounter import Encounter
from encounters.files.editing import EditedEncounter
from encounters.views.describing import in_words, label_of
from encounters.views.ground import cover_in_words, map_view
from systems.core.ground.zones import DOOR_TO, NEXT_TO, NO_COVER, OVERLOOKS, Ground
from systems.core.sheets import kinds
from systems.core.sheets.distances import in_units, read_distance
from systems.core.sheets.schema import Kind, kinds_of
from systems.core.wording.language import N_, _
from systems.core.wording.text import fold, listed, slug
from tui.builder import changes, map_changes
from tui.builder.panel import ListPanel
from tui.builder.questions import Ask, Suggest
from tui.controls.footer import Hints
from tui.controls.item import Item
from tui.map.frame import cells_for, in_sight
from tui.map.picture import picture
from tui.map.tokens import starting_crowds
from tui.themes import SIDE_INKS
from tui.widgets.drawing import Row, Span, window
from tui.widgets.pane import Pane

_LINKS = {
    NEXT_TO: (N_("next to"), N_("One can walk there, and shoot.")),
    DOOR_TO: (N_("door to"), N_("One can walk there, but not shoot.")),
    OVERLOOKS: (N_("overlooks"), N_("One can shoot there, but there is no way across.")),
}


class MapPreview(Pane):
    def __init__(self) -> None:
        super().__init__()
        self._encounter: Encounter | None = None
        self._aimed = ""

    def show(self, encounter: Encounter, aimed: str) -> None:
        self._encounter, self._aimed = encounter, aimed
        self.redraw()

    def draw(self, width: int, height: int) -> list[Row]:
        encounter = self._encounter
        if not (encounter and encounter.ground):
            return [[], [Span("  " + _("No map yet: everyone can reach everyone."), "dim")]]
        view = map_view(encounter.ground, encounter.system.name)
        cell, room = cells_for(view, width, height).get(self._aimed, (0, 0)), in_sight(view, width, height)
        x, y = (window(0, cell[axis], room[axis], cell[axis] + 1) for axis in (0, 1))
        return picture(view, starting_crowds(encounter, SIDE_INKS), width, height, (x, y), self._aimed).rows


class ZonesPanel(ListPanel[str]):
    """Its items' values are the zones' names."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("delete", "drop")]
    wide = True

    def __init__(self, draft: EditedEncounter) -> None:
        super().__init__(_("Zones"), _("Type a name to add a zone"))
        self._draft = draft

    @property
    def aimed(self) -> str:
        return slug(self.list.value or "")

    def items(self) -> Sequence[Item[str]]:
        ground, typed = self._draft.encounter.ground, fold(self.typed)
        items = [
            Item(zone.name, zone.name, aside=cover_in_words(zone.cover))
            for zone in (ground.zones.values() if ground else ())
            if typed in fold(zone.name)
        ]
        items.sort(key=lambda item: fold(item.label) != typed)
        if typed and all(fold(item.label) != typed for item in items):
            items.insert(0, Item(self.typed, self.typed, aside=_("new")))
        return items

    def advice(self) -> str:
        return _("A zone is a place such as a room or a roof. Fighters start in the first unless told otherwise.")

    def hints(self) -> Hints:
        return [("enter", _("open")), ("delete", _("remove")), ("escape", _("done"))]

    def pick(self, value: str) -> None:
        ground = self._draft.encounter.ground
        if not (ground and slug(value) in ground.zones):
            map_changes.set_in_zone(self._draft, value)
        self.fill()
        items = self.items()
        self.list.show(items, next((at for at, item in enumerate(items) if item.value == value), 0))
        self.panels.enter(ZonePanel(self._draft, value))

    def action_drop(self) -> None:
        if (name := self.list.value) and not self.typed:
            moved = [f.group or f.name for f in self._draft.encounter.fighters if f.zone_at == slug(name)]
            map_changes.rename_zone(self._draft, name, None)
            if moved and (ground := self._draft.encounter.ground):
                names, first = listed(dict.fromkeys(moved), 3), ground.zones[ground.first].name
                self.panels.tell(_("Now starting in {zone}: {names}.", zone=first, names=names), "caution")


class _Line(NamedTuple):
    change: Callable[[], object]
    reset: Callable[[], object] | None = None
    advice: str = ""


class ZonePanel(ListPanel[_Line]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("delete", "reset")]
    wide = True

    def __init__(self, draft: EditedEncounter, name: str) -> None:
        super().__init__(_("Zone"))
        self._draft, self._zone = draft, name

    @property
    def aimed(self) -> str:
        return slug(self._zone)

    @property
    def _ground(self) -> Ground:
        assert self._draft.encounter.ground
        return self._draft.encounter.ground

    def items(self) -> Sequence[Item[_Line]]:
        system, zone = self._draft.encounter.system, self._ground.zones[self.aimed]
        adding = [
            Item(f"+ {_(label)}", _Line(partial(self._choose_other, kind), None, _(about)), ink="dim")
            for kind, (label, about) in _LINKS.items()
        ]
        keys = [
            Item(
                system.term(key),
                _Line(partial(self._change, key, kind), None if key == "name" else partial(self._set, key, None)),
                detail=in_words(system, kind, getattr(zone, key)) or "–",
            )
            for key, kind in kinds_of(system.zone).items()
        ]
        return [*self._links(), *adding, Item("+ " + _("who starts here"), _Line(self._bring), ink="dim"), *keys]

    def _links(self) -> Iterator[Item[_Line]]:
        ground = self._ground
        for first, second, kind, length in ground.links:
            if self.aimed in (first, second):
                other, (label, about) = ground.zones[second if first == self.aimed else first].name, _LINKS[kind]
                cut = partial(map_changes.set_link, self._draft, self._zone, kind, other, None)
                line = _Line(partial(self._ask_length, kind, other, length), cut, _(about))
                yield Item(f"{_(label)} {other}", line, detail=in_units(length, ground.unit))

    def advice(self) -> str:
        return self.list.value.advice if self.list.value else ""

    def hints(self) -> Hints:
        removable = self.list.value and self.list.value.reset
        return [("enter", _("change")), *([("delete", _("remove"))] if removable else []), ("escape", _("done"))]

    def pick(self, value: _Line) -> None:
        value.change()

    def action_reset(self) -> None:
        if self.list.value and self.list.value.reset:
            self.list.value.reset()

    def _set(self, key: str, value: object) -> None:
        if key != "name":
            map_changes.set_in_zone(self._draft, self._zone, key, None if value in (NO_COVER, "") else value)
        elif value:
            map_changes.rename_zone(self._draft, self._zone, str(value))
            self._zone = str(value)

    def _change(self, key: str, kind: Kind) -> None:
        encounter, put = self._draft.encounter, partial(self._set, key)
        term, now = encounter.system.term, getattr(self._ground.zones[self.aimed], key)
        if isinstance(kind, kinds.Flag):
            put(not now)
        elif isinstance(kind, kinds.Word):
            words = [Item(term(word), word) for word in kinds.choices_in(kind.choices, encounter.rules) if word != now]
            self.panels.enter(Suggest(term(key), words, put, free=False))
        else:
            self.panels.enter(Ask(term(key), "", put, typed="" if now is None else str(now)))

    def _choose_other(self, kind: str) -> None:
        others = [Item(zone.name, zone.name) for key, zone in self._ground.zones.items() if key != self.aimed]
        ask = partial(self._ask_length, kind, usual=self._draft.encounter.rules.link_length)
        self.panels.enter(Suggest(f"{self._zone} · {_(_LINKS[kind][0])}", others, ask, free=True))

    def _ask_length(self, kind: str, other: str, usual: float) -> None:
        unit = self._ground.unit

        def accept(text: str) -> None:
            # A distance of 0 is the file's to refuse, with its reason.
            map_changes.set_link(self._draft, self._zone, kind, other, read_distance(text or usual, unit) or "0")

        advice = _("How far is it? Press Enter for {distance}.", distance=in_units(usual, unit))
        self.panels.enter(Ask(f"{self._zone} ↔ {other}", advice, accept, in_units(usual, unit)))

    def _bring(self) -> None:
        draft = self._draft
        elsewhere = [
            Item(label_of(draft.encounter.system, entry.fighters), str(index))
            for index, entry in enumerate(draft.entries)
            if entry.fighters[0].zone_at != self.aimed
        ]

        def accept(index: str) -> None:
            changes.set_in_fighter(draft, int(index), ("zone",), self._zone)

        self.panels.enter(Suggest(_("Who starts in {zone}?", zone=self._zone), elsewhere, accept, free=False))
