"""An attack: one roll, a contest with each target's defence, then damage dice for the margin, less armour."""

from collections.abc import Hashable
from typing import Self

from systems import toolkit as core
from systems.framewerk import ammunition, drama, fear, rolls, wording, wounds
from systems.framewerk.pool import SIDES
from systems.framewerk.sheet import Fight, Fighter, Weapon
from systems.toolkit import (
    UP,
    Check,
    Contest,
    Damage,
    Each,
    Modifiers,
    Move,
    Next,
    Rule,
    Test,
    Throw,
    dice,
    events,
    places,
)


class Attack(core.Attack[Fighter, Fight]):
    __slots__ = ("pace",)
    weapon: Weapon

    def __init__(self, fight: Fight, attacker: Fighter, move: Move, pace: Modifiers | None = None) -> None:
        """`pace` is the penalty for several actions, or the one that replaces it."""
        if move.twists:
            move = ammunition.spread_out(fight, attacker, move)
        core.Attack.__init__(self, fight, attacker, move)
        self.pace = pace or {}
        if move.also:
            self.others = list(map(self._at, move.also))

    def _at(self, target: Fighter) -> Self:
        twin = object.__new__(type(self))
        core.Attack.__init__(twin, self.fight, self.attacker, self.move)
        twin.target, twin.pace = target, self.pace
        return twin

    def targets(self) -> tuple[Fighter, ...]:
        return (self.move.target, *self.move.also)

    def situation(self) -> Hashable:
        attacker = self.attacker
        level = attacker.damage and wounds.level(attacker)
        return level, not attacker.dreads, attacker.shaken, self.situation_after_roll(), *self.pace.values()

    def situation_after_roll(self) -> Hashable:
        fight, target = self.fight, self.target
        weakened = fight.rules.wounds_weigh_on_defence and wounds.level(target)
        caught = fight.scene.surprised and fight.surprised(target)
        return caught, weakened, target.drama_on_attacker, target.drama_on_defence, target is self.move.target

    def start(self) -> Next:
        for target in (self.target, *self.move.also) if self.live else ():
            # The GM may have revealed the creature after this turn began.
            if target.sheet.fear and fear.must_face(self.attacker, target):
                return self._after_facing()
        return self._if_nerve_holds() if self.attacker.dreads else core.Attack.start(self)

    def _after_facing(self) -> Rule[Next]:
        yield from fear.face_horrors(self.fight)
        return self._if_nerve_holds() if self.attacker.status == UP else None

    def _if_nerve_holds(self) -> Next:
        creature = self.attacker.dreads and fear.dreaded(self.attacker, self.targets())
        return (self.nerve, creature) if creature else super().start()

    def nerve(self, creature: Fighter) -> Test:
        def dares(check: Check) -> Next:
            self.tell(wording.DARES if check.passed else wording.COWERS, self.attacker, creature, check)
            return core.Attack.start(self) if check.passed else None

        return fear.nerve_test(self.fight.rules, self.attacker, creature, dares)

    def begin(self) -> None:
        fight, attacker, twists = self.fight, self.attacker, self.move.twists
        if "drama" in twists or "hinder" in twists:
            drama.spend(fight, attacker, int(twists.get("drama", 0)), int(twists.get("hinder", 0)))
        if "automatic" in twists:
            attacker.planned = attacker.acted
        if self.weapon.shots:
            ammunition.fire(fight, attacker, self.weapon, twists)

    def to_hit(self) -> Test:
        attacker, move = self.attacker, self.move
        modifiers = rolls.attack_modifiers(self.fight.rules, attacker, move, self.pace)
        if self.fight.ground and self.weapon.shoots:
            modifiers |= rolls.shot_modifiers(self.fight, attacker, move)
        alone = None if move.also else self.target
        return drama.PoolTest(attacker, "attack", rolls.attack_pool(attacker, move), alone, modifiers, self.thrown)

    def thrown(self, check: Check) -> Next:
        for target in self.targets():
            if target.drama_on_attacker:
                self.spend(drama.spend_on_attacker, self.fight, target)
        if "automatic" in self.move.twists:
            self.tell(wording.OPENS_FIRE, self.attacker, None, check, weapon=self.weapon.name)
        else:
            self.announce(wording.BURSTS if "burst" in self.move.twists else events.ATTACKS, check)
        return self.at_each, (0 if check.throw.fumbled else check.total, check.throw.verdict)

    def at_each(self, thrown: tuple[int, bool | None]) -> Each:
        return Each(lambda attack: attack.meets(*thrown))

    def meets(self, total: int, verdict: bool | None) -> Next:
        if verdict is not None:
            return self.by_margin(self.fight.rules.ruled_hit_margin if verdict else 0)
        if total <= 0:
            return self.by_margin(0)
        if self.fight.surprised(self.target):
            self.tell(wording.CAUGHT, self.target, None, None)
            return self.by_margin(total)
        return self.defence, total

    def defence(self, total: int) -> Test:
        target, move = self.target, self.move
        pool, modifiers = rolls.defence_pool(target, move), rolls.defence_modifiers(self.fight.rules, target, move)
        if self.fight.ground and self.weapon.shoots:
            modifiers["cover"] = self.fight.rules.cover.get(places.cover_of(self.fight, self.attacker, target), 0)
        return _Defence(target, "defence", pool, self.attacker, modifiers, self.defended, None, total, True)

    def defended(self, check: Check) -> Next:
        if self.target.drama_on_defence:
            self.spend(drama.spend_on_defence, self.fight, self.target)
        told = wording.UNDER_FIRE if "automatic" in self.move.twists else events.ROLLS
        self.tell(told, self.target, self.attacker, check, purpose="defence")
        return self.by_margin(check.short_by)

    def by_margin(self, margin: int) -> Next:
        """A tie misses."""
        self.announce(events.HITS if margin > 0 else events.MISSES)
        if margin <= 0:
            return None
        rules, weapon = self.fight.rules, self.weapon
        earned, own = rolls.margin_dice(rules, self.move, margin), rolls.own_dice(self.attacker.sheet, weapon)
        if self.telling:
            told = wording.SHOT_DICE if weapon.shoots else wording.BLOW_DICE
            self.fight.tell(told, margin=margin, earned=earned, weapon=weapon.damage, strength=own - weapon.damage)
        return self.wound, rolls.damage_dice(rules, earned + own)

    def wound(self, count: int) -> Damage:
        target, rating = self.target, rolls.armour_dice(self.target, self.weapon)
        armour = (dice(rating, SIDES), target.with_effects({}, "armour")) if rating or target.bonus("armour") else None
        return Damage(dice(count, SIDES), self.attacker.with_effects({}, "damage"), None, armour)


class _Defence(drama.PoolTest, Contest):
    __slots__ = ()

    def check(self, throw: Throw) -> Check:
        """A critical failure is a total of 0, and nothing is less."""
        check = super().check(throw)
        if throw.fumbled or check.total < 0:
            check.total = 0
        return check


def attack(fight: Fight, attacker: Fighter, move: Move, pace: Modifiers) -> Rule[None]:
    blow = Attack(fight, attacker, move, pace)
    return blow.play() if fight.events is None and not attacker.sheet.fear else _with_aftermath(blow)


def _with_aftermath(blow: Attack) -> Rule[None]:
    """The attack, and what it brings to light."""
    fight, attacker, weapon = blow.fight, blow.attacker, blow.weapon
    yield from blow.play()
    if weapon.shots and weapon in attacker.sheet.weapons and not ammunition.can_fire(attacker, weapon):
        fight.tell(wording.EMPTY, attacker, weapon=weapon.name)
    if attacker.sheet.fear and fear.must_face(blow.target, attacker):
        yield from fear.face_horrors(fight)
