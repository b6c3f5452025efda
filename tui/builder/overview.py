"""The builder at rest: the list of fighters, and a key for everything else."""

from collections.abc import Callable
from functools import partial

from encounters.combatants import MOST_FIGHTERS
from encounters.views.describing import doubts, label_of, sides_of
from encounters.views.naming import side_in_words
from systems.core.errors import Illegal
from systems.core.sheets import kinds
from systems.core.sheets.schema import Reading
from systems.core.wording.language import _
from tui.builder import changes, filing
from tui.builder.adding import Adding
from tui.builder.form import FighterForm, SceneForm
from tui.builder.modes import Ask, Hints, Mode, Suggest
from tui.widgets.picker import Item


class Overview(Mode):
    def advice(self) -> str:
        encounter = self.screen.draft.encounter
        return " ".join(doubts(encounter)) if encounter.fighters else _("Press a to add the first fighters.")

    def fighter_hints(self) -> Hints:
        if not self.screen.draft.entries:
            return []
        return [
            ("enter", _("sheet")),
            ("left", _("fewer")),
            ("right", _("more")),
            ("c", _("count")),
            ("s", _("side")),
            ("p", _("player")),
            ("x", _("remove")),
        ]

    def hints(self) -> Hints:
        return [
            ("a", _("add")),
            ("w", _("save")),
            ("f", _("fight")),
            ("e", _("scene")),
            ("t", _("title")),
            ("u", _("undo")),
            ("q", _("leave")),
        ]

    def press(self, key: str) -> None:
        screen = self.screen
        actions: dict[str, Callable[[], object]] = {
            "a": lambda: screen.enter(Adding(screen)),
            "e": lambda: screen.enter(SceneForm(screen)),
            "t": self.ask_title,
            "u": screen.draft.undo,
            "w": partial(filing.save, screen),
            "W": partial(filing.save_as, screen),
            "f": partial(filing.fight, screen),
            "q": partial(filing.leave, screen),
        }
        if screen.draft.entries:
            actions |= {
                "right": partial(self._count_by, 1),
                "left": partial(self._count_by, -1),
                "c": self._ask_count,
                "s": self._ask_side,
                "p": self._ask_player,
                "x": self._remove,
            }
        same = {"n": "a", "+": "right", "-": "left", "delete": "x", "escape": "q", "ctrl+s": "w", "ctrl+z": "u"}
        if action := actions.get(same.get(key, key)):
            action()
        elif key.isdecimal() and screen.draft.entries:
            self._ask_count(key)
        else:
            screen.roster.press(key)

    def open_sheet(self) -> None:
        self.screen.enter(FighterForm(self.screen))

    def ask_title(self) -> None:
        screen = self.screen

        def accept(title: str) -> None:
            if title:
                changes.set_title(screen.draft, title)

        ask = Ask(
            screen, _("Title"), _("Type what this encounter is called, or press Enter to leave it for later."), accept
        )
        screen.enter(ask, screen.draft.examined.root.heading.get("title", ""))

    def _set(self, key: str, value: object) -> None:
        changes.set_in_fighter(self.screen.draft, self.screen.selected, (key,), value)

    def _count_by(self, step: int) -> None:
        count = len(self.screen.copies) + step
        if count < 1:
            raise Illegal(_("This is the last one. Press x to remove it."))
        self._set("count", count)

    def _ask_count(self, typed: str = "") -> None:
        def accept(text: str) -> None:
            count = kinds.Number(0, MOST_FIGHTERS).read(text, (), Reading("")) if text else None
            if count == 0:
                self._remove()
            elif count:
                self._set("count", count)

        self.screen.enter(
            Ask(self.screen, _("How many"), label_of(self.screen.draft.encounter.system, self.screen.copies), accept),
            typed,
        )

    def _ask_side(self) -> None:
        present = self.screen.copies[0].side
        sides = sides_of(self.screen.draft.encounter)
        usual = [_("heroes"), _("foes")] if len(sides) < 2 else []
        known = [Item(side_in_words(side), side) for side in dict.fromkeys([*sides, *usual]) if side != present]
        self.screen.enter(Suggest(self.screen, _("Side"), known, partial(self._set, "side"), free=True))

    def _ask_player(self) -> None:
        players = dict.fromkeys(fighter.player for fighter in self.screen.draft.encounter.fighters if fighter.player)

        def accept(player: str) -> None:
            self._set("player", player or None)

        known = [Item(_("(the GM)"), ""), *(Item(player, player) for player in players)]
        self.screen.enter(Suggest(self.screen, _("Player"), known, accept, free=True))

    def _remove(self) -> None:
        label = label_of(self.screen.draft.encounter.system, self.screen.copies)
        changes.remove_fighter(self.screen.draft, self.screen.selected)
        self.screen.tell(_("Removed {name}. Press u to undo.", name=label))
