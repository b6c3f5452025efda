"""The round: initiative → turns → end."""

from collections.abc import Sequence

from systems.core import wording as common
from systems.core.action import Action, stand_by
from systems.core.initiative import roll_initiative
from systems.core.machine import Phase, everyone
from systems.core.odds import Odds
from systems.core.prompts import Move, Rule
from systems.generic.actions import attack
from systems.generic.odds import attack_odds
from systems.generic.sheet import Fight, Fighter, Weapon


class Turn(Action[Fighter]):
    __slots__ = ()

    def weapons(self) -> Sequence[Weapon]:
        return self.actor.sheet.weapons

    def odds(self, move: Move) -> Odds | None:
        return attack_odds(self.fight, self.actor, move) if move.verb == "attack" else None


def take_turn(fight: Fight, fighter: Fighter) -> Rule[None]:
    if fight.surprised(fighter):
        fight.tell(common.SURPRISED, fighter)
        return
    move = yield Turn(fight, fighter)
    if move.verb == "attack":
        yield from attack(fight, fighter, move)
    else:
        stand_by(fight, fighter, move)


PHASES = (
    Phase("initiative", opening=roll_initiative),
    Phase("turns", queue=everyone, play=take_turn),
    Phase("end"),
)
