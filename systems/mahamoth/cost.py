"""What a hero costs by the book: the points of creation, what boons add, and the least experience for the rest."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from systems.mahamoth.gear import ABILITIES, ATTRIBUTES
from systems.mahamoth.sheet import Sheet
from systems.toolkit import Cost, _, recognise, term


class _Bill(NamedTuple):
    experience: int
    #: The boons, and the points of creation, that are left over.
    unplaced: int
    unspent: int
    #: A score was lowered to −1 for its point, and bought back.
    buys_back: bool = False


def _experience(start: int, score: int) -> int:
    """Each step costs the score that it reaches, and never nothing."""
    return sum(max(1, reached) for reached in range(start + 1, score + 1))


@lru_cache(maxsize=4096)
def _cheapest(scores: tuple[int, ...], points: int, most: int, boons: int, may_lower: bool) -> _Bill | None:
    """Over every way to have made the hero. None if none of them leads to these scores."""
    if not scores:
        return _Bill(0, boons, points) if points >= 0 else None
    score, bills = scores[0], []
    for bought in range(-1 if may_lower else 0, min(score, most) + 1):
        for given in range(min(boons, score - bought) + 1):
            rest = _cheapest(scores[1:], points - bought, most, boons - given, may_lower and bought >= 0)
            if rest:
                experience = rest.experience + _experience(bought + given, score)
                buys_back = rest.buys_back or bought + given < 0 <= score
                bills.append(rest._replace(experience=experience, buys_back=buys_back))
    return min(bills, default=None)


def _groups(sheet: Sheet) -> dict[str, Mapping[str, int]]:
    return {
        "attributes": {name: getattr(sheet, name) for name in ATTRIBUTES},
        "combat": {name: getattr(sheet, name) for name in ABILITIES},
        "careers": sheet.careers,
    }


def cost(sheet: Sheet) -> Cost:
    rules = sheet.rules
    limits, figures, faults = rules.score_limits, {"experience": 0}, []
    assumed = {_("{count} points for careers", count=rules.creation_points["careers"]): bool(sheet.careers)}
    raises = [rules.raising_boons.get(recognise(boon.name, rules.raising_boons) or "") for boon in sheet.boons]
    for group, scores in _groups(sheet).items():
        boons, points, may_lower = raises.count(group), rules.creation_points[group], group != "careers"
        high = [name for name, score in scores.items() if score > limits["usual"]]
        beyond = [name for name in high if scores[name] > limits["raised"] or high.index(name) >= boons]
        faults += [_("{score} is above its cap", score=term(name, "mahamoth")) for name in beyond]
        bill = _cheapest(tuple(scores.values()), points, limits["creation"], boons, may_lower)
        if bill is None:
            faults.append(_("too low in {group}", group=term(group, "mahamoth")))
            bill = _cheapest(tuple(max(0, s) for s in scores.values()), points, limits["creation"], boons, False)
        assert bill
        figures[group] = max(0, points - bill.unspent)
        figures["experience"] += bill.experience
        if bill.buys_back:
            assumed[_("−1 to 0 costs 1")] = True
        if group == "attributes" and len(high) > len(beyond):
            assumed[_("Superior attribute allows {most}", most=limits["raised"])] = True
    spent = (f"{term(group, 'mahamoth')} {figures[group]}/{most}" for group, most in rules.creation_points.items())
    text = _("By the book: {points}, then {count} experience", points=", ".join(spent), count=figures["experience"])
    assumed[_("boons and flaws are free")] = bool(sheet.boons or sheet.flaws)
    return Cost(text, figures, tuple(faults), tuple(guess for guess, counts in assumed.items() if counts))
