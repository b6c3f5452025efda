"""Full health, in a party file."""

from dataclasses import dataclass

from systems import toolkit as core
from systems.generic.sheet import Fighter
from systems.toolkit import Dice, fields


@dataclass(eq=False)
class Lasting(core.Lasting[Fighter]):
    """Only health that was rolled is kept, and it is rolled anew once the sheet gives other dice."""

    covers = ("health",)
    health: int = fields.number(0, 0, 1_000_000)
    rolled_on: Dice | None = fields.dice(None)

    def take_from(self, fighter: Fighter) -> None:
        if fighter.health and fighter.sheet.health and fighter.sheet.health.sides:
            self.health, self.rolled_on = fighter.health, fighter.sheet.health

    def give_to(self, fighter: Fighter) -> None:
        if self.rolled_on is None or str(self.rolled_on) == str(fighter.sheet.health):
            fighter.health = self.health
