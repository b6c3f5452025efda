"""`delay`: to step out of the order, and come back in with `now`."""

from systems.core.play import effects
from systems.core.play.common_moves import CommonMove, Dares
from systems.core.play.fight import Fight
from systems.core.play.prompts import Interrupted, Rule
from systems.core.state import common_events as common
from systems.core.state.fighter import Fighter


class Delay(CommonMove):
    __slots__ = ()

    def play(self, fight: Fight, actor: Fighter, dares: Dares) -> Rule[bool]:
        """The turn ends without its action. Its effects act as usual, so that no burn is put off or doubled."""
        yield from ()
        actor.delayed_in_round, actor.delayed_in_phase = fight.round, fight.phase
        fight.timed = True
        fight.tell(common.DELAYS, actor)
        raise Interrupted


DELAY = Delay("delay")


def lose_delayed_turn(fight: Fight, fighter: Fighter) -> None:
    """Its next turn has come, and it never stepped in."""
    fighter.delayed_in_round = fighter.delayed_in_phase = 0
    fight.tell(common.DELAY_LOST, fighter)
    effects.end_of(fight, fighter)
