"""The draft at a glance: its heading, its fighters by side, and one of them as the rules will see it."""

from textual.content import Content

from encounters.files.editing import EditedEncounter
from encounters.views.describing import circumstances, cost_lines, facts, label_of, standing
from encounters.views.naming import side_in_words
from systems.core.wording.language import _
from tui.controls.item import Item
from tui.controls.text import Fitted, hanging, inked


def title_of(draft: EditedEncounter | None) -> Content:
    if draft is None:
        return inked(_("Builder"), "strong")
    encounter = draft.encounter
    return inked(_(encounter.title) or _("New encounter"), "strong") + inked(f" · {_(encounter.system.title)}", "dim")


def state_of(draft: EditedEncounter | None) -> Content:
    name = inked(draft.path.name if draft and draft.path else "", "dim")
    return name + inked(" ● " + _("not saved"), "caution") if draft and draft.unsaved else name


def roster_items(draft: EditedEncounter) -> list[Item[int]]:
    """Each item's value is the index of its entry."""
    system, sides = draft.encounter.system, dict[str, list[int]]()
    for index, entry in enumerate(draft.entries):
        first = entry.fighters[0]
        sides.setdefault(system.term("hazard") if first.hazard else side_in_words(first.side), []).append(index)
    items: list[Item[int]] = []
    for side, indexes in sides.items():
        crowds = [draft.entries[index].fighters for index in indexes]
        items.append(Item(f"{side} ({sum(map(len, crowds))})"))
        items += [
            Item(label_of(system, copies), index, aside=copies[0].player or system.term("hidden") * copies[0].hidden)
            for index, copies in zip(indexes, crowds, strict=True)
        ]
    return items


def sheet_of(draft: EditedEncounter, index: int) -> Fitted:
    system, fighter = draft.encounter.system, draft.entries[index].fighters[0]
    sheet = list(facts(system, fighter.sheet))
    now, cost = standing(system, draft.encounter.rules, draft.entries[index].fighters), cost_lines(system, fighter)

    ground = draft.encounter.ground
    zone = [ground.zones[fighter.zone_at].name] if ground else []

    def lines(width: int) -> list[Content]:
        short: list[Content] = []
        for fact in (fact for fact in sheet if not fact.long):
            pair = inked(fact.label, "dim" if fact.text else "strong") + inked(str(fact)[len(fact.label) :], "strong")
            if short and short[-1].cell_length + 2 + pair.cell_length <= width:
                short[-1] += inked("  ") + pair
            else:
                short.append(pair.truncate(width, ellipsis=True))
        return [
            *hanging(" · ".join([side_in_words(fighter.side), *zone, *circumstances(system, fighter)]), "talk", width),
            *(line for text in now for line in hanging(text, "caution", width)),
            *short,
            *(line for text, ink in zip(cost, ("talk", "caution"), strict=False) for line in hanging(text, ink, width)),
            *(line for fact in sheet if fact.long for line in hanging(str(fact), "plain", width)),
            *hanging(fighter.notes and _(fighter.notes), "dim", width),
        ]

    return Fitted(lambda width: lines(max(8, width)))
