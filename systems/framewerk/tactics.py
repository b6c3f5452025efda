"""How many actions to declare, which weapon and fire mode to use, and when to spend drama.

A fighter cannot read a foe's sheet, so it weighs its own attacks against an ordinary opponent.
"""

from collections.abc import Sequence
from functools import lru_cache
from random import Random
from typing import Any, NamedTuple

from systems.core.action import PASS
from systems.core.dice import Dice
from systems.core.prompts import Move
from systems.core.tactics import Tactic, weakest_foe
from systems.framewerk import ammunition, wounds
from systems.framewerk.choices import DECLARATIONS, Declare, Turn
from systems.framewerk.modifiers import hindrances, own_dice
from systems.framewerk.odds import totals
from systems.framewerk.pool import Pool
from systems.framewerk.sheet import Fight, Fighter, Weapon

_ORDINARY_DEFENCE = totals(Dice(Pool(2)), 6)
#: Roughly, in damage dice: what a point of margin adds, and what ordinary armour takes away.
_PER_MARGIN, _ORDINARY_ARMOUR = 0.2, 0.5


class Temper(NamedTuple):
    #: How much more damage a further action must promise to be worth its penalty.
    haste_must_pay: float
    #: The drama points that it may put on one attack, when unhurt and when hurt.
    drama: tuple[int, int]
    #: It uses automatic fire against this many foes or more.
    crowd: int


@lru_cache(maxsize=4096)
def _promise(level: int, bonus: int, dice: int) -> float:
    """About how many damage dice an attack gets through."""
    margins = totals(Dice(Pool(level or 1, halved=not level)), bonus) - _ORDINARY_DEFENCE
    hits = ((margin, ways) for margin, ways in margins.weights.items() if margin > 0)
    through = sum(ways * max(0.5, 0.5 + margin * _PER_MARGIN + dice - _ORDINARY_ARMOUR) for margin, ways in hits)
    return through / margins.total


def _worth(rules: Any, fighter: Fighter, weapon: Weapon, penalty: int) -> float:
    sheet = fighter.sheet
    attribute = sheet.perception if weapon.shoots else sheet.agility
    return _promise(sheet.skills.get(weapon.skill, 0), attribute + penalty, own_dice(rules, fighter, weapon))


def _best(rules: Any, fighter: Fighter, weapons: Sequence[Weapon]) -> Weapon:
    best = weapons[0]
    if len(weapons) > 1:
        most = 0.0
        for weapon in weapons:
            if (worth := _worth(rules, fighter, weapon, 0)) > most:
                best, most = weapon, worth
    return best


def _to_reload(rules: Any, fighter: Fighter, in_hand: Weapon) -> Weapon | None:
    """An empty weapon that is so much better than the one in hand as to be worth a round."""
    best = _best(rules, fighter, fighter.sheet.arms)
    worth_it = best is not in_hand and _worth(rules, fighter, best, 0) > 2 * _worth(rules, fighter, in_hand, 0)
    return best if worth_it else None


def _sprays(fight: Fight, fighter: Fighter, weapon: Weapon, temper: Temper) -> bool:
    return (
        weapon.automatic
        and min(len(fight.foes(fighter)), weapon.targets or fight.rules.automatic_targets) >= temper.crowd
        and ammunition.can_fire(fighter, weapon, fight.rules.automatic_shots)
    )


def _declare(fight: Fight, fighter: Fighter, temper: Temper) -> Move:
    rules = fight.rules
    weapons = ammunition.usable(fighter)
    weapon = _best(rules, fighter, weapons)
    if _sprays(fight, fighter, weapon, temper):
        return DECLARATIONS[0]
    burden = sum(hindrances(rules, fighter, {}).values()) + fighter.bonus("attack")
    chosen, most = 0, 0.0
    for index in range(wounds.most_actions(rules, fighter)):
        worth = (index + 1) * _worth(rules, fighter, weapon, burden + rules.action_penalty[index])
        if worth > most * temper.haste_must_pay:
            chosen, most = index, worth
    return DECLARATIONS[chosen]


def _target(fight: Fight, fighter: Fighter) -> Fighter | None:
    target = weakest_foe(fight, fighter)
    if target and fighter.dreads and target.kind in fighter.dreads:
        return next((foe for foe in fight.foes(fighter) if foe.kind not in fighter.dreads), target)
    return target


def _drama(fighter: Fighter, weapon: Weapon, temper: Temper) -> int:
    """An odd pool fumbles less than the even one above it, so the last point is kept if it would make it even."""
    points = min(temper.drama[fighter.damage > 0], fighter.drama_left)
    level = fighter.sheet.skills.get(weapon.skill, 0)
    return 0 if not level else points - 1 if points > 1 and (level + points) % 2 == 0 else points


def _act(turn: Turn, temper: Temper) -> Move:
    fight, fighter = turn.fight, turn.actor
    rules, weapons, target = fight.rules, turn.weapons(), _target(fight, fighter)
    weapon = _best(rules, fighter, weapons)
    if turn.number == 1 and len(weapons) < len(fighter.sheet.arms) and (empty := _to_reload(rules, fighter, weapon)):
        return Move("reload", detail=empty.name)
    if target is None:
        return PASS
    twists: dict[str, str] = {}
    also: tuple[Fighter, ...] = ()
    if fighter.sheet.drama and (points := _drama(fighter, weapon, temper)):
        twists["drama"] = str(points)
    if weapon.automatic:
        if turn.number == 1 and _sprays(fight, fighter, weapon, temper):
            most = turn.most_targets(weapon)
            twists["automatic"] = ""
            also = tuple([foe for foe in fight.foes(fighter)[:most] if foe is not target][: most - 1])
        elif ammunition.can_fire(fighter, weapon, rules.burst_shots):
            twists["burst"] = ""
    return Move("attack", target, weapon, twists, 0, also)


def _fighting(temper: Temper) -> Tactic:
    def choose(prompt: Declare | Turn, rng: Random) -> Move:
        return _act(prompt, temper) if isinstance(prompt, Turn) else _declare(prompt.fight, prompt.actor, temper)

    return choose


TACTICS = {
    "default": _fighting(Temper(haste_must_pay=1.0, drama=(2, 2), crowd=3)),
    "aggressive": _fighting(Temper(haste_must_pay=0.8, drama=(4, 4), crowd=2)),
    "cautious": _fighting(Temper(haste_must_pay=1.4, drama=(0, 2), crowd=4)),
}
