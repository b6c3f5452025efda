"""An attack: a roll that must reach the target's defence, then damage less armour."""

from systems import toolkit as core
from systems.generic.sheet import Fight, Fighter, Weapon
from systems.toolkit import Check, Damage, Next, Test, events, places


class Attack(core.Attack[Fighter, Fight]):
    __slots__ = ()
    weapon: Weapon

    def situation(self) -> tuple[()]:
        return ()

    def cover(self) -> int:
        if not (self.fight.ground and self.weapon.range):
            return 0
        return self.fight.rules.cover.get(places.cover_of(self.fight, self.attacker, self.target), 0)

    def to_hit(self) -> Test:
        modifiers = self.attacker.with_effects({"circumstance": self.move.modifier}, "attack")
        needs = defence(self.target) + (0 if self.fight.rules.ties_hit else 1)
        if self.weapon.range:
            needs += self.cover()
        return Test(
            self.attacker, "attack", self.weapon.attack, self.target, modifiers, self.hit_or_miss, None, needs, True
        )

    def hit_or_miss(self, check: Check) -> Next:
        hits = check.passed
        if self.telling and (amount := self.cover()):
            cover = places.cover_of(self.fight, self.attacker, self.target)
            self.tell(events.IN_COVER, self.attacker, self.target, None, cover=cover, amount=amount)
        self.announce(events.HITS if hits else events.MISSES, check)
        return self.wound if hits else None

    def wound(self) -> Damage:
        return Damage(
            self.weapon.damage, self.attacker.with_effects({}, "damage"), {"armour": -protection(self.target)}
        )


def defence(target: Fighter) -> int:
    return target.sheet.defence + target.bonus("defence")


def protection(target: Fighter) -> int:
    return max(0, target.sheet.armour + target.bonus("armour"))
