"""The round: initiative → turns → end."""

from collections.abc import Sequence

from systems.generic import wording
from systems.generic.attack import Attack
from systems.generic.sheet import Fight, Fighter, Weapon
from systems.toolkit import Action, Check, Phase, Roll, Rule, events, everyone, roll_initiative, stand_by


class Turn(Action[Fighter, Fight]):
    __slots__ = ()
    attack_rule = Attack

    def weapons(self) -> Sequence[Weapon]:
        return self.actor.sheet.weapons


def take_turn(fight: Fight, fighter: Fighter) -> Rule[None]:
    if fight.surprised(fighter):
        fight.tell(events.SURPRISED, fighter)
        return
    move = yield Turn(fight, fighter)
    if move.verb == "attack":
        yield from Attack(fight, fighter, move).play()
    else:
        stand_by(fight, fighter, move)


def roll_health(fight: Fight, fighter: Fighter) -> Rule[None]:
    """Each copy rolls its own. A survivor of an earlier fight has it already."""
    dice = fighter.sheet.health
    if dice is None or fighter.health:
        return
    if dice.sides:
        check = Check(fighter, (yield Roll(fighter, "health", dice)), {})
        fighter.health = max(1, check.total)
        fight.tell(wording.HEALTH, fighter, None, check, total=fighter.health)
    else:
        fighter.health = max(1, dice.flat)


PHASES = (
    Phase("initiative", opening=roll_initiative),
    Phase("turns", queue=everyone, play=take_turn),
    Phase("end"),
)
