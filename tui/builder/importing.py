"""Importing in the builder: a file or a paste, then what was found in it and where to put that."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from textwrap import wrap
from typing import TypeVar, cast

from encounters.files.editing import EditedEncounter
from encounters.importing.conversion import Conversion, Creature
from encounters.importing.report import actions_in_words, totals
from encounters.importing.sources import ImportSource, source_in, source_in_file
from encounters.importing.storing import Stored, store_in_bestiary
from systems.core.errors import Refused
from systems.core.wording.language import _
from systems.core.wording.text import fold, listed
from tui.builder import changes
from tui.builder.adding import Adding
from tui.builder.panel import ListPanel
from tui.builder.questions import MOST_LISTED, Choose, Then, shortened
from tui.controls.field import is_page
from tui.controls.footer import Hints
from tui.controls.item import Item
from tui.controls.screen import FracasScreen

V = TypeVar("V")
R = TypeVar("R")
_SUFFIXES = (".json", ".csv", ".tsv", ".txt", ".md")
#: More than this is a bestiary, not a fight.
_MOST_ADDED = 100
#: So few are each told in full, in lines that fit beside a name in 80 columns.
_FEW, _DETAIL_WIDTH = 10, 42


class _Working(ListPanel[V]):
    """Thousands of creatures take seconds, during which the screen stays alive."""

    wide = True
    is_busy = False

    def meanwhile(self, work: Callable[[], R], then: Callable[[R], None]) -> None:
        async def run() -> None:
            done = asyncio.ensure_future(asyncio.to_thread(work))
            await asyncio.wait([done])
            self.is_busy = False
            with screen.acting():
                result = done.result()
                if self is self.panels.top:
                    then(result)

        screen = cast(FracasScreen, self.panels.screen)
        if not self.is_busy:
            self.is_busy = True
            screen.run_worker(run())


class Importing(_Working[Path]):
    def __init__(self, draft: EditedEncounter, added: Callable[[int], None]) -> None:
        """`added` is told the index of a fighter that is added."""
        super().__init__(_("Import"), _("Paste a stat block or a table, or type a file's path"))
        self._draft, self._added = draft, added
        self.field.passes_pages_on = True

    def items(self) -> Sequence[Item[Path]]:
        typed = self.typed.strip("\"'")
        try:
            path = Path(typed).expanduser()
            # A file that is dragged to a terminal comes with its spaces escaped.
            path = path if path.exists() else Path(typed.replace("\\ ", " ")).expanduser()
            folder, start = (path, "") if path.is_dir() else (path.parent, fold(path.name))
            near = [one for one in folder.iterdir() if start in fold(one.name) and not one.name.startswith(".")]
            files = [one for one in near if one.suffix.lower() in _SUFFIXES or one == path]
            files.sort(key=lambda one: (one != path, fold(one.name)))
            folders = sorted(one for one in near[:MOST_LISTED] if one.is_dir() and one not in files)
        except (OSError, ValueError, RuntimeError):
            files = folders = []
        items = [Item(one.name, one) for one in files] + [Item(one.name, one, aside=_("folder")) for one in folders]
        return shortened(items, len(items)) or [Item(_("No such file."))] * bool(typed)

    def advice(self) -> str:
        if self.is_busy:
            return _("Reading…")
        return _("JSON from 5e-database, Open5e or Improved Initiative, a fifth-edition stat block, or a CSV table.")

    def hints(self) -> Hints:
        return [("enter", _("open")), ("escape", _("back"))]

    def pick(self, value: Path) -> None:
        if value.is_dir():
            self.fill(f"{value}/")
            self.retyped()
        else:
            self._read(partial(source_in_file, value))

    def paste(self, text: str) -> None:
        if is_page(text):
            self._read(partial(source_in, text.encode(errors="replace"), _("What you pasted")))
        else:
            self.fill(text.strip())

    def _read(self, source: Callable[[], ImportSource]) -> None:
        game = self._draft.encounter.system.name
        self.meanwhile(lambda: Conversion([source()], game), self._show)

    def _show(self, conversion: Conversion) -> None:
        self.panels.enter(Found(self._draft, conversion, self._added))


class Found(_Working[Then | str]):
    """The choices come first. The other lines each hold what there is to say of one creature."""

    def __init__(self, draft: EditedEncounter, conversion: Conversion, added: Callable[[int], None]) -> None:
        super().__init__(f"{_('Import')} · {conversion.sources[0].format}")
        self._draft, self._conversion, self._added = draft, conversion, added
        creatures = conversion.creatures
        items: list[Item[Then | str]] = []
        if 0 < len(creatures) <= _MOST_ADDED:
            items.append(Item(_("Add to this encounter"), self._add))
        if creatures:
            keep = Item(_("Keep in your bestiary, for any encounter"), partial(self._keep, False))
            items.insert(len(items) if len(creatures) == 1 or creatures[0].is_combatant else 0, keep)
        skipped = [Item(name, reason, detail=reason, ink="bad") for name, reason in conversion.skipped]
        is_few = len(creatures) <= _FEW
        for title, lines in (
            (_("Skipped: {count}.", count=len(skipped)), skipped),
            (_("Found: {count}.", count=len(creatures)), [line for one in creatures for line in _lines(one, is_few)]),
        ):
            items += [Item(title.rstrip(".")), *shortened(list(lines), len(lines))] * bool(lines)
        self._items = items

    def items(self) -> Sequence[Item[Then | str]]:
        return self._items

    def advice(self) -> str:
        if self.is_busy:
            return _("Writing…")
        if isinstance(self.list.value, str):
            return self.list.value
        has_star = any(creature.texts("attack") for creature in self._conversion.creatures)
        return " ".join(
            [*self._conversion.remarks, *[_("* in its main part; Fracas reminds you of the rest")] * has_star]
        )

    def pick(self, value: Then | str) -> None:
        if not isinstance(value, str) and not self.is_busy:
            value()

    def _add(self) -> None:
        self._added(changes.add_imported(self._draft, self._conversion.creatures))
        self.panels.open.clear()
        self.panels.tell(_("Imported: {count}.", count=len(self._conversion.creatures)))

    def _keep(self, overwrite: bool) -> None:
        self.meanwhile(partial(store_in_bestiary, self._conversion, overwrite), self._kept)

    def _kept(self, stored: Stored) -> None:
        if stored.failed:
            raise Refused(stored.failed[0].reason)
        if not stored.differing:
            self._to_the_bestiary(stored)
            return
        choices: list[Item[Then]] = [
            Item(_("Keep mine"), partial(self._to_the_bestiary, stored)),
            Item(_("Replace mine"), partial(self._keep, True)),
        ]
        names = listed(creature.name for creature in stored.differing)
        self.panels.enter(Choose(_("Your bestiary has others of these names"), choices, names))

    def _to_the_bestiary(self, stored: Stored) -> None:
        self.panels.open.clear()
        self.panels.enter(adding := Adding(self._draft, self._added))
        if len(self._conversion.creatures) == 1:
            adding.fill(self._conversion.creatures[0].name)
        self.panels.tell(" ".join(totals(stored)))


def _lines(creature: Creature, in_full: bool) -> list[Item[Then | str]]:
    parts = actions_in_words(creature)
    said = " · ".join(parts)
    lines = [line for part in parts for line in wrap(part, _DETAIL_WIDTH)] if in_full and parts else [said]
    return [Item("" if place else creature.name, said, detail=line, ink="dim") for place, line in enumerate(lines)]
