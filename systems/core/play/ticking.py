"""What effects and counters do as a turn begins and ends. These are rules, so they may roll and ask."""

from contextlib import suppress

from systems.core.dice.notation import parse_damage
from systems.core.errors import Refused
from systems.core.play import counters, effects
from systems.core.play.fight import Fight
from systems.core.play.harm import harm_by_dice, heal
from systems.core.play.payloads import withstands
from systems.core.play.prompts import Interrupted, Roll, Rule
from systems.core.state import common_events as common
from systems.core.state.events import Check, EventType
from systems.core.state.fighter import DOWN, SURRENDERED, UP, Effect, Fighter


class EffectRoll(Roll):
    """It lapses if the GM clears the effect meanwhile."""

    __slots__ = ("_label",)
    part_of_action = False

    def __init__(self, bearer: Fighter, purpose: str, dice: str, label: str) -> None:
        super().__init__(bearer, purpose, parse_damage(dice))
        self._label = label

    def stands(self) -> bool:
        return _wears(self.actor, self._label)


def _wears(fighter: Fighter, label: str) -> bool:
    """It still has the effect, and is alive and there."""
    return (
        fighter.status in (UP, DOWN, SURRENDERED)
        and not fighter.hazard
        and any(e.label == label for e in fighter.effects)
    )


def turn_begins(fight: Fight, fighter: Fighter) -> Rule[None]:
    """Once a round, however many passes the game has."""
    due = [effect for effect in fighter.effects if (effect.takes or effect.regains) and not effect.at_end]
    if (due or fighter.counters_used) and fighter.ticked_start != fight.round:
        fighter.ticked_start = fight.round
        for effect in due:
            yield from _tick(fight, fighter, effect)
        if fighter.status == UP:
            yield from counters.turn_begins(fight, fighter)


def turn_ends(fight: Fight, fighter: Fighter) -> Rule[None]:
    due = [effect for effect in fighter.effects if effect.at_end]
    if due and fighter.ticked_end != fight.round:
        fighter.ticked_end = fight.round
        for effect in due:
            yield from _tick(fight, fighter, effect)
    for effect in fighter.effects:
        if effect.until_passes and _wears(fighter, effect.label):
            yield from _shake_off(fight, fighter, effect)


def _tick(fight: Fight, bearer: Fighter, effect: Effect) -> Rule[None]:
    with suppress(Interrupted):
        if effect.takes and _wears(bearer, effect.label):
            check = yield from _roll(fight, bearer, "damage", effect.takes, effect.label, common.EFFECT_HARMS)
            yield from harm_by_dice(fight, bearer, check.throw) or ()
        if effect.regains and _wears(bearer, effect.label) and fight.system.condition(bearer):
            check = yield from _roll(fight, bearer, "healing", effect.regains, effect.label, common.EFFECT_HEALS)
            yield from heal(fight, bearer, check.total) or ()


def _roll(fight: Fight, bearer: Fighter, purpose: str, dice: str, label: str, told: EventType) -> Rule[Check]:
    check = Check(bearer, (yield EffectRoll(bearer, purpose, dice, label)), {})
    fight.tell(told, bearer, None, check, label=label)
    return check


def _shake_off(fight: Fight, bearer: Fighter, effect: Effect) -> Rule[None]:
    # The test is refused if the GM has since taken what it tests off the sheet. The effect then simply stays.
    with suppress(Interrupted, Refused):
        if (yield from withstands(fight, bearer, effect.until_passes, effect.label)):
            effects.end(fight, bearer, lambda worn: worn.label == effect.label)
