"""Full health that a sheet gives as dice, so that each copy rolls its own."""

from dataclasses import dataclass

from systems.core.dice.throws import Dice
from systems.core.errors import Illegal
from systems.core.play.prompts import Roll, Rule
from systems.core.sheets import fields
from systems.core.state.events import Check, EventType
from systems.core.state.fight_state import FightState
from systems.core.state.fighter import Fighter
from systems.core.state.lasting import Lasting
from systems.core.wording.language import _


@dataclass(frozen=True)
class RolledHealth:
    #: The fighter's field that holds full health, 0 until it is known; and the sheet's key for its dice or number.
    field: str
    sheet_key: str
    #: With the detail `total`.
    told: EventType

    def find(self, fight: FightState, fighter: Fighter) -> Rule[None] | None:
        """Unless the sheet gives none, or the fighter has rolled it already, as a survivor of an earlier fight has."""
        dice: Dice | None = getattr(fighter.sheet, self.sheet_key)
        if dice is None or (dice.sides and getattr(fighter, self.field)):
            return None
        if dice.sides:
            return self._roll(fight, fighter, dice)
        setattr(fighter, self.field, max(1, dice.flat))
        return None

    def _roll(self, fight: FightState, fighter: Fighter, dice: Dice) -> Rule[None]:
        check = Check(fighter, (yield Roll(fighter, "health", dice)), {})
        setattr(fighter, self.field, total := max(1, check.total))
        fight.tell(self.told, fighter, None, check, total=total)

    def lasting_form(self) -> type[Lasting[Fighter]]:
        """A party file keeps only health that was rolled, and it is rolled anew once the sheet gives other dice."""
        field, sheet_key = self.field, self.sheet_key

        @dataclass(eq=False)
        class Kept(Lasting[Fighter]):
            covers = (field,)
            health: int = fields.number(0, 0, 1_000_000)
            rolled_on: Dice | None = fields.dice(None)

            def take_from(self, fighter: Fighter) -> None:
                if (full := getattr(fighter, field)) and (dice := getattr(fighter.sheet, sheet_key)) and dice.sides:
                    self.health, self.rolled_on = full, dice

            def give_to(self, fighter: Fighter) -> None:
                dice: Dice | None = getattr(fighter.sheet, sheet_key)
                if self.health and self.rolled_on is None and dice and not dice.sides and self.health != dice.flat:
                    lost = f"damage = {max(0, dice.flat - self.health)}"
                    raise Illegal(_("Here, say what is lost and not what is left: {example}", example=lost))
                if self.rolled_on is None or str(self.rolled_on) == str(dice):
                    setattr(fighter, field, self.health)

        return Kept
