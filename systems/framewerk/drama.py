"""Drama points: each is one die more for its spender, or one fewer for the opponent."""

from systems.framewerk import wording
from systems.framewerk.sheet import Fight, Fighter
from systems.toolkit import UP, Illegal, Test, _


class PoolTest(Test):
    """Points can be put in until the dice fall. The pool is then asked for again, as long as both fighters stand."""

    __slots__ = ()

    def stands(self) -> bool:
        return self.dice.groups == self.now().dice.groups

    def asked_again(self) -> bool:
        return self.actor.status == UP and (not self.other or self.other.status == UP)


def require_points(fighter: Fighter, points: int) -> None:
    if points > fighter.drama_left:
        raise Illegal(
            _(
                "{name} cannot spend that much drama. Points left: {left}.",
                name=fighter.known_as,
                left=fighter.drama_left,
            )
        )


def spend(fight: Fight, fighter: Fighter, added: int = 0, taken: int = 0) -> None:
    fighter.drama_spent += added + taken
    if added:
        fight.tell(wording.DRAMA_ADDS, fighter, points=added)
    if taken:
        fight.tell(wording.DRAMA_TAKES, fighter, points=taken)


def spend_on_attacker(fight: Fight, target: Fighter) -> None:
    spend(fight, target, taken=target.drama_on_attacker)
    target.drama_on_attacker = 0


def spend_on_defence(fight: Fight, target: Fighter) -> None:
    spend(fight, target, added=target.drama_on_defence)
    target.drama_on_defence = 0
