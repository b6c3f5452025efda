"""Counters: potions, arrows, a breath. The sheet says how many there are, and the fighter how many are gone."""

from collections.abc import Collection
from contextlib import suppress
from functools import lru_cache

from systems.core.dice.throws import dice
from systems.core.play.prompts import Interrupted, Roll, Rule
from systems.core.sheets.abilities import TURN, Ability
from systems.core.sheets.schema import open_key
from systems.core.sheets.sheet import Weapon, common_value, counters_of
from systems.core.state import common_events as common
from systems.core.state.events import Check
from systems.core.state.fight_state import FightState
from systems.core.state.fighter import Fighter


def left(fighter: Fighter, name: str) -> int:
    counter = counters_of(fighter.sheet).get(name)
    return max(0, counter.max - dict(fighter.counters_used).get(name, 0)) if counter else 0


def set_left(fighter: Fighter, name: str, amount: int) -> None:
    """It may be more than the sheet's, as when a potion is found."""
    used = dict(fighter.counters_used) | {name: counters_of(fighter.sheet)[name].max - amount}
    fighter.counters_used = tuple(sorted((key, gone) for key, gone in used.items() if gone))


@lru_cache(maxsize=4096)
def used_by(means: Weapon | Ability) -> str:
    """The counter that it takes one from; empty if it has none."""
    written = means.uses if isinstance(means, Ability) else common_value(means, "uses", "")
    return written and open_key(written)


def can_pay(fighter: Fighter, means: Weapon | Ability) -> bool:
    name = used_by(means)
    return not name or left(fighter, name) > 0


def pay(fight: FightState, fighter: Fighter, means: Weapon | Ability) -> None:
    if (name := used_by(means)) and (before := left(fighter, name)):
        set_left(fighter, name, before - 1)
        fight.count_use(fighter, name)
        if fight.active == fighter.id:
            # This round's refill is past, even if there was nothing to refill and the game gives it another action.
            fighter.ticked_start = fight.round
        fight.tell(common.COUNTED, fighter, label=name.replace("_", " "), left=before - 1)


def refill(fighter: Fighter, moments: Collection[str]) -> list[str]:
    """Fill those that come back at one of these moments, and name them."""
    short = [
        (name, counter.max)
        for name, counter in counters_of(fighter.sheet).items()
        if counter.refill in moments and left(fighter, name) < counter.max
    ]
    for name, most in short:
        set_left(fighter, name, most)
    return [name for name, _most in short]


def turn_begins(fight: FightState, fighter: Fighter) -> Rule[None]:
    refill(fighter, (TURN,))
    for name, counter in counters_of(fighter.sheet).items():
        if counter.recharge_faces and left(fighter, name) < counter.max:
            with suppress(Interrupted):
                throw = yield Roll(fighter, "recharge", dice(1, 6))
                back = throw.succeeds(throw.total in counter.recharge_faces) and name in counters_of(fighter.sheet)
                if back:
                    set_left(fighter, name, counter.max)
                told = common.RECHARGES if back else common.STAYS_SPENT
                fight.tell(told, fighter, None, Check(fighter, throw, {}), label=name.replace("_", " "))
