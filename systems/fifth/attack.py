"""An attack: a d20 against AC, with whatever gives it advantage or disadvantage, then damage."""

from functools import partial

from systems import toolkit as core
from systems.fifth import wording
from systems.fifth.conditions import EXPOSED, HELPLESS, LYING, POOR_ATTACKS, STONY, UNSEEN, plight
from systems.fifth.features import ATTACK, Weapon
from systems.fifth.reminders import remind
from systems.fifth.rolls import ADVANTAGE, D20, DISADVANTAGE, d20, is_helped
from systems.fifth.sheet import Fight, Fighter, this_turn
from systems.fifth.wounds import wounded
from systems.toolkit import UP, Check, Damage, Dice, Lands, Next, Rule, Test, events, harm, places, plus, read_distance

#: Within this many feet, a blow is from close by.
_CLOSE = 5
#: Starts a reason that is a state of the target.
_THEIRS = "@"
_NO_REASONS: tuple[list[str], list[str]] = [], []


class Attack(core.Attack[Fighter, Fight]):
    __slots__ = ("_surprises",)
    weapon: Weapon

    def start(self) -> Next:
        """Making the attack gives a hidden attacker away and uses up any help, so these are noted first."""
        attacker, target = self.attacker, self.target
        self._surprises = ["unseen"] if attacker.hidden else []
        if attacker.helper or target.helper:
            for helped in (attacker, target):
                if is_helped(self.fight, helped, attacker.side):
                    self._surprises.append("helped")
                    self.spend(setattr, helped, "helper", "")
        if self.telling:
            for told, reasons in zip(wording.EDGES, self.edges(), strict=True):
                for reason in dict.fromkeys(reasons):
                    self.tell(told[reason.startswith(_THEIRS)], attacker, target, None, reason=reason.lstrip(_THEIRS))
        return super().start()

    def situation(self) -> tuple[()] | None:
        return () if self.edges() is _NO_REASONS and not self.attacker.sheet.sneak_attack else None

    def distance(self) -> float:
        """With no map and no word from the GM, a shot is from its normal range."""
        if not self.weapon.range:
            return 0
        if "range" in self.move.twists:
            return read_distance(self.move.twists["range"], "ft")
        if self.fight.ground:
            return places.shot_at(self.fight, self.attacker, self.target).distance
        return self.weapon.normal_range

    def cover(self) -> str:
        if "cover" in self.move.twists or not (self.fight.ground and self.weapon.range):
            return self.move.twists.get("cover", "")
        return places.cover_of(self.fight, self.attacker, self.target)

    def edges(self) -> tuple[list[str], list[str]]:
        """The reasons for advantage, and those for disadvantage."""
        attacker, target, twists = self.attacker, self.target, self.move.twists
        if not (attacker.effects or target.effects or twists or self._surprises or target.stance or target.hidden):
            usual = target.status == UP and not attacker.sheet.pack_tactics
            if usual and not (self.fight.ground and self.weapon.range):
                return _NO_REASONS
        own, theirs, distance = plight(attacker), plight(target), self.distance()
        is_unseen = UNSEEN in own or "unseen" in self._surprises
        good = {
            "circumstance": ADVANTAGE in twists,
            "unseen": UNSEEN in own,
            _THEIRS + theirs.get(EXPOSED, ""): EXPOSED in theirs,
            _THEIRS + "prone": LYING in theirs and distance <= _CLOSE,
            "pack tactics": attacker.sheet.pack_tactics and self._has_a_friend_there(),
        }
        bad = {
            "circumstance": DISADVANTAGE in twists,
            own.get(POOR_ATTACKS, ""): POOR_ATTACKS in own,
            _THEIRS + "unseen": UNSEEN in theirs or target.hidden,
            _THEIRS + "dodging": target.dodging and not is_unseen and theirs.get(EXPOSED) != "blinded",
            _THEIRS + "prone": LYING in theirs and distance > _CLOSE,
            "long range": distance > self.weapon.normal_range,
            "shooting in melee": bool(self.weapon.range) and self._is_pressed(distance),
        }
        return [*self._surprises, *filter(good.get, good)], list(filter(bad.get, bad))

    def _is_pressed(self, distance: float) -> bool:
        beside = [self.fight.fighters[key] for key in self.attacker.engaged_with]
        return any(foe.able for foe in beside) or (distance <= _CLOSE and self.target.able)

    def _has_a_friend_there(self) -> bool:
        fight, attacker, target = self.fight, self.attacker, self.target
        for friend in map(fight.fighters.__getitem__, target.engaged_with) if fight.ground else fight.fighters.values():
            beside = fight.ground or (friend.last_target == target.id and _fights_close(friend))
            if beside and friend.side == attacker.side and friend is not attacker and friend.able:
                return True
        return False

    def to_hit(self) -> Test:
        attacker, target, edges = self.attacker, self.target, self.edges()
        own = {"attack": self.weapon.attack, "circumstance": self.move.modifier}
        if attacker.effects:
            own = attacker.with_effects(own, "attack")
        needs = armour_class(target) if target.effects else target.sheet.ac
        if edges is _NO_REASONS:
            return Test(attacker, "attack", D20, target, own, self.hit_or_miss, None, needs, True)
        needs += self.fight.rules.cover.get(self.cover(), 0)
        return Test(attacker, "attack", d20(*edges), target, own, self.hit_or_miss, None, needs, True)

    def hit_or_miss(self, check: Check) -> Next:
        natural = check.throw.value
        hits = check.throw.succeeds(natural == 20 or (natural != 1 and check.passed))
        critical = hits and (natural == 20 or (HELPLESS in plight(self.target) and self.distance() <= _CLOSE))
        if self.telling:
            self._report(check, hits, critical)
        if not hits:
            return None
        if self.weapon.damage is None:
            return self.touch
        if self.attacker.sheet.sneak_attack and self._sneaks(check.throw.dice):
            return self.sneak, critical
        return self.wound, critical

    def _report(self, check: Check, hits: bool, critical: bool) -> None:
        if amount := self.fight.rules.cover.get(self.cover(), 0):
            self.tell(events.IN_COVER, self.attacker, self.target, None, cover=self.cover(), amount=amount)
        self.announce(events.HITS if hits else events.MISSES, check)
        if critical:
            self.announce(wording.CRITICAL)
        if hits:
            remind(self.fight, self.attacker, ATTACK, self.weapon.name)

    def _sneaks(self, rolled: Dice) -> bool:
        """Once in anyone's turn, and never with disadvantage."""
        now, keeps = this_turn(self.fight), rolled.groups[0].keep
        is_apt = self.weapon.range or "finesse" in self.weapon.tags
        if not is_apt or self.attacker.sneaked == now or keeps < 0 or not (keeps or self._has_a_friend_there()):
            return False
        self.spend(setattr, self.attacker, "sneaked", now)
        self.announce(wording.SNEAK_ATTACK)
        return True

    def touch(self) -> Lands:
        return Lands(self.riders)

    def sneak(self, critical: bool) -> Damage:
        return self.wound(critical, self.attacker.sheet.sneak_attack)

    def wound(self, critical: bool, extra: Dice | None = None) -> Damage:
        dice, attacker = self.weapon.damage, self.attacker
        assert dice
        if extra:
            dice = plus(dice, core.parse_damage(f"{extra} {dice.runs()[0][0]}"))
        own = attacker.with_effects({}, "damage") if attacker.effects else {}
        theirs = {"armour": -max(0, self.target.bonus("armour"))} if self.target.effects else None
        damage = Damage(dice.doubled() if critical else dice, own, theirs)
        if critical and self.target.status != UP:
            damage.instead, damage.worth = self._finishing_blow, int
        if self.target.effects and STONY in plight(self.target):
            damage.worth = partial(self.fight.system.softened, self.target)
        return damage

    def settled_damage(self, dice: Dice) -> Damage:
        is_critical = self.target.status != UP and self.distance() <= _CLOSE
        return Damage(dice, {}, instead=self._finishing_blow if is_critical else None)

    def _finishing_blow(self, amount: int, check: Check) -> Rule[None] | None:
        return harm(self.fight, self.target, amount, self.attacker, partial(wounded, self.fight, self.target, fails=2))


def armour_class(fighter: Fighter) -> int:
    return fighter.sheet.ac + fighter.bonus("defence")


def _fights_close(fighter: Fighter) -> bool:
    return bool(fighter.sheet.weapons) and not fighter.last_used(fighter.sheet.weapons).range
