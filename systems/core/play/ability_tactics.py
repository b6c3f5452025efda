"""When an ability pays more than the attack that a game's tactics chose. All is weighed in points of damage."""

from collections.abc import Iterable
from functools import lru_cache
from math import inf
from operator import itemgetter
from random import Random

from systems.core.dice.throws import Dice
from systems.core.play.abilities import Use, friends_of, is_hostile, uses_of, usual_area
from systems.core.play.effect_words import as_written
from systems.core.play.fight import Fight
from systems.core.play.tactics import weakest_foe, weakest_of
from systems.core.play.thrift import gain_wanted
from systems.core.sheets.abilities import Ability
from systems.core.state.cards import Looks
from systems.core.state.fighter import DOWN, Fighter
from systems.core.wording.text import fold

#: A foe's sheet is not known, so it is taken to resist one time in two.
_RESISTED = 0.5
#: As a number of the user's own attacks: an effect on someone who has not got it, and a friend back on their feet.
_EFFECT_WORTH, _RAISING_WORTH = 1.2, 2.5
#: A friend who is caught in an area weighs as much as so many foes.
_FRIEND_WORTH = 3


def better_ability(
    fight: Fight, actor: Fighter, among: Iterable[Ability], attack_worth: float, rng: Random
) -> Use | None:
    # The best of what costs nothing, and what would spend something: its worth, the gain that it needs, and itself.
    best, most = None, attack_worth
    dear: list[tuple[float, float, Use]] = []
    for ability in among:
        if ability.free and actor.free_ability_round == fight.round:
            continue
        if (wanted := gain_wanted(fight, actor, ability)) == inf:
            continue
        use = _aimed(fight, actor, ability, rng)
        worth = _worth(fight, actor, use, attack_worth) if use else 0
        if ability.free and worth > 0:
            return use
        if use and wanted > 1:
            dear.append((worth, wanted, use))
        elif worth > most:
            best, most = use, worth
    worthwhile = ((worth, use) for worth, wanted, use in dear if worth > wanted * most)
    return max(worthwhile, key=itemgetter(0), default=(most, best))[1]


def _worth(fight: Fight, actor: Fighter, use: Use, attack_worth: float) -> float:
    """An area on a map may hold foes who are hidden or already down, and they count for nothing."""
    targets = use.targets(fight, actor)
    if use.zone:
        targets = [f for f in targets if f.side == actor.side or not (f.hidden or f.status == DOWN)]
    worths = (_worth_on(fight, actor, use.ability, target, attack_worth) for target in targets)
    return sum(worth * _FRIEND_WORTH if worth < 0 else worth for worth in worths)


def _aimed(fight: Fight, actor: Fighter, ability: Ability, rng: Random) -> Use | None:
    if ability.on_self:
        return Use(ability, actor)
    if fight.ground:
        uses = uses_of(fight, actor, ability)
        if is_hostile(ability) and not ability.area:
            foes = [use.target for use in uses]
            foe = next((foe for foe in foes if foe.id == actor.last_target), None) or weakest_of(fight, foes, rng)
            return Use(ability, foe) if foe else None
        return max(uses, key=lambda use: _worth(fight, actor, use, 1), default=None)
    if ability.area:
        return usual_area(fight, actor, ability)
    if is_hostile(ability):
        foe = weakest_foe(fight, actor, rng)
        return Use(ability, foe) if foe else None
    return Use(ability, max(friends_of(fight, actor), key=lambda friend: _worth_on(fight, actor, ability, friend, 1)))


def _worth_on(fight: Fight, actor: Fighter, ability: Ability, target: Fighter, attack_worth: float) -> float:
    """Below zero if it would hurt a friend or help a foe."""
    worth, unit, hostile = 0.0, max(attack_worth, 1), is_hostile(ability)
    suffers = 1 - _RESISTED if ability.resist else 1
    if ability.damage:
        share = suffers + (1 - suffers) / 2 if ability.half else suffers
        worth += share * _mean(ability.damage)
    if ability.inflicts and not _wears(fight, target, ability.inflicts):
        worth += suffers * _EFFECT_WORTH * unit
    if ability.heals and not hostile:
        if target.status == DOWN and _would_stand(fight, ability, target):
            worth += _RAISING_WORTH * unit
        elif target.status != DOWN and fight.system.condition(target) >= Looks.BADLY_HURT:
            worth += _mean(ability.heals)
    return worth if hostile == (target.side != actor.side) else -worth


@lru_cache(maxsize=1024)
def _mean(dice: Dice) -> float:
    return float(dice.distribution.mean_above_zero())


def _wears(fight: Fight, fighter: Fighter, text: str) -> bool:
    return any(fold(effect.label) == fold(as_written(fight, text).label) for effect in fighter.effects)


def _would_stand(fight: Fight, ability: Ability, friend: Fighter) -> bool:
    assert ability.heals
    life = fight.system.life(fight, friend)
    if life is None or fight.rules.heal_from_zero:
        return True
    return 0 <= friend.damage - life < ability.heals.distribution.mean()
