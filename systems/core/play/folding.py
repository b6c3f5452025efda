"""The exact odds of an attack: every result of each stage goes through the very step that play would take."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from fractions import Fraction
from math import lcm
from random import Random
from typing import Protocol, cast

from systems.core.dice.throws import Throw
from systems.core.play.fight import Fight
from systems.core.play.harm import amounts_through, mean_past_armour
from systems.core.play.payloads import expected_of
from systems.core.play.prompts import Choice, Move, Test, by_default
from systems.core.play.stages import TAKE, Ask, Damage, Each, Lands, Next, Outlook, stage_of
from systems.core.sheets.sheet import Weapon, common_value
from systems.core.state.events import Check
from systems.core.state.fighter import Fighter

#: Steps yet to be followed, each with its ways.
_Frontier = dict[Next, int]


_NONE = Fraction(0)


class Aimed(Protocol):
    @property
    def target(self) -> Fighter: ...
    @property
    def weapon(self) -> Weapon: ...


def fold(fight: Fight, attacker: Fighter, blows: Sequence[Aimed], first: Next, opposed: bool) -> Outlook:
    return _fold(fight, attacker, blows, {first: 1}, 1, opposed)


def _fold(
    fight: Fight, attacker: Fighter, blows: Sequence[Aimed], frontier: _Frontier, out_of: int, opposed: bool
) -> Outlook:
    """Layer by layer, in whole numbers. Results that lead to the same step are merged, which keeps it small."""
    lands = damage = Fraction(0)
    wounds = asks = False
    while frontier:
        stages = [(stage_of(step), ways) for step, ways in frontier.items()]
        rolls = (stage for stage, _ways in stages if isinstance(stage, Test) and type(stage) is not Damage)
        scale = lcm(*(roll.dice.distribution.total for roll in rolls))
        frontier = defaultdict(int)
        further: list[_Frontier] = [defaultdict(int) for _blow in blows[1:]]
        contests: defaultdict[object, list[tuple[Test, int]]] = defaultdict(list)
        landing, dealt = 0, Fraction(0)
        for stage, ways in stages:
            if type(stage) is Damage:
                landing += ways
                dealt += ways * _mean(fight, blows[0], stage)
                wounds = wounds or stage.instead is None or stage.worth is not None
            elif isinstance(stage, Test) and stage.by_margin:
                contests[stage.then, stage.dice, sum(stage.own.values())].append((stage, ways))
            elif isinstance(stage, Test):
                _spread(stage, ways * scale // stage.dice.distribution.total, frontier)
            elif isinstance(stage, Ask):
                frontier[stage.then(_likely(fight, stage.choice) if opposed else TAKE)] += ways * scale
                asks = True
            elif isinstance(stage, Each):
                for steps, blow in zip((frontier, *further), blows, strict=True):
                    steps[stage.step(blow)] += ways * scale
            elif isinstance(stage, Lands):
                landing += ways
        for alike in contests.values():
            _spread_margins(alike, scale, frontier)
        if landing:
            lands += Fraction(landing, out_of)
            damage += dealt / out_of
        out_of *= scale
        for blow, steps in zip(blows[1:], further, strict=True):
            damage += _fold(fight, attacker, [blow], steps, out_of, opposed).damage
    return Outlook(lands, damage, wounds, asks)


def _spread(test: Test, weight: int, frontier: _Frontier) -> None:
    outcomes, then = test.dice.outcomes, cast("Callable[[Check], Next]", test.then)
    check = test.check(outcomes[0][0])
    under = check.under
    modifiers = check.total if under else check.total - check.throw.total
    for throw, ways in outcomes:
        check.throw, check.total = throw, modifiers if under else throw.total + modifiers
        frontier[then(check)] += ways * weight


def _spread_margins(alike: list[tuple[Test, int]], scale: int, frontier: _Frontier) -> None:
    """The same defence against many totals: its step is taken once for each margin."""
    test = alike[0][0]
    totals = [(test.check(throw).total, ways) for throw, ways in test.dice.outcomes]
    margins: defaultdict[int, int] = defaultdict(int)
    for stage, weight in alike:
        needs = stage.needs or 0
        for total, ways in totals:
            margins[needs - total] += weight * ways
    check, scale = test.check(Throw(test.dice, (), 0)), scale // test.dice.distribution.total
    for margin, ways in margins.items():
        check.needs, check.total = margin, 0
        frontier[cast("Next", test.then(check))] += ways * scale


def _likely(fight: Fight, choice: Choice) -> Move:
    """What the target's tactics would answer. Those that toss a coin or look ahead count as the usual ones."""
    known = fight.system.tactics
    return known.get(choice.actor.tactics, known.get("default", by_default))(choice, _NO_LUCK)


class _Steady(Random):
    """Odds must come out the same each time."""

    def random(self) -> float:
        return 0.5


_NO_LUCK = _Steady()


def _mean(fight: Fight, blow: Aimed, damage: Damage) -> Fraction:
    target, weapon = blow.target, blow.weapon
    rider = common_value(weapon, "rider", None)
    beside = expected_of(fight, rider, target)[1] if rider else _NONE
    if damage.instead and not damage.worth:
        return beside
    shift = sum(damage.own.values()) + sum((damage.theirs or {}).values())
    armour = damage.armour and (damage.armour[0], sum(damage.armour[1].values()))
    if damage.most is None and damage.worth in (None, int) and not (rider or target.sheet.has_extras):
        return mean_past_armour(damage.dice, shift, armour)
    kind, tags = common_value(weapon, "type", ""), common_value(weapon, "tags", ())
    amounts, mean = amounts_through(damage.dice, shift, armour, target.sheet, kind, tags)
    if (most := damage.most) is not None:
        amounts = amounts.map(lambda amount: max(0, min(amount, most)))
    if damage.worth and damage.worth is not int:
        amounts = amounts.map(damage.worth)
    elif most is None:
        return mean + beside
    return amounts.mean() + beside
