"""Shots fired, in a party file."""

from dataclasses import dataclass

from systems import toolkit as core
from systems.framewerk.sheet import Fighter
from systems.toolkit import fields, recognise


@dataclass(eq=False)
class Lasting(core.Lasting[Fighter]):
    """They go by the weapon's name, so that weapons can be added and moved about."""

    covers = ("fired",)
    fired: dict[str, int] = fields.scores(0, 10_000)

    def take_from(self, fighter: Fighter) -> None:
        self.fired = {w.name: shots for w, shots in zip(fighter.sheet.weapons, fighter.fired, strict=False) if shots}

    def give_to(self, fighter: Fighter) -> None:
        fired = tuple(
            min(weapon.shots, self.fired.get(recognise(weapon.name, self.fired) or "", 0))
            for weapon in fighter.sheet.weapons
        )
        fighter.fired = fired if any(fired) else ()
