"""Wound levels. Each holds as many points as the fighter's vitality, and they fill in order."""

from systems.framewerk import wording
from systems.framewerk.rules import Rules
from systems.framewerk.sheet import Fight, Fighter
from systems.toolkit import DEAD, DOWN, UP

LEVELS = ("unhurt", "flesh", "light", "moderate", "serious", "deaths_door", "dead")
#: The levels that a fighter can fill and still stand.
STANDING_LEVELS = 4
_DEAD = LEVELS.index("dead")


def level(fighter: Fighter, healed: int = 0) -> int:
    """An index into LEVELS; with `healed`, as it would be with so much less damage."""
    reached = -((healed - fighter.damage) // fighter.sheet.vitality)
    return reached if reached < _DEAD else _DEAD


def life(fighter: Fighter) -> int:
    """The damage that brings a fighter to Death's Door."""
    return STANDING_LEVELS * fighter.sheet.vitality + 1


def penalty(rules: Rules, fighter: Fighter) -> int:
    return rules.wound_penalty.get(LEVELS[level(fighter)], 0)


def most_actions(rules: Rules, fighter: Fighter) -> int:
    own = fighter.sheet.actions
    allowed: int = rules.wound_actions.get(LEVELS[level(fighter)], own) if fighter.damage else own
    return allowed if allowed < own else own


def wounded(fight: Fight, fighter: Fighter, amount: int) -> None:
    before, after = level(fighter, amount), level(fighter)
    if after == before:
        return
    if after <= STANDING_LEVELS:
        fight.tell(wording.WOUNDED[LEVELS[after]], fighter)
    # Damage never brings anyone back to their feet.
    if after > STANDING_LEVELS or (fighter.status == UP and fighter.planned > 1):
        settle(fight, fighter)


def settle(fight: Fight, fighter: Fighter) -> None:
    """Make the status, and the actions still to come, fit the wounds."""
    reached = level(fighter)
    if reached == _DEAD or (reached > STANDING_LEVELS and fight.rules.deaths_door == DEAD):
        fight.set_status(fighter, DEAD)
    elif fighter.status in (UP, DOWN):
        fight.set_status(fighter, DOWN if reached > STANDING_LEVELS or fighter.wakes else UP)
    if fighter.planned == 1 or not fight.rules.wounds_cancel_actions:
        return
    if fighter.planned > (allowed := max(most_actions(fight.rules, fighter), fighter.acted)):
        fighter.planned = allowed
        if fighter.status == UP:
            fight.tell(wording.ACTIONS_CUT, fighter)
