"""The round: initiative → turns → end."""

from collections.abc import Sequence

from systems.core.dice.distribution import Odds
from systems.core.play.action import Action, stand_by
from systems.core.play.initiative import roll_initiative
from systems.core.play.machine import Phase, everyone
from systems.core.play.prompts import Move, Rule
from systems.core.state import common_events as common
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
