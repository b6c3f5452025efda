"""What one key does to the selected fighter."""

from dataclasses import dataclass
from functools import partial

from encounters.combatants import MOST_FIGHTERS
from encounters.files.editing import EditedEncounter
from encounters.views.describing import label_of
from encounters.views.doubts import sides_of
from encounters.views.naming import side_in_words
from systems.core.errors import Illegal
from systems.core.sheets import kinds
from systems.core.sheets.schema import Reading
from systems.core.state.fighter import Fighter
from systems.core.wording.language import _
from tui.builder import changes
from tui.builder.panel import Panels
from tui.builder.questions import Ask, Suggest
from tui.controls.item import Item
from tui.keymap import Keymap


@dataclass
class Selection:
    draft: EditedEncounter
    #: Of its entry.
    index: int
    panels: Panels
    keymap: Keymap

    @property
    def _copies(self) -> list[Fighter]:
        return self.draft.entries[self.index].fighters

    @property
    def _label(self) -> str:
        return label_of(self.draft.encounter.system, self._copies)

    def _set(self, key: str, value: object) -> None:
        changes.set_in_fighter(self.draft, self.index, (key,), value)

    def more(self) -> None:
        self._set("count", len(self._copies) + 1)

    def fewer(self) -> None:
        if len(self._copies) == 1:
            raise Illegal(_("This is the last one. Press {key} to remove it.", key=self.keymap["builder_remove"]))
        self._set("count", len(self._copies) - 1)

    def count(self, typed: str = "") -> None:
        def accept(text: str) -> None:
            count = kinds.Number(0, MOST_FIGHTERS).read(text, (), Reading("")) if text else None
            if count == 0:
                self.remove()
            elif count:
                self._set("count", count)

        self.panels.enter(Ask(_("How many"), self._label, accept, typed=typed))

    def side(self) -> None:
        present, sides = self._copies[0].side, sides_of(self.draft.encounter)
        usual = [_("heroes"), _("foes")] if len(sides) < 2 else []
        known = [Item(side_in_words(side), side) for side in dict.fromkeys([*sides, *usual]) if side != present]
        self.panels.enter(Suggest(_("Side"), known, partial(self._set, "side"), free=True))

    def player(self) -> None:
        players = dict.fromkeys(fighter.player for fighter in self.draft.encounter.fighters if fighter.player)
        known = [Item(_("(the GM)"), ""), *(Item(player, player) for player in players)]
        self.panels.enter(Suggest(_("Player"), known, lambda player: self._set("player", player or None), free=True))

    def zone(self) -> None:
        ground = self.draft.encounter.ground
        if ground is None:
            raise Illegal(_("There is no map yet. Press {key} to add zones.", key=self.keymap["builder_map"]))
        known = [Item(zone.name, zone.name) for key, zone in ground.zones.items() if key != self._copies[0].zone_at]
        self.panels.enter(Suggest(_("Starts in"), known, partial(self._set, "zone"), free=False))

    def remove(self) -> None:
        label = self._label
        changes.remove_fighter(self.draft, self.index)
        self.panels.tell(_("Removed {name}. Press {key} to undo.", name=label, key=self.keymap["undo"]))
