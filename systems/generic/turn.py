"""The round: initiative → turns → end."""

from collections.abc import Iterator, Mapping, Sequence

from systems import toolkit as core
from systems.generic.attack import Attack
from systems.generic.sheet import Fight, Fighter, Weapon
from systems.toolkit import (
    Action,
    Illegal,
    Move,
    Phase,
    Rule,
    Twist,
    _,
    events,
    everyone,
    read_distance,
    roll_initiative,
    stand_by,
)


class Turn(Action[Fighter, Fight, Weapon]):
    __slots__ = ()
    attack_rule = Attack

    def weapons(self) -> Sequence[Weapon]:
        return self.actor.sheet.weapons

    def twists(self, weapon: Weapon) -> Iterator[Twist]:
        if self.fight.ground and weapon.range:
            yield Twist("range", _("Range, whatever the map says"), (f"{weapon.range:g}",), free=True, ruled=True)

    def check(self, move: Move) -> None:
        super().check(move)
        if "range" in move.twists and read_distance(move.twists["range"], "m") > move.weapon.range:
            raise Illegal(_("That weapon shoots up to {range} m.", range=move.weapon.range))


class Footwork(core.Footwork[Fighter, Fight, Weapon]):
    def step(self, fight: Fight, fighter: Fighter) -> float:
        return fight.rules.speed if fighter.sheet.speed is None else fighter.sheet.speed

    def reach(self, fight: Fight, weapon: Weapon, twists: Mapping[str, str]) -> float | None:
        return weapon.range or None


def take_turn(fight: Fight, fighter: Fighter) -> Rule[None]:
    if fight.surprised(fighter):
        fight.tell(events.SURPRISED, fighter)
        return
    move = yield Turn(fight, fighter)
    if move.verb == "attack":
        yield from Attack(fight, fighter, move).play()
    else:
        stand_by(fight, fighter, move)


PHASES = (
    Phase("initiative", opening=roll_initiative),
    Phase("turns", queue=everyone, play=take_turn),
    Phase("end"),
)
