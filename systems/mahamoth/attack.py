"""An attack: 2d6 against 9, any hero point, any parry, then damage, a sweep of rabble or a special effect."""

from collections.abc import Hashable
from itertools import chain, islice

from systems import toolkit as core
from systems.mahamoth import wording
from systems.mahamoth.afflictions import stun, suffer
from systems.mahamoth.blows import attack_modifiers, damage_modifiers, guard, protection
from systems.mahamoth.defence import Defend, parry_price, parry_test, pay_for_parry
from systems.mahamoth.footwork import shot_modifiers
from systems.mahamoth.gear import Weapon, look_up
from systems.mahamoth.rolls import (
    FAILURE,
    HEROIC,
    LEGENDARY,
    SUCCESS,
    Outcomes,
    Spend,
    attempt,
    grade_of,
    may_better,
    spend_point,
    two_dice,
)
from systems.mahamoth.sheet import RABBLE, Fight, Fighter
from systems.mahamoth.twists import blow_of, pay_for
from systems.toolkit import (
    DOWN,
    MISSED,
    UP,
    Ask,
    Check,
    Damage,
    Dice,
    Modifiers,
    Move,
    Next,
    Rule,
    Test,
    events,
    harm,
    places,
)

_TOLD = (events.MISSES, events.HITS, wording.HEROIC_HIT)
_RESISTANCE = Outcomes((wording.SUCCUMBS, wording.RESISTS, wording.RESISTS), "effect")
_BODILY = ("strength", "agility")


class _Resisting(Test):
    __slots__ = ()
    part_of_action = True


