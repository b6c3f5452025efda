"""What an encounter allows, but seldom means."""

from itertools import combinations

from encounters.encounter import Encounter
from encounters.views.map_doubts import map_doubts
from encounters.views.sheet_doubts import sheet_doubts
from systems.core.wording.language import _
from systems.core.wording.text import fold


def sides_of(encounter: Encounter) -> list[str]:
    return list(dict.fromkeys(fighter.side for fighter in encounter.fighters if not fighter.hazard))


def doubts(encounter: Encounter) -> list[str]:
    sides = sides_of(encounter)
    if len(sides) == 1:
        return [_("Everyone is on the side “{side}”, so nobody has a foe.", side=sides[0]), *sheet_doubts(encounter)]
    return (
        sheet_doubts(encounter)
        + map_doubts(encounter)
        + [
            _("“{first}” and “{second}” are two sides, and will fight each other.", first=first, second=second)
            for first, second in combinations(sides[:50], 2)
            if fold(first).removesuffix("s") == fold(second).removesuffix("s")
        ]
    )
