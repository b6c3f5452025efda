"""Wounds, in a party file."""

from dataclasses import astuple, dataclass

from systems import toolkit as core
from systems.subabysse import wounds
from systems.subabysse.sheet import DEGREES, Fighter
from systems.toolkit import fields

_MOST_HOURS = 10**9


@dataclass(eq=False)
class Wound:
    """As `wounds.Wound`."""

    degree: str = fields.word(wounds.LIGHT, DEGREES)
    treated_as: str | None = fields.word(None, DEGREES)
    age: int = fields.number(0, 0, _MOST_HOURS)
    heals_in: int = fields.number(0, 0, _MOST_HOURS)
    mended: int = fields.number(0, 0, _MOST_HOURS)


@dataclass(eq=False)
class Lasting(core.Lasting[Fighter]):
    covers = ("wounds", "wounds_treated_as", "wounds_age", "wounds_heal_in", "wounds_mended")
    wounds: tuple[Wound, ...] = fields.records(Wound)

    def take_from(self, fighter: Fighter) -> None:
        self.wounds = tuple(Wound(w.degree, w.treated_as or None, *w[2:]) for w in wounds.wounds_of(fighter))

    def give_to(self, fighter: Fighter) -> None:
        taken = [wounds.Wound(w.degree, w.treated_as or "", *astuple(w)[2:]) for w in self.wounds]
        wounds.set_wounds(fighter.sheet.rules, fighter, taken)
