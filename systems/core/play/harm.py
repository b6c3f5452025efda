"""The one path for harm, and the one for healing, whoever causes them.

Harm goes in this order: dice, half, armour (for blows only), type, temporary health, health, the game's own wounds.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import inf, prod

from systems.core.dice.distribution import Distribution, afford
from systems.core.dice.throws import Dice, Throw
from systems.core.play import effects
from systems.core.play.fight import Fight
from systems.core.play.prompts import Rule
from systems.core.sheets.damage_types import after_type, stance_on
from systems.core.sheets.sheet import Sheet
from systems.core.state.fighter import DOWN, SURRENDERED, Effect, Fighter

#: Amounts of damage, each with its type.
Parts = tuple[tuple[str, int], ...]


def harm(
    fight: Fight,
    target: Fighter,
    amount: int,
    source: Fighter | None = None,
    wounds: Callable[[int], Rule[None] | None] | None = None,
    quietly: bool = False,
) -> Rule[None] | None:
    """Take an amount off, once its type is counted. What follows is returned, to be played.

    `wounds` takes the place of the game's usual ones, given what got through.
    """
    system = fight.system
    felt = amount = system.softened(target, amount) if target.effects else amount
    if target.temp_health and amount > 0:
        amount = fight.through_temp(target, amount)
        felt = felt if system.feels_temporary_damage else amount
        if not amount:
            effects.end(fight, target, _ends_when_hurt)
            return (wounds(felt) if wounds else system.after_harm(fight, target, felt)) if felt else None
    if system.takes_points_off:
        before = target.taken
        follows = system.damage(fight, target, amount)
        if source:
            source.dealt += target.taken - before
    else:
        fight.take_off(target, amount, source, quietly)
        if amount <= 0:
            return None
        if target.status == SURRENDERED and target.damage >= (system.life(fight, target) or inf):
            fight.set_status(target, DOWN)
        follows = wounds(felt) if wounds else system.after_harm(fight, target, felt)
    if target.effects and amount > 0:
        effects.end(fight, target, _ends_when_hurt)
    return follows


def _ends_when_hurt(effect: Effect) -> bool:
    return effect.ends == "hurt"


def harm_by_dice(
    fight: Fight, target: Fighter, throw: Throw, source: Fighter | None = None, half: bool = False
) -> Rule[None] | None:
    """Damage that is no blow, so that armour does not count."""
    parts = typed_parts(throw.by_part(), 0, "", half)
    return harm(fight, target, fight.through_types(target, parts), source)


def heal(fight: Fight, target: Fighter, amount: int) -> Rule[None] | None:
    if amount > 0 and fight.rules.heal_from_zero and (life := fight.system.life(fight, target)) is not None:
        target.damage = min(target.damage, life)
    return fight.system.heal(fight, target, max(0, amount))


def typed_parts(rolled: Sequence[tuple[str, int]], shift: int, usual_type: str, half: bool = False) -> Parts:
    """Modifiers and armour go to the first part, and what they take beyond it comes off the next."""
    parts = []
    for kind, amount in rolled:
        total = (amount // 2 if half else amount) + shift
        parts.append((kind or usual_type, max(0, total)))
        shift = min(0, total)
    return tuple(parts)


def amounts_through(
    dice: Dice,
    shift: int,
    armour: tuple[Dice, int] | None,
    sheet: Sheet,
    usual_type: str = "",
    tags: tuple[str, ...] = (),
    half: bool = False,
) -> tuple[Distribution, Fraction]:
    """The chances of each amount that reaches a fighter with this sheet, and their mean."""
    kinds = (kind or usual_type for kind, _part in dice.parts())
    matters = sheet.has_extras and any(kind and any(stance_on(sheet, kind, tags)) for kind in kinds)
    return _amounts(dice, shift, armour, sheet if matters else None, usual_type, tags, half)


@lru_cache(maxsize=4096)
def mean_past_armour(dice: Dice, shift: int, armour: tuple[Dice, int] | None) -> Fraction:
    """The mean of `amounts_through` where no type matters. Many plain dice need no counting if some always passes."""
    stopped, (least, most) = _stopped(armour), dice.bounds
    if all(group.plain for group in dice.groups) and least + dice.flat + shift >= max(stopped.weights):
        return Fraction(least + most, 2) + dice.flat + shift - stopped.mean()
    rolled = dice.distribution
    through = rolled - stopped if armour else rolled
    return through.mean_above_zero(shift)


@lru_cache(maxsize=256)
def _stopped(armour: tuple[Dice, int] | None) -> Distribution:
    return armour[0].distribution.map(lambda value: max(0, value + armour[1])) if armour else Distribution({0: 1})


@lru_cache(maxsize=4096)
def _amounts(
    dice: Dice,
    shift: int,
    armour: tuple[Dice, int] | None,
    sheet: Sheet | None,
    usual_type: str,
    tags: tuple[str, ...],
    half: bool,
) -> tuple[Distribution, Fraction]:
    stopped = _stopped(armour)
    if sheet is None and not half:
        amounts = (dice.distribution - stopped).map(lambda total: max(0, total + shift))
        return amounts, amounts.mean()
    kinds, parts = zip(*dice.parts(), strict=True)
    chances = [stopped.weights, *(part.distribution.weights for part in parts)]
    afford(20 * prod(map(len, chances)))
    weights: defaultdict[int, int] = defaultdict(int)
    for (stop, stop_ways), *rolled in product(*(weights.items() for weights in chances)):
        typed = typed_parts(
            [(kind, value) for kind, (value, _ways) in zip(kinds, rolled, strict=True)], shift - stop, usual_type, half
        )
        total = sum(after_type(sheet, kind, tags, amount) if sheet else amount for kind, amount in typed)
        weights[total] += stop_ways * prod(ways for _value, ways in rolled)
    amounts = Distribution(weights)
    return amounts, amounts.mean()
