"""A game's tactics know nothing of maps, abilities or dropped weapons. Their answer is improved here."""

from collections.abc import Sequence
from random import Random

from systems.core.play import counters, movement
from systems.core.play.ability_tactics import better_ability
from systems.core.play.action_options import PASS, ActionOptions, is_allowed
from systems.core.play.fight import Played
from systems.core.play.ground_tactics import Plan, last_resort, plan_for
from systems.core.play.prompts import Move
from systems.core.play.reach import in_reach
from systems.core.play.tactics import weakest_of
from systems.core.play.thrift import gain_wanted
from systems.core.sheets.abilities import Ability
from systems.core.sheets.sheet import W, Weapon, abilities_of
from systems.core.state import places
from systems.core.state.fight_state import F

#: How many times better than what is in hand a weapon must be, for tactics to spend a turn on picking it up.
_WORTH_A_TURN = 1.5


class ActionTactics(ActionOptions[F, Played, W]):
    """The part of `Action` that serves tactics."""

    __slots__ = ()

    def improved(self, move: Move, rng: Random) -> Move:
        fight, actor = self.fight, self.actor
        if fight.ground and move.verb == "attack" and not (actor.weapons_lying or actor.sheet.has_extras):
            # The usual case, which the simulator meets at every turn.
            target, weapon = move.target, move.weapon
            if (
                target.zone_at == actor.zone_at
                and fight.system.footwork.reach(fight, weapon, move.twists) is None
                and (target.id in actor.engaged_with or fight.system.footwork.run(fight, actor))
            ):
                return move
            plan = plan_for(self, self.weapons(), weapon)
            if plan.weapon is weapon and plan.zone == target.zone_at:
                return move
            if plan.instead is PASS:
                return self._on_the_ground(PASS, rng)
            return plan.instead or self._following(plan, move, rng)
        if actor.weapons_lying and move.is_attack and (lost := self._worth_picking_up()):
            return movement.PickUp(lost.name)
        if fight.ground:
            return self._on_the_ground(move, rng)
        if move.is_attack and (
            move.weapon.name in places.lying_weapons(actor) or (actor.sheet.has_extras and self._spares(move.weapon))
        ):
            weapon = max(self._worth_using(), key=self.promise, default=None)
            move = Move("attack", move.target, weapon) if weapon else PASS
        if not abilities_of(actor.sheet):
            return move
        weapon = move.weapon or self.usual_weapon()
        return self._or_an_ability(move, self.promise(weapon) if weapon else 0, rng)

    def _spares(self, weapon: W) -> bool:
        """It has run out, or would spend a counter for too little gain over a weapon that spends none."""
        if not counters.can_pay(self.actor, weapon):
            return True
        if (wanted := gain_wanted(self.fight, self.actor, weapon)) == 1:
            return False
        free = (other for other in self.ready_weapons() if not counters.used_by(other))
        return any(self.promise(weapon) <= wanted * self.promise(other) for other in free)

    def _worth_using(self) -> Sequence[W]:
        ready = self.ready_weapons()
        return [weapon for weapon in ready if not self._spares(weapon)] if self.actor.sheet.has_extras else ready

    def _or_an_ability(self, move: Move, worth: float, rng: Random) -> Move:
        better = self.better_ability(worth, rng)
        return better if better and self._has_abilities() else move

    def _may_pick_up(self) -> bool:
        return bool(self.actor.weapons_lying) and "pickup" in self._ground_verbs()

    def _worth_picking_up(self) -> Weapon | None:
        """A weapon at the actor's feet that will soon make up for the turn that it costs."""
        lying = places.lying_weapons(self.actor) if self._may_pick_up() else {}
        near = (weapon for weapon in self.weapons() if lying.get(weapon.name) == self.actor.zone_at)
        best: Weapon | None = max(near, key=self.promise, default=None)
        in_hand = max(map(self.promise, self.ready_weapons()), default=0)
        return best if best and self.promise(best) > _WORTH_A_TURN * in_hand else None

    def _on_the_ground(self, move: Move, rng: Random) -> Move:
        """A game's tactics choose as if everyone were in reach."""
        fight, actor, worth = self.fight, self.actor, 0.0
        gifted = actor.sheet.has_extras and abilities_of(actor.sheet)
        if move.verb == "attack":
            plan = plan_for(self, self._worth_using(), move.weapon)
            move, worth = plan.instead or self._following(plan, move, rng), plan.worth
        elif gifted and move is not PASS and (weapon := self.usual_weapon()):
            worth = self.promise(weapon)
        if move is PASS:
            move = last_resort(fight, actor, self._may_pick_up()) or PASS
        return self._or_an_ability(move, worth, rng) if gifted else move

    def _following(self, plan: Plan, wanted: Move, rng: Random) -> Move:
        target = wanted.target
        if target.zone_at != plan.zone:
            if wanted.twists and plan.weapon is wanted.weapon and self._reaches_a_crowd(wanted):
                return wanted
            target = weakest_of(self.fight, places.foes_by_zone(self.fight, self.actor)[plan.zone], rng)
        elif plan.weapon is wanted.weapon:
            return wanted
        twisted = Move("attack", target, plan.weapon, wanted.twists)
        if wanted.twists and plan.weapon is wanted.weapon and is_allowed(self, twisted):
            return twisted
        return Move("attack", target, plan.weapon)

    def _reaches_a_crowd(self, move: Move) -> bool:
        """A plan weighs one target, so it would turn such an attack on a straggler who is easier to hit."""
        free = self.attack_rule and not self.actor.engaged_with
        return bool(free and self.declared(move).others and in_reach(self.fight, self.actor, move))

    def better_ability(self, worth: float, rng: Random, among: Sequence[Ability] | None = None) -> Move | None:
        """The use of an ability that promises more than an attack of that worth."""
        return better_ability(self.fight, self.actor, self.ready_abilities() if among is None else among, worth, rng)
