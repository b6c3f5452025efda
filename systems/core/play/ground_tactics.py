"""How tactics use the ground: they close, shoot or take cover, by what each weapon promises from where.

Nobody dances back and forth, since a fighter leaves a place only if it has no fair attack from there, or for better
cover from which it still has one.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from math import inf
from typing import Generic

from systems.core.ground.zones import COVERS, NEXT_TO, NO_COVER, Ground, Link
from systems.core.play.abilities import is_hostile, ready_abilities
from systems.core.play.action_options import PASS, ActionOptions
from systems.core.play.attack import Attack
from systems.core.play.fight import Fight, Played
from systems.core.play.movement import Go, PickUp, run_left, step_left
from systems.core.play.prompts import Move
from systems.core.play.reach import usual_move
from systems.core.play.tactics import sparring
from systems.core.sheets.sheet import W, Weapon
from systems.core.state import places
from systems.core.state.fight_state import F
from systems.core.state.fighter import Fighter

#: An attack is fair if it promises this share of the fighter's best. One in cover is slow to leave it.
_FAIR_FOR_A_BRAWLER, _FAIR_FOR_A_SHOOTER, _FAIR_FROM_COVER = 0.6, 0.35, 0.15
#: The game's tactics had their reasons for a weapon, so another must be clearly better.
_PREFERRED = 1.25
#: Cover is worth so many steps, if a shot from there keeps this share of its promise.
_STEPS_TO_COVER, _KEPT_IN_COVER = 3, 0.8
_MOST_KEPT = 20_000


@dataclass(frozen=True, slots=True)
class Plan:
    """An attack on someone in a zone, and the damage that it promises; or else another move."""

    zone: str = ""
    weapon: Weapon | None = None
    worth: float = 0
    instead: Move | None = None


_plans: dict[tuple[object, ...], Plan] = {}
_promises: dict[tuple[object, ...], float] = {}


def plan_for(prompt: ActionOptions[F, Played, W], weapons: Sequence[W], preferred: W | None) -> Plan:
    fight, actor = prompt.fight, prompt.actor
    step = step_left(fight, actor) if actor.zone_stepped else fight.system.footwork.step(fight, actor)
    foes = fight.foes_by_zone.get(actor.side) or places.foes_by_zone(fight, actor)
    can_run = True if step else run_left(fight, actor) > 0
    place = (actor.zone_at, actor.zone_toward, actor.zone_gone) if actor.zone_toward else actor.zone_at
    key = (
        fight.ground,
        fight.scene,
        actor.sheet,
        preferred,
        step,
        can_run,
        place,
        not actor.engaged_with,
        *weapons,
        *foes,
    )
    plan = _plans.get(key)
    if plan is None:
        if len(_plans) >= _MOST_KEPT:
            _plans.clear()
            _promises.clear()
        rule, flat = prompt.attack_rule, prompt.promise
        plan = _plans[key] = _Planner(fight, actor, weapons, preferred, rule, flat, step, can_run, sorted(foes)).plan()
    return plan


def last_resort(fight: Fight, actor: Fighter, may_pick_up: bool) -> Move | None:
    """For one with no attack to make or to go for: take up a weapon again, or bring an ability within range."""
    lying = places.lying_weapons(actor) if may_pick_up and fight.foes(actor) else {}
    for weapon, zone in lying.items():
        if zone == actor.zone_at:
            return PickUp(weapon)
        if run_left(fight, actor) and places.walk_to(fight, actor, zone) < inf:
            return Go("run", zone)
    return usual_move(fight, actor, ()) if any(map(is_hostile, ready_abilities(actor))) else None


@dataclass(slots=True)
class _Planner(Generic[F, Played, W]):
    """It reads nothing of the fight that is not in the key of `plan_for`."""

    fight: Played
    actor: F
    weapons: Sequence[W]
    preferred: W | None
    rule: type[Attack[F, Played]] | None
    #: For a game without a declared attack: what each weapon is worth, from anywhere in reach.
    flat: Callable[[W], float]
    step: float
    can_run: bool
    foe_zones: list[str]

    def plan(self) -> Plan:
        here = self.actor.zone_at
        now = self._best_from(here)
        if now and self.actor.engaged_with and now.zone == here:
            return now
        if now and self._is_fair(now, here):
            return self._take_cover(now) or now
        better = (zone for zone in self._on_the_way() if (then := self._best_from(zone)) and self._is_fair(then, zone))
        goal = next(better, None) or (None if now else next(filter(self._best_from, self._nearby()), None))
        if goal and self.can_run:
            return Plan(instead=Go("move" if self._walk(goal) <= self.step else "run", goal))
        return now or Plan(instead=PASS)

    def _walk(self, goal: str) -> float:
        return places.walk_to(self.fight, self.actor, goal)

    def _nearby(self) -> list[str]:
        """Every other zone that it can walk to, the nearest first."""
        return sorted(list(places.ground_of(self.fight).walks.ways_to(self.actor.zone_at))[1:], key=self._walk)

    def _on_the_way(self) -> Iterator[str]:
        """The zones from here to the nearest foe."""
        ground, actor = places.ground_of(self.fight), self.actor
        goal = min(self.foe_zones, key=self._walk, default=actor.zone_at)
        zone = places.way_from(ground, actor.zone_at, actor.zone_toward, actor.zone_gone, goal)[1]
        while zone:
            yield zone
            zone = ground.walks.ways_to(goal)[zone].through

    def _best_from(self, zone: str) -> Plan | None:
        ground, here = places.ground_of(self.fight), zone == self.actor.zone_at
        engaged = here and bool(self.actor.engaged_with) and zone in self.foe_zones
        attacks = []
        for there in [zone] if engaged else self.foe_zones:
            line = (
                (0 if engaged else self.fight.rules.zone_width) if there == zone else ground.shots.between(zone, there)
            )
            for weapon in self.weapons:
                reach = self._reach(weapon)
                if reach is None:
                    far = 0 if there == zone else self._walk(there) if here else inf
                    if far <= self.step and (engaged or self.can_run):
                        attacks.append((self._promise(weapon, there, there, 0, True), far, there, weapon))
                elif line is not None and line <= reach:
                    attacks.append((self._promise(weapon, zone, there, line, engaged), line, there, weapon))
        if not attacks:
            return None
        worth, _far, there, weapon = max(attacks, key=lambda one: (one[0] * self._bias(one[3]), -one[1]))
        return Plan(there, weapon, worth)

    def _reach(self, weapon: Weapon) -> float | None:
        return self.fight.system.footwork.reach(self.fight, weapon, {})

    def _bias(self, weapon: W) -> float:
        return _PREFERRED if weapon is self.preferred else 1

    def _is_fair(self, attack: Plan, zone: str) -> bool:
        if attack.zone == zone:
            return True
        width, there = self.fight.rules.zone_width, attack.zone
        at_best = {weapon: self._promise(weapon, there, there, width, False) for weapon in self.weapons}
        best = max(at_best, key=lambda weapon: at_best[weapon] * self._bias(weapon))
        sheltered = places.ground_of(self.fight).zones[zone].cover != NO_COVER
        share = _FAIR_FROM_COVER if sheltered else _FAIR_FOR_A_SHOOTER
        if self._reach(best) is None:
            share = _FAIR_FOR_A_SHOOTER if sheltered else _FAIR_FOR_A_BRAWLER
        return attack.worth >= share * at_best[best]

    def _take_cover(self, now: Plan) -> Plan | None:
        """Only by steps, which cost no shot."""
        ground, here = places.ground_of(self.fight), self.actor.zone_at
        if not (self.step and now.weapon) or self._reach(now.weapon) is None or here in self.foe_zones:
            return None
        for zone in self._nearby():
            if self._walk(zone) > _STEPS_TO_COVER * self.step:
                break
            safer = COVERS.index(ground.zones[zone].cover) > COVERS.index(ground.zones[here].cover)
            next_door = places.way_from(ground, here, self.actor.zone_toward, self.actor.zone_gone, zone)[1] == zone
            if safer and (next_door or self._walk(zone) <= self.step) and zone not in self.foe_zones:
                then = self._best_from(zone)
                if then and then.worth >= _KEPT_IN_COVER * now.worth and self._is_fair(then, zone):
                    return Plan(instead=Go("move", zone))
        return None

    def _promise(self, weapon: W, here: str, there: str, distance: float, engaged: bool) -> float:
        """Against an ordinary foe, on a map of just those two zones."""
        if self.rule is None:
            return self.flat(weapon)
        ground = places.ground_of(self.fight)
        key = (self.fight.scene, self.actor.sheet, weapon, ground.surroundings(here, there), distance, engaged)
        if key not in _promises:
            zones = {"own": ground.zones[here]} | ({} if here == there else {"foe": ground.zones[there]})
            bout, own, foe = sparring(self.fight, self.actor)
            links = [] if here == there else [Link("own", "foe", NEXT_TO, distance)]
            bout.ground = Ground(zones, links, ground.unit)
            own.zone_at, foe.zone_at = "own", "own" if here == there else "foe"
            if engaged:
                places.join_battle(own, foe)
            _promises[key] = float(self.rule(bout, own, Move("attack", foe, weapon)).prospects().damage)
        return _promises[key]
