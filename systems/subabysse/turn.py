"""The round: initiative → actions → end."""

from collections.abc import Iterator, Sequence

from systems.subabysse import wording
from systems.subabysse.attack import Attack
from systems.subabysse.footwork import furthest, range_of, shot_distance
from systems.subabysse.rules import Rules
from systems.subabysse.sheet import SHOT, Fight, Fighter, Weapon
from systems.subabysse.wounds import wake_the_fainted
from systems.toolkit import (
    UP,
    Action,
    Illegal,
    Interrupted,
    Modifiers,
    Move,
    Option,
    Phase,
    Rule,
    Twist,
    _,
    events,
    everyone,
    places,
    roll_initiative,
    stand_by,
)


def feints(rules: Rules) -> range:
    return range(rules.feint_step, rules.modifier_limit + 1, rules.feint_step)


class Turn(Action[Fighter, Fight, Weapon]):
    __slots__ = ()
    attack_rule = Attack

    def stands(self) -> bool:
        return not self.actor.stunned and super().stands()

    def weapons(self) -> Sequence[Weapon]:
        return self.actor.in_hand()

    def twists(self, weapon: Weapon) -> Iterator[Twist]:
        if weapon.kind == SHOT:
            yield Twist("distant", _("From very far: a quicker target may dive for cover"), ruled=True)
            if self.fight.ground:
                usual = (f"{range_of(self.fight, weapon):g}",)
                yield Twist("range", _("Range, whatever the map says"), usual, free=True, ruled=True)
        elif sizes := feints(self.fight.rules):
            yield Twist(
                "feint", _("Feint: the same penalty on the attack and the defence"), tuple(map(str, sizes)), listed=True
            )

    def check(self, move: Move) -> None:
        super().check(move)
        if "range" in move.twists and shot_distance(self.fight, self.actor, move) > furthest(self.fight, move.weapon):
            raise Illegal(_("That weapon shoots up to {range} m.", range=furthest(self.fight, move.weapon)))

    def within_grasp(self) -> list[str]:
        """The dropped weapons that lie in the actor's zone."""
        actor, lying = self.actor, places.lying_weapons(self.actor)
        return [name for name in actor.dropped if lying.get(name, actor.zone_at) == actor.zone_at]

    def other_options(self) -> Iterator[Option]:
        for name in self.within_grasp() if self.actor.dropped else ():
            label = _("Pick up {weapon}", weapon=self.fight.system.term(name))
            yield Option(Move("pickup", detail=name), label, "k")

    def why_not(self, verb: str) -> str | None:
        return _("{name} has dropped nothing.", name=self.actor.known_as) if verb == "pickup" else None


def _lose_turn(fight: Fight, fighter: Fighter) -> None:
    fighter.stunned -= 1
    fight.tell(wording.STILL_STUNNED if fighter.stunned else wording.STUN_ENDS, fighter)


def take_turn(fight: Fight, fighter: Fighter) -> Rule[None]:
    if fighter.stunned:
        _lose_turn(fight, fighter)
    elif fighter.getting_up_in == fight.round:
        fight.tell(wording.GETS_UP, fighter)
    elif fight.surprised(fighter):
        fight.tell(events.SURPRISED, fighter)
    else:
        try:
            move = yield Turn(fight, fighter)
        except Interrupted:
            # Stunned by the GM's hand before acting: this is the first of the turns lost.
            if fighter.stunned and fighter.status == UP:
                _lose_turn(fight, fighter)
            return
        if move.verb == "attack":
            yield from Attack(fight, fighter, move).play()
        elif move.verb == "pickup":
            fighter.dropped = tuple(name for name in fighter.dropped if name != move.detail)
            places.leave_weapon(fighter, move.detail, None)
            fight.tell(wording.PICKS_UP, fighter, weapon=move.detail)
        else:
            stand_by(fight, fighter, move)


def initiative_modifiers(fight: Fight, fighter: Fighter) -> Modifiers:
    rules, sheet = fight.rules, fighter.sheet
    modifiers = {"dexterity": sheet.dexterity // rules.dexterity_per_initiative}
    if "combat speed" in sheet.traits:
        modifiers["combat speed"] = rules.combat_speed
    if penalty := fighter.penalty:
        if fighter.group and rules.copies_share_initiative:
            # Copies keep their row, at the pace of the least hurt.
            for other in fight.fighters.values():
                if other.penalty > penalty and other.group == fighter.group and other.status == UP:
                    penalty = other.penalty
        modifiers["wounds"] = -(-penalty // rules.penalty_per_initiative)
    return modifiers


def off_balance_last(fight: Fight) -> list[str]:
    """The order already has them last, unless initiative is rolled only once."""
    if fight.rules.initiative_each_round:
        return everyone(fight)
    return sorted(fight.order, key=lambda key: fight.fighters[key].off_balance_in == fight.round)


PHASES = (
    Phase("initiative", opening=roll_initiative),
    Phase("actions", queue=off_balance_last, play=take_turn),
    Phase("end", opening=wake_the_fainted),
)
