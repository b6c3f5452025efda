"""Adding fighters: the bestiary, searched as one types."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from encounters.files.editing import EditedEncounter
from systems.core.errors import Illegal
from systems.core.wording.language import _
from systems.core.wording.text import fold, slug
from tui.builder import changes
from tui.builder.form import FighterForm
from tui.builder.panel import ListPanel
from tui.builder.questions import MOST_LISTED, shortened
from tui.builder.template_search import Listing, ranked
from tui.controls.footer import Hints
from tui.controls.item import Item

_COUNTED = re.compile(
    r"(?P<before>[0-9]{1,6})(?: ?[x×](?= |$))? *(?P<name>.*)|(?P<named>.*?) +[x×]? ?(?P<after>[0-9]{1,6})"
)
_MENTIONED = 4


class _Pick(NamedTuple):
    name: str
    is_template: bool


class Adding(ListPanel[_Pick]):
    def __init__(self, draft: EditedEncounter, added: Callable[[int], None]) -> None:
        """`added` is told the entry's index."""
        super().__init__(_("Add fighters"), _("Type to search, or a new name"))
        self._draft, self._added = draft, added
        self.field.passes_pages_on = True
        templates = changes.templates_for(draft)
        self._listings = {name: Listing(draft.encounter, name, templates) for name in templates}
        self._names = {listing.folded_name for listing in self._listings.values()}
        self._found: tuple[str | None, Sequence[Item[_Pick]]] = (None, ())

    def _wanted(self) -> tuple[int, str]:
        """`12 brute` and `brute 12` both ask for twelve."""
        found = _COUNTED.fullmatch(self.typed)
        if not found or fold(self.typed) in self._names:
            return 1, self.typed
        return int(found["before"] or found["after"]), found["name"] or found["named"] or ""

    def items(self) -> Sequence[Item[_Pick]]:
        if self._found[0] != self.typed:
            self._found = self.typed, self._search(*self._wanted())
        return self._found[1]

    def _search(self, count: int, text: str) -> list[Item[_Pick]]:
        times, listings = f" ×{count}" * (count != 1), self._listings.values()
        #: Listings, and ready items among them.
        found: list[Listing | Item[_Pick]] = []
        if text:
            ranks = ranked(listings, text)
            found += sorted(ranks, key=ranks.__getitem__)
            if 0 not in ranks.values():
                # A name of the GM's own goes before templates that only mention it.
                place = min(MOST_LISTED - 1, sum(rank < _MENTIONED for rank in ranks.values()))
                found.insert(place, Item(text + times, _Pick(text, False), aside=_("new sheet")))
        else:
            for title, is_hero in ((_("Ready heroes"), True), (_("Foes"), False)):
                if section := [one for one in listings if one.is_hero == is_hero]:
                    found += [Item(title), *section]
        items = [
            Item(one.label + times, _Pick(one.name, True), aside=one.role) if isinstance(one, Listing) else one
            for one in found[:MOST_LISTED]
        ]
        return shortened(items, len(found))

    def advice(self) -> str:
        pick = self.list.value
        if pick is None or not pick.is_template:
            return _("Type any name to make a fighter of your own, and fill in its sheet.")
        return self._listings[pick.name].about

    def hints(self) -> Hints:
        return [
            ("enter", _("add")),
            ("", _("“12 name” adds twelve; a new name makes a new sheet")),
            ("escape", _("done")),
        ]

    def pick(self, value: _Pick) -> None:
        draft, searched, count = self._draft, self.typed, self._wanted()[0]
        is_hero = value.is_template and self._listings[value.name].is_hero
        if is_hero and count == 1 and any(fighter.id == slug(value.name) for fighter in draft.encounter.fighters):
            raise Illegal(_("{name} is already here.", name=value.name))
        index = changes.add_fighter(draft, value.name, count)
        self._added(index)
        self.fill()
        if not value.is_template:
            self.list.show(self.items())
            self.panels.enter(FighterForm(draft, index))
            return
        items = list(self.items())
        if value not in (item.value for item in items):
            # It lies beyond the end of a shortened list.
            listing = self._listings[value.name]
            items.insert(0, Item(listing.label, value, aside=listing.role))
            self._found = "", items
        # There is one of each hero, so Enter again takes the next; of a foe, it adds one more.
        self.list.show(items, [item.value for item in items].index(value) + (is_hero and not searched))
