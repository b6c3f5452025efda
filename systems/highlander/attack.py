"""An attack: a blow against the target's guard, or a shot that only celerity can dodge; then the wound."""

from collections.abc import Callable, Hashable, Iterator

from systems import toolkit as core
from systems.highlander import rolls, wording
from systems.highlander.footwork import cover_bonus, range_band
from systems.highlander.immortals import note_sacrilege, take_head
from systems.highlander.sheet import Fight, Fighter, Weapon
from systems.toolkit import (
    TAKE,
    Ask,
    Check,
    Choice,
    Contest,
    Damage,
    Lands,
    Move,
    Next,
    Odds,
    Option,
    Test,
    _,
    events,
    places,
)

DODGE = Move("dodge")


class Attack(core.Attack[Fighter, Fight]):
    __slots__ = ()
    weapon: Weapon

    @property
    def open_chance(self) -> bool:
        return self.weapon.ranged

    @property
    def is_plain(self) -> bool:
        return "behead" not in self.move.twists

    def situation(self) -> Hashable:
        target = self.target
        return target.quickening_until, target.dodges, target.yielded_to == self.attacker.id

    def situation_after_choice(self) -> Hashable:
        return ()

    def begin(self) -> None:
        fight, attacker, target = self.fight, self.attacker, self.target
        if self.telling:
            note_sacrilege(fight, attacker, target)
        if self.telling and fight.ground and self.weapon.ranged:
            fight.tell(wording.TAKES_AIM, attacker, target, band=range_band(fight, attacker, self.move))
            if amount := cover_bonus(fight, attacker, target):
                fight.tell(
                    events.IN_COVER, attacker, target, cover=places.cover_of(fight, attacker, target), amount=amount
                )

    def to_hit(self) -> Test:
        fight, attacker, move = self.fight, self.attacker, self.move
        pool = rolls.pool(attacker.sheet, "dexterity", self.weapon.speciality)
        modifiers, needs = rolls.attack_modifiers(fight, attacker, move), rolls.attack_needs(fight, attacker, move)
        return Test(attacker, "attack", pool, self.target, modifiers, self.thrown, None, needs)

    def thrown(self, check: Check) -> Next:
        target, shot = self.target, self.weapon.ranged
        if not check.passed:
            self.announce(events.MISSES, check)
            return None
        # A close attack is one contest, so the GM's `hit` settles all of it, and by no margin.
        ruled = check.throw.verdict and not shot
        if not ruled and (can_dodge(self.fight, target) if shot else not target.quickening_until):
            self.announce(events.ATTACKS, check)
            return self.offer_dodge if shot else self.guard, check.total
        return self.hits(0 if ruled else -check.short_by, check)

    def guard(self, total: int) -> Test:
        fight, target = self.fight, self.target
        pool = rolls.defence_dice(fight, target, yielded=target.yielded_to == self.attacker.id)
        modifiers, needs = rolls.defence_modifiers(fight, target), total + fight.rules.ties_hit
        return Contest(target, "defence", pool, self.attacker, modifiers, self.guarded, None, needs, True)

    def guarded(self, check: Check) -> Next:
        self.tell(events.ROLLS, self.target, self.attacker, check, purpose="defence")
        if check.passed:
            self.tell(wording.FENDS_OFF, self.target, self.attacker, None)
            return None
        return self.hits(check.short_by - self.fight.rules.ties_hit)

    def offer_dodge(self, total: int) -> Ask:
        def answered(move: Move) -> Next:
            if move.verb != "dodge":
                return self.hits(total - rolls.attack_needs(self.fight, self.attacker, self.move))
            self.spend(_use_celerity, self.target)
            return self.dodge, total

        return Ask(Defend(self, answered), answered)

    def dodge(self, total: int) -> Test:
        def dodged(check: Check) -> Next:
            self.tell(wording.DODGES if check.passed else wording.TOO_SLOW, target, self.attacker, check)
            return None if check.passed else self.hits(total - rolls.attack_needs(self.fight, self.attacker, self.move))

        target = self.target
        pool, modifiers = rolls.pool(target.sheet, "dexterity", "dodge"), rolls.dodge_modifiers(self.fight, target)
        return Test(target, "defence", pool, self.attacker, modifiers, dodged, None, total, True)

    def hits(self, margin: int, check: Check | None = None) -> Next:
        self.announce(events.HITS, check)
        return (
            self.behead if "behead" in self.move.twists else (self.wound, rolls.margin_bonus(self.fight.rules, margin))
        )

    def behead(self) -> Lands:
        return Lands(lambda: take_head(self.fight, self.attacker, self.target))

    def wound(self, bonus: int) -> Damage:
        own = self.attacker.with_effects(
            {} if self.weapon.ranged else {"strength": self.attacker.sheet.strength}, "damage"
        )
        # The margin counts as the target's, because it would give the defence away.
        return Damage(self.weapon.damage, own, {"margin": bonus, "armour": -rolls.protection(self.target)})


def can_dodge(fight: Fight, fighter: Fighter) -> bool:
    return (
        "celerity" in fighter.sheet.faculties
        and fighter.dodges < fight.rules.dodges_per_round
        and not fighter.quickening_until
    )


def _use_celerity(fighter: Fighter) -> None:
    fighter.dodges += 1


class Defend(Choice[Fighter, Fight]):
    """A shot is on its way to someone with celerity."""

    __slots__ = ("answered", "shot")
    kind = "defend"

    def __init__(self, shot: Attack, answered: Callable[[Move], Next]) -> None:
        super().__init__(shot.fight, shot.target, shot.attacker)
        self.shot, self.answered = shot, answered

    def question(self) -> str:
        return _("{actor}: dodge the shot from {other}?")

    def options(self) -> Iterator[Option]:
        yield Option(DODGE, _("Dodge with celerity"), "d")
        yield Option(TAKE, _("Take the shot"), "t")

    def odds(self, move: Move) -> Odds:
        outlook = self.shot.outlook(lambda: self.answered(move))
        return Odds(1 - outlook.lands) if move.verb == "dodge" else Odds(damage=outlook.damage)


class _Felling(Attack):
    """Its “damage” is 1 if it fells the target."""

    __slots__ = ()

    def wound(self, bonus: int) -> Damage:
        damage, left = super().wound(bonus), self.target.sheet.health - self.target.damage
        damage.worth = lambda amount: int(amount >= left)
        return damage


def yield_odds(fight: Fight, yielder: Fighter, foe: Fighter) -> Odds:
    """The chance that the foe, opening with the weapon in hand, does not hit; and the damage that yielding spares.

    That is beside striking first, which may fell the foe before its blow. So it is negative when yielding does not pay.
    """
    yielded = yielder.copy()
    yielded.yielded_to = foe.id
    after, otherwise = (
        Attack(fight, foe, Move("attack", one, foe.in_hand())).prospects() for one in (yielded, yielder)
    )
    survives = 1 - _Felling(fight, yielder, Move("attack", foe, yielder.in_hand())).prospects().damage
    return Odds(1 - after.lands, survives * otherwise.damage - after.damage, spares=True)
