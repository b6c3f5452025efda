"""The round: initiative → exchanges (strike or yield) → end."""

from collections.abc import Iterator, Sequence

from systems.highlander import immortals, rolls, wording
from systems.highlander.attack import Attack, yield_odds
from systems.highlander.footwork import could_close
from systems.highlander.sheet import Fight, Fighter, Weapon, scene_at
from systems.highlander.wounds import open_to_beheading
from systems.toolkit import (
    DOWN,
    UP,
    Action,
    Illegal,
    Move,
    Odds,
    Option,
    Phase,
    Rule,
    Twist,
    _,
    events,
    everyone,
    roll_initiative,
    signed,
    stand_by,
)


class Turn(Action[Fighter, Fight, Weapon]):
    __slots__ = ()
    attack_rule = Attack

    def weapons(self) -> Sequence[Weapon]:
        return self.actor.sheet.arms

    def twists(self, weapon: Weapon) -> Iterator[Twist]:
        if weapon.ranged:
            yield Twist("range", _("Range"), tuple(self.fight.rules.ranges), ruled=True)
        elif weapon.blade:
            modifier = signed(rolls.beheading_modifier(self.fight.rules))
            yield Twist("behead", _("Beheading stroke, at {modifier}", modifier=modifier))

    def can_yield_to(self, foe: Fighter) -> bool:
        """`foe` is standing and in sight."""
        fight = self.fight
        return (
            not (fight.resumed or self.actor.must_open or foe.quickening_until)
            and foe.id in fight.queue
            and not fight.surprised(foe)
            and (not fight.ground or could_close(fight, foe, self.actor))
        )

    def undecided(self) -> list[Fighter]:
        """The fallen immortals whom the actor has yet to behead or spare."""
        actor = self.actor
        return [fallen for fallen in immortals.at_mercy_of(self.fight, actor) if actor.id not in fallen.spared_by]

    def other_options(self) -> Iterator[Option]:
        bonus = f"{self.fight.rules.yield_dice}d{self.fight.rules.die}"
        label = _("Yield to {target} for +{dice}", target="{target}", dice=bonus)
        for foe in self.fight.foes(self.actor):
            if self.can_yield_to(foe):
                yield Option(Move("yield", foe), label, "y")
        for fallen in self.undecided():
            yield Option(Move("spare", fallen), _("Spare {target}"), "s")
        for fallen in immortals.at_mercy_of(self.fight, self.actor):
            if fallen.zone_at == self.actor.zone_at:
                yield Option(Move("behead", fallen), _("Behead {target}"), "b")

    def default(self) -> Move:
        if not self.fight.foes(self.actor) and (fallen := self.undecided()):
            return Move("spare", fallen[0])
        return super().default()

    def check(self, move: Move) -> None:
        super().check(move)
        if "behead" in move.twists and not open_to_beheading(self.fight, move.target):
            raise Illegal(
                _(
                    "A beheading stroke needs a foe at {percent} % of their health or less, and {name} has more.",
                    name=move.target.known_as,
                    percent=self.fight.rules.beheading_percent,
                )
            )

    def why_not(self, verb: str) -> str | None:
        name = self.actor.known_as
        if verb == "yield":
            if self.fight.resumed:
                return _("{name} has already yielded this round.", name=name)
            if self.actor.must_open:
                return _("{name} was left the opening, and cannot yield it back.", name=name)
            if self.fight.ground and any(foe.id in self.fight.queue for foe in self.fight.foes(self.actor)):
                return _("No foe who is still to act could close with {name} this turn.", name=name)
            return _("No foe in sight is still to act this round, so there is nobody to yield to.")
        if verb in ("behead", "spare") and not self.actor.sheet.blade:
            return _("{name} has no blade.", name=name)
        if verb == "behead" and immortals.at_mercy_of(self.fight, self.actor):
            return _("The fallen immortal lies in another zone. Move there first.")
        if verb == "behead":
            return _("No immortal foe is down. For a stroke at one who still stands: attack TARGET behead")
        if verb == "spare":
            return _("No fallen immortal is waiting to be spared.")
        return None

    def odds(self, move: Move) -> Odds | None:
        return yield_odds(self.fight, self.actor, move.target) if move.verb == "yield" else super().odds(move)


def take_turn(fight: Fight, fighter: Fighter) -> Rule[None]:
    # One who yielded is back, so the foe has had their opening.
    fighter.yielded_to = ""
    if fighter.quickening_until:
        fight.tell(wording.HELPLESS, fighter)
        return
    if fight.surprised(fighter):
        fight.tell(events.SURPRISED, fighter)
        return
    if fight.events is not None and scene_at(fight, fighter).holy_ground and not fight.resumed:
        immortals.warn_of_holy_ground(fight, fighter)
    move = yield Turn(fight, fighter)
    while move.verb == "spare":
        # Mercy takes no time: the turn goes on if there is anything left to do with it.
        immortals.spare(fight, fighter, move.target)
        turn = Turn(fight, fighter)
        if not (fight.foes(fighter) or turn.undecided()):
            return
        move = yield turn
    if move.verb == "attack":
        yield from Attack(fight, fighter, move).play()
    elif move.verb == "yield":
        fighter.yielded_to, move.target.must_open = move.target.id, True
        fight.give_way(fighter, move.target)
        fight.tell(wording.YIELDS, fighter, move.target)
    elif move.verb == "behead":
        immortals.behead(fight, fighter, move.target)
    else:
        stand_by(fight, fighter, move)


def end_round(fight: Fight) -> Rule[None]:
    # A copy, since the GM may add a fighter while a roll is awaited.
    for fighter in list(fight.fighters.values()):
        fighter.yielded_to, fighter.must_open, fighter.dodges = "", False, 0
        if not (fighter.sheet.immortal or fighter.quickening_until):
            continue
        if fighter.sheet.immortal and fighter.status == DOWN and fighter.rises_after < fight.round:
            yield from immortals.roll_rising(fight, fighter)
        if fighter.status in (UP, DOWN):
            immortals.mend(fight, fighter)


PHASES = (
    Phase("initiative", opening=roll_initiative),
    Phase("exchanges", queue=everyone, play=take_turn),
    Phase("end", opening=end_round),
)
