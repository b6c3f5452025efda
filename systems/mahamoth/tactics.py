"""Three tempers. A fighter knows its own sheet and sees its foes' weapons, and takes their scores to be ordinary."""

from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple

from systems.core.action import PASS
from systems.core.prompts import Move
from systems.core.tactics import weakest_foe
from systems.mahamoth.blows import Blow, blow_with
from systems.mahamoth.gear import Weapon
from systems.mahamoth.health import DROP_OUT, FIGHT_ON, SURVIVE
from systems.mahamoth.parry import PARRY, TAKE, Defend, parry_dice, parry_modifiers
from systems.mahamoth.rolls import KEEP, SPEND, SUCCESS, Spend, chance_of
from systems.mahamoth.sheet import RABBLE, Fight, Fighter, only_defends
from systems.mahamoth.turn import HOLD, Turn
from systems.mahamoth.twists import catches_unawares, standing_twists

#: What an ordinary foe is taken to have.
_DEFENCE, _PROTECTION, _SKILL, _STRENGTH = 1, 1, 2, 1


class Plan(NamedTuple):
    """A sheet's best attack, and what it makes of its own chances."""

    weapon: Weapon
    twists: dict[str, str]
    #: The damage that it expects of one attack.
    worth: float
    parry_chance: float
    #: Careers, best first, once for each secret move.
    secrets: list[str]
    #: The words of its boons for an attack by surprise, and for one more attack; empty if it has none.
    ambush: str
    push: str


def _worth(rules: Any, blow: Blow) -> float:
    chance = chance_of(rules, blow.dice, sum(blow.attack.values()) - _DEFENCE)
    shift = sum(blow.damage.values()) - _PROTECTION
    return float(chance * blow.damage_dice[SUCCESS].distribution.mean_above_zero(shift))


def _make_plan(fight: Fight, fighter: Fighter, trades: bool) -> Plan:
    rules, sheet = fight.rules, fighter.sheet
    ways = []
    for weapon in sheet.arms:
        twists: dict[str, str] = {}
        worth = _worth(rules, blow_with(rules, sheet, weapon, twists))
        for twist in standing_twists(fight, fighter, weapon):
            # Whether strength may serve in a brawl is the GM's call, not the fighter's.
            if twist.word != "strength" and (trades or twist.values):
                tried = {**twists, twist.word: twist.values[0] if twist.values else ""}
                if (more := _worth(rules, blow_with(rules, sheet, weapon, tried))) > worth:
                    twists, worth = tried, more
        ways.append((weapon, twists, worth))
    weapon, twists, worth = max(ways, key=lambda way: way[2])
    fresh = Fighter(fighter.id, fighter.name, sheet, last_weapon=weapon.name)
    parry_chance = chance_of(rules, parry_dice(fresh), sum(parry_modifiers(fresh, PARRY).values()) - _SKILL)
    secrets = [career for career, count in sheet.secret_moves.items() for _move in range(count)]
    boons = sheet.boons_with(weapon)
    return Plan(
        weapon,
        twists,
        worth,
        float(parry_chance),
        sorted(secrets, key=sheet.careers.__getitem__, reverse=True),
        next((boon.word for boon in boons if boon.surprise_damage), ""),
        next((boon.word for boon in boons if boon.extra_attack_cost == 1 and boon.die in (None, weapon.ability)), ""),
    )


def _threat(blow: Blow, grade: int) -> float:
    """The mean damage of a blow, to judge by the weapon alone."""
    dice = blow.damage_dice[grade]
    least, most = dice.bounds
    return (least + most) / 2 + dice.flat + _STRENGTH


@dataclass(frozen=True, eq=False)
class Temper:
    #: How much a wound avoided weighs against a wound dealt.
    wariness: float
    #: Hero points that it keeps back, to escape death.
    reserve: int
    #: It gives up a combat art's defence for a better blow.
    trades: bool
    #: It holds its attack for a parry once it has lost this share of its vitality, if it parries well.
    holds_from: float
    #: At 0 it fights on if it has this many hero points.
    fights_on_with: int

    def __call__(self, prompt: Any, rng: Random) -> Move:
        kind = prompt.kind
        if kind == "action":
            return self._act(prompt)
        if kind == "spend":
            return self._spend(prompt)
        if kind == "defend":
            return self._defend(prompt)
        if kind == "collapse":
            return FIGHT_ON if prompt.actor.hero_points >= self.fights_on_with else DROP_OUT
        return SURVIVE if kind == "death" else prompt.default()

    def _plan(self, fight: Fight, fighter: Fighter) -> Plan:
        known = fighter.sheet.known
        plan: Plan | None = known.get(self)
        if plan is None:
            plan = known[self] = _make_plan(fight, fighter, self.trades)
        return plan

    def _act(self, prompt: Turn) -> Move:
        fight, actor = prompt.fight, prompt.actor
        target = weakest_foe(fight, actor)
        if target is None:
            return PASS
        plan, sheet = self._plan(fight, actor), actor.sheet
        if (
            plan.parry_chance > 0.5
            and actor.damage >= self.holds_from * sheet.vitality
            and not fight.resumed
            and fight.queue
            and sheet.rank != RABBLE
        ):
            return HOLD
        twists = plan.twists
        if len(actor.secrets_used) < len(plan.secrets) and (careers := actor.secrets_left()):
            twists = {**twists, "secret": max(careers, key=sheet.careers.__getitem__)}
        if plan.ambush and target.id not in actor.ambushed and catches_unawares(fight, actor, target):
            twists = {**twists, plan.ambush: ""}
        if plan.push and not actor.pushed and actor.vitality > 1 + 3 * self.wariness:
            twists = {**twists, plan.push: ""}
        return Move("attack", target, plan.weapon, twists)

    def _defend(self, prompt: Defend) -> Move:
        fight, actor = prompt.fight, prompt.actor
        if only_defends(fight, actor):
            return PARRY
        plan = self._plan(fight, actor)
        threat = _threat(prompt.blow, prompt.grade) + actor.sheet.protection["protection"]
        # A blow that may fell it would cost it this round's attack anyway.
        if threat >= actor.vitality or self.wariness * plan.parry_chance * threat > plan.worth:
            return PARRY
        return TAKE

    def _spend(self, prompt: Spend) -> Move:
        actor, grade = prompt.actor, prompt.grade
        if actor.hero_points <= self.reserve or prompt.purpose == "test":
            return KEEP
        if prompt.purpose == "attack" and prompt.other.sheet.rank == RABBLE:
            # A point is for sweeping a crowd away, not for one brute.
            crowd = len(prompt.fight.foes(actor))
            return SPEND[grade] if grade and crowd > (2 if grade == SUCCESS else 6) else KEEP
        return SPEND[grade]


TACTICS = {
    "default": Temper(wariness=1.0, reserve=1, trades=False, holds_from=0.5, fights_on_with=1),
    "aggressive": Temper(wariness=0.0, reserve=0, trades=True, holds_from=float("inf"), fights_on_with=0),
    "cautious": Temper(wariness=2.0, reserve=2, trades=False, holds_from=0.0, fights_on_with=99),
}
