"""An attack: a roll under the score, any dodge or parry, then damage, protection and the part of the body."""

from collections.abc import Hashable

from systems import toolkit as core
from systems.subabysse import wording
from systems.subabysse.defence import Defend, may_defend
from systems.subabysse.fumbles import fumble
from systems.subabysse.rolls import (
    D10,
    D100,
    FAILURE,
    TOTAL_FAILURE,
    TOTAL_SUCCESS,
    attack_score,
    feint_of,
    grade,
    passes,
    protection,
    roll_under,
)
from systems.subabysse.sheet import SHOT, Fight, Fighter, Weapon
from systems.subabysse.wounds import at_location, inflict, severity_of
from systems.toolkit import Ask, Check, Damage, Dice, Move, Next, Roll, Rule, Test, events, harm


class Attack(core.Attack[Fighter, Fight]):
    __slots__ = ("against_cover",)
    weapon: Weapon
    damage_counts_defence = True

    @property
    def open_chance(self) -> bool:
        return True

    def situation(self) -> Hashable | None:
        fight, attacker = self.fight, self.attacker
        defends = may_defend(fight, attacker, self.move)
        if defends and self.weapon.kind == SHOT:
            return None
        return defends, attacker.penalty, attacker.off_balance_in == fight.round, attacker.getting_up_in == fight.round

    def situation_after_roll(self) -> Hashable:
        return ()

    def situation_after_choice(self) -> Hashable:
        target, now = self.target, self.fight.round
        return target.dropped, target.penalty, target.off_balance_in == now, target.getting_up_in == now

    def begin(self) -> None:
        if self.telling and (feint := feint_of(self.move)):
            self.fight.tell(wording.FEINTS, self.attacker, self.target, amount=feint)

    def to_hit(self) -> Test:
        score = attack_score(self.fight, self.attacker, self.move)
        return Test(self.attacker, "attack", D100, self.target, score, self.thrown, None, None, False, True)

    def thrown(self, check: Check) -> Next:
        fight, attacker, shot = self.fight, self.attacker, self.weapon.kind == SHOT
        result = grade(fight.rules, check)
        if result <= FAILURE:
            self.announce(wording.FAILS_TOTALLY if result == TOTAL_FAILURE else events.MISSES, check)
            return fumble(fight, attacker, self.weapon) if result == TOTAL_FAILURE and not shot else None
        if result == TOTAL_SUCCESS or not may_defend(fight, attacker, self.move):
            self.announce(wording.SUCCEEDS_TOTALLY if result == TOTAL_SUCCESS else events.HITS, check)
            return self.wound
        self.announce(wording.ON_TARGET, check)
        if not shot:
            return self.offer_defence, False
        # The same die is read again with the penalty, so that nobody dives from a shot that was going wide.
        self.against_cover = roll_under(attacker, check.throw, attack_score(fight, attacker, self.move, covered=True))
        return self.offer_defence, grade(fight.rules, self.against_cover) > FAILURE

    def offer_defence(self, beats_cover: bool) -> Ask:
        return Ask(
            self._asked(), lambda move: self.wound if move.verb == "take" else (self.defence, (move, beats_cover))
        )

    def _asked(self) -> Defend:
        return Defend(self.fight, self.target, self.attacker, self.weapon.kind, feint_of(self.move))

    def defence(self, chosen: tuple[Move, bool]) -> Test:
        asked, (move, beats_cover) = self._asked(), chosen

        def defended(check: Check) -> Next:
            succeeds = passes(self.fight.rules, check)
            if self.telling:
                self.tell(asked.told(move, succeeds), self.target, None, check)
                if succeeds and asked.threat == SHOT:
                    self.announce(events.HITS if beats_cover else events.MISSES, self.against_cover)
            return None if succeeds and not beats_cover else self.wound

        return asked.test(move, defended)

    def wound(self) -> Damage:
        own, theirs = self.attacker.with_effects({}, "damage"), {"protection": -protection(self.target)}
        return Damage(self.weapon.damage, own, theirs, instead=self.strikes, worth=int)

    def settled_damage(self, dice: Dice) -> Damage:
        def lands(through: int, check: Check) -> Rule[None] | None:
            _pierce(self.fight, self.target, check.total + protection(self.target), through)
            return harm(self.fight, self.target, through, self.attacker)

        return Damage(dice, {}, instead=lands)

    def strikes(self, through: int, check: Check) -> Rule[None]:
        return strike(self.fight, self.attacker, self.target, check.total + protection(self.target), through)


def _pierce(fight: Fight, target: Fighter, damage: int, through: int) -> None:
    rules, armour = fight.rules, target.sheet.armour
    if armour.suit and not target.pierced:
        piercing = damage if rules.pierced_before_protection else through
        if piercing > 0 and piercing >= rules.suit_pierced_at * armour.protection:
            target.pierced = True
            fight.tell(wording.PIERCED, target)


def strike(fight: Fight, attacker: Fighter | None, target: Fighter, damage: int, through: int) -> Rule[None]:
    """Damage meets the suit, and what is `through` the protection meets some part of the body."""
    rules = fight.rules
    _pierce(fight, target, damage, through)
    if through <= 0:
        harm(fight, target, 0, attacker)
        return
    roller = attacker or target
    throw = yield Roll(roller, "location", D10, target if attacker else None)
    location = rules.locations[throw.value - 1]
    if fight.events is not None:
        fight.tell(wording.LOCATED, attacker, target, Check(roller, throw, {}), location=location)

    def there(amount: int) -> "Rule[None]":  # Unquoted, the type would be built at every blow.
        return inflict(fight, target, at_location(rules, severity_of(rules, amount), location))

    yield from harm(fight, target, through, attacker, there) or ()