class Attack(core.Attack[Fighter, Fight]):
    __slots__ = ("blow", "landed")
    weapon: Weapon

    def __init__(self, fight: Fight, attacker: Fighter, move: Move) -> None:
        core.Attack.__init__(self, fight, attacker, move)
        self.blow = blow_of(attacker, move)
        self.landed = False

    @property
    def is_plain(self) -> bool:
        return not self.blow.special

    def play(self) -> Rule[None]:
        attack = core.Attack.play(self)
        return self._stunning(attack) if self.weapon.stuns and self.is_plain else attack

    def _stunning(self, attack: Rule[None]) -> Rule[None]:
        yield from attack
        if self.landed or self.move.settled not in (None, MISSED):
            stun(self.fight, self.target, self.attacker)

    def situation(self) -> Hashable | None:
        if self.weapon.stuns:
            return None
        target = self.target
        guarded = target.last_weapon, target.dodging, target.traded, target.second_weapon
        return self.blow, self._next_choice(), guarded

    def situation_after_choice(self) -> Hashable:
        return self._next_choice(), self.target.points_left() > 0

    def _next_choice(self) -> bool | str | None:
        """After the roll to hit: a hero point, which the odds leave out, or else a parry."""
        has_points = self.live and self.attacker.points_left() > 0
        return has_points or (self.blow.close and parry_price(self.fight, self.target))

    def begin(self) -> None:
        attacker, blow = self.attacker, self.blow
        attacker.attacks_used += 1
        attacker.second_weapon = blow.second_weapon
        if not blow.close and self.weapon.thrown and self.fight.ground:
            places.drop(self.fight, attacker, self.weapon.name, self.target.zone_at)
        if blow.costly:
            pay_for(self.fight, attacker, self.target, blow)

    def to_hit(self, rerolled: int = 0) -> Test:
        def thrown(check: Check) -> Next:
            grade = grade_of(self.fight.rules, check)
            self.announce(_TOLD[grade], check)
            return self.graded(grade, rerolled)

        own, needs = attack_modifiers(self.attacker, self.blow, self.move.modifier), self.fight.rules.target_number
        if self.fight.ground and not self.blow.close:
            own = own | shot_modifiers(self.fight, self.attacker, self.move)
        return Test(self.attacker, "attack", self.blow.dice, self.target, own, thrown, guard(self.target), needs)

    def graded(self, grade: int, rerolled: int) -> Next:
        if self.live and may_better(self.fight.rules, self.attacker, grade, LEGENDARY, rerolled):
            return self.offer_point, (grade, rerolled)
        return self.succeeds(grade)

    def offer_point(self, result: tuple[int, int]) -> Ask:
        def answered(move: Move) -> Next:
            if move.verb == "keep":
                return self.succeeds(grade)
            spend_point(self.fight, self.attacker, move)
            return self.graded(grade + 1, rerolled) if grade else (self.to_hit, rerolled + 1)

        grade, rerolled = result
        return Ask(Spend(self.fight, self.attacker, self.target, "attack", grade), answered)

    def succeeds(self, grade: int) -> Next:
        if not grade:
            return None
        price = self.blow.close and parry_price(self.fight, self.target)
        return (self.offer_parry, (grade, price)) if price else (self.wound, grade)

    def offer_parry(self, offer: tuple[int, str]) -> Ask:
        def answered(move: Move) -> Next:
            if move.verb != "parry":
                return self.wound, grade
            self.spend(pay_for_parry, self.fight, self.target, price, move)
            return self.parry, (grade, move, 0)

        grade, price = offer
        return Ask(Defend(self, self.blow, grade, price, answered), answered)

    def parry(self, chosen: tuple[int, Move, int]) -> Test:
        def parried(check: Check) -> Next:
            if grade_of(rules, check):
                self.tell(wording.PARRIES, target, self.attacker, check)
                return None
            self.tell(wording.FAILS_TO_PARRY, target, self.attacker, check)
            again = self.live and may_better(rules, target, FAILURE, SUCCESS, rerolled)
            return (self.offer_second_parry, chosen) if again else (self.wound, grade)

        rules, target, (grade, move, rerolled) = self.fight.rules, self.target, chosen
        return parry_test(rules, target, self.attacker, self.blow, move, parried)

    def offer_second_parry(self, chosen: tuple[int, Move, int]) -> Ask:
        def answered(move: Move) -> Next:
            if move.verb == "keep":
                return self.wound, grade
            spend_point(self.fight, self.target, move)
            return self.parry, (grade, parry, rerolled + 1)

        grade, parry, rerolled = chosen
        return Ask(Spend(self.fight, self.target, self.attacker, "defence", FAILURE), answered)

    def wound(self, grade: int) -> Damage:
        target, blow = self.target, self.blow
        self.landed = self.landed or self.live
        dice, own = blow.damage_dice[grade], damage_modifiers(self.attacker, blow)
        if blow.special:
            return Damage(dice, own, protection(target), instead=self.special_effect)
        if grade >= HEROIC and target.sheet.rank == RABBLE:
            return self._sweep(grade, own)
        return Damage(dice, own, protection(target), None, self._most())

    def settled_damage(self, dice: Dice) -> Damage:
        return Damage(dice, {}, most=self._most())

    def _most(self) -> int | None:
        """A weapon that stuns never kills."""
        target = self.target
        return target.vitality_left() + target.temp_health - self.fight.rules.death_below if self.weapon.stuns else None

    def _sweep(self, grade: int, own: Modifiers) -> Damage:
        """Damage is the number of rabble felled. A legendary success rolls it twice, modifiers and all."""
        own = {name: (1 + grade - HEROIC) * by for name, by in own.items()}
        theirs = None if self.fight.rules.felled_before_protection else protection(self.target)
        left = self.target.vitality_left()
        return Damage(self.blow.sweep_dice[grade], own, theirs, instead=self.fell, worth=lambda count: count and left)

    def fell(self, count: int, check: Check) -> None:
        fight, attacker, target = self.fight, self.attacker, self.target
        others = (
            other
            for other in fight.fighters.values()
            if other.status == UP
            and other.side == target.side
            and other.zone_at == target.zone_at
            and other.sheet.rank == RABBLE
            and not (other.hidden or other.hazard or other is target or other is attacker)
        )
        felled = list(islice(chain([target], others), max(0, count)))
        fight.tell(wording.SWEEPS, attacker, target, count=len(felled))
        for victim in felled:
            if (left := victim.vitality_left()) > 0:
                harm(fight, victim, left + victim.temp_health, attacker, quietly=True)
            fight.set_status(victim, DOWN)

    def special_effect(self, penalty: int, check: Check) -> Rule[None]:
        """The damage is not taken off: it is the penalty to resist."""
        fight, target, effect = self.fight, self.target, self.blow.special

        def resisting() -> Test:
            rules = fight.rules
            attribute = look_up(rules.resisting_attributes, effect, "") or max(_BODILY, key=target.score)
            ability = look_up(rules.resisting_abilities, effect, "defence")
            own = {
                attribute: target.score(attribute),
                ability: getattr(target.sheet, ability),
                "damage": -max(0, penalty),
            }
            modifiers = target.with_effects(own, "test")
            return _Resisting(target, "resistance", two_dice(), self.attacker, modifiers, needs=rules.target_number)

        if not (yield from attempt(fight, resisting, _RESISTANCE, effect)):
            suffer(fight, target, effect, self.attacker)
